"""Which adapters exist, and which tasks each was trained on."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from pydantic import Field

from sayso.errors import InputError
from sayso.events import Record
from sayso.store.database import Database


class Adapter(Record):
    id: str
    base_model: str
    method: str
    rows: int
    final_loss: float
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    replaced: str | None = None
    """The adapter that was in use when this one took over, to which a rollback returns."""


class Adapters:
    def __init__(self, db: Database, root: Path) -> None:
        self._db = db
        self.root = root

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

    def trained_on(self, task: str) -> list[str]:
        rows = self._db.rows("SELECT adapter FROM trained_on WHERE task = ? ORDER BY 1", task)
        return [adapter for (adapter,) in rows]
