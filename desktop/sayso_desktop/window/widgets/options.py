"""Options of which one is picked. Those with attributes are compared in a table."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QSizePolicy, QWidget

from sayso.events import Option
from sayso_desktop.window.theme.scale import XL, XS, M, S, em
from sayso_desktop.window.widgets.controls import ENTER
from sayso_desktop.window.widgets.focus import reveal
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column, discard, frame

_TABLE_WIDTH, _LONGEST_NAME, _LONGEST_CELL = 82, 40, 24
"""In characters."""
_EMS_A_CHARACTER = 0.6


class _Row(QRadioButton):
    """Lies under a whole row of the table."""

    confirmed = Signal()

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            reveal(self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.isChecked():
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
        self._options = options
        self._recommended = recommended
        self._group = QButtonGroup(self)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(M)
        grid.setColumnMinimumWidth(0, XL + XS)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._rows = {option.id: self._row(option) for option in options}
        self._names = min(_LONGEST_NAME, 4 + max(len(option.label) for option in options))
        self._columns: dict[str, int] = {}
        self._cells: list[QWidget] = []
        self._lay_out(_columns(options, room=_TABLE_WIDTH - self._names))
        self.set_current(recommended)

    @property
    def current(self) -> str | None:
        return next((key for key, row in self._rows.items() if row.isChecked()), None)

    def set_current(self, option: str | None) -> None:
        if option in self._rows:
            self._rows[option].setChecked(True)

    def take_focus(self) -> None:
        self._rows[self.current or next(iter(self._rows))].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The attributes that no longer fit as columns go under each name."""
        characters = min(_TABLE_WIDTH, (self.width() - XL) // em(_EMS_A_CHARACTER))
        if (columns := _columns(self._options, characters - self._names)) != self._columns:
            self._lay_out(columns)

    def _row(self, option: Option) -> _Row:
        row = _Row()
        row.setAccessibleName(option.label + ", recommended" * (option.id == self._recommended))
        row.setAccessibleDescription(_described(option, []))
        row.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row.setCursor(Qt.CursorShape.PointingHandCursor)
        row.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row.clicked.connect(lambda: self.picked.emit(option.id))
        row.confirmed.connect(self.confirmed)
        self._group.addButton(row)
        return row

    def _lay_out(self, columns: dict[str, int]) -> None:
        grid, self._columns = self._grid, columns
        while self._cells:
            discard(self._cells.pop())
        for index in range(grid.columnCount()):
            grid.setColumnStretch(index, 0)
        grid.setColumnStretch(1, self._names)
        grid.setRowMinimumHeight(1, XS * bool(columns))
        for index, (name, width) in enumerate(columns.items(), start=2):
            self._cells.append(heading := Label(_heading(name), "caption"))
            grid.addWidget(heading, 0, index, Qt.AlignmentFlag.AlignBottom)
            grid.setColumnStretch(index, width)
        for number, option in enumerate(self._options):
            self._add(2 + 3 * number, option, list(columns))
        for cell in self._cells:
            cell.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            cell.show()

    def _add(self, line: int, option: Option, columns: list[str]) -> None:
        """Takes three lines of the grid: the cells, what goes under them, and a gap."""
        self._grid.removeWidget(row := self._rows[option.id])
        self._grid.addWidget(row, line, 0, 2, len(columns) + 2)
        top = [Label(option.label, "strong")]
        top += [Label(option.attributes.get(each) or "–") for each in columns]
        for index, cell in enumerate(top, start=1):
            cell.setContentsMargins(0, M - 2, 0, 0)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(cell, line, index)
        under = column(gap=2, margins=(0, 2, M, S))
        if rest := _described(option, columns):
            under.addWidget(Label(rest, "small"))
        if option.id == self._recommended:
            under.addWidget(Label("Recommended", "advice"))
        self._grid.addWidget(foot := frame(under), line + 1, 1, 1, len(columns) + 1)
        self._grid.setRowMinimumHeight(line + 2, XS)
        self._cells += [*top, foot]


def _columns(options: Sequence[Option], room: int) -> dict[str, int]:
    """The attributes that fit in a table, with their widths. The rest go under each name."""
    columns: dict[str, int] = {}
    for name in dict.fromkeys(name for option in options for name in option.attributes):
        cells = [option.attributes.get(name, "") for option in options]
        width = 2 + max(map(len, [*cells, *_heading(name).split()]))
        if width <= _LONGEST_CELL and sum(columns.values()) + width <= room:
            columns[name] = width
    return columns


def _described(option: Option, columns: list[str]) -> str:
    rest = [f"{_heading(k)}: {v}" for k, v in option.attributes.items() if k not in columns]
    return " · ".join(filter(None, [option.detail, *rest]))


def _heading(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")
