"""Shows exactly what would happen: a diff, a batch of moves, or plain text."""

import re
from collections.abc import Iterator

from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)

from sayso_desktop.window.theme import scale, theme
from sayso_desktop.window.theme.scale import BODY, SMALL, XS, S
from sayso_desktop.window.widgets.text import TextBlock, space_lines

_NAMES = {
    "diff": "The change",
    "moves": "The moves",
    "text": "The text",
    "form": "What would be submitted",
}
_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_FIXED = (SMALL + BODY) / 2
_NO_FILE = "/dev/null"
_ARROW = " → "


def diff_lines(diff: str) -> Iterator[tuple[str, str]]:
    """Each line with its kind: "+", "-", " ", or "@" for a heading in plain words.

    Lines are counted off against each hunk, since a removed "-- x" looks just like a file header.
    """
    old, new, before = 0, 0, ""
    for line in diff.removesuffix("\n").split("\n"):
        line = line.removesuffix("\r")
        if old > 0 or new > 0:
            old -= line[:1] in ("-", " ", "")
            new -= line[:1] in ("+", " ", "")
        elif hunk := _HUNK.match(line):
            old, new = int(hunk[1] or 1), int(hunk[3] or 1)
            if int(hunk[2]) > 1:
                yield "@", f"From line {hunk[2]}"
            continue
        elif line.startswith("--- "):
            before = line[4:]
            continue
        elif line.startswith("+++ "):
            after = line[4:]
            created = f"New file: {after}" if before == _NO_FILE else after
            yield "@", before if after == _NO_FILE else created
            continue
        yield (line[0], line[1:]) if line[:1] in ("+", "-", " ") else ("@", line)


class Preview(TextBlock):
    def __init__(self, text: str, form: str, tallest: int | None = None) -> None:
        self._form = form
        super().__init__(_NAMES[form], text, tallest)
        theme().changed.connect(self._draw)

    def set_text(self, text: str) -> None:
        self._text = text
        self._draw()

    def _draw(self) -> None:
        if self._form in ("text", "form"):
            super().set_text(self._text)
            return
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        (self._draw_diff if self._form == "diff" else self._draw_moves)(cursor)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _draw_diff(self, cursor: QTextCursor) -> None:
        colors = theme().colors
        looks = {
            "+": ("+", colors.accent, colors.added),
            "-": ("−", colors.danger, colors.danger_soft),
            " ": (" ", colors.muted, None),
        }
        indent = 2 * scale.em(_FIXED * 0.6)
        lines = list(diff_lines(self._text))
        # With nothing to compare it to, a new file reads better as the text that it is.
        is_new = self._text.startswith(f"--- {_NO_FILE}") and all(k in "+@" for k, _ in lines)
        for kind, line in lines:
            if is_new and kind == "+":
                _begin_line(cursor)
                cursor.insertText(line, QTextCharFormat())
            elif kind == "@":
                _begin_line(cursor, below=XS)
                cursor.insertText(line, _style(colors.muted, QFont.Weight.Medium))
            else:
                sign, ink, ground = looks[kind]
                _begin_line(cursor, ground, hanging=indent)
                cursor.insertText(f"{sign} ", _style(ink, QFont.Weight.Bold, fixed=True))
                cursor.insertText(line, _style(colors.text if ground else ink, fixed=True))
        if is_new:
            space_lines(cursor)

    def _draw_moves(self, cursor: QTextCursor) -> None:
        colors = theme().colors
        plain, dim = _style(colors.text), _style(colors.muted)
        new = _style(colors.accent, QFont.Weight.DemiBold)
        moves = [line.partition(_ARROW) for line in self._text.rstrip("\n").split("\n")]
        measure = QFontMetrics(plain.font()).horizontalAdvance
        widest = max((measure(source) for source, arrow, _ in moves if arrow), default=0)
        self.setTabStopDistance(min(widest + S, scale.em(18)))
        for source, arrow, target in moves:
            _begin_line(cursor, hanging=2 * S, below=XS)
            cursor.insertText(source, plain if arrow else dim)
            if arrow:
                cursor.insertText(f"\t{arrow}", dim)
                known = source.split("/")
                for part in re.split("(/)", target):
                    cursor.insertText(part, dim if part in (*known, "/") else new)


def _begin_line(
    cursor: QTextCursor, ground: str | None = None, hanging: int = 0, below: int = 0
) -> None:
    block = QTextBlockFormat()
    block.setLeftMargin(hanging)
    block.setTextIndent(-hanging)
    block.setBottomMargin(below)
    if ground:
        block.setBackground(QColor(ground))
    if cursor.position():
        cursor.insertBlock(block)
    else:
        cursor.setBlockFormat(block)


def _style(
    color: str, weight: QFont.Weight = QFont.Weight.Normal, fixed: bool = False
) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(scale.font(_FIXED if fixed else SMALL, weight))
    style.setForeground(QColor(color))
    if fixed:
        style.setFontFamilies([theme().monospaced])
    return style
