"""Text with its personal details marked. Details count code points, and Qt counts UTF-16."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from sayso.events import Detail, Passage
from sayso_desktop.window.theme import scale, theme
from sayso_desktop.window.widgets.text import space_lines


@dataclass(frozen=True)
class Section:
    label: str
    text: str
    details: Sequence[Detail]


@dataclass(frozen=True)
class Span:
    """Where a detail is in the document."""

    start: int
    end: int
    text: str
    detail: Detail


def as_written(passage: Passage) -> Section:
    return Section(passage.label, passage.original, passage.details)


def as_it_leaves(passage: Passage) -> Section:
    """The text is always `outgoing` itself. Details are looked for in it only to tint them."""
    found, start = [], 0
    for detail in passage.details:
        sent = detail.action == "send"
        form = passage.original[detail.start : detail.end] if sent else detail.becomes
        if form and (at := passage.outgoing.find(form, start)) >= 0:
            start = at + len(form)
            found.append(detail.model_copy(update={"start": at, "end": start}))
    return Section(passage.label, passage.outgoing, found)


class MarkedText(QTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.spans: list[Span] = []
        self._sections: Sequence[Section] = ()
        self._starts: list[int] = []
        self.setAccessibleName(name)
        self.setProperty("look", "pane")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(scale.S)
        theme().changed.connect(self._draw)

    def show_sections(self, sections: Sequence[Section]) -> None:
        self._sections = sections
        self._draw()

    def selection(self) -> str:
        """The selected text as it is in its passage. One that spans two is cut to the first."""
        cursor = self.textCursor()
        for section, start in zip(self._sections, self._starts, strict=True):
            units = section.text.encode("utf-16-le", "surrogatepass")
            low, high = (
                2 * max(0, position - start)
                for position in (cursor.selectionStart(), cursor.selectionEnd())
            )
            if text := units[low:high].decode("utf-16-le", "ignore").strip():
                return text
        return ""

    def span_at_cursor(self) -> Span | None:
        position = self.textCursor().position()
        return next((span for span in self.spans if span.start <= position <= span.end), None)

    def point_out(self, spans: Sequence[Span], scroll: bool) -> None:
        marks = []
        for span in spans:
            mark = QTextEdit.ExtraSelection()
            cursor = QTextCursor(self.document())
            cursor.setPosition(span.start)
            cursor.setPosition(span.end, QTextCursor.MoveMode.KeepAnchor)
            style = QTextCharFormat()
            style.setBackground(QColor(theme().colors.accent))
            style.setForeground(QColor(theme().colors.on_accent))
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)
        if scroll and spans:
            cursor = self.textCursor()
            cursor.setPosition(spans[0].start)
            self.setTextCursor(cursor)

    def _draw(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.spans, self._starts = [], []
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for index, section in enumerate(self._sections):
            if len(self._sections) > 1:
                _write_heading(cursor, section.label, first=index == 0)
            self._starts.append(cursor.position())
            self._write(cursor, section)
        space_lines(cursor)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)

    def _write(self, cursor: QTextCursor, section: Section) -> None:
        # Qt would make one position of "\r\n", and shift every offset after it.
        shown = section.text.replace("\r\n", "\N{ZERO WIDTH SPACE}\n")
        done, plain = 0, QTextCharFormat()
        for detail in section.details:
            cursor.insertText(shown[done : detail.start], plain)
            start, done = cursor.position(), max(done, detail.start)
            cursor.insertText(shown[done : detail.end], _style(detail))
            text = section.text[detail.start : detail.end]
            self.spans.append(Span(start, cursor.position(), text, detail))
            done = max(done, detail.end)
        cursor.insertText(shown[done:], plain)


def _write_heading(cursor: QTextCursor, label: str, first: bool) -> None:
    style = QTextCharFormat()
    style.setFont(scale.font(scale.SMALL, QFont.Weight.DemiBold))
    style.setForeground(QColor(theme().colors.muted))
    if not first:
        above = QTextBlockFormat()
        above.setTopMargin(scale.M)
        cursor.insertBlock(above)
    cursor.insertText(label, style)
    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())


def _style(detail: Detail) -> QTextCharFormat:
    """Each treatment has its own line or weight, so that none is told by colour alone."""
    colors, style = theme().colors, QTextCharFormat()
    lines = QTextCharFormat.UnderlineStyle
    ground, line = {
        "replace": (colors.added, lines.NoUnderline),
        "coarsen": (colors.coarse_soft, lines.DotLine),
        "withhold": (colors.selected, lines.NoUnderline),
        "send": (colors.attention_soft, lines.SingleUnderline),
    }[detail.action]
    style.setBackground(QColor(ground))
    style.setUnderlineStyle(line)
    if detail.action == "replace":
        style.setFontWeight(QFont.Weight.Bold)
    style.setFontStrikeOut(detail.action == "withhold")
    return style
