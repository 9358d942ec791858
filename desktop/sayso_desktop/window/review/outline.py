"""A task's plan in the right panel: a live outline whose steps can be changed in place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidget, QTreeWidgetItem, QWidget

from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import XS, L, M, em
from sayso_desktop.window.widgets.controls import Action, Button, Editor, Field, IconButton, pop_up
from sayso_desktop.window.widgets.dialogs import Dialog
from sayso_desktop.window.widgets.labels import Label, as_tip
from sayso_desktop.window.widgets.layout import Flow, column, frame, row

if TYPE_CHECKING:
    from sayso.app import Item

_STATES: dict[str, tuple[str, str, Ink]] = {
    "pending": ("waiting its turn", "circle-dashed", "muted"),
    "running": ("under way", "dots-three-circle", "accent"),
    "done": ("done", "check-circle", "accent"),
    "failed": ("failed", "warning-circle", "danger"),
    "dropped": ("dropped", "minus-circle", "muted"),
}
_STEPS_WORTH_SHOWING = 3
_ID = Qt.ItemDataRole.UserRole

Reading = tuple[str | None, int, tuple["Item", ...]]
"""The task, its latest event, and its steps."""


class Outline(QWidget):
    offered = Signal(bool)
    """Whether the task has a plan that is worth a look."""
    wanted = Signal()
    """A long plan has begun to run."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._plans = session.sayso.plans
        self._task: str | None = None
        self._reading: Reading = (None, 0, ())
        self._items: dict[str, Item] = {}
        self._rows: dict[str, QTreeWidgetItem] = {}
        self._announced: set[tuple[str | None, str]] = set()
        self._count = Label(look="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress of the plan")
        self.tree = self._make_tree()
        self._result = Editor("What this step found", lines=5)
        self._result.setReadOnly(True)
        self._up = IconButton("Move up", "arrow-up", partial(self._move, -1))
        self._down = IconButton("Move down", "arrow-down", partial(self._move, 1))
        self._reword = Button("Reword", self._ask_for_words, "quiet", "pencil-simple")
        self._drop = Button("Drop", self._drop_current, "quiet", "minus-circle")
        self._redo = Button("Redo", self._offer_redo, "quiet", "arrow-clockwise")
        add = IconButton("Add a step", "plus", self._ask_for_a_step)
        order = frame(row(self._up, self._down, add, gap=XS))
        tools = Flow(self._reword, self._drop, self._redo, order, gap=XS)
        top = column(self._count, self._bar)
        self.setLayout(column(top, (self.tree, 1), self._result, tools, gap=M, margins=L))
        self.setFocusProxy(self.tree)
        self.hide()
        self._watch = Watch(session, self, self._read, self._show, always=True)

    def follow(self, task: str | None) -> None:
        if task != self._task:
            self._task = task
            self._show((task, 0, ()))
            self._watch.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tree.header().resizeSection(1, min(em(11), self.width() * 3 // 10))

    def _make_tree(self) -> QTreeWidget:
        tree = QTreeWidget()
        tree.setUniformRowHeights(True)
        tree.setIndentation(em(1.2))
        tree.setHeaderLabels(["Step", "Result"])
        tree.setAccessibleName("Steps of the plan")
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().setStretchLastSection(False)
        tree.currentItemChanged.connect(self._describe)
        keys: dict[str, Action] = {
            "F2": self._ask_for_words,
            "Del": self._drop_current,
            "Ctrl+R": self._offer_redo,
            "Alt+Up": partial(self._move, -1),
            "Alt+Down": partial(self._move, 1),
        }
        for key, action in keys.items():
            QShortcut(QKeySequence(key), tree, action, context=Qt.ShortcutContext.WidgetShortcut)
        return tree

    def _read(self) -> Reading:
        """Most writes to the store are a reply being streamed, which changes no plan."""
        task, last = self._task, self._reading
        after = last[1] if last[0] == task else 0
        if not (task and (fresh := self._session.sayso.tasks.events(task, after))):
            return last if after else (task, 0, ())
        return task, fresh[-1].id, self._plans.outline(task)

    def _show(self, reading: Reading) -> None:
        task, _, steps = reading
        if task != self._task:
            return
        self._reading, chosen = reading, self._current
        items = {item.id: item for step in steps for item in step.walk()}
        old, self._items = self._items, items
        if list(items) != list(old):
            self._rebuild(steps, chosen)
            old = {}
        for each in items.values():
            if each != old.get(each.id):
                _paint(self._rows[each.id], each)
        leaves = [each for each in items.values() if not each.parts and each.state != "dropped"]
        done, failed = (sum(each.state == s for each in leaves) for s in ("done", "failed"))
        count = f"{done} of {len(leaves)} done{f', {failed} failed' if failed else ''}"
        self._count.setText(count if items else "There is no plan yet.")
        self._bar.setRange(0, max(len(leaves), 1))
        self._bar.setValue(done + failed)
        self._describe()
        self.offered.emit(len(items) > 1)
        is_long = len(steps) >= _STEPS_WORTH_SHOWING or len(items) > len(steps) + 1
        is_live = any(step.state == "running" for step in steps)
        if is_long and is_live and (task, steps[-1].id) not in self._announced:
            self._announced.add((task, steps[-1].id))
            self.wanted.emit()

    def _rebuild(self, steps: Sequence[Item], chosen: Item | None) -> None:
        closed = {
            key for key, each in self._rows.items() if each.childCount() and not each.isExpanded()
        }
        place = self.tree.verticalScrollBar().value()
        self._rows = {}
        self.tree.clear()
        for item in self._items.values():
            above = self._rows.get(item.id.rpartition(".")[0], self.tree.invisibleRootItem())
            line = self._rows[item.id] = QTreeWidgetItem(above)
            line.setData(0, _ID, item.id)
            line.setExpanded(item.id not in closed)
        if steps:
            self.tree.setCurrentItem(
                self._rows.get(chosen.id if chosen else "", self._rows[steps[0].id])
            )
        self.tree.verticalScrollBar().setValue(place)

    @property
    def _current(self) -> Item | None:
        line = self.tree.currentItem()
        return self._items.get(line.data(0, _ID)) if line else None

    def _describe(self) -> None:
        item = self._current
        edits = item.edits if item else ()
        for button, edit in ((self._reword, "reword"), (self._drop, "drop"), (self._redo, "redo")):
            button.setEnabled(edit in edits)
        self._up.setEnabled(self._place_after(-1) is not None)
        self._down.setEnabled(self._place_after(1) is not None)
        self._redo.set_label("Bring back" if item and item.state == "dropped" else "Redo")
        text = (item.result or (item.note if item.state == "failed" else "")) if item else ""
        if text != self._result.toPlainText():
            self._result.setPlainText(text)
        self._result.setVisible(bool(text))

    def _place_after(self, shift: int) -> int | None:
        """Where the chosen item would go, from 1, if it can."""
        if not ((item := self._current) and "move" in item.edits):
            return None
        above = self._items.get(item.id.rpartition(".")[0])
        beside = above.parts if above else self._reading[2]
        place = beside.index(item) + shift
        is_free = 0 <= place < len(beside) and (above or "move" in beside[place].edits)
        return place + 1 if is_free else None

    def _do(self, command: Callable[..., None], *arguments: object) -> None:
        self._session.do(partial(command, self._task, *arguments))

    def _move(self, shift: int) -> None:
        if (item := self._current) and (place := self._place_after(shift)):
            self._do(self._plans.move, item.id, place)

    def _drop_current(self) -> None:
        if (item := self._current) and "drop" in item.edits:
            self._do(self._plans.drop, item.id)

    def _offer_redo(self) -> None:
        if not ((item := self._current) and "redo" in item.edits):
            return
        here = partial(self._do, self._plans.redo, item.id)
        elsewhere = [
            (
                f"With {name}",
                "cloud",
                partial(self._do, partial(self._plans.redo, remote=name), item.id),
            )
            for name in self._session.settings.remotes
        ]
        if elsewhere and item.state != "dropped":
            pop_up(self._redo, [("On this device", "laptop", here), *elsewhere])
        else:
            here()

    def _ask_for_words(self) -> None:
        if (item := self._current) and "reword" in item.edits:
            change = partial(self._plans.reword, self._task or "", item.id)
            self._ask(f"Reword step {item.id}", item.words, "Change it", change)

    def _ask_for_a_step(self) -> None:
        self._ask("Add a step", "", "Add it", partial(self._plans.add, self._task or ""))

    def _ask(self, title: str, words: str, verb: str, then: Callable[[str], None]) -> None:
        field = Field("What this step should do")
        field.setText(words)
        field.selectAll()
        dialog = Dialog(self, title, [field], verb)
        field.returnPressed.connect(dialog.accept)
        dialog.accepted.connect(lambda: self._session.do(partial(then, field.text())))
        field.setFocus()
        dialog.open()


def _paint(line: QTreeWidgetItem, item: Item) -> None:
    state, glyph, ink = _STATES[item.state]
    line.setIcon(0, icon(glyph, ink))
    line.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, state)
    for place, text in enumerate((item.title, item.note)):
        line.setText(place, text)
        line.setToolTip(place, as_tip(text))
    font = line.font(0)
    font.setStrikeOut(item.state == "dropped")
    line.setFont(0, font)
