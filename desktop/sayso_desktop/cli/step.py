"""`sayso step`: prints the step that the agent would take first."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import emit, finish, json_lines

if TYPE_CHECKING:
    from sayso.app import Sayso


def register(app: typer.Typer) -> None:
    app.command()(step)


def step(
    request: Annotated[str | None, typer.Argument(help="For the built-in tools.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer each JSON line with one.")] = False,
) -> None:
    """Print the step that the agent would take first. Nothing is run, and nothing is stored."""
    from sayso.app import Sayso

    if jsonl == (request is not None):
        raise InputError("Give either a request, or --jsonl and lines on standard input.")
    with Sayso() as sayso:
        if jsonl:
            json_lines(partial(_answer, sayso))
        else:
            emit(_answer(sayso, {"request": request}))


def _answer(sayso: "Sayso", line: dict[str, Any]) -> dict[str, Any]:
    request = line.get("request")
    if not isinstance(request, str):
        raise InputError("This line needs “request”, as a string.")
    return finish(sayso.steps.first(request, line.get("tools")))
