"""What the granted files say, kept so that each is read once. It can always be made again."""

import contextlib
import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sayso.errors import DamagedData, SaysoError
from sayso.store.database import Database
from sayso.store.schema import Schema

if TYPE_CHECKING:
    import sqlite_utils

Need = Literal["text", "retry", "pictures", "vectors", ""]

TOKENIZER = "porter unicode61 remove_diacritics 2"
_UNSPACED = re.compile(r"[\u3040-\u9fff]+")
_PLACE_BITS = 32

_schema = Schema("index")


@_schema()
def create_index(db: "sqlite_utils.Database") -> None:
    owner = "file INTEGER NOT NULL REFERENCES files (id) ON DELETE CASCADE"
    for statement in (
        """CREATE TABLE files (
            id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL,
            need TEXT NOT NULL DEFAULT 'text', problem TEXT NOT NULL DEFAULT '',
            passages INTEGER NOT NULL DEFAULT 0, embedded INTEGER NOT NULL DEFAULT 0)""",
        f"CREATE TABLE texts ({owner} PRIMARY KEY, digest TEXT NOT NULL, pages TEXT NOT NULL)",
        """CREATE TABLE passages (
            key INTEGER PRIMARY KEY, page INTEGER, text TEXT NOT NULL, heading TEXT NOT NULL,
            scanned INTEGER NOT NULL)""",
        f"CREATE VIRTUAL TABLE words USING fts5(text, heading, name, tokenize='{TOKENIZER}')",
        f"CREATE TABLE vectors (key INTEGER PRIMARY KEY, {owner}, data BLOB NOT NULL)",
        "CREATE INDEX vectors_by_file ON vectors (file)",
    ):
        db.execute(statement)


@dataclass(frozen=True)
class Entry:
    """A file as it was at one time. When it changes it gets a new entry."""

    id: int
    path: str
    stamp: str
    need: Need
    """What is to be done next. "retry" follows a fault that may pass, such as a lock."""
    problem: str
    passages: int
    embedded: int


class Row(NamedTuple):
    page: int | None
    text: str
    heading: str
    scanned: bool


def key_of(file: int, place: int) -> int:
    """A passage's key. Those of one file are in a run."""
    return (file << _PLACE_BITS) + place


def file_of(key: Any) -> Any:
    """For one key, or for an array of them."""
    return key >> _PLACE_BITS


def indexable(text: str) -> str:
    """Scripts without spaces are indexed as overlapping pairs of characters."""
    if text.isascii():
        return text

    def pairs(run: re.Match[str]) -> str:
        return f" {' '.join(run[0][i : i + 2] for i in range(max(len(run[0]) - 1, 1)))} "

    return _UNSPACED.sub(pairs, unicodedata.normalize("NFKC", _storable(text)))


