"""`sayso practice`."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.errors import Cancelled, InputError, SaysoError
from sayso_desktop.cli.console import emit, finish, printable, say
from sayso_desktop.cli.learning import AsJson, standing

if TYPE_CHECKING:
    from sayso.app import Sayso

_USUAL_MINUTES = 30


def register(app: typer.Typer) -> None:
    app.command()(practice)


def practice(
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help=f"How long. By default, {_USUAL_MINUTES}.")
    ] = None,
    folder: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Practise on a copy of this one too.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="NAME", help="Ask this remote model about sample tasks.")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Agree to what is sent to the teacher.")
    ] = False,
    no_trial: Annotated[
        bool, typer.Option("--no-trial", help="Leave the adapter untested and not in use.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the paused practice, as it was set.")
    ] = False,
    discard: Annotated[bool, typer.Option("--discard", help="Drop the paused practice.")] = False,
    as_json: AsJson = False,
) -> None:
    """Practise on copies and made-up sites, and leave a candidate adapter. Ctrl+C pauses."""
    from sayso.app import Sayso
    from sayso_desktop.browser import OffscreenBrowser

    is_set = minutes is not None or bool(folder) or teacher is not None or no_trial
    if resume + discard + is_set > 1:
        raise InputError(
            "--resume and --discard each stand alone: a paused run stays as it was set."
        )
    if yes and teacher is None:
        raise InputError("--yes agrees to a teacher. Name one with --teacher.")
    with Sayso() as sayso:
        if discard:
            return _discard(sayso, as_json)
        may_ask = sys.stdin.isatty() and not as_json
        if teacher is not None:
            _obtain_consent(sayso, teacher, is_given=yes, may_ask=may_ask)
        if not resume and sayso.practice.paused() is not None:
            say("A new run takes the place of the paused one, which `--resume` would go on with.")
            if may_ask:
                _confirm("Start afresh?")
        if resume:
            job = sayso.practice.resume(browser=OffscreenBrowser())
        else:
            job = sayso.practice.start(
                _USUAL_MINUTES if minutes is None else minutes,
                folders=folder or (),
                browser=OffscreenBrowser(),
                teacher=teacher,
                trial=not no_trial,
            )
        try:
            result = finish(job)
        except KeyboardInterrupt:
            with contextlib.suppress(Cancelled, SaysoError):
                job.wait()  # While it saves its place.
            is_kept = sayso.practice.paused() is not None
            say("Paused. `sayso practice --resume` goes on." if is_kept else "Cancelled.")
            raise typer.Exit(1) from None
    return emit(result) if as_json else print(printable("\n".join(_reported(result))))


def _obtain_consent(sayso: "Sayso", teacher: str, *, is_given: bool, may_ask: bool) -> None:
    say(sayso.remotes.terms_of_teaching(teacher))
    if is_given:
        return
    if not may_ask:
        raise InputError("Nothing was started. To agree to that, add --yes.")
    _confirm(f"Let {teacher} teach?")


def _confirm(question: str) -> None:
    if not typer.confirm(question, err=True):
        say("Nothing was started.")
        raise typer.Exit


def _discard(sayso: "Sayso", as_json: bool) -> None:
    if sayso.practice.paused() is None:
        raise InputError("No practice is paused, so there is none to discard.")
    sayso.practice.discard()
    return emit({"discarded": True}) if as_json else print("The paused practice is discarded.")


def _reported(result: dict[str, Any]) -> list[str]:
    lines = [*result["report"], *filter(None, [result.get("summary")])]
    return [*lines, standing(result)] if result["adapter"] else lines
