"""What can be done to a task as a whole, from the menu, the list or the header."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QWidget

from sayso.app import Loss, Task
from sayso_desktop.window import wording
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.controls import Field, captioned, pop_up
from sayso_desktop.window.widgets.dialogs import Dialog, confirm, loss_notes, pick_destination
from sayso_desktop.window.widgets.labels import Label, Note

_NOT_IN_A_FILE_NAME = re.compile(r"[^\w'(),&+-]+")
_NAME_LENGTH = 60


class TaskActions(QObject):
    erasing = Signal()
    erased = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._tasks = session.sayso.tasks
        self._window = window

    def offer(self, task: str, anchor: QWidget, at: QPoint | None = None) -> None:
        entries = [
            ("Rename…", "pencil-simple", partial(self.rename, task)),
            ("Copy as Markdown", "copy", partial(self.copy, task)),
            ("Save as Markdown…", "download-simple", partial(self.save, task)),
            ("Delete…", "trash", partial(self.delete, task)),
        ]
        pop_up(anchor, entries, at)

    def rename(self, task: str) -> None:
        def ask(found: Task) -> None:
            _RenameDialog(self._session, self._window, found).open()

        self._session.work.command(self, partial(self._tasks.get, task), ask)

    def copy(self, task: str) -> None:
        self._session.work.command(self, partial(self._tasks.markdown, task), self._session.copy)

    def save(self, task: str) -> None:
        session = self._session

        def write(path: Path) -> None:  # The picker has asked about replacing.
            save = partial(self._tasks.save_markdown, task, path, replace=True)
            session.work.call(self, save, lambda _: session.told.emit(f"Saved {path.name}"))

        def ask(found: Task) -> None:
            name = _NOT_IN_A_FILE_NAME.sub(" ", found.title)[:_NAME_LENGTH].strip() or "Task"
            pick_destination(self._window, f"{name}.md", write)

        session.work.command(self, partial(self._tasks.get, task), ask)

    def delete(self, task: str) -> None:
        tasks, work, privacy = self._tasks, self._session.work, self._session.sayso.privacy

        def erase() -> None:
            self.erasing.emit()
            work.call(self, partial(tasks.delete, task), lambda _: self.erased.emit(task))

        def ask(reading: tuple[Task, Loss, int]) -> None:
            found, loss, sends = reading
            terms = "Its text is erased from this device for good. Your files stay as they are."
            if sends:
                terms += f" The record of {wording.count(sends, 'send')} to a provider goes too."
            body = [Label(found.title), Label(terms, "muted"), *loss_notes(loss)]
            confirm(self._window, "Delete this task?", body, "Delete", erase, "danger")

        def read() -> tuple[Task, Loss, int]:
            return tasks.get(task), tasks.loss_from_deleting(task), privacy.sent_count(task)

        work.command(self, read, ask)


class _RenameDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, task: Task) -> None:
        title, problem = Field("Title"), Note()
        super().__init__(parent, "Rename this task", [captioned(title), problem], "Rename")
        self._session, self._task, self._title, self._problem = session, task, title, problem
        title.returnPressed.connect(self.accept)
        title.setText(task.title)
        title.selectAll()
        title.setFocus()

    def accept(self) -> None:
        rename = partial(self._session.sayso.tasks.rename, self._task.id, self._title.text())
        self._session.work.command(
            self, rename, lambda _: self.done(self.DialogCode.Accepted), self._problem.say
        )
