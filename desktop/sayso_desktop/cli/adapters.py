"""`sayso adapters`."""

import textwrap
from pathlib import Path
from typing import Annotated, Literal

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import emit, finish, printable, say
from sayso_desktop.cli.learning import AsJson, count

Id = Annotated[str, typer.Argument(metavar="ADAPTER", help="An id from `sayso adapters list`.")]
Name = Annotated[str, typer.Option(help="What to call the new adapter.")]

_NO_ADAPTER = "none"


def register(app: typer.Typer) -> None:
    adapters = typer.Typer(help="The adapters trained on your feedback.", no_args_is_help=True)
    adapters.command("list")(list_adapters)
    adapters.command("eval")(evaluate)
    adapters.command("import")(import_from)
    for command in (use, rollback, mix, export, delete):
        adapters.command()(command)
    app.add_typer(adapters, name="adapters")


def list_adapters(as_json: AsJson = False) -> None:
    """List the adapters, newest first. A star marks the one in use."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        adapters, in_use = sayso.learning.adapters.all(), sayso.settings.adapter
        if paused := sayso.learning.paused():
            say(f"The training of {paused.id} is paused. `sayso train --resume` goes on.")
    if not adapters:
        say("There are no adapters yet. `sayso train` makes one from your feedback.")
    for each in adapters:
        if as_json:
            emit(
                each.model_dump(mode="json", exclude={"unfinished"}) | {"in_use": each.id == in_use}
            )
            continue
        facts = (
            f"{'*' if each.id == in_use else ' '} {each.id}",
            f"{each.created.astimezone():%Y-%m-%d %H:%M}",
            each.method,
            count(each.rows, "row"),
            each.trial.verdict if each.trial else "untried",
            each.base_model,
            each.name,
        )
        print(printable("  ".join(facts).rstrip()))


def evaluate(
    adapter: Annotated[str | None, typer.Argument(help="By default, the newest.")] = None,
    as_json: AsJson = False,
) -> None:
    """Compare an adapter with the one in use, and show both at work. Nothing is activated."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.learning.adapters.evaluate(adapter))
    if as_json:
        emit(result)
        return
    for sample in result["samples"]:
        sides = [f"{s.title()}:\n{textwrap.indent(sample[s], '  ')}" for s in ("before", "after")]
        print(printable("\n".join([f"> {textwrap.shorten(sample['request'], 200)}", *sides, ""])))
    print(f"Adapter {result['adapter']}: {result['summary']}")


def use(adapter: Annotated[str, typer.Argument(help=f"An id, or “{_NO_ADAPTER}”.")]) -> None:
    """Answer with this adapter from now on."""
    from sayso.app import Sayso

    chosen = None if adapter == _NO_ADAPTER else adapter
    with Sayso() as sayso:
        adapters = sayso.learning.adapters
        adapters.use(chosen)
        trial = next((each.trial for each in adapters.all() if each.id == chosen), None)
    if trial and trial.verdict == "worse":
        say(adapters.describe(trial))
    print(_in_use(chosen))


def rollback() -> None:
    """Go back to whatever the adapter in use replaced."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        print(_in_use(sayso.learning.adapters.rollback()))


def mix(
    parts: Annotated[list[str], typer.Argument(metavar="ADAPTER=WEIGHT...")], name: Name = ""
) -> None:
    """Make an adapter that is the weighted sum of others."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        _made(finish(sayso.learning.adapters.mix(dict(map(_part, parts)), name))["adapter"])


def import_from(
    folder: Annotated[Path, typer.Argument(help="A PEFT or mlx-lm adapter.")], name: Name = ""
) -> None:
    """Copy in an adapter that was trained elsewhere, for the model in use."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        _made(finish(sayso.learning.adapters.import_from(folder, name))["adapter"])


def export(
    adapter: Id,
    out: Annotated[Path, typer.Option(help="A folder, or for GGUF a file.")],
    format: Annotated[Literal["peft", "mlx", "gguf"], typer.Option(help="Who reads it.")] = "peft",
) -> None:
    """Write an adapter for PEFT, mlx-lm, or llama.cpp and Ollama."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.learning.adapters.export(adapter, format, out))
    say(sayso.learning.adapters.export_warning)
    print(f"Wrote {result['path']}, an adapter for {result['model']}.")


def delete(adapter: Id) -> None:
    """Delete an adapter, or give up a paused run. The feedback stays."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.learning.adapters.delete(adapter)
    print(f"Adapter {adapter} is deleted.")


def _part(text: str) -> tuple[str, float]:
    adapter, _, weight = text.partition("=")
    try:
        return adapter, float(weight or 1)
    except ValueError:
        raise InputError(f"“{weight}” is not a weight. Write it as {adapter}=0.5.") from None


def _made(adapter: str) -> None:
    print(f"Made adapter {adapter}. `sayso adapters eval` tries it, and `use` turns it on.")


def _in_use(adapter: str | None) -> str:
    return f"Adapter {adapter} is in use." if adapter else "The model is in use with no adapter."
