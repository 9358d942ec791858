"""The list of tasks. It draws only the rows in view, so its length does not matter."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from sayso_desktop.window.theme import icon, scale, theme
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import SMALL, XS, M, S, em
from sayso_desktop.window.widgets.controls import ENTER
from sayso_desktop.window.widgets.labels import as_tip

Index = QModelIndex | QPersistentModelIndex

_NEEDS_YOU = "Needs you"
_STATES: dict[str, tuple[str, str, Ink]] = {
    "waiting": ("needs you", "bell-simple", "attention"),
    "running": ("working", "dots-three-bold", "accent"),
    "stopped": ("stopped", "pause", "muted"),
    "failed": ("did not finish", "warning-circle", "danger"),
}


class Row(NamedTuple):
    """A task or, with no id, a heading."""

    id: str
    title: str
    state: str = ""
    decision: str | None = None
    note: str = ""
    """A second line. Every row of a list has one, or none has."""


def grouped(tasks: Sequence[Row]) -> list[Row]:
    waiting = [task for task in tasks if task.state == "waiting"]
    others = [task for task in tasks if task.state != "waiting"]
    groups = ((_NEEDS_YOU, waiting), ("Tasks", others))
    return [row for heading, rows in groups if rows for row in (Row("", heading), *rows)]


class _Model(QAbstractListModel):
    rows: Sequence[Row] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and self.rows[index.row()].id:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return row.title
        if role == Qt.ItemDataRole.ToolTipRole and row.id:
            return as_tip(f"{row.title}\n{row.note}".strip())
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            state = _STATES[row.state][0] if row.state in _STATES else ""
            return ". ".join(filter(None, [state, row.note]))
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, em(3.6 if self._model.rows[index.row()].note else 2.4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colors = self._model.rows[index.row()], theme().colors
        box, words = option.rect.adjusted(1, 1, -1, -1), option.rect.adjusted(M, 0, -S, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not row.id:
            painter.setFont(scale.font(SMALL, QFont.Weight.Medium))
            painter.setPen(QColor(colors.attention if row.title == _NEEDS_YOU else colors.muted))
            painter.drawText(words.adjusted(0, 0, 0, -XS), Qt.AlignmentFlag.AlignBottom, row.title)
            painter.restore()
            return
        state, flags = option.state, QStyle.StateFlag
        if state & (flags.State_Selected | flags.State_MouseOver | flags.State_HasFocus):
            ringed = state & flags.State_HasFocus and state & flags.State_KeyboardFocusChange
            ground = colors.selected if state & flags.State_Selected else colors.hover
            painter.setPen(QColor(colors.accent if ringed else ground))
            painter.setBrush(QColor(ground))
            painter.drawRoundedRect(box, S, S)
        if row.state in _STATES:
            side = em(1.1)
            place = QRect(words.right() - side, box.center().y() - side // 2 + 1, side, side)
            icon(*_STATES[row.state][1:]).paint(painter, place)
            words.setRight(place.left() - XS)
        shift = em(0.65) if row.note else 0
        _draw_line(painter, words.translated(0, -shift), row.title, scale.font(), colors.text)
        if row.note:
            _draw_line(
                painter, words.translated(0, shift), row.note, scale.font(SMALL), colors.muted
            )
        painter.restore()


def _draw_line(painter: QPainter, place: QRect, text: str, font: QFont, color: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(color))
    cut = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, place.width())
    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, cut)


class TaskList(QListView):
    opened = Signal(str)
    entered = Signal()
    delete_wanted = Signal(str)
    rename_wanted = Signal(str)
    menu_wanted = Signal(str, QPoint)
    more_wanted = Signal()
    """The end of the list is near."""

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self._current: str | None = None
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model))
        self.setAccessibleName("Tasks")
        self.setProperty("look", "bare")
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self._selected)
        self.clicked.connect(self.entered)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        theme().changed.connect(self._redraw)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def show_rows(self, rows: Sequence[Row]) -> None:
        if rows != self.rows:
            self._lay_out(rows)

    def _redraw(self) -> None:
        self._lay_out(self.rows)

    def _lay_out(self, rows: Sequence[Row]) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.setAutoScroll(False)  # Another task's progress must not move the list.
        self.set_current(self._current)
        self.setAutoScroll(True)

    def set_current(self, task: str | None) -> None:
        self._current = task
        place = next((n for n, row in enumerate(self.rows) if row.id == task), -1) if task else -1
        if place != self.currentIndex().row():
            self.setCurrentIndex(self._model.index(place))

    def open_first(self) -> None:
        if self.rows:
            self.setCurrentIndex(self._model.index(0 if self.rows[0].id else 1))
            self.setFocus()

    def step(self, by: int) -> None:
        """Open the next task, or with -1 the one before."""
        place = self.currentIndex().row()
        beyond = range(place + by, len(self.rows) if by > 0 else -1, by)
        if (found := next((n for n in beyond if self.rows[n].id), None)) is not None:
            self.setCurrentIndex(self._model.index(found))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        task = self._task_at(self.currentIndex())
        if task and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_wanted.emit(task)
        elif task and event.key() == Qt.Key.Key_F2:
            self.rename_wanted.emit(task)
        elif task and event.key() in ENTER:
            self.opened.emit(task)
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if task := self._task_at(self.currentIndex() if by_key else self.indexAt(event.pos())):
            self.menu_wanted.emit(task, event.globalPos())

    def _scrolled(self, value: int) -> None:
        if value > self.verticalScrollBar().maximum() - self.height():
            self.more_wanted.emit()

    def _task_at(self, index: QModelIndex) -> str:
        return self.rows[index.row()].id if index.isValid() else ""

    def _selected(self, selected: QItemSelection) -> None:
        for task in map(self._task_at, selected.indexes()):
            if task and task != self._current:
                self._current = task
                self.opened.emit(task)
