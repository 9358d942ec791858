"""Dialogs. None runs an event loop of its own: each reports through a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QScrollArea, QWidget

from sayso.app import Loss
from sayso_desktop.window import wording
from sayso_desktop.window.theme.scale import XL, M, S, em
from sayso_desktop.window.widgets.controls import Action, Button
from sayso_desktop.window.widgets.focus import move_focus
from sayso_desktop.window.widgets.labels import Label, Note
from sayso_desktop.window.widgets.layout import STRETCH, Part, column, frame, row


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
        self._buttons = row(STRETCH, self.cancel_button, self.main_button, margins=(XL, S, XL, XL))
        parts = column(Label(title, "heading"), *body, STRETCH, gap=M, margins=(XL, XL, XL, M))
        self._room = parent.window().size().boundedTo(self.screen().availableSize())
        self._body = frame(parts)
        self._body.setObjectName("column")
        self._body.installEventFilter(self)
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(self._body)
        self.setLayout(column((area, 1), self._buttons, gap=0))
        self.setFixedWidth(min(em(35), self._room.width()))
        words = (each.text() for each in body if isinstance(each, Label | Note))
        self.setAccessibleDescription(" ".join(words))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It is as tall as its body, which scrolls only when the window is too small for it."""
        if event.type() in (QEvent.Type.Polish, QEvent.Type.LayoutRequest):
            wanted = self._body.heightForWidth(self.width()) + self._buttons.sizeHint().height()
            self.setFixedHeight(min(wanted, self._room.height()))
        return False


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
    if loss.damaged:
        text = "The damaged database that was kept aside holds this text too, and goes whole."
        notes.append(Note(text, "warning"))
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
