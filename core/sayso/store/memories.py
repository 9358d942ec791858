"""The tables behind memory. Each row belongs to the task that taught it, and goes with it."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sayso.store.database import Database

Kind = Literal["preference", "habit", "answer", "procedure", "permission"]

_COLUMNS = "id, task, event, kind, topic, text, data, pinned"
_UNLESS_PRIVATE = "FROM tasks WHERE id = ? AND NOT private"


@dataclass(frozen=True)
class Item:
    """Something that Sayso remembers in words."""

    id: int
    task: str
    event: int
    kind: Kind
    topic: str
    """What it settles. Two items on one topic would contradict each other."""
    text: str
    data: dict[str, Any]
    pinned: bool


@dataclass(frozen=True)
class Lesson:
    """One observation of the user, such as a pick, from which a model of them is fitted."""

    task: str
    event: int
    topic: str
    data: dict[str, Any]


class Memories:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self,
        task: str,
        event: int,
        kind: Kind,
        topic: str,
        text: str,
        data: Mapping[str, Any],
        vector: bytes | None = None,
    ) -> None:
        self._db.execute(
            f"INSERT INTO memories SELECT NULL, id, ?, ?, ?, ?, ?, 0, ? {_UNLESS_PRIVATE}",
            *(event, kind, topic, text, json.dumps(data), vector, task),
        )

    def find(
        self, kind: Kind | None = None, topic: str | None = None, before: int = sys.maxsize
    ) -> list[Item]:
        """Oldest first."""
        given = {name: value for name, value in (("kind", kind), ("topic", topic)) if value}
        where = "".join(f"{name} = ? AND " for name in given)
        return self._items(f"{where}event < ?", *given.values(), before)

    def with_ids(self, ids: Iterable[int]) -> list[Item]:
        return self._items("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def styles(self, before: int) -> list[Item]:
        """Those that say how a text should look."""
        return self._items(
            "kind IN ('preference', 'habit') AND topic GLOB 'style:*' AND event < ?", before
        )

    def vectors(self, kind: Kind, before: int) -> list[tuple[int, bool, bytes | None]]:
        """Each item's id, pin and vector. Front ends load no model, so theirs lack one."""
        return self._db.rows(
            "SELECT id, pinned, vector FROM memories WHERE kind = ? AND event < ?", kind, before
        )

    def set_vector(self, item: int, vector: bytes) -> None:
        self._db.execute("UPDATE memories SET vector = ? WHERE id = ?", vector, item)

    def rewrite(self, item: Item) -> None:
        self._db.execute(
            "UPDATE memories SET kind = ?1, topic = ?2, text = ?3, data = ?4, pinned = ?5, "
            "vector = iif(text = ?3 OR kind = 'answer', vector, NULL) WHERE id = ?6",
            *(item.kind, item.topic, item.text, json.dumps(item.data), item.pinned, item.id),
        )

    def remove(self, items: Iterable[Item]) -> None:
        for item in items:
            self._db.execute("DELETE FROM memories WHERE id = ?", item.id)

    def _items(self, where: str, *parameters: object) -> list[Item]:
        sql = f"SELECT {_COLUMNS} FROM memories WHERE {where} ORDER BY event, id"
        return [
            Item(number, task, event, kind, topic, text, json.loads(data), bool(pinned))
            for number, task, event, kind, topic, text, data, pinned in self._db.rows(
                sql, *parameters
            )
        ]


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, task: str, event: int, kind: str, topic: str, data: Mapping[str, Any]) -> None:
        """A step that is run again teaches nothing twice."""
        self._db.execute(
            f"INSERT OR IGNORE INTO lessons SELECT id, ?, ?, ?, ? {_UNLESS_PRIVATE}",
            *(event, kind, topic, json.dumps(data), task),
        )

    def latest(self, kind: str, topic: str | None, most: int, before: int) -> list[Lesson]:
        """Oldest first."""
        rows = self._db.rows(
            "SELECT task, event, topic, data FROM lessons WHERE kind = ? "
            "AND topic = coalesce(?, topic) AND event < ? ORDER BY event DESC LIMIT ?",
            *(kind, topic, before, most),
        )
        return [Lesson(task, event, on, json.loads(data)) for task, event, on, data in rows[::-1]]

    def topics(self, kind: str) -> list[str]:
        rows = self._db.rows("SELECT DISTINCT topic FROM lessons WHERE kind = ? ORDER BY 1", kind)
        return [topic for (topic,) in rows]

    def withdraw(self, task: str, kind: str, events: range) -> list[str]:
        """Remove what some events of a task taught. Returns the topics."""
        rows = self._db.rows(
            "SELECT topic FROM lessons WHERE task = ? AND kind = ? AND event >= ? AND event < ?",
            *(where := (task, kind, events.start, events.stop)),
        )
        self._db.execute(
            "DELETE FROM lessons WHERE task = ? AND kind = ? AND event >= ? AND event < ?", *where
        )
        return [topic for (topic,) in rows]
