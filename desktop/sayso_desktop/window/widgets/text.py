"""Selectable text that is as tall as what it holds: plain, or Markdown."""

import html
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import QFocusEvent, QTextBlockFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextBrowser

from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import SMALL, XS, M, S, em
from sayso_desktop.window.widgets.opening import open_link

FILL = 0

_SURELY_TALL = 10_000
_LINE_HEIGHT = 120

# Qt draws borders and padding only on table cells.
_BOX = '<table width="100%" class="plain"><tr><td class="{}">'
_GRID = '<table class="grid" cellspacing="0">'
_BOX_END = "</td></tr></table>"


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

    def __init__(self, name: str, text: str = "") -> None:
        self.markdown = ""
        super().__init__(name, text)
        self.anchorClicked.connect(self._follow)
        theme().changed.connect(self._draw)

    def set_text(self, text: str) -> None:
        if text != self.markdown:
            self.markdown = text
            self._draw()

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "cite" and url.path().isdecimal() and len(url.path()) < 7:
            self.cited.emit(int(url.path()))
        else:
            open_link(self, url)

    def _draw(self) -> None:
        self.document().setDefaultStyleSheet(_style())
        markup = _parser().render(self.markdown).rstrip()
        # A table that is too wide scrolls sideways, since a number broken in two misleads.
        wraps, wide = QTextOption.WrapMode, _GRID in markup
        self.setWordWrapMode(wraps.WordWrap if wide else wraps.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if wide else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setHtml(markup)


def space_lines(cursor: QTextCursor) -> None:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.mergeBlockFormat(spacing)


@cache
def _parser() -> MarkdownIt:
    """Escapes HTML, and makes an image a link, so that showing a reply can load nothing."""
    parser = MarkdownIt("js-default", {"html": False, "breaks": True})
    parser.add_render_rule("image", _image)
    parser.add_render_rule("fence", _code)
    parser.add_render_rule("code_block", _code)
    parser.add_render_rule("blockquote_open", lambda *_: _BOX.format("quote"))
    parser.add_render_rule("blockquote_close", lambda *_: _BOX_END)
    parser.add_render_rule("table_open", lambda *_: _GRID)
    return parser


def _image(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    address, label = str(tokens[index].attrGet("src")), tokens[index].content or "image"
    return f'<a href="{html.escape(address)}">{html.escape(label)}</a>'


def _code(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    code = html.escape(tokens[index].content.rstrip("\n"))
    return f"{_BOX.format('code')}<pre>{code}</pre>{_BOX_END}"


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
        th, .grid td {{ padding: 6px {S}px; font-size: {em(SMALL) + 1}px; }}
        th {{ text-align: left; font-weight: 600; background-color: {colors.sunken}; }}
        .grid td, .grid th {{ border-bottom: 1px solid {colors.line}; }}
        td.quote {{ border-left: 3px solid {colors.outline}; padding: 0 {M}px; }}
        td.code {{ background-color: {colors.sunken}; padding: {M}px; }}
    """
