"""How commands speak: results on standard output, progress and errors on standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import typer

from sayso.errors import InputError

if TYPE_CHECKING:
    from sayso.app import Job

Meter = Callable[[str, float | None], None]

# Text from files and models must not be able to drive the terminal.
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)])


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def emit(value: object) -> None:
    print(json.dumps(value, default=str), flush=True)


def consent(question: str, yes: bool) -> None:
    """Go on only with `--yes`, or a yes at a terminal."""
    if not (yes or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise InputError("Nothing was changed. Add --yes to go ahead.")


@contextmanager
def meter() -> Iterator[Meter]:
    """Shows progress: a bar at a terminal, and elsewhere a line for each quarter."""
    if not sys.stderr.isatty():
        shown: set[object] = set()

        def write(message: str, fraction: float | None) -> None:
            stage = message if fraction is None else (*message.split()[:1], int(fraction * 4))
            if stage not in shown:
                shown.add(stage)
                say(message)

        yield write
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        row = bar.add_task("", total=None)
        yield lambda message, fraction: bar.update(
            row, description=printable(message), total=fraction and 1, completed=fraction or 0
        )


def finish(job: "Job") -> dict[str, Any]:
    """Wait for a job, showing its progress. Ctrl+C cancels it."""
    try:
        with meter() as show:
            return job.wait(lambda progress: show(progress.message, progress.fraction))
    except KeyboardInterrupt:
        job.cancel()
        raise


def json_lines(handle: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """Answer each line of standard input with one line, as it comes.

    A bad line, or an `InputError` from `handle`, gets `{"error": …}`; the rest go on, and the
    exit status is then 2.
    """
    failed = False
    for line in sys.stdin.buffer:
        try:
            emit(handle(_object(line)))
        except InputError as error:
            failed = True
            emit({"error": str(error)})
    if failed:
        raise typer.Exit(2)


def _object(line: bytes) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This line is not JSON: {error}") from error
    if not isinstance(value, dict):
        raise InputError("This line is not a JSON object.")
    return value
