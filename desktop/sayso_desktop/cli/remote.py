"""`sayso remote`: add, list, test and remove remote models."""

import os
import sys
from typing import Annotated

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import emit, finish, printable, say

_KEY = "SAYSO_API_KEY"

Name = Annotated[str, typer.Argument(metavar="NAME", help="What you call it.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Add, list, test and remove remote models.", no_args_is_help=True)
    group.command()(add)
    group.command("list")(show)
    group.command()(test)
    group.command()(remove)
    app.add_typer(group, name="remote")


def add(
    name: Name,
    url: Annotated[str | None, typer.Option(help="The API's address. A preset has one.")] = None,
    model: Annotated[str | None, typer.Option(help="The provider's name for the model.")] = None,
    api: Annotated[str | None, typer.Option(help="openai (the default) or anthropic.")] = None,
    on_device: Annotated[
        bool, typer.Option("--on-device", help="It runs on this machine, and may see real values.")
    ] = False,
) -> None:
    """Add a remote model. Its key, if it has one, comes from a prompt or SAYSO_API_KEY."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        presets = {preset.name: preset for preset in sayso.remotes.presets()}
        if url is None and (preset := presets.get(name)):
            url, model, api = preset.url, model or preset.model, api or preset.api
        if url is None or model is None:
            raise InputError(f"Give --url and --model, or name a preset: {', '.join(presets)}.")
        key = os.environ.get(_KEY)
        if key is None and sys.stdin.isatty():
            question = "Key (leave it empty if there is none)"
            key = typer.prompt(question, "", hide_input=True, show_default=False, err=True)
        kept = sayso.remotes.add(
            name, url=url, model=model, api=api or "openai", key=key, on_device=on_device
        )
    say(f"Added {name}. `sayso remote test {name}` checks it.")
    if not kept:
        say(f"There is no keyring here, so the key was not saved. Set {_KEY} when you use it.")


def show(json: Annotated[bool, typer.Option("--json", help="One JSON line each.")] = False) -> None:
    """List the remote models."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        remotes = sayso.remotes.all()
    for each in remotes:
        trust = "reviewed" if each.reviewed else "unreviewed"
        fields = (
            each.name,
            each.model,
            each.url,
            each.api,
            "on-device" if each.on_device else trust,
        )
        if json:
            emit(each.model_dump())
        else:
            print(printable("  ".join(fields)))
    if not remotes:
        say("There is no remote model yet. Add one with `sayso remote add`.")


def test(name: Name) -> None:
    """Check the address and the key, and list the models on offer. No text is sent."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.remotes.check(name))
    say(result["message"])
    for model in result["models"]:
        print(printable(model))


def remove(name: Name) -> None:
    """Forget a remote model and its key."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.remotes.remove(name)
    say(f"Removed {name}.")
