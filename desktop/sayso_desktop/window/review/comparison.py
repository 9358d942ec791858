"""The outgoing text beside the original, with what happens to each detail and why."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QScrollBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from sayso.events import Mark, Passage
from sayso_desktop.window.review.marked import MarkedText, Section, Span, as_it_leaves, as_written
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import XS, M, S, em
from sayso_desktop.window.widgets.controls import Button, Check
from sayso_desktop.window.widgets.focus import reveal
from sayso_desktop.window.widgets.labels import Label, Line, announce, as_tip
from sayso_desktop.window.widgets.layout import Flow, column, row

_EMS_FOR_TWO = 26
_FATES: dict[str, tuple[str, str, Ink]] = {
    "replace": ("Becomes {}", "eye-slash", "accent"),
    "coarsen": ("Blurred to {}", "circle-half", "accent"),
    "withhold": ("Stays on this device", "lock-key", "accent"),
    "send": ("Sent as it is", "eye", "attention"),
}


class Comparison(QWidget):
    marked = Signal(object)
    """A `Mark`. Nothing changes here until the shield answers it with new passages."""

    def __init__(self) -> None:
        super().__init__()
        self.original = MarkedText("Your text")
        self.outgoing = MarkedText("What leaves")
        self.details = _detail_list()
        self._rows: list[Span] = []
        self._passages: Sequence[Passage] = ()
        self._whole: str | None = None
        self._frozen = False
        self._flip = Button("Hide the selection", self._mark)
        self._flip.setToolTip("Or press Space")
        self.remember = Check("Remember")
        self.remember.setToolTip("Do the same with this text from now on")
        self._hint = Label(look="small")
        self._exactly = Check("Show the whole message")
        self._exactly.toggled.connect(self._show_outgoing)
        sides = [
            (column(Line(pane.accessibleName(), "caption"), (pane, 1), gap=XS), 1)
            for pane in (self.original, self.outgoing)
        ]
        self._panes = row(*sides)
        tools = Flow(self._flip, self.remember, self._exactly, gap=M)
        parts = ((self._panes, 2), (self.details, 1), self._hint, tools)
        self.setLayout(column(*parts, gap=S))
        self.details.currentItemChanged.connect(self._row_changed)
        self.details.itemDoubleClicked.connect(self._mark)
        self.original.cursorPositionChanged.connect(self._cursor_moved)
        self.original.selectionChanged.connect(self._describe)
        for widget in (self.original, self.details):
            key = QShortcut(QKeySequence(Qt.Key.Key_Space), widget, self._mark)
            key.setContext(Qt.ShortcutContext.WidgetShortcut)
            key.setAutoRepeat(False)
        _scroll_together(self.original.verticalScrollBar(), self.outgoing.verticalScrollBar())

    def show_passages(self, passages: Sequence[Passage], whole: str | None = None) -> None:
        """`whole` is the message that carries the passages, with what Sayso itself adds."""
        self._passages, self._whole = passages, whole
        self._exactly.setVisible(whole is not None)
        before = self._current()
        with QSignalBlocker(self.details), QSignalBlocker(self.original):
            self.original.show_sections([as_written(passage) for passage in passages])
            self._show_outgoing()
            self._rows = list({_identity(span): span for span in self.original.spans}.values())
            self.details.clear()
            self.details.addTopLevelItems([_row(span) for span in self._rows])
            if before:
                self._select(next((s for s in self._rows if s.text == before.text), None))
        self.details.setVisible(bool(self._rows))
        if self._frozen and (current := self._current()):
            announce(self, f"{current.text}: {_fate(current)}")
        self._frozen = False
        self._point_out(scroll=False)

    def freeze(self, frozen: bool = True) -> None:
        """While the shield redraws the text, what is shown is out of date and takes no marks."""
        self._frozen = frozen
        self._describe()

    def take_focus(self) -> None:
        if self._rows:
            self._select(self._current() or self._rows[0])
        (first := self.details if self._rows else self.original).setFocus()
        reveal(first)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where two texts cannot be read side by side, one goes under the other."""
        narrow, ways = self.width() < em(_EMS_FOR_TWO), QBoxLayout.Direction
        self._panes.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
        for part in (self.original, self.outgoing, self.details):
            part.setMinimumHeight(em(8))
        self.details.setColumnHidden(2, narrow)  # The hint gives the chosen detail's reason.
        for index in range(2):  # The last column takes the rest.
            self.details.setColumnWidth(index, self.width() * (42 if narrow else 27) // 100)

    def _show_outgoing(self) -> None:
        if self._whole is not None and self._exactly.isChecked():
            self.outgoing.show_sections([Section("", self._whole, ())])
        else:
            self.outgoing.show_sections([as_it_leaves(passage) for passage in self._passages])

    def _current(self) -> Span | None:
        index = self.details.currentIndex().row()
        return self._rows[index] if 0 <= index < len(self._rows) else None

    def _select(self, span: Span | None) -> None:
        rows = [_identity(each) for each in self._rows]
        index = rows.index(_identity(span)) if span else -1
        self.details.setCurrentIndex(self.details.model().index(index, 0))

    def _row_changed(self) -> None:
        with QSignalBlocker(self.original):
            self._point_out(scroll=True)

    def _cursor_moved(self) -> None:
        selecting = self.original.textCursor().hasSelection()
        with QSignalBlocker(self.details):
            self._select(None if selecting else self.original.span_at_cursor())
        self._point_out(scroll=False)

    def _point_out(self, scroll: bool) -> None:
        current = self._current()
        wanted = current and _identity(current)
        self.original.point_out([s for s in self.original.spans if _identity(s) == wanted], scroll)
        self._describe()

    def _wanted(self) -> Mark | None:
        remember = self.remember.isChecked()
        if selected := self.original.selection():
            return Mark(text=selected, hide=True, remember=remember)
        if current := self._current():
            return Mark(text=current.text, hide=current.detail.action == "send", remember=remember)
        return None

    def _describe(self) -> None:
        wanted = self._wanted()
        if wanted is None or self.original.selection():
            self._flip.set_label("Hide the selection")
        else:
            self._flip.set_label("Hide this detail" if wanted.hide else "Send it as it is")
        self._flip.setEnabled(wanted is not None and not self._frozen)
        current = self._current()
        hint = (current and current.detail.why) or "Space flips a detail, or hides what you select."
        self._hint.setText("Updating…" if self._frozen else hint)

    def _mark(self) -> None:
        if not self._frozen and (mark := self._wanted()):
            self.freeze()
            self.marked.emit(mark)


def _identity(span: Span) -> tuple[str, str]:
    """A mark holds for every mention of its text, so mentions share a row."""
    return span.text, span.detail.action


def _detail_list() -> QTreeWidget:
    tree = QTreeWidget()
    tree.setAccessibleName("Personal details")
    tree.setHeaderLabels(["Detail", "What happens", "Why"])
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setAccessibleDescription("Space flips the chosen detail between hidden and sent.")
    return tree


def _fate(span: Span) -> str:
    return _FATES[span.detail.action][0].format(span.detail.becomes)


def _row(span: Span) -> QTreeWidgetItem:
    _, glyph, ink = _FATES[span.detail.action]
    cells = [" ".join(span.text.split()), _fate(span), span.detail.why]
    item = QTreeWidgetItem(cells)
    item.setIcon(0, icon(glyph, ink))
    item.setData(0, Qt.ItemDataRole.AccessibleTextRole, ". ".join(filter(None, cells)))
    for index, cell in enumerate(cells):
        item.setToolTip(index, as_tip(cell))
    return item


def _scroll_together(one: QScrollBar, other: QScrollBar) -> None:
    moving = False

    def follow(leader: QScrollBar, follower: QScrollBar) -> None:
        nonlocal moving
        if not moving and leader.maximum():
            moving = True
            follower.setValue(round(leader.value() / leader.maximum() * follower.maximum()))
            moving = False

    one.valueChanged.connect(lambda: follow(one, other))
    other.valueChanged.connect(lambda: follow(other, one))
