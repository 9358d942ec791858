"""The SQLite file, shared by every Sayso process and thread."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils
from filelock import FileLock

from sayso.errors import SaysoError
from sayso.store.migrations import migrations

_BUSY_SECONDS = 30


class Damaged(SaysoError):
    """The file is no longer a sound database."""


class Database:
    def __init__(
        self, path: Path, schema: sqlite_utils.Migrations = migrations, *, durable: bool = True
    ) -> None:
        """Unless `durable`, a power cut may lose the latest writes, though never the file."""
        self.path = path
        self._durable = durable
        self._local = threading.local()
        # SQLite gives its journal files the mode of the database.
        path.touch(mode=0o600)
        path.chmod(0o600)
        with self._explained(), FileLock(path.with_suffix(".lock"), mode=0o600):
            self._migrate(schema)

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._explained():
            return self._db.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        with self._explained():
            return self._db.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Inside a transaction."""
        with self._explained():
            self._db.conn.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, so that what is read inside still holds at the commit."""
        db = self._db
        with self._explained():
            if db.conn.in_transaction:
                with db.atomic():
                    yield
                return
            db.conn.execute("BEGIN IMMEDIATE")
            with db.conn:
                yield

    def revision(self) -> tuple[int, int]:
        """Differs from this thread's last reading whenever anyone has written since."""
        return self.value("PRAGMA data_version"), self._db.conn.total_changes

    def scrub(self) -> None:
        """Rewrite the file and empty its write-ahead log, so that deleted text is in neither."""
        self.execute("VACUUM")
        if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise SaysoError(
                "The text is deleted, but another program is reading Sayso's database, so a copy "
                "may remain in its journal until that program and Sayso are closed."
            )

    def close(self) -> None:
        """Close this thread's connection."""
        if (db := self._local.__dict__.pop("db", None)) is not None:
            db.close()

    @property
    def _db(self) -> sqlite_utils.Database:
        db: sqlite_utils.Database | None = getattr(self._local, "db", None)
        if db is None:
            connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS)
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
                connection.execute(f"PRAGMA {pragma}")
            if not self._durable:
                connection.execute("PRAGMA synchronous = NORMAL")
            connection.create_function("casefold", 1, str.casefold, deterministic=True)
            db = self._local.db = sqlite_utils.Database(connection, execute_plugins=False)
        return db

    def _migrate(self, schema: sqlite_utils.Migrations) -> None:
        with sqlite_utils.Database(memory=True, execute_plugins=False) as empty:
            known = {migration.name for migration in schema.pending(empty)}
        if any(migration.name not in known for migration in schema.applied(self._db)):
            raise SaysoError(
                f"{self.path} was written by a newer version of Sayso, and has not been changed. "
                "Update Sayso to open it."
            )
        self._db.enable_wal()
        if schema.pending(self._db):
            schema.apply(self._db)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if advice is None:
                raise
            raise (Damaged if advice == _DAMAGED else SaysoError)(
                advice.format(self.path)
            ) from error


_DAMAGED = "{} is damaged. Move it aside to start afresh; Sayso has not changed it."
_ADVICE = {
    sqlite3.SQLITE_FULL: "The disk that holds {} is full. Free some space and try again.",
    sqlite3.SQLITE_BUSY: "Another program is keeping {} locked. Close it and try again.",
    sqlite3.SQLITE_READONLY: "{} is read-only. Make it writable, or set SAYSO_HOME.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
