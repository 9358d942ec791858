"""A message over the top of the window. An error stays until it is dismissed."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QGraphicsDropShadowEffect, QWidget

from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XL, XS, M, S, em
from sayso_desktop.window.widgets.controls import IconButton
from sayso_desktop.window.widgets.labels import Glyph, Label, announce, with_quotes
from sayso_desktop.window.widgets.layout import row

_PASSING_MS = 2500


class Toast(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._over = parent
        self._glyph = Glyph(icon("info"))
        self._label = Label()
        self._timer = QTimer(self, interval=_PASSING_MS, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setProperty("look", "toast")
        shadow = QGraphicsDropShadowEffect(self)
        shadow.setBlurRadius(XL)
        shadow.setOffset(0, XS)
        shadow.setColor(QColor(0, 0, 0, 60))
        self.setGraphicsEffect(shadow)
        message = row(self._glyph, (self._label, 1), margins=(0, 6, 0, 6))
        dismiss = IconButton("Dismiss", "x", self.hide)
        self.setLayout(row((message, 1), dismiss, margins=(M, XS, S, XS)))
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def tell(self, text: str) -> None:
        self._glyph.set_icon(icon("check-circle-fill", "accent"))
        self._timer.start()
        self._present(text)

    def wait(self, text: str) -> None:
        """Stays until the next message."""
        self._glyph.set_icon(icon("hourglass"))
        self._timer.stop()
        self._present(text)

    def warn(self, text: str) -> None:
        self._glyph.set_icon(icon("warning-circle-fill", "danger"))
        self._timer.stop()
        self._present(text)

    def place(self) -> None:
        wanted = self._label.fontMetrics().horizontalAdvance(self.text()) + em(7)
        width = min(wanted, em(40), self._over.width() - 2 * XL)
        self.setGeometry((self._over.width() - width) // 2, S, width, self.heightForWidth(width))

    def _present(self, text: str) -> None:
        self._label.setText(text := with_quotes(text))
        self.show()
        self.place()
        self.raise_()
        announce(self, text)
