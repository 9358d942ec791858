"""The tables behind rules. A row is one passage's statement of a rule, and goes with its source."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from sayso.store.database import Database

State = Literal["on", "withdrawn", "proposed", "off"]
"""A withdrawn rule has gone from its document, and holds until the user accepts that."""


@dataclass(frozen=True)
class Row:
    id: int
    rule: int
    """Rows that say the same thing share it."""
    document: str | None
    state: State
    data: dict[str, Any]


class RuleRows:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Row]:
        rows = self._db.rows("SELECT id, rule, document, state, data FROM rules ORDER BY rule, id")
        return [
            Row(number, rule, doc, state, json.loads(d)) for number, rule, doc, state, d in rows
        ]

    def add(
        self, data: str, state: State, *, rule: int | None, task: str | None, document: str | None
    ) -> int:
        """Returns the id of the rule: a new one, unless the row joins `rule`."""
        number = self._db.execute(
            "INSERT INTO rules VALUES (NULL, ?, ?, ?, ?, ?)", rule or 0, task, document, state, data
        ).lastrowid
        self._db.execute("UPDATE rules SET rule = id WHERE rule = 0")
        return rule or number or 0

    def rewrite(self, row: int, data: str) -> None:
        self._db.execute("UPDATE rules SET data = ? WHERE id = ?", data, row)

    def set_state(self, row: int, state: State) -> None:
        self._db.execute("UPDATE rules SET state = ? WHERE id = ?", state, row)

    def remove(self, row: int) -> None:
        self._db.execute("DELETE FROM rules WHERE id = ?", row)

    def policies(self) -> dict[str, dict[str, Any]]:
        """By path, what is kept about each document that was handed in."""
        rows = self._db.rows("SELECT path, data FROM policies ORDER BY path")
        return {path: json.loads(data) for path, data in rows}

    def keep_policy(self, path: str, data: str) -> None:
        self._db.execute(
            "INSERT INTO policies VALUES (?1, ?2) ON CONFLICT DO UPDATE SET data = ?2", path, data
        )

    def remove_policy(self, path: str) -> None:
        """Its rows go with it."""
        self._db.execute("DELETE FROM policies WHERE path = ?", path)

    def policies_in(self, folder: Path) -> list[str]:
        return [path for path in self.policies() if Path(path).is_relative_to(folder)]

    def texts_from(self, tasks: list[str], documents: list[str]) -> tuple[str, ...]:
        """The rules that would go with these sources, having no other."""
        rows = self._db.rows(
            "SELECT json_extract(data, '$.text') FROM rules GROUP BY rule HAVING min("
            "coalesce(task, '') IN (SELECT value FROM json_each(?)) "
            "OR coalesce(document, '') IN (SELECT value FROM json_each(?)))",
            *map(json.dumps, (tasks, documents)),
        )
        return tuple(dict.fromkeys(text for (text,) in rows))

    def violations(self, before: int) -> list[tuple[int, str, str, str]]:
        """Rule, task, action and subject of each step that was stopped or denied, newest first."""
        return self._db.rows(
            """SELECT json_extract(data, '$.rule'), task, json_extract(data, '$.action'),
            json_extract(data, '$.about')
            FROM events AS met WHERE type = 'rule_met' AND id < ?1
            AND (json_extract(data, '$.verdict') = 'stop' OR 'deny' = (
                SELECT json_extract(data, '$.option') FROM events WHERE task = met.task
                AND id > met.id AND id < ?1 AND type IN ('answer', 'step_finished')
                ORDER BY id LIMIT 1))
            ORDER BY id DESC""",
            before,
        )
