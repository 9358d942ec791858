"""Selectable text that is as tall as what it holds: plain, or Markdown."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTextBlockFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import SMALL, XS, M, S, em
from sayso_desktop.window.widgets import markup
from sayso_desktop.window.widgets.focus import reveal
from sayso_desktop.window.widgets.opening import open_link

FILL = 0

_SURELY_TALL = 10_000
_LINE_HEIGHT = 120
_BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


class _Ring(QWidget):
    """Drawn around text that has the keyboard's focus, since it has no edge of its own."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around.parentWidget())
        self._around = around
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        around.installEventFilter(self)
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place()
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme().ink("accent"), 2))
        painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), XS, XS)

    def _place(self) -> None:
        room = (self.parentWidget() or self).rect()
        self.setGeometry(self._around.geometry().adjusted(-XS, -XS, XS, XS) & room)


class TextBlock(QTextBrowser):
    def __init__(self, name: str, text: str = "", tallest: int | None = None) -> None:
        """Past a height of `tallest`, it scrolls. With `FILL`, it takes the room it is given."""
        super().__init__()
        self._tallest = tallest
        self.setAccessibleName(name)
        self.setProperty("look", "bare")
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if tallest is None:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setUndoRedoEnabled(False)
        if tallest and len(text) > _SURELY_TALL:  # Measuring it would mean laying all of it out.
            self.setFixedHeight(tallest)
        elif tallest != FILL:
            self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.setPlainText(text)
        space_lines(QTextCursor(self.document()))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(2), em(1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _BY_KEYBOARD:
            _Ring(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The page scrolls with the caret. Page Up and Page Down are the page's own."""
        pages = event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if pages and not self.verticalScrollBar().maximum():
            event.ignore()
            return
        before = self.textCursor().position()
        super().keyPressEvent(event)
        if self.textCursor().position() != before:
            reveal(self.viewport(), self.cursorRect())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stops at each link."""
        moved = super().focusNextPrevChild(forward)
        if self.hasFocus():
            reveal(self.viewport(), self.cursorRect())
        return moved

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)
        super().focusOutEvent(event)

    def _fit(self) -> None:
        size = self.document().size()
        height = math.ceil(size.height())
        if size.width() > self.viewport().width() + 1:
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(min(height, self._tallest or height))


class Markdown(TextBlock):
    cited = Signal(int)
    """A link of the form `cite:3` was followed."""
    copy_wanted = Signal(str)
    """With a block of code."""

    def __init__(self, name: str, *, copyable: bool = True) -> None:
        self.markdown = ""
        self.codes: list[markup.Code] = []
        self._coloured: Mapping[markup.Code, str] = {}
        self._copyable = copyable
        super().__init__(name)
        self.anchorClicked.connect(self._follow)
        theme().changed.connect(self._draw)

    def set_text(self, text: str) -> None:
        if text != self.markdown:
            self.markdown = text
            self._draw()

    def show_colours(self, coloured: Mapping[markup.Code, str]) -> None:
        if coloured != self._coloured:
            self._coloured = coloured
            self._draw()

    def _follow(self, url: QUrl) -> None:
        number = int(url.path()) if url.path().isdecimal() and len(url.path()) < 7 else None
        if url.scheme() == "cite" and number is not None:
            self.cited.emit(number)
        elif url.scheme() == "copy" and number is not None and number < len(self.codes):
            self.copy_wanted.emit(self.codes[number].text)
        else:
            open_link(self, url)

    def _draw(self) -> None:
        if not self.markdown:
            self.codes = []
            self.clear()
            return
        self.document().setDefaultStyleSheet(_style())
        html, self.codes, wide = markup.shown(
            self.markdown, self._coloured, copyable=self._copyable
        )
        # A table that is too wide scrolls sideways, since a number broken in two misleads.
        wraps = QTextOption.WrapMode
        self.setWordWrapMode(wraps.WordWrap if wide else wraps.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if wide else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setHtml(html)


def space_lines(cursor: QTextCursor) -> None:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.mergeBlockFormat(spacing)


def _style() -> str:
    colors, fixed = theme().colors, f"font-family: '{theme().monospaced}'; font-size: {em(SMALL)}px"
    return f"""
        p, li, pre {{ line-height: {_LINE_HEIGHT}%; }}
        p, ul, ol, table {{ margin-top: {M}px; margin-bottom: {M}px; }}
        ul, ol {{ margin-left: {em(1.6)}px; -qt-list-indent: 0; }}
        li {{ margin-bottom: 2px; }}
        h1, h2, h3, h4, h5, h6 {{ font-weight: 600; margin: {M}px 0 {XS}px 0; font-size: medium; }}
        h1, h2 {{ font-size: large; }}
        strong {{ font-weight: 600; }}
        a {{ color: {colors.accent}; }}
        code {{ {fixed}; background-color: {colors.sunken}; }}
        pre {{ {fixed}; margin: 0; white-space: pre-wrap; }}
        table.grid, table.plain {{ border-collapse: collapse; }}
        th, .grid td {{ padding: 6px {M}px; font-size: {em(SMALL) + 1}px; }}
        th {{ text-align: left; font-weight: 600; background-color: {colors.sunken}; }}
        .grid td, .grid th {{ border-bottom: 1px solid {colors.line}; }}
        td.quote {{ border-left: 3px solid {colors.outline}; padding: 0 {M}px; }}
        td.code {{ background-color: {colors.sunken}; padding: {S}px {M}px; }}
        td.bar {{ background-color: {colors.hover}; padding: {XS}px {M}px; }}
        td.bar {{ color: {colors.muted}; font-size: {em(SMALL)}px; }}
        .keyword {{ color: {colors.accent}; font-weight: 600; }}
        .string {{ color: {colors.attention}; }}
        .literal {{ color: {colors.literal}; }}
        .comment {{ color: {colors.muted}; font-style: italic; }}
    """
