"""`sayso models`: see, download and choose the model that works on this device."""

import dataclasses
from typing import Annotated

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import emit, finish, printable, say

Name = Annotated[str | None, typer.Argument(help="A hub name or a folder.", show_default=False)]


def register(app: typer.Typer) -> None:
    models = typer.Typer(help="See, download and choose the on-device model.", no_args_is_help=True)
    models.command("list")(list_models)
    models.command()(get)
    models.command()(use)
    app.add_typer(models, name="models")


def list_models(
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """List the catalogue, and say which model is in use."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        current, offers = sayso.models.current(), sayso.models.catalogue()
    for offer in offers:
        in_use = offer.name == current.name and offer.on_disk and not current.server
        notes = {
            "in use": in_use,
            "recommended": offer.recommended,
            "on disk": offer.on_disk,
            "too large for this computer": not offer.fits,
        }
        if json:
            emit(dataclasses.asdict(offer) | {"in_use": in_use})
        else:
            said = ", ".join(note for note, holds in notes.items() if holds)
            print(f"{offer.name:37}{offer.bytes / 1e9:5.1f} GB  {offer.licence}  {said}".rstrip())
    if not current.ready:
        say(f"{current.label} is not ready. `sayso models get` downloads what is lacking.")
    elif current.server or current.name not in {offer.name for offer in offers}:
        say(f"In use: {current.label if current.server else current.name}")


def get(name: Name = None) -> None:
    """Download a model, or mend its files. With no name, get everything that Sayso needs."""
    print(printable(f"{_fetch(name, use=False)} is ready."))


def use(
    name: Name = None,
    server: Annotated[
        str | None, typer.Option(help="A remote marked as on-device, to use instead.")
    ] = None,
) -> None:
    """Switch to a model, downloading it if need be. If it does not run, nothing changes."""
    from sayso.app import Sayso

    if (name is None) == (server is None):
        raise InputError("Give either a model's name or `--server NAME`.")
    if server is not None:
        with Sayso() as sayso:
            sayso.models.use_server(server)
    print(printable(f"Now using {server or _fetch(name, use=True)}."))


def _fetch(name: str | None, use: bool) -> str:
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.models.fetch(name, use=use))
    if result["notice"]:
        say(result["notice"])
    return str(result["model"])
