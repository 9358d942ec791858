"""Dialogs. None runs an event loop of its own: each reports through a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from sayso.app import Loss
from sayso_desktop.window import wording
from sayso_desktop.window.theme.scale import XL, XS, M, em
from sayso_desktop.window.widgets.controls import Action, Button
from sayso_desktop.window.widgets.focus import move_focus
from sayso_desktop.window.widgets.labels import Label, Note
from sayso_desktop.window.widgets.layout import STRETCH, Part, column, row


class Dialog(QDialog):
    def __init__(
        self, parent: QWidget, title: str, body: list[Part], verb: str, look: str = "primary"
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Sayso")
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cancel_button = Button("Cancel", self.reject)
        self.main_button = Button(verb, self.accept, look)
        buttons = row(STRETCH, self.cancel_button, self.main_button)
        heading = Label(title, "heading")
        self.setLayout(column(heading, *body, STRETCH, XS, buttons, gap=M, margins=XL))
        self.setFixedWidth(min(em(35), self.screen().availableSize().width()))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Polish, QEvent.Type.LayoutRequest):
            self.setFixedHeight(self.heightForWidth(self.width()))
        return handled


def confirm(
    parent: QWidget, title: str, body: list[Part], verb: str, then: Action, look: str = "primary"
) -> None:
    dialog = Dialog(parent, title, body, verb, look)
    dialog.accepted.connect(lambda: then())
    dialog.cancel_button.setFocus()
    dialog.open()


def loss_notes(loss: Loss) -> list[Part]:
    notes: list[Part] = []
    if loss.versions:
        names = wording.listing([path.name for path in loss.versions], most=8)
        text = f"Saved versions of {names} go too, so those changes can no longer be undone."
        notes.append(Note(text, "warning"))
    if loss.adapters:
        names = wording.listing(loss.adapters, most=8)
        text = f"Trained on this text: {names}. An adapter is kept, and may repeat what it learned."
        notes.append(Note(text, "warning"))
    if loss.rules:
        names = wording.listing([f"“{rule}”" for rule in loss.rules])
        notes.append(
            Note(f"Rules that came from it go too, and no longer hold: {names}.", "warning")
        )
    return notes


def pick_files(
    parent: QWidget, then: Callable[[list[Path]], object], title: str = "Attach files"
) -> None:
    dialog = _picker(parent, title, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def pick_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _picker(parent, title, lambda paths: then(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def pick_destination(parent: QWidget, name: str, then: Callable[[Path], object]) -> None:
    dialog = _picker(parent, "Save as", lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)
    dialog.open()


def _picker(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    return dialog
