"""A reply's Markdown, with links that the keyboard can follow."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QTextCursor,
    QTextOption,
)

from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import SMALL, XS, M, S, em
from sayso_desktop.window.widgets import markup
from sayso_desktop.window.widgets.controls import ENTER
from sayso_desktop.window.widgets.focus import reveal
from sayso_desktop.window.widgets.labels import announce
from sayso_desktop.window.widgets.opening import open_link
from sayso_desktop.window.widgets.text import LINE_HEIGHT, TextBlock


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
        self.viewport().setMouseTracking(True)
        theme().changed.connect(self._draw)

    def set_text(self, text: str) -> None:
        if text != self.markdown:
            self.markdown = text
            self._draw()

    def show_colours(self, coloured: Mapping[markup.Code, str]) -> None:
        if coloured != self._coloured:
            self._coloured = coloured
            self._draw()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stops at each link."""
        place = self.textCursor().selectionEnd()
        ahead = (link for link in self._links() if link.selectionStart() >= place)
        if not (forward and self.hasFocus() and self.isVisible() and (link := next(ahead, None))):
            return super().focusNextPrevChild(forward)
        self.setTextCursor(link)
        reveal(self.viewport(), self.cursorRect())
        announce(self, f"{link.selectedText()}, link")
        return True

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.moveCursor(QTextCursor.MoveOperation.Start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and (address := self.textCursor().charFormat().anchorHref()):
            self.follow(QUrl(address))
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes, on_link = Qt.CursorShape, self.anchorAt(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if on_link else shapes.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_click = (
            event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        )
        if is_click and (address := self.anchorAt(event.position().toPoint())):
            self.follow(QUrl(address))

    def follow(self, url: QUrl) -> None:
        number = int(url.path()) if url.path().isdecimal() and len(url.path()) < 7 else None
        if url.scheme() == "cite" and number is not None:
            self.cited.emit(number)
        elif url.scheme() == "copy" and number is not None and number < len(self.codes):
            self.copy_wanted.emit(self.codes[number].text)
        else:
            open_link(self, url)

    def _links(self) -> Iterator[QTextCursor]:
        block = self.document().begin()
        while block.isValid():
            for address, run in groupby(block.textFormats(), lambda each: each.format.anchorHref()):
                if address:
                    parts, cursor = list(run), QTextCursor(block)
                    cursor.setPosition(block.position() + parts[0].start)
                    end = block.position() + parts[-1].start + parts[-1].length
                    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                    yield cursor
            block = block.next()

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


def _style() -> str:
    colors, fixed = theme().colors, f"font-family: '{theme().monospaced}'; font-size: {em(SMALL)}px"
    return f"""
        p, li, pre {{ line-height: {LINE_HEIGHT}%; }}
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
