"""One line that opens to show more."""

from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, S
from sayso_desktop.window.widgets.controls import Tile
from sayso_desktop.window.widgets.labels import Glyph, Line
from sayso_desktop.window.widgets.layout import column, row


class Fold(QWidget):
    def __init__(
        self, picture: QIcon, title: str, summary: str, inside: Callable[[], QWidget]
    ) -> None:
        """`inside` is not made until the line is first opened."""
        super().__init__()
        self._make = inside
        self._inside: QWidget | None = None
        self._caret = Glyph(icon("caret-right"), 0.9, centred=True)
        words = (
            Line(title, "caption"),
            (Line(summary and f"· {summary}", "small", yielding=True), 1),
        )
        face = row(Glyph(picture, 1.1, centred=True), *words, self._caret, margins=XS)
        name = ": ".join(filter(None, [title, summary]))
        self.button = Tile(name, face, self._toggle, "fold")
        self.button.setCheckable(True)
        self._column = column(self.button, gap=S)
        self.setLayout(self._column)

    def _toggle(self) -> None:
        opened = self.button.isChecked()
        if self._inside is None:
            self._inside = self._make()
            self._column.addWidget(self._inside)
        self._inside.setVisible(opened)
        self._caret.set_icon(icon("caret-down" if opened else "caret-right"))
