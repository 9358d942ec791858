"""Commands that rename a task, and read it back."""

from pathlib import Path
from typing import Annotated

import typer

from sayso_desktop.cli.console import printable, say
from sayso_desktop.cli.tasks import Task


def register(app: typer.Typer) -> None:
    for each in (show, rename):
        app.command()(each)


def show(
    task: Task,
    out: Annotated[Path | None, typer.Option(help="Save it in this file instead.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file.")] = False,
) -> None:
    """Print a task as Markdown."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        if out is None:
            print(printable(sayso.tasks.markdown(task)), end="")
        else:
            sayso.tasks.save_markdown(task, out, replace=force)
            say(f"Saved in {out}.")


def rename(
    task: Task, title: Annotated[str, typer.Argument(help="Its new title.", show_default=False)]
) -> None:
    """Give a task a title of your own."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.tasks.rename(task, title)
    say("Renamed.")
