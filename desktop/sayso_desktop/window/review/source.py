"""A cited passage, highlighted in the text of its file."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor, QHideEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QWidget

from sayso.errors import SaysoError
from sayso.events import Citation
from sayso_desktop.window.review.panel import Panel
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import L, M
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import Note
from sayso_desktop.window.widgets.layout import STRETCH, column, row
from sayso_desktop.window.widgets.opening import open_file
from sayso_desktop.window.widgets.text import FILL, TextBlock, space_lines

if TYPE_CHECKING:
    from sayso.app.folders import Source

_SCANNED = "This text was read from a picture by OCR. Check figures against the file."
_CHANGED = "The file has changed, and no longer holds the passage that was quoted."


def label_of(citation: Citation) -> str:
    page = f", page {citation.page}" if citation.page else ""
    return f"{Path(citation.path).name}{page}{' (OCR)' * citation.scanned}"


def open_original(session: Session, citation: Citation) -> None:
    try:
        open_file(Path(citation.path))
    except SaysoError as error:
        session.failed.emit(str(error))


class SourceView(QWidget):
    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__(panel)
        self._session = session
        self._panel = panel
        self._citation: Citation | None = None
        self._citer: QWidget | None = None
        self._note = Note(look="warning")
        self.text = _Highlighted()
        buttons = row(Button("Open the file", self._open, glyph="arrow-square-out"), STRETCH)
        self.setLayout(column(self._note, (self.text, 1), buttons, gap=M, margins=L))
        self.setFocusProxy(self.text)
        self.hide()
        session.cited.connect(self._fetch)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self._citation = None
            self.text.show_source(None)

    def _fetch(self, citation: Citation, citer: QWidget) -> None:
        read = partial(self._session.sayso.folders.source, citation)
        self._session.work.call(citer, read, partial(self._show, citation, citer))

    def _show(self, citation: Citation, citer: QWidget, source: "Source") -> None:
        self._panel.host(label_of(citation.model_copy(update={"page": source.page})), self)
        self._citation = citation
        self._note.say(_SCANNED * citation.scanned if source.quote else _CHANGED, "warning")
        self.text.show_source(source)
        if citer.isAncestorOf(self.window().focusWidget() or self):  # It was opened by a key.
            self._panel.take_focus()
        if citer is not self._citer:
            self._citer = citer
            citer.destroyed.connect(self._withdraw)

    def _withdraw(self) -> None:
        """The reply has gone, perhaps because its folder was revoked."""
        if self._panel.hosted is self:
            self._panel.dismiss()

    def _open(self) -> None:
        if self._citation:
            open_original(self._session, self._citation)


class _Highlighted(TextBlock):
    def __init__(self) -> None:
        super().__init__("Source", tallest=FILL)
        self._source: Source | None = None
        theme().changed.connect(self._draw)

    def show_source(self, source: "Source | None") -> None:
        self._source = source
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre()

    def _draw(self) -> None:
        marked, plain = QTextCharFormat(), QTextCharFormat()
        marked.setBackground(QColor(theme().colors.attention_soft))
        marked.setFontUnderline(True)  # So that it is not told by colour alone.
        self.clear()
        if self._source is None:
            return
        cursor = QTextCursor(self.document())
        cursor.insertText(self._source.before, plain)
        start = cursor.position()
        cursor.insertText(self._source.quote, marked)
        cursor.insertText(self._source.after, plain)
        space_lines(cursor)
        cursor.setPosition(start)
        self.setTextCursor(cursor)
        self._centre()

    def _centre(self) -> None:
        self.ensureCursorVisible()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 3)
