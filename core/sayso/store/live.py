"""What a worker is doing this moment. It is no part of the log, and is gone when the work rests."""

from dataclasses import dataclass

from sayso.store.database import Database


@dataclass(frozen=True)
class Live:
    activity: str
    model: str | None = None
    text: str = ""
    """The reply so far, in Markdown."""
    fraction: float | None = None


class LiveBoard:
    def __init__(self, db: Database) -> None:
        self._db = db

    def show(self, task: str, live: Live) -> None:
        self._db.execute(
            "REPLACE INTO live SELECT id, ?, ?, ?, ? FROM tasks WHERE id = ?",
            live.activity,
            live.model,
            live.text,
            live.fraction,
            task,
        )

    def clear(self, task: str) -> None:
        self._db.execute("DELETE FROM live WHERE task = ?", task)

    def get(self, task: str) -> Live | None:
        rows = self._db.rows(
            "SELECT activity, model, text, fraction FROM live JOIN tasks ON task = id "
            "WHERE task = ? AND state = 'running'",
            task,
        )
        return Live(*rows[0]) if rows else None
