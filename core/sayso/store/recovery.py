"""The way on from a damaged database: keep it aside, and start again from what can be read."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from sayso.errors import DamagedData, InputError, SaysoError
from sayso.events import Erased, Notice
from sayso.store import Store, tables
from sayso.store.aside import new_aside
from sayso.store.database import Database
from sayso.store.scratch import scratch

_FILES = ("sayso.db-wal", "sayso.db-shm", "sayso.db")
"""The database moves last: SQLite deletes a log that it finds alone."""
_HEADER_BYTES = 100
_PAGE_COUNT = slice(28, 32)
_LAST_ROW = 1 << 40
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_WORTH_NAMING = {
    "tasks": "tasks",
    "versions": "saved versions of files",
    "memories": "memories",
    "rules": "rules",
    "settings": "settings",
    "servers": "tool servers",
    "adapters": "adapters",
}


@dataclass(frozen=True)
class Recovery:
    aside: Path
    tasks: int
    """How many were rescued, in whole or in part."""
    cut_short: int
    incomplete: tuple[str, ...]
    """The kinds of thing of which some, or all, are lost."""

    def __str__(self) -> str:
        cut = f" Of those, cut short: {self.cut_short:,}." * bool(self.cut_short)
        lost = f" Some {', '.join(self.incomplete)} may be lost." * bool(self.incomplete)
        return (
            f"Tasks rescued: {self.tasks:,}.{cut}{lost} The damaged database is kept in "
            f"{self.aside}. It goes when you erase something that it may hold, so copy it "
            "elsewhere if you want it repaired."
        )


def recover(home: Path) -> Recovery:
    with suppress(DamagedData), closing(Database(home / "sayso.db")) as db:
        tables.check(db)
        raise InputError("The database is sound, so there is nothing to recover.")
    with scratch(home) as work, FileLock(home / "sayso.lock", mode=0o600):
        _refuse_if_open(home / "sayso.db")
        for name in _FILES:
            if (home / name).exists():
                shutil.copyfile(home / name, work / name)
        Store(work / "new").close()
        _mend_header(work / "sayso.db", like=work / "new" / "sayso.db")
        with (
            closing(sqlite3.connect(work / "sayso.db")) as old,
            closing(Store(work / "new")) as new,
        ):
            rescue = _Rescue(old, new)
            cut_short = rescue.run()
            tasks = new.db.value("SELECT count(*) FROM tasks")
        aside = new_aside(home, "damaged").path
        aside.mkdir(mode=0o700)
        for name in _FILES:
            if (home / name).exists():
                (home / name).rename(aside / name)
        (work / "new" / "sayso.db").rename(home / "sayso.db")
    lost = (words for table, words in _WORTH_NAMING.items() if table in rescue.first_gaps)
    return Recovery(aside, tasks, cut_short, tuple(lost))


class _Rescue:
    def __init__(self, old: sqlite3.Connection, new: Store) -> None:
        self._old = old
        self._new = new
        self.first_gaps: dict[str, int] = {}
        """For each table that has lost a row, the id from which rows may be missing."""

    def run(self) -> int:
        """Returns how many tasks lost their ends."""
        db = self._new.db
        with suppress(*_UNREADABLE):
            self._old.execute("PRAGMA writable_schema = ON")  # Reads a file that was cut short.
        with db.transaction():
            for table, columns in tables.columns_by_table(db).items():
                for number, *row in self._rows(table, columns):
                    is_kept = tables.is_sound(table, dict(zip(columns, row, strict=True)))
                    try:
                        is_kept = is_kept and bool(
                            db.execute(tables.insertion(table, columns), *row)
                        )
                    except sqlite3.IntegrityError:  # What it belongs to is lost.
                        is_kept = False
                    if not is_kept:
                        self.first_gaps.setdefault(table, number)
            db.execute("DELETE FROM tasks WHERE private")
            if self._new.settings.get().adapter not in [a.id for a in self._new.adapters.all()]:
                self._new.settings.update(adapter=None)
            cut_short = sum(self._cut_short(task) for (task,) in db.rows("SELECT id FROM tasks"))
        db.scrub()
        return cut_short

    def _rows(self, table: str, columns: list[str]) -> Iterator[Any]:
        """Each row that can be read, with ever longer steps over those that cannot."""
        sql = f"SELECT rowid, {', '.join(columns)} FROM {table} WHERE rowid > ? ORDER BY 1 LIMIT 1"
        after, step = 0, 1
        while after < _LAST_ROW:
            try:
                rows = self._old.execute(sql, (after,)).fetchall()
            except _UNREADABLE:
                self.first_gaps.setdefault(table, after + 1)
                after, step = after + step, step + 1 + step // 8
                continue
            if not rows:
                return
            after, step = max(rows[0][0], after + 1), 1
            yield rows[0]

    def _cut_short(self, task: str) -> bool:
        """Events after a missing one go too, since a log with a hole could repeat an effect."""
        db, log = self._new.db, self._new.log
        sql = "SELECT id FROM events INDEXED BY events_by_task WHERE task = ?"
        kept = set(db.rows(sql, task))
        try:
            missing = [number for (number,) in set(self._old.execute(sql, (task,))) - kept]
        except _UNREADABLE:
            missing = [self.first_gaps["events"]] if "events" in self.first_gaps else []
        row = log.task(task)
        if not missing:
            is_askable = db.value("SELECT 1 FROM decisions WHERE id = ?", row.decision_id)
            if row.state == "running" or (row.state == "waiting" and not is_askable):
                log.set_state(task, "stopped")
            return False
        db.execute("DELETE FROM events WHERE task = ? AND id >= ?", task, min(missing))
        db.execute("DELETE FROM decisions WHERE task = ? AND event >= ?", task, min(missing))
        log.append(task, Erased(was="damaged"))
        log.append(task, Notice(text="The rest of this task was lost to a damaged database."))
        log.set_state(task, "done")
        return True


def _refuse_if_open(path: Path) -> None:
    """A process that has the file open would go on writing to it, wherever it is moved."""
    with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as probe:
        try:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
        except _UNREADABLE as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise SaysoError(
                    "Sayso is open elsewhere. Close it there, and try again."
                ) from None


def _mend_header(copy: Path, like: Path) -> None:
    """Every database of Sayso's starts alike, apart from its length, which SQLite can measure."""
    with like.open("rb") as sound, copy.open("r+b") as damaged:
        header = bytearray(sound.read(_HEADER_BYTES))
        header[_PAGE_COUNT] = bytes(4)
        damaged.write(header)
