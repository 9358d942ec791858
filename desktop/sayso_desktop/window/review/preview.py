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
from sayso_desktop.window.theme.scale import SMALL, S
from sayso_desktop.window.widgets.text import TextBlock

_NAMES = {"diff": "The change", "moves": "The moves", "text": "The text"}
_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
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
            yield "@", before if line[4:] == "/dev/null" else line[4:]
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
        if self._form == "text":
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
        indent = 2 * scale.em(SMALL * 0.6)
        for kind, line in diff_lines(self._text):
            if kind == "@":
                _begin_line(cursor)
                cursor.insertText(line, _style(colors.muted, QFont.Weight.Medium))
                continue
            sign, ink, ground = looks[kind]
            _begin_line(cursor, ground, hanging=indent)
            cursor.insertText(f"{sign} ", _style(ink, QFont.Weight.Bold, fixed=True))
            cursor.insertText(line, _style(colors.text if ground else ink, fixed=True))

    def _draw_moves(self, cursor: QTextCursor) -> None:
        colors = theme().colors
        plain, dim = _style(colors.text), _style(colors.muted)
        new = _style(colors.accent, QFont.Weight.DemiBold)
        moves = [line.partition(_ARROW) for line in self._text.rstrip("\n").split("\n")]
        measure = QFontMetrics(plain.font()).horizontalAdvance
        widest = max((measure(source) for source, arrow, _ in moves if arrow), default=0)
        self.setTabStopDistance(min(widest + S, scale.em(18)))
        for source, arrow, target in moves:
            _begin_line(cursor, hanging=2 * S, below=2)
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
    block.setLineHeight(scale.em(1.3), QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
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
    style.setFont(scale.font(SMALL, weight))
    style.setForeground(QColor(color))
    if fixed:
        style.setFontFamilies([theme().monospaced])
    return style
