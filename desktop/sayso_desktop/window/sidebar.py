"""The left of the window: a new task, search, the tasks, and the other pages."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from sayso.app import Task
from sayso.errors import InputError
from sayso_desktop.window import wording
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.task_list import Row, TaskList, grouped
from sayso_desktop.window.theme import icon, theme
from sayso_desktop.window.theme.scale import XS, M, S, em
from sayso_desktop.window.widgets.controls import Action, Button, Field, IconButton
from sayso_desktop.window.widgets.labels import Glyph, Label, announce, logo, set_tip
from sayso_desktop.window.widgets.layout import STRETCH, Flow, column, frame, row

_PAGES = {
    "Privacy": "shield-check",
    "Memory": "brain",
    "Rules": "scales",
    "Learning": "graduation-cap",
    "Settings": "gear-six",
}
_AT_FIRST = 100
"""Tasks are read as the list is scrolled, so a long history costs nothing."""
_EMS_FOR_WIDE_BUTTONS = 36


class _Reading(NamedTuple):
    tasks: dict[str, Row]
    rows: list[Row]
    words: str
    gone: str | None


class Sidebar(QFrame):
    new_wanted = Signal()
    page_wanted = Signal(str)
    tasks_changed = Signal()
    task_gone = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tasks: dict[str, Row] = {}
        """The open task, those listed, and the latest whatever is being searched for."""
        self.waiting: dict[str, str | None] = {}
        self._session = session
        self._words = self._shown_words = ""
        self._limit = _AT_FIRST
        self._current: str | None = None
        self._opens_first = False
        new = Button("New task", self.new_wanted.emit, "nav")
        new.set_glyph("plus-circle-fill", "accent")
        new.set_label("New task")
        set_tip(new, "Ctrl+N")
        self.search = Field("Search tasks", "Search", self._open_first)
        self.search.setProperty("look", "search")
        lens = Glyph(icon("magnifying-glass"), centred=True)
        self.search.setLayout(row(lens, STRETCH, margins=(M - 1, 0, 0, 0)))
        self.search.textChanged.connect(self._search)
        self.list = TaskList()
        self.list.more_wanted.connect(self._read_more)
        self._empty = Label(look="small")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._empty.setContentsMargins(M, M, M, 0)
        self._pages = [
            {
                name: kind(name, glyph, partial(self.page_wanted.emit, name))
                for name, glyph in _PAGES.items()
            }
            for kind in (_wide_button, _small_button)
        ]
        for buttons in self._pages:
            for button in buttons.values():
                button.setCheckable(True)
        self._wide = frame(column(*self._pages[0].values(), gap=2))
        self._small = frame(Flow(*self._pages[1].values(), gap=2))
        self._small.hide()
        name = Label("Sayso", "heading", wrap=False)
        brand = row(Glyph(logo(), 1.7, centred=True), (name, 1), margins=(S, XS, 0, M))
        self._brand = frame(brand)
        top = (self._brand, new, self.search, self._empty, (self.list, 1), S)
        self.setLayout(column(*top, self._wide, self._small, gap=2, margins=S))
        self.setProperty("look", "sidebar")
        theme().changed.connect(self._fit)
        self._watch = Watch(session, self, self._read, self._show, always=True)

    @property
    def is_in_use(self) -> bool:
        return self.search.hasFocus() or self.list.hasFocus()

    def set_current(self, task: str | None, page: str | None) -> None:
        self.list.set_current(None if page else task)
        for buttons in self._pages:
            for name, button in buttons.items():
                button.setChecked(name == page)
        self._current, was = task, self._current
        if task and task != was:
            self._watch.refresh()

    def found_at(self, task: str) -> int | None:
        """The event for which the search lists a task."""
        tasks = self._session.sayso.tasks
        try:
            return tasks.found_at(tasks.get(task), self._shown_words) if self._shown_words else None
        except InputError:  # Another front end has just deleted it.
            return None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        is_short = self.height() < em(_EMS_FOR_WIDE_BUTTONS)
        self._wide.setVisible(not is_short)
        self._small.setVisible(is_short)
        self._brand.setVisible(not is_short)
        self.search.setTextMargins(em(1.6), 0, 0, 0)

    def _search(self, words: str) -> None:
        self._words, self._limit = words.strip(), _AT_FIRST
        self._watch.refresh()
        self.list.scrollToTop()

    def _read_more(self) -> None:
        if len(self.list.rows) >= self._limit:
            self._limit *= 2
            self._watch.refresh()

    def _open_first(self) -> None:
        """Enter may come before the matches do."""
        self._opens_first = self._shown_words != self._words
        if not self._opens_first:
            self.list.open_first()

    def _read(self) -> _Reading:
        tasks, words, current = self._session.sayso.tasks, self._words, self._current
        latest = self._latest(_AT_FIRST if words else self._limit)
        if words:
            found = tasks.all(words, self._limit)
            rows = [_row(t, tasks.excerpt(t, words) or wording.moment(t.updated)) for t in found]
        else:
            rows = grouped(latest)
        try:
            opened, gone = [_row(tasks.get(current))] if current else [], None
        except InputError:
            opened, gone = [], current
        known = {each.id: each for each in (*latest, *rows, *opened) if each.id}
        return _Reading(known, rows, words, gone)

    def _latest(self, limit: int) -> list[Row]:
        """Every task that waits is among them, however many there are."""
        tasks = self._session.sayso.tasks.all(limit=limit)
        if len(tasks) == limit and tasks[-1].state == "waiting":
            return self._latest(2 * limit)
        return [_row(task) for task in tasks]

    def _show(self, reading: _Reading) -> None:
        self.tasks, rows, self._shown_words, gone = reading
        self.waiting = {t.id: t.decision for t in self.tasks.values() if t.state == "waiting"}
        self.list.show_rows(rows)
        self._empty.setText(
            "No task has those words." if reading.words else "Your tasks will be here."
        )
        self._empty.setVisible(not rows)
        if reading.words and not rows:
            announce(self, self._empty.text())
        if gone:
            self.task_gone.emit(gone)
        self.tasks_changed.emit()
        if self._opens_first:
            self._open_first()


def _wide_button(name: str, glyph: str, action: Action) -> Button:
    return Button(name, action, "nav", glyph)


def _small_button(name: str, glyph: str, action: Action) -> Button:
    return IconButton(name, glyph, action, "tab")


def _row(task: Task, note: str = "") -> Row:
    title = f"Private: {task.title}" if task.private else task.title
    return Row(task.id, title, task.state, task.decision_id, note)
