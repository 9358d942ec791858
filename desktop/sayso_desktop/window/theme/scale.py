"""The one scale of spacing and of type. Widths are in ems, so that they grow with the text."""

from PySide6.QtGui import QFont, QFontInfo, QGuiApplication

XS, S, M, L, XL, XXL = 4, 8, 12, 16, 24, 32

SMALL, BODY, HEADING, TITLE = 0.88, 1.0, 1.12, 1.65

NAMED = {
    "small": SMALL,
    "body": BODY,
    "heading": HEADING,
    "title": TITLE,
    "icon": 1.2,
    "double": 2.0,
}
"""The sizes that the style sheet uses."""


def em(count: float) -> int:
    return round(count * QFontInfo(QGuiApplication.font()).pixelSize())


def font(size: float = BODY, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    scaled = QGuiApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * size)
    scaled.setWeight(weight)
    return scaled