class Index:
    """Only `enrol` adds a file, so no slow reader can bring back one that was erased meanwhile."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def entries(self) -> list[Entry]:
        return [Entry(*row) for row in self._db.rows("SELECT * FROM files")] if self._exists else []

    def entry(self, path: Path) -> Entry | None:
        sql = "SELECT * FROM files WHERE path = ?"
        rows = self._db.rows(sql, str(path)) if self._exists else []
        return Entry(*rows[0]) if rows else None

    def enrol(self, stamps: Mapping[str, str], check: Callable[[], None]) -> None:
        """Start afresh on these files. `check` raises if they may no longer be kept."""
        db = self._db
        with db.transaction():
            check()
            sql = "SELECT id FROM files WHERE path = ?"
            self._remove(old := [file for path in stamps if (file := db.value(sql, path))])
            for path, stamp in stamps.items():
                db.execute("INSERT INTO files (path, stamp) VALUES (?, ?)", path, stamp)
        if old:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def erase(self, is_meant: Callable[[Path], bool]) -> None:
        if not self._exists:
            return
        try:
            with self._db.transaction():
                files = [each.id for each in self.entries() if is_meant(Path(each.path))]
                self._remove(files)
            if files:
                self._db.scrub()
        except DamagedData:
            self._discard()

    def mark(self, file: int, need: Need, problem: str = "") -> None:
        sql = "UPDATE files SET need = ?, problem = ? WHERE id = ?"
        self._db.execute(sql, need, _storable(problem), file)

    def put_text(
        self, file: int, digest: str, pages: object, name: str, rows: Sequence[Row], need: Need
    ) -> None:
        db = self._db
        with db.transaction():
            sql = "UPDATE files SET need = ?, problem = '', passages = ?, embedded = 0 WHERE id = ?"
            if not db.execute(sql, need, len(rows), file).rowcount:
                return
            self._remove_passages(file)
            db.execute("REPLACE INTO texts VALUES (?, ?, ?)", file, digest, json.dumps(pages))
            keyed, name = list(enumerate(rows, key_of(file, 0))), indexable(name)
            db.execute_many(
                "INSERT INTO passages VALUES (?, ?, ?, ?, ?)",
                (
                    (key, r.page, _storable(r.text), _storable(r.heading), r.scanned)
                    for key, r in keyed
                ),
            )
            db.execute_many(
                "INSERT INTO words (rowid, text, heading, name) VALUES (?, ?, ?, ?)",
                ((key, indexable(r.text), indexable(r.heading), name) for key, r in keyed),
            )

    def put_vectors(self, entry: Entry, count: int, data: bytes, need: Need) -> None:
        """Those of the next `count` passages, unless another worker got there first."""
        sql = "UPDATE files SET embedded = embedded + ?, need = ? WHERE id = ? AND embedded = ?"
        with self._db.transaction():
            if self._db.execute(sql, count, need, entry.id, entry.embedded).rowcount:
                first = key_of(entry.id, entry.embedded)
                self._db.execute("REPLACE INTO vectors VALUES (?, ?, ?)", first, entry.id, data)

    def text(self, file: int) -> tuple[str, Any] | None:
        """The digest and the pages, as they were put."""
        rows = self._db.rows("SELECT digest, pages FROM texts WHERE file = ?", file)
        return (rows[0][0], json.loads(rows[0][1])) if rows else None

    def rows(self, first: int, count: int) -> list[Row]:
        sql = "SELECT page, text, heading, scanned FROM passages WHERE key >= ? AND key < ?"
        rows = self._db.rows(sql, first, first + count)
        return [Row(page, text, heading, bool(scanned)) for page, text, heading, scanned in rows]

    def vectors(self, files: Collection[int]) -> Iterator[tuple[int, bytes]]:
        """Runs of vectors, each with its first key."""
        sql = "SELECT key, data FROM vectors WHERE file IN (SELECT value FROM json_each(?))"
        return self._db.execute(sql, json.dumps(list(files)))

    def matching(self, words: Iterable[str], files: Collection[int], most: int) -> dict[int, float]:
        """BM25 by key. A word counts for less in a heading, and less again in a name."""
        sql = f"""
            SELECT rowid, -bm25(words, 1.0, 0.6, 0.3) AS score FROM words
            WHERE words MATCH ? AND rowid >> {_PLACE_BITS} IN (SELECT value FROM json_each(?))
            ORDER BY score DESC, rowid LIMIT ?"""
        query = " OR ".join(map(_literal, words))
        return dict(self._db.rows(sql, query, json.dumps(list(files)), most)) if query else {}

    def holding(self, word: str) -> set[int]:
        """The files that have some form of a word."""
        sql = f"SELECT DISTINCT rowid >> {_PLACE_BITS} FROM words WHERE words MATCH ?"
        return {file for (file,) in self._db.rows(sql, _literal(word))}

    def close(self) -> None:
        if "_db" in self.__dict__:
            self._db.close()

    @property
    def _exists(self) -> bool:
        return self._path.exists()

    @cached_property
    def _db(self) -> Database:
        with contextlib.suppress(DamagedData):
            return Database(self._path, _schema, durable=False)
        self._discard()
        return Database(self._path, _schema, durable=False)

    def _discard(self) -> None:
        self.close()
        self.__dict__.pop("_db", None)
        try:
            for ending in ("", "-wal", "-shm"):
                Path(f"{self._path}{ending}").unlink(missing_ok=True)
        except OSError as error:
            raise SaysoError(f"{self._path} is damaged. Close Sayso and delete it.") from error

    def _remove(self, files: Sequence[int]) -> None:
        for file in files:
            self._remove_passages(file)
            self._db.execute("DELETE FROM files WHERE id = ?", file)
        if files:  # Until its segments are merged, FTS5 still holds the words of deleted rows.
            self._db.execute("INSERT INTO words (words) VALUES ('optimize')")

    def _remove_passages(self, file: int) -> None:
        for table in ("passages", "words", "vectors"):
            sql = f"DELETE FROM {table} WHERE rowid >= ? AND rowid < ?"
            self._db.execute(sql, key_of(file, 0), key_of(file + 1, 0))


def _literal(word: str) -> str:
    return '"{}"'.format(word.replace('"', '""'))


def _storable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
