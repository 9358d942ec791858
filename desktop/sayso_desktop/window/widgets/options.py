"""Options of which one is picked. Those with attributes are compared in a table."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QSizePolicy, QWidget

from sayso.events import Option
from sayso_desktop.window.theme.scale import XL, XS, M, S
from sayso_desktop.window.widgets.controls import ENTER
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column, frame

_NAME_WIDTH, _ATTRIBUTES_WIDTH, _LONGEST_CELL = 24, 58, 24
"""In characters."""


class _Row(QRadioButton):
    """Lies under a whole row of the table."""

    confirmed = Signal()

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.confirmed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.click()
            self.confirmed.emit()
        else:
            super().keyPressEvent(event)


class Options(QWidget):
    picked = Signal(str)
    confirmed = Signal()
    """By Enter or a double click."""

    def __init__(self, options: Sequence[Option], recommended: str | None = None) -> None:
        super().__init__()
        self._rows: dict[str, _Row] = {}
        self._group = QButtonGroup(self)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(XS)
        grid.setHorizontalSpacing(M)
        grid.setColumnMinimumWidth(0, XL + XS)
        grid.setColumnStretch(1, _NAME_WIDTH)
        columns = _columns(options)
        for index, (name, width) in enumerate(columns.items(), start=2):
            grid.addWidget(Label(_heading(name), "caption"), 0, index, Qt.AlignmentFlag.AlignBottom)
            grid.setColumnStretch(index, width)
        for line, option in enumerate(options, start=1):
            self._add(line, option, list(columns), option.id == recommended)
        self.set_current(recommended)

    @property
    def current(self) -> str | None:
        return next((key for key, row in self._rows.items() if row.isChecked()), None)

    def set_current(self, option: str | None) -> None:
        if option in self._rows:
            self._rows[option].setChecked(True)

    def take_focus(self) -> None:
        self._rows[self.current or next(iter(self._rows))].setFocus()

    def _add(self, line: int, option: Option, columns: list[str], recommended: bool) -> None:
        row = self._rows[option.id] = _Row()
        row.setAccessibleName(option.label + (", recommended" if recommended else ""))
        row.setAccessibleDescription(_described(option, []))
        row.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        row.setCursor(Qt.CursorShape.PointingHandCursor)
        row.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row.clicked.connect(lambda: self.picked.emit(option.id))
        row.confirmed.connect(self.confirmed)
        self._group.addButton(row)
        self._grid.addWidget(row, line, 0, 1, len(columns) + 2)

        name = column(Label(option.label, "strong"), gap=2, margins=(0, S, S, S))
        if rest := _described(option, columns):
            name.addWidget(Label(rest, "small"))
        if recommended:
            name.addWidget(Label("Recommended", "advice"))
        cells: list[QWidget] = [frame(name)]
        cells += [Label(option.attributes.get(each) or "–") for each in columns]
        for index, cell in enumerate(cells, start=1):
            cell.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._grid.addWidget(cell, line, index)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)


def _columns(options: Sequence[Option]) -> dict[str, int]:
    """The attributes that fit in a table, with their widths. The rest go under each name."""
    columns: dict[str, int] = {}
    for name in dict.fromkeys(name for option in options for name in option.attributes):
        cells = [option.attributes.get(name, "") for option in options]
        width = 2 + max(map(len, [*cells, *_heading(name).split()]))
        if width <= _LONGEST_CELL and sum(columns.values()) + width <= _ATTRIBUTES_WIDTH:
            columns[name] = width
    return columns


def _described(option: Option, columns: list[str]) -> str:
    rest = [f"{_heading(k)}: {v}" for k, v in option.attributes.items() if k not in columns]
    return " · ".join(filter(None, [option.detail, *rest]))


def _heading(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")
