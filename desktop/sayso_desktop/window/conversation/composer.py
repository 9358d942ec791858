"""Where the user writes: words, attachments, and who should do the work."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import glyph_of
from sayso_desktop.window.theme.scale import XS, S, em
from sayso_desktop.window.widgets.controls import ENTER, Action, Button, Check, IconButton, pop_up
from sayso_desktop.window.widgets.dialogs import pick_files
from sayso_desktop.window.widgets.labels import set_tip
from sayso_desktop.window.widgets.layout import STRETCH, Flow, column, refill, restyle, row

_PAGES = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_TALLEST = 170
"""In pixels, so that large text leaves room for the conversation."""


@dataclass(frozen=True)
class Writer:
    remote: str | None = None
    ask_where: bool = False
    lead: bool = False


@dataclass(frozen=True)
class Draft:
    text: str = ""
    attachments: tuple[Path, ...] = ()
    writer: Writer = Writer()
    private: bool = False


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class _Input(QTextEdit):
    submitted = Signal()
    focused = Signal(bool)
    files_given = Signal(list)
    paged = Signal(int)
    """Page Up (-1) or Page Down (1), where there is nothing here for it to scroll."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Message")
        self.setProperty("look", "bare")
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PAGES and not self.verticalScrollBar().maximum():
            self.paged.emit(_PAGES[Qt.Key(event.key())])
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.submitted.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := local_paths(source):
            self.files_given.emit(paths)
        else:
            super().insertFromMimeData(source)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return bool(local_paths(source)) or super().canInsertFromMimeData(source)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focused.emit(False)

    def _fit(self) -> None:
        self.setFixedHeight(max(em(1.9), min(round(self.document().size().height()), _TALLEST)))


class Composer(QFrame):
    submitted = Signal(object)
    stop_wanted = Signal()
    provider_wanted = Signal()
    folder_given = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._draft = Draft()
        self.input = _Input()
        self._files = Flow(gap=XS)
        self._where = Button("", self._offer_writers, "quiet")
        self._where.setMinimumWidth(em(4))
        self._stop = IconButton("Stop (Esc)", "stop-fill", self.stop_wanted.emit, "plain")
        self._send = IconButton("Send (Enter)", "arrow-up-bold", self._submit, "primary")
        attach = IconButton("Attach files (Ctrl+O)", "paperclip", self.pick_attachments)
        self._private = Check("Private")
        set_tip(
            self._private, "Sayso learns nothing from the task, and erases it when it is closed."
        )
        self._private.clicked.connect(lambda on: self._change(replace(self._draft, private=on)))
        tools = row(
            attach, self._where, S, self._private, STRETCH, self._stop, XS, self._send, gap=0
        )
        top = column(self._files, self.input, gap=XS, margins=(XS, 0, XS, 0))
        self.setLayout(column(top, tools, gap=XS, margins=S))
        self.setProperty("look", "field")
        self.setFocusProxy(self.input)
        self._stop.hide()
        self.input.submitted.connect(self._submit)
        self.input.textChanged.connect(self._enable_sending)
        self.input.files_given.connect(self.attach)
        self.input.focused.connect(self.light_up)
        session.settings_changed.connect(self._draw)
        self._draw()

    @property
    def draft(self) -> Draft:
        return replace(self._draft, text=self.input.toPlainText())

    def set_draft(self, draft: Draft) -> None:
        self._draft = draft
        self.input.setPlainText(draft.text)
        self.input.moveCursor(QTextCursor.MoveOperation.End)
        self._draw()

    def set_mode(self, hint: str, *, stoppable: bool, is_new: bool) -> None:
        self.input.setPlaceholderText(hint)
        self.input.setAccessibleDescription(hint)
        if self._stop.hasFocus() and not stoppable:
            self.input.setFocus()
        self._stop.setVisible(stoppable)
        self._private.setVisible(is_new)

    def light_up(self, lit: bool) -> None:
        restyle(self, "active" if lit else "field")

    def pick_attachments(self) -> None:
        pick_files(self, self.attach)

    def attach(self, paths: list[Path]) -> None:
        files = [path for path in paths if not path.is_dir()]
        attachments = tuple(dict.fromkeys([*self._draft.attachments, *files]))
        self._change(replace(self._draft, attachments=attachments))
        for folder in filter(Path.is_dir, paths):
            self.folder_given.emit(folder)

    def _detach(self, path: Path) -> None:
        kept = tuple(each for each in self._draft.attachments if each != path)
        self._change(replace(self._draft, attachments=kept))

    def _choose(self, writer: Writer) -> None:
        self._change(replace(self._draft, writer=writer))

    def _change(self, draft: Draft) -> None:
        self._draft = draft
        self.input.setFocus()
        self._draw()

    def _draw(self) -> None:
        writers = self._writers()
        if self._draft.writer not in writers:  # Its provider has been removed.
            self._draft = replace(self._draft, writer=Writer())
        draft = self._draft
        label, glyph = writers[draft.writer]
        self._where.set_glyph(glyph)
        self._where.set_label(label)
        self._where.setAccessibleName(f"Who writes: {label}")
        set_tip(self._where, "Choose who writes")
        self._private.setChecked(draft.private)
        refill(self._files, [self._chip(path) for path in draft.attachments])
        self._enable_sending()

    def _chip(self, path: Path) -> QWidget:
        chip = Button(path.name, partial(self._detach, path), "chip", "x")
        chip.setAccessibleName(f"Remove {path.name}")
        set_tip(chip, f"Remove {path.name}")
        return chip

    def _writers(self) -> dict[Writer, tuple[str, str]]:
        """Each with its label and icon."""
        remotes = self._session.settings.remotes
        writers = {Writer(): ("This device", "laptop")}
        if remotes:
            writers[Writer(ask_where=True)] = ("Ask me", "question")
        for name, remote in remotes.items():
            writers[Writer(name)] = (name, glyph_of(remote))
            writers[Writer(name, lead=True)] = (f"{name}, planning the steps too", "flow-arrow")
        return writers

    def _offer_writers(self) -> None:
        entries: list[tuple[str, str, Action]] = [
            (label, glyph, partial(self._choose, writer))
            for writer, (label, glyph) in self._writers().items()
        ]
        pop_up(self._where, [*entries, ("Add a provider…", "plus", self.provider_wanted.emit)])

    def _enable_sending(self) -> None:
        self._send.setEnabled(bool(self.input.toPlainText().strip()))

    def _submit(self) -> None:
        if (draft := self.draft).text.strip():
            self.set_draft(replace(draft, text="", attachments=()))
            self.submitted.emit(draft)
