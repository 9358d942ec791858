"""The SQLite file, shared by every Sayso process and thread."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from sayso.errors import DamagedData, SaysoError
from sayso.store.migrations import migrations
from sayso.store.schema import Schema

_BUSY_SECONDS = 30


class Database:
    def __init__(self, path: Path, schema: Schema = migrations, *, durable: bool = True) -> None:
        """Unless `durable`, a power cut may lose the latest writes, though never the file."""
        self.path = path
        self._durable = durable
        self._local = threading.local()
        self._suspicion = path.with_suffix(".suspect")
        self.was_suspect = self._suspicion.exists()
        # SQLite gives its journal files the mode of the database.
        path.touch(mode=0o600)
        path.chmod(0o600)
        try:
            with self._explained(), FileLock(path.with_suffix(".lock"), mode=0o600):
                # Damage deep in the file is met only by chance. Once it has been, every start
                # looks for it, so that the user is offered the way out and not half a history.
                if self.was_suspect:
                    self.check()
                self._migrate(schema)
        except BaseException:
            self.close()
            raise

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def stream(self, sql: str) -> Iterator[Any]:
        """Rows that may be too many to hold at once."""
        with self._explained():
            yield from self._connection.execute(sql)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """Outside a transaction, a write is committed at once."""
        with self._explained():
            return self._connection.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Inside a transaction."""
        with self._explained():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, so that what is read inside still holds at the commit."""
        with self._explained():
            connection = self._connection
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
                with connection:
                    yield
                return
            connection.execute("SAVEPOINT nested")
            try:
                yield
            except BaseException:
                if connection.in_transaction:  # A full disk ends the whole transaction.
                    connection.execute("ROLLBACK TO nested")
                raise
            finally:
                if connection.in_transaction:
                    connection.execute("RELEASE nested")

    def revision(self) -> tuple[int, int]:
        """Differs from this thread's last reading whenever anyone has written since."""
        return self.value("PRAGMA data_version"), self._connection.total_changes

    def check(self) -> None:
        """Read the whole file, and raise `DamagedData` unless it is sound."""
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise self.damaged()
        self._suspicion.unlink(missing_ok=True)

    def damaged(self) -> DamagedData:
        """The error to raise. The next start looks for the damage too."""
        with suppress(OSError):
            self._suspicion.touch(mode=0o600)
        if not self._durable:
            return DamagedData(f"{self.path} is damaged. It is made again when Sayso next starts.")
        return DamagedData(
            f"{self.path} is damaged. To keep it aside and go on with what can still be read, "
            "open Sayso's window afresh, or run `sayso storage recover`."
        )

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
        if (connection := self._local.__dict__.pop("connection", None)) is not None:
            connection.close()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
            self._local.connection = connection
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            if not self._durable:
                connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def _migrate(self, schema: Schema) -> None:
        applied = schema.applied(self._connection)
        if applied - schema.names:
            raise NewerData(
                f"{self.path} was written by a newer version of Sayso, and has not been changed. "
                "Update Sayso to open it."
            )
        self.execute("PRAGMA journal_mode = WAL")
        if schema.names - applied:
            schema.apply(self._connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            is_garbled = str(error).startswith("Could not decode to UTF-8")
            if is_garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self.damaged() from error
            if code in _ADVICE:
                raise SaysoError(_ADVICE[code].format(self.path)) from error
            raise


class NewerData(SaysoError):
    """The file has been through a migration that this version does not know."""


_PRAGMAS = (
    "foreign_keys = ON",
    "recursive_triggers = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_ADVICE = {
    sqlite3.SQLITE_FULL: "The disk that holds {} is full. Free some space and try again.",
    sqlite3.SQLITE_BUSY: "Another program is keeping {} locked. Close it and try again.",
    sqlite3.SQLITE_READONLY: "{} is read-only. Make it writable, or set SAYSO_HOME.",
    sqlite3.SQLITE_IOERR: "{} cannot be read or written. Its disk may be full, or failing.",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened. Check its permissions, and the disk's room.",
}
