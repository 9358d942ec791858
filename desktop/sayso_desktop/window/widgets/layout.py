"""Rows, columns and frames, written as one expression."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from sayso_desktop.window.theme.scale import XL, XS, L, M, S, em
from sayso_desktop.window.widgets.focus import keeping_focus

STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A widget or layout, alone or with its share of the spare room; a gap in pixels; or STRETCH."""
Margins = int | tuple[int, int, int, int]

_EMS_TO_READ = 15


def row(*parts: Part, gap: int = S, margins: Margins = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = S, margins: Margins = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margins)


def frame(layout: QLayout, look: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("look", look)
    widget.setLayout(layout)
    return widget


def header(*parts: Part) -> QFrame:
    return frame(row(*parts, gap=XS, margins=(L, 0, S, 0)), "header")


def restyle(widget: QWidget, look: str) -> None:
    widget.setProperty("look", look)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


def discard(widget: QWidget) -> None:
    """Take a widget off the screen now, and delete it once its own signal has returned."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


def refill(layout: QLayout, widgets: list[QWidget]) -> None:
    with keeping_focus(layout):
        while item := layout.takeAt(0):
            if widget := item.widget():
                discard(widget)
        for widget in widgets:
            layout.addWidget(widget)


def gutter(width: int) -> int:
    """The margin on each side that keeps a line of text to a readable length."""
    return max(XL if width > em(30) else M, (width - em(52)) // 2)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addWidget(item, share)
    return layout


class Scroller(QScrollArea):
    """A centred column of readable width that scrolls up and down."""

    def __init__(self, content: QLayout, *, centred: bool = True) -> None:
        super().__init__()
        self._content = content
        self._centred = centred
        inside = QWidget()
        inside.setObjectName("column")
        inside.setLayout(content)
        self.setWidget(inside)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.isVisible():
            self._centre()

    def _centre(self) -> None:
        if not self._centred:
            return
        side, old = gutter(self.width()), self._content.contentsMargins()
        scroll_bar = self.width() - self.viewport().width()
        self._content.setContentsMargins(side, old.top(), side - scroll_bar, old.bottom())


class Flow(QLayout):
    """A row that wraps. A part with a share takes the spare room, and yields most of its own."""

    def __init__(self, *parts: QWidget | tuple[QWidget | QLayout, int], gap: int = S) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._shares: dict[QWidget | None, int] = {}
        self.setSpacing(gap)
        self.setContentsMargins(0, 0, 0, 0)
        for part in parts:
            inside, share = part if isinstance(part, tuple) else (part, 0)
            widget = frame(inside) if isinstance(inside, QLayout) else inside
            self._shares[widget] = share
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        places = [place for _, place in self._places(em(52))]
        return QSize(max((p.right() + 1 for p in places), default=0), self.heightForWidth(em(52)))

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, y, gap = [], 0, self.spacing()
        for line in self._lines(width):
            shares = [self._shares.get(item.widget(), 0) for item, _ in line]
            spare = width + gap - sum(least + gap for _, least in line)
            sizes = []
            for (item, least), share in zip(line, shares, strict=True):
                wide = least + (share and spare * share // sum(shares))
                wraps = item.hasHeightForWidth()
                sizes.append(
                    (wide, item.heightForWidth(wide) if wraps else item.sizeHint().height())
                )
            x, tallest = 0, max(tall for _, tall in sizes)
            for (item, _), (wide, tall) in zip(line, sizes, strict=True):
                places.append((item, QRect(x, y + (tallest - tall) // 2, wide, tall)))
                x += wide + gap
            y += tallest + gap
        return places

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, int]]]:
        """The items of each line, with the least width that each will take."""
        lines: list[list[tuple[QLayoutItem, int]]] = []
        used = 0
        for item in self._items:
            if item.isEmpty():
                continue
            yields = self._shares.get(item.widget(), 0)
            least = min(width, em(_EMS_TO_READ) if yields else item.sizeHint().width())
            if not lines or used + least > width:
                lines.append([])
                used = 0
            lines[-1].append((item, least))
            used += least + self.spacing()
        return lines
