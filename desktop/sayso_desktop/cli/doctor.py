"""`sayso doctor`: checks this computer, and prints nothing personal."""

import dataclasses
import importlib
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from sayso_desktop.cli.console import emit

if TYPE_CHECKING:
    from sayso.app.doctor import Finding


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    json: Annotated[bool, typer.Option("--json", help="Print an object for each check.")] = False,
) -> None:
    """Check this computer. What it prints is safe to share."""
    from sayso.app.doctor import examine

    states = set()
    for finding in itertools.chain(examine(), _examine_qt()):
        states.add(finding.state)
        if json:
            emit(dataclasses.asdict(finding))
        else:
            print(f"{finding.state:6} {finding.subject:16} {finding.text}", flush=True)
    raise typer.Exit(1 if "fault" in states else 0)


def _examine_qt() -> Iterator["Finding"]:
    from sayso.app.doctor import Finding
    from sayso_desktop.cli.display import has_display, lacking_for_x11, library_in

    for subject, module in (("Window", "QtWidgets"), ("Browser", "QtWebEngineWidgets")):
        try:
            importlib.import_module(f"PySide6.{module}")
        except ImportError as error:
            library = library_in(error)
            mend = f"Install the system's {library}." if library else "Install Sayso again."
            yield Finding(subject, "fault", f"{module} does not load. {mend}")
            continue
        if subject == "Window" and not has_display():
            yield Finding(subject, "note", "There is no display here. The commands need none.")
        elif subject == "Window" and (library := lacking_for_x11()):
            yield Finding(subject, "fault", f"It cannot open. Install the system's {library}.")
        else:
            yield Finding(subject, "ok", f"{module} loads.")
