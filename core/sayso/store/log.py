"""The one log. The `tasks` and `decisions` tables are indexes of it, kept in step by `append`."""

import json
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import TypeVar, cast

from pydantic import TypeAdapter

from sayso.errors import InputError, SaysoError
from sayso.events import (
    Acting,
    Answer,
    BaseEvent,
    Decision,
    Event,
    Intent,
    ModelCall,
    Paused,
    Sent,
    State,
    StateChanged,
)
from sayso.store.database import Database
from sayso.store.search import Search

E = TypeVar("E", bound=BaseEvent)


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    state: State
    created: datetime
    updated: datetime
    decision_id: str | None
    private: bool
    """It leaves no memory and no training data, and is erased when it is closed."""


class Log:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.search = Search(db)

    def create(self, title: str, *, private: bool = False) -> str:
        task, now = "t" + secrets.token_hex(4), datetime.now(UTC).isoformat()
        self._db.execute(
            "INSERT INTO tasks VALUES (?, ?, 'running', ?, ?, NULL, ?)",
            task,
            title,
            now,
            now,
            private,
        )
        return task

    def append(self, task: str, event: E) -> E:
        """Store `event`, and return it with its id.

        An effect or a send uses up its decision, and is refused if that is already used.
        """
        with self._db.transaction():
            kind, time, data = type_name(type(event)), event.time.isoformat(), encode(event)
            if not self._db.execute(
                "UPDATE tasks SET updated = ? WHERE id = ?", time, task
            ).rowcount:
                raise _unknown(task)
            number = self._db.execute(
                "INSERT INTO events (task, type, time, data) VALUES (?, ?, ?, ?)",
                task,
                kind,
                time,
                data,
            ).lastrowid
            self.search.add(task, cast(int, number), kind, data)
            stored = event.model_copy(update={"id": number})
            self._index(task, stored)
        return stored

    def rename(self, task: str, title: str) -> None:
        if not self._db.execute("UPDATE tasks SET title = ? WHERE id = ?", title, task).rowcount:
            raise _unknown(task)

    def set_state(self, task: str, state: State) -> None:
        self.append(task, StateChanged(state=state))

    def events(self, task: str, after: int = 0) -> list[Event]:
        rows = self._db.rows(
            "SELECT id, time, data FROM events WHERE task = ? AND id > ? ORDER BY id", task, after
        )
        return [self._decode(*row) for row in rows]

    def of_type(self, kind: type[E], task: str | None = None) -> list[tuple[str, E]]:
        """Every event of one type, oldest first, each with its task."""
        index, match = ("type", "?2 IS NULL") if task is None else ("task", "task = ?2")
        rows = self._db.rows(
            f"SELECT task, id, time, data FROM events INDEXED BY events_by_{index} "
            f"WHERE type = ?1 AND {match} ORDER BY id",
            type_name(kind),
            task,
        )
        return [(row[0], cast(E, self._decode(*row[1:]))) for row in rows]

    def tasks_of(self, kind: type[BaseEvent]) -> list[str]:
        """The task of every event of one type."""
        rows = self._db.rows("SELECT task FROM events WHERE type = ?", type_name(kind))
        return [task for (task,) in rows]

    def event(self, task: str, number: int) -> Event | None:
        rows = self._db.rows(
            "SELECT id, time, data FROM events WHERE task = ? AND id = ?", task, number
        )
        return self._decode(*rows[0]) if rows else None

    def model_call(self, task: str, after: int, key: str) -> ModelCall | None:
        """Found without decoding the others, of which a long job has hundreds."""
        rows = self._db.rows(
            "SELECT id, time, data FROM events INDEXED BY events_by_task WHERE task = ? AND id > ? "
            "AND type = 'model_call' AND json_extract(data, '$.key') = ? ORDER BY id LIMIT 1",
            task,
            after,
            key,
        )
        return cast(ModelCall, self._decode(*rows[0])) if rows else None

    def latest_id(self, task: str, *kinds: type[BaseEvent]) -> int:
        """The id of the task's newest event of one of these types, or 0."""
        names = json.dumps([type_name(kind) for kind in kinds])
        return int(
            self._db.value(
                "SELECT id FROM events INDEXED BY events_by_task WHERE task = ? "
                "AND type IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT 1",
                task,
                names,
            )
            or 0
        )

    def task(self, task: str) -> Task:
        rows = self._db.rows(f"{_TASKS} WHERE id = ?", task)
        if not rows:
            raise _unknown(task)
        return _task(*rows[0])

    def tasks(self, search: str = "", limit: int | None = None) -> list[Task]:
        """Those that wait first, then the newest. `search` is plain words, all to be found."""
        if search.strip():
            every = self._db.rows(f"SELECT id, title FROM tasks {_ORDER}")
            found = json.dumps(list(islice(self.search.among(every, search), limit)))
            sql = f"{_TASKS} WHERE id IN (SELECT value FROM json_each(?)) {_ORDER}"
            rows = self._db.rows(sql, found)
        else:
            rows = self._db.rows(f"{_TASKS} {_ORDER} LIMIT ?", -1 if limit is None else limit)
        return [_task(*row) for row in rows]

    def private_at_rest(self) -> list[str]:
        """The private tasks that do not wait for the user."""
        rows = self._db.rows("SELECT id FROM tasks WHERE private AND state != 'waiting'")
        return [task for (task,) in rows]

    def decision(self, decision: str) -> tuple[str, Decision]:
        """A decision, with the task that raised it."""
        for task, number in self._db.rows(
            "SELECT task, event FROM decisions WHERE id = ?", decision
        ):
            if isinstance(event := self.event(task, number), Paused):
                return task, event.decision
        raise InputError(f"There is no decision {decision}. `sayso tasks` lists those that wait.")

    def is_spent(self, decision: str) -> bool:
        return bool(self._db.value("SELECT spent_by FROM decisions WHERE id = ?", decision))

    def record_source(self, task: str, source: str) -> None:
        """Note that from here on the task may hold text from the file or folder `source`."""
        self._db.execute(
            "INSERT OR IGNORE INTO sources "
            "SELECT ?1, ?2, coalesce(max(id), 0) FROM events WHERE task = ?1",
            task,
            source,
        )

    def _decode(self, number: int, time: str, data: str) -> Event:
        try:
            return _events().validate_json(f'{{"id":{number},"time":"{time}",{data[1:]}')
        except ValueError as error:
            raise self._db.damaged() from error

    def _index(self, task: str, event: BaseEvent) -> None:
        match event:
            case StateChanged(state=state):
                self._db.execute(
                    "UPDATE tasks SET state = ?1, decision = iif(?1 = 'waiting', decision, NULL) "
                    "WHERE id = ?2",
                    state,
                    task,
                )
                if state == "done":  # A log-in outlasts its task only if the user asks.
                    self._db.execute("DELETE FROM tabs WHERE task = ? AND signed_in", task)
            case Paused(decision=decision):
                self._db.execute(
                    "INSERT INTO decisions VALUES (?, ?, ?, NULL)", decision.id, task, event.id
                )
                self._db.execute("UPDATE tasks SET decision = ? WHERE id = ?", decision.id, task)
            case Answer(decision=answered):
                sql = "UPDATE tasks SET decision = NULL WHERE id = ? AND decision = ?"
                if not self._db.execute(sql, task, answered).rowcount:
                    raise InputError(
                        f"Decision {answered} has been answered or withdrawn already. "
                        "`sayso tasks` lists those that wait."
                    )
            case Intent(decision=str(used)) | Acting(decision=str(used)) | Sent(decision=str(used)):
                sql = (
                    "UPDATE decisions SET spent_by = ? "
                    "WHERE id = ? AND task = ? AND spent_by IS NULL"
                )
                if not self._db.execute(sql, event.id, used, task).rowcount:
                    raise SaysoError(f"The approval {used} has been used already.")


_TASKS = "SELECT id, title, state, created, updated, decision, private FROM tasks"
_ORDER = "ORDER BY state != 'waiting', updated DESC"


def type_name(kind: type[BaseEvent]) -> str:
    return str(kind.model_fields["type"].default)


def encode(event: BaseEvent) -> str:
    return event.model_dump_json(exclude={"id", "time"})


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


def _task(
    task: str,
    title: str,
    state: State,
    created: str,
    updated: str,
    decision: str | None,
    private: int,
) -> Task:
    times = datetime.fromisoformat(created), datetime.fromisoformat(updated)
    return Task(task, title, state, *times, decision, bool(private))


def _unknown(task: str) -> InputError:
    return InputError(f"There is no task {task}. `sayso tasks` lists them.")
