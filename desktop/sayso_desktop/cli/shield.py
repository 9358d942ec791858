"""`sayso shield`: prints what would leave, and restores a reply to it."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import finish, json_lines, printable, say

if TYPE_CHECKING:
    from sayso.app import Sayso


def register(app: typer.Typer) -> None:
    app.command()(shield)


def shield(
    file: Annotated[Path | None, typer.Argument(help="Without one, standard input.")] = None,
    level: Annotated[str | None, typer.Option(help="strict, balanced or open.")] = None,
    question: Annotated[str | None, typer.Option(help="What you will ask about the text.")] = None,
    restore: Annotated[
        Path | None,
        typer.Option(metavar="REPLY", help="Print this reply to the text with its real values."),
    ] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer each JSON line with one.")] = False,
) -> None:
    """Print a text as it would leave. Nothing is sent, and nothing is stored."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        if level is not None and level not in sayso.privacy.levels:
            raise InputError(f"There is no level “{level}”. Choose strict, balanced or open.")
        if jsonl:
            if file or restore:
                raise InputError("--jsonl reads standard input, and takes a reply in each line.")
            json_lines(partial(_answer, sayso, level, question))
            return
        reply = None if restore is None else _bytes_of(restore)
        if file is None and sys.stdin.isatty():
            say("Paste the text, then press Ctrl+D.")
        result = finish(
            sayso.privacy.shield(file or sys.stdin.buffer.read(), level, question=question)
        )
        text = result["passage"]["outgoing"]
        if reply is not None:
            restored = sayso.privacy.restore(reply, result)
            text = restored.text
            for warning in restored.warnings:
                say(warning)
    text = printable(text) if sys.stdout.isatty() else text
    sys.stdout.buffer.write(text.encode() + b"\n" * (not text.endswith("\n")))


def _answer(
    sayso: "Sayso", level: str | None, question: str | None, line: dict[str, Any]
) -> dict[str, Any]:
    text, question, reply = line.get("text"), line.get("question", question), line.get("reply")
    if not isinstance(text, str):
        raise InputError("This line needs “text”, as a string.")
    if not isinstance(question, str | None) or not isinstance(reply, str | None):
        raise InputError("“question” and “reply” are strings, where they are given.")
    result = finish(sayso.privacy.shield(text, level, question=question))
    answer = {"text": result["passage"]["outgoing"], "spans": result["passage"]["details"]}
    if reply is not None:
        restored = sayso.privacy.restore(reply, result)
        answer |= {"reply": restored.text, "warnings": restored.warnings}
    return answer


def _bytes_of(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}. Check its name.") from error
