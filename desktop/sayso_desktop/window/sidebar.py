"""The left of the window: a new task, search, the tasks, and the other pages."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from sayso.app import Task
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.task_list import Row, TaskList, grouped
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, M, S, em
from sayso_desktop.window.widgets.controls import Button, Field
from sayso_desktop.window.widgets.labels import Glyph, Label, logo, set_tip
from sayso_desktop.window.widgets.layout import STRETCH, column, row

_PAGES = {
    "Privacy": "shield-check",
    "Memory": "brain",
    "Rules": "scales",
    "Learning": "graduation-cap",
    "Settings": "gear-six",
}


class Sidebar(QFrame):
    new_wanted = Signal()
    page_wanted = Signal(str)
    tasks_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tasks: dict[str, Row] = {}
        """Every task, whatever is being searched for."""
        self._session = session
        self._words = ""
        new = Button("New task", self.new_wanted.emit, "nav")
        new.set_glyph("plus-circle-fill", "accent")
        new.set_label("New task")
        set_tip(new, "Ctrl+N")
        self.search = Field("Search tasks", "Search", lambda: self.list.open_first())
        self.search.setProperty("look", "search")
        lens = Glyph(icon("magnifying-glass"), centred=True)
        self.search.setLayout(row(lens, STRETCH, margins=(M - 1, 0, 0, 0)))
        self.search.setTextMargins(em(1.6), 0, 0, 0)
        self.search.textChanged.connect(self._search)
        self.list = TaskList()
        self._empty = Label(look="small")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._empty.setContentsMargins(M, M, M, 0)
        self._pages = {
            name: Button(name, partial(self.page_wanted.emit, name), "nav", glyph)
            for name, glyph in _PAGES.items()
        }
        for button in self._pages.values():
            button.setCheckable(True)
        name = Label("Sayso", "heading", wrap=False)
        brand = row(Glyph(logo(), 1.7, centred=True), (name, 1), margins=(S, XS, 0, M))
        top = (brand, new, self.search, self._empty, (self.list, 1), S)
        self.setLayout(column(*top, *self._pages.values(), gap=2, margins=S))
        self.setProperty("look", "sidebar")
        self.watch = Watch(session, self, self._read, self._show, always=True)

    def set_current(self, task: str | None, page: str | None) -> None:
        self.list.set_current(None if page else task)
        for name, button in self._pages.items():
            button.setChecked(name == page)

    def _search(self, words: str) -> None:
        self._words = words.strip()
        self.watch.refresh()

    def _read(self) -> tuple[dict[str, Row], list[Row], bool]:
        tasks, words = self._session.sayso.tasks, self._words
        every = {task.id: Row(task.id, _title(task), task.state) for task in tasks.all()}
        found = (
            [every[t.id] for t in tasks.all(words) if t.id in every] if words else every.values()
        )
        return every, grouped(list(found)), bool(words)

    def _show(self, reading: tuple[dict[str, Row], list[Row], bool]) -> None:
        self.tasks, rows, searched = reading
        self.list.show_rows(rows)
        self._empty.setText("No task has those words." if searched else "Your tasks will be here.")
        self._empty.setVisible(not rows)
        self.tasks_changed.emit()


def _title(task: Task) -> str:
    return f"Private: {task.title}" if task.private else task.title
