"""Granting and revoking a folder, from wherever in the window that is asked for."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sayso.app import Loss
from sayso_desktop.window import wording
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.dialogs import confirm, loss_notes, pick_folder
from sayso_desktop.window.widgets.labels import Label


def sample_folder(session: Session) -> Path | None:
    """The user's copy of the sample, if it is granted."""
    sample = session.sayso.home / "Sample"
    return sample if str(sample) in session.settings.folders else None


def choose_folder(session: Session, parent: QWidget) -> None:
    pick_folder(parent, "Choose a folder for Sayso to work in", partial(_grant, session))


def offer_to_grant(session: Session, parent: QWidget, folder: Path) -> None:
    terms = f"Every task could read {wording.place(folder)}, and would ask before changing it."
    title, grant = f"Let Sayso work in {folder.name}?", partial(_grant, session, folder)
    confirm(parent, title, [Label(terms, "muted")], "Allow", grant)


def offer_to_revoke(session: Session, busy: Busy, folder: Path) -> None:
    folders = session.sayso.folders

    def revoke() -> None:
        busy.call("Erasing…", partial(folders.revoke, folder), lambda _: session.poll())

    def ask(loss: Loss) -> None:
        terms = "Sayso will no longer work there. Your files are not touched."
        if loss.tasks:
            tasks = wording.count(len(loss.tasks), "task")
            terms += f" In {tasks}, everything after Sayso first read from it will be erased."
        body = [Label(terms, "muted"), *loss_notes(loss)]
        confirm(busy, f"Revoke {folder.name}?", body, "Revoke", revoke, "danger")

    session.work.command(busy, partial(folders.loss_from_revoking, folder), ask)


def _grant(session: Session, folder: Path) -> None:
    session.do(partial(session.sayso.folders.grant, folder))
