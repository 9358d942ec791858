"""Which adapters exist, and which tasks each was trained on."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sayso.errors import InputError
from sayso.events import Record
from sayso.store.database import Database


class Trial(Record):
    """An adapter beside the one that was in use, on the engine that serves them."""

    against: str | None
    """None for the model alone."""
    verdict: Literal["better", "unsure", "worse"]
    tasks: int
    """With feedback that neither was trained on."""
    won: float
    """The share of those in which this adapter came nearer to what the user wanted."""
    interval: tuple[float, float]
    tasks_needed: int | None
    """How many more would settle it, at this rate."""
    steps: int
    steps_before: int
    steps_after: int
    """Of the fixed agent steps, how many each got right."""
    by_practice: bool = False
    """The verdict is that of the adapter's practice tasks."""
    votes_for: int = 0
    votes_against: int = 0
    """The user's own, made without knowing which answer was whose."""


class Practised(Record):
    """How an adapter from practice did on fresh exercises, beside the one that was in use."""

    against: str | None
    gained: int
    lost: int
    """Exercises that only it got right, and that only the other did."""
    extra_pauses: int
    """Needless ones, more than the other's."""
    report: tuple[str, ...]


class Adapter(Record):
    id: str
    base_model: str
    method: str
    """sft, dpo or kto; or "mixed", "imported" or "practice"."""
    rows: int = 0
    final_loss: float | None = None
    name: str = ""
    parts: dict[str, float] = Field(default_factory=dict)
    """The weight of each adapter in a mix."""
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    replaced: str | None = None
    """The adapter that was in use when this one took over, to which a rollback returns."""
    trial: Trial | None = None
    practice: Practised | None = None
    speed: float | None = None
    """How fast it trained, by which the next run's time is foretold."""
    unfinished: dict[str, Any] | None = None
    """Until its training ends: the settings with which to go on."""


class Adapters:
    def __init__(self, db: Database, root: Path) -> None:
        self._db = db
        self.root = root

    @staticmethod
    def new_id() -> str:
        return "a" + secrets.token_hex(4)

    def folder(self, adapter: str) -> Path:
        """Where the adapter's PEFT files are."""
        return self.root / adapter

    def save(self, adapter: Adapter, tasks: Iterable[str] = ()) -> None:
        with self._db.transaction():
            self._db.execute(
                "INSERT INTO adapters VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET data = ?2",
                adapter.id,
                adapter.model_dump_json(),
            )
            for task in tasks:
                self._db.execute(
                    "INSERT OR IGNORE INTO trained_on SELECT ?, id FROM tasks WHERE id = ?",
                    adapter.id,
                    task,
                )

    def get(self, adapter: str) -> Adapter:
        data = self._db.value("SELECT data FROM adapters WHERE id = ?", adapter)
        if data is None:
            raise InputError(f"There is no adapter {adapter}. `sayso adapters list` shows them.")
        return Adapter.model_validate_json(data)

    def all(self) -> list[Adapter]:
        """Newest first."""
        rows = self._db.rows("SELECT data FROM adapters")
        adapters = [Adapter.model_validate_json(data) for (data,) in rows]
        return sorted(adapters, key=lambda adapter: adapter.created, reverse=True)

    def delete(self, adapter: str) -> None:
        self._db.execute("DELETE FROM adapters WHERE id = ?", adapter)

    def tasks(self, adapter: str | None) -> set[str]:
        """Those that it was trained on."""
        rows = self._db.rows("SELECT task FROM trained_on WHERE adapter = ?", adapter)
        return {task for (task,) in rows}

    def trained_on(self, task: str) -> list[str]:
        rows = self._db.rows("SELECT adapter FROM trained_on WHERE task = ? ORDER BY 1", task)
        return [adapter for (adapter,) in rows]
