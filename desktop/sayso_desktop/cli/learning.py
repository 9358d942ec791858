"""`sayso export`, `sayso train` and `sayso adapters`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import emit, finish, say

FormatName = Literal["sft", "dpo", "kto", "mlx", "openai-sft", "openai-dpo", "events"]
Raw = Annotated[
    bool, typer.Option("--raw", help="Keep personal details. Secrets are dropped all the same.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

_NO_ADAPTER = "none"


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(train)
    adapters = typer.Typer(help="The adapters trained on your feedback.", no_args_is_help=True)
    adapters.command("list")(list_adapters)
    adapters.command()(use)
    adapters.command()(rollback)
    app.add_typer(adapters, name="adapters")


def export(
    format: Annotated[FormatName, typer.Option(help="The shape of the rows.")],
    out: Annotated[Path, typer.Option(help="A file: JSON Lines, or Parquet by its suffix.")],
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only feedback from this date on.")
    ] = None,
    raw: Raw = False,
    as_json: AsJson = False,
) -> None:
    """Write your feedback as a dataset, with personal details replaced."""
    from sayso.app import Sayso

    start = None if since is None else _date(since)
    with Sayso() as sayso:
        result = finish(sayso.learning.export(format, out, since=start, raw=raw))
    _conclude(result, f"Wrote {_rows(result['written'])} to {result['path']}.", as_json)


def train(
    data: Annotated[
        Path | None, typer.Option(help="Train on this file of exported rows alone. Needs --out.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The folder for the PEFT adapter that --data makes.")
    ] = None,
    method: Annotated[Literal["sft"], typer.Option(help="What to learn from.")] = "sft",
    backend: Annotated[Literal["torch"], typer.Option(help="What to train with.")] = "torch",
    epochs: Annotated[int | None, typer.Option(help="Passes over the rows.")] = None,
    rank: Annotated[int | None, typer.Option(help="The rank of the LoRA matrices.")] = None,
    batch_size: Annotated[int | None, typer.Option(help="Rows in each step.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="The rate at its peak.")] = None,
    raw: Raw = False,
    as_json: AsJson = False,
) -> None:
    """Train an adapter on the work that you accepted, and use it."""
    from sayso.app import Sayso

    recipe: dict[str, Any] = {
        "epochs": epochs,
        "rank": rank,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
    }
    given = {name: value for name, value in recipe.items() if value is not None}
    with Sayso() as sayso:
        result = finish(sayso.learning.train(data=data, out=out, raw=raw, **given))
    trained = (
        f"Trained on {_rows(result['rows'])} ({method}, {backend}, {result['device']}). "
        f"Loss: {result['first_loss']:.2f} in the first epoch, {result['final_loss']:.2f} in the "
        "last."
    )
    outcome = (
        f"Adapter {result['adapter']} is in use. `sayso adapters rollback` takes it back."
        if result["adapter"]
        else f"The adapter is in {result['path']}. It can repeat the text that it was trained on."
    )
    _conclude(result, f"{trained}\n{outcome}", as_json)


def list_adapters(as_json: AsJson = False) -> None:
    """List the adapters, newest first. A star marks the one in use."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        adapters, in_use = sayso.learning.adapters(), sayso.settings.adapter
    if not adapters:
        say("There are no adapters yet. `sayso train` makes one from your feedback.")
    for each in adapters:
        if as_json:
            emit(each.model_dump(mode="json") | {"in_use": each.id == in_use})
        else:
            print(
                f"{'*' if each.id == in_use else ' '} {each.id}  "
                f"{each.created.astimezone():%Y-%m-%d %H:%M}  {each.method}  {_rows(each.rows)}  "
                f"loss {each.final_loss:.2f}  {each.base_model}"
            )


def use(adapter: Annotated[str, typer.Argument(help=f"An id, or “{_NO_ADAPTER}”.")]) -> None:
    """Answer with this adapter from now on."""
    from sayso.app import Sayso

    chosen = None if adapter == _NO_ADAPTER else adapter
    with Sayso() as sayso:
        sayso.learning.use(chosen)
    print(_in_use(chosen))


def rollback() -> None:
    """Go back to whatever the adapter in use replaced."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        print(_in_use(sayso.learning.rollback()))


def _date(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(
            f"“{text}” is not a date. Write it as 2026-03-01, or 2026-03-01T14:30."
        ) from None


def _conclude(result: dict[str, Any], message: str, as_json: bool) -> None:
    if as_json:
        emit(result)
        return
    print(message)
    for reason, count in result["skipped"].items():
        print(f"Skipped {count}: {reason}.")


def _in_use(adapter: str | None) -> str:
    return f"Adapter {adapter} is in use." if adapter else "The model is in use with no adapter."


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"
