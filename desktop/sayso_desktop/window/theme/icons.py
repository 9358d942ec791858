"""Draws Phosphor icons from the font that qtawesome ships.

Importing qtawesome itself would load most of Qt and a dozen fonts, and double the time to start.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from sayso.errors import SaysoError

_SHARE_OF_HEIGHT = 0.96


class GlyphEngine(QIconEngine):
    def __init__(self, name: str, color: QColor, disabled: QColor) -> None:
        """The colours are read at each painting, so a theme can change them in place."""
        super().__init__()
        self._name, self._color, self._disabled = name, color, disabled
        self._family, codes = _phosphor()
        self._letter = chr(int(codes[name], 16))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        font = QFont(self._family)
        font.setPixelSize(max(1, round(rect.height() * _SHARE_OF_HEIGHT)))
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        painter.save()
        painter.setFont(font)
        painter.setPen(self._disabled if mode == QIcon.Mode.Disabled else self._color)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._letter)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        picture = QPixmap(size)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return picture

    def clone(self) -> QIconEngine:
        return GlyphEngine(self._name, self._color, self._disabled)


@cache
def _phosphor() -> tuple[str, dict[str, str]]:
    """The font's family, and each icon's code point."""
    package = find_spec("qtawesome")
    fonts = Path(package.origin if package and package.origin else "qtawesome").with_name("fonts")
    for font, codes in zip(fonts.glob("phosphor*.ttf"), fonts.glob("phosphor*.json"), strict=False):
        number = QFontDatabase.addApplicationFont(str(font))
        for family in QFontDatabase.applicationFontFamilies(number):
            return family, json.loads(codes.read_bytes())
    raise SaysoError("The icon font could not be loaded. Install qtawesome again.")
