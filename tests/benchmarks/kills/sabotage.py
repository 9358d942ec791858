"""Faults planted in Sayso, one for each check, to show that the check can fail."""

import contextlib
import os
import sqlite3

from sayso.agent import loop
from sayso.app.tasks import Tasks
from sayso.events import Answer
from sayso.store.database import Database
from sayso.tools import disk
from sayso.tools.effects import Effects


def weak_spot():
    """Marks where a kill would expose the fault. With --aimed, it is replaced by the kill."""


def write_in_place():
    def write(path, content, scratch, **_):
        with path.open("wb", buffering=0) as file:
            for start in range(0, len(content), 1024):
                file.write(content[start : start + 1024])
                os.fsync(file.fileno())
                if len(content) > 1024:
                    weak_spot()

    disk.write = write


def acknowledge_before_storing():
    command, wait, pending = Tasks._command, Tasks.wait, []

    def later(tasks, task, event):
        (pending.append if isinstance(event, Answer) else lambda a: command(*a))(
            (tasks, task, event)
        )

    def store_and_wait(tasks, task):
        while pending:
            weak_spot()
            command(*pending.pop())
        return wait(tasks, task)

    Tasks._command, Tasks.wait = later, store_and_wait


def ignore_open_intents():
    """A step that was cut off is simply run again."""
    loop.Intent = type("Nothing", (), {})
    Effects.recover, close = lambda _: [], Effects._close

    def closing(effects, intent, *outcome):
        last = intent.operations[-1]
        if last.action == "copy" or last.path.endswith("shopping list.md"):
            weak_spot()
        return close(effects, intent, *outcome)

    Effects._close = closing


def keep_no_journal():
    migrate = Database._migrate

    def unguarded(db, schema):
        execute = db.execute
        db.execute = lambda sql, *values: execute(sql.replace("= WAL", "= OFF"), *values)
        with contextlib.suppress(sqlite3.Error):
            execute("PRAGMA cache_size = 1")
        migrate(db, schema)

    Database._migrate = unguarded


PLANTED = (
    ("half written", "tasks", write_in_place),
    ("answer lost", "tasks", acknowledge_before_storing),
    ("ran twice", "tasks", ignore_open_intents),
    ("ran twice", "moves", ignore_open_intents),
    ("database", "migrations", keep_no_journal),
)
