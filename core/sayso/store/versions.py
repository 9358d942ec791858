"""The bytes of files before and after Sayso changed them. They go when their task goes."""

import hashlib
from pathlib import Path

from sayso.errors import SaysoError
from sayso.store.database import Database


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Versions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, task: str, path: Path, content: bytes) -> str:
        """Keep `content` as a version of `path`, and return its digest."""
        name = digest(content)
        self._db.execute(
            "INSERT OR IGNORE INTO versions VALUES (?, ?, ?, ?)", task, str(path), name, content
        )
        return name

    def load(self, task: str, name: str) -> bytes:
        content = self._db.value(
            "SELECT content FROM versions WHERE task = ? AND digest = ?", task, name
        )
        if content is None:
            raise SaysoError("That version of the file was erased when its folder was revoked.")
        return bytes(content)

    def paths(self, task: str) -> list[Path]:
        rows = self._db.rows("SELECT DISTINCT path FROM versions WHERE task = ? ORDER BY 1", task)
        return [Path(path) for (path,) in rows]
