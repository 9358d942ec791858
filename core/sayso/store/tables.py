"""The database as plain tables, for the work that treats them all alike."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any, get_args

from filelock import Timeout
from pydantic import TypeAdapter

from sayso.errors import SaysoError
from sayso.events import Event, State
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.store.database import Database
from sayso.store.servers import Server
from sayso.store.settings import Settings

SAFE_NAME = r"[\w-]{1,64}"
"""Tasks and adapters lend their ids to files."""


def columns_by_table(db: Database) -> dict[str, list[str]]:
    """In the order of their making, so that a table follows those that it refers to."""
    tables = db.rows(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '*sqlite_*' "
        "ORDER BY rowid"
    )
    return {
        table: [name for (name,) in db.rows("SELECT name FROM pragma_table_info(?)", table)]
        for (table,) in tables
    }


def insertion(table: str, columns: list[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def is_sound(table: str, row: dict[str, Any]) -> bool:
    """Whether Sayso can read a row. SQLite's own check does not look inside a value."""
    try:
        data = json.loads(row["data"]) if "data" in row else {}
        match table:
            case "tasks":
                times = [datetime.fromisoformat(row[name]) for name in ("created", "updated")]
                is_known = row["state"] in get_args(State) and all(time.tzinfo for time in times)
                return is_known and bool(re.fullmatch(SAFE_NAME, row["id"]))
            case "events":
                event = _events().validate_python(data | {"id": row["id"], "time": row["time"]})
                return bool(event.type == row["type"])
            case "adapters":
                is_its_own = Adapter.model_validate(data).id == row["id"]
                return is_its_own and bool(re.fullmatch(SAFE_NAME, row["id"]))
            case "servers":
                Server.model_validate(data)
            case "settings":
                Settings.model_validate({row["key"]: json.loads(row["value"])})
    except (ValueError, TypeError, RecursionError):
        return False
    return isinstance(data, dict)


def check(db: Database) -> None:
    """Read every page and every row, and raise `DamagedData` unless all are sound."""
    db.check()
    if db.rows("PRAGMA foreign_key_check"):
        raise db.damaged()
    for table, columns in columns_by_table(db).items():
        for row in db.stream(f'SELECT * FROM "{table}"'):
            if not is_sound(table, dict(zip(columns, row, strict=True))):
                raise db.damaged()


@contextmanager
def undisturbed(store: Store) -> Iterator[None]:
    """A transaction in which no worker has a task and nothing trains, in any front end."""
    try:
        training = store.lock("training").acquire()
    except Timeout:
        raise SaysoError("Sayso is training or practising. Stop that, and try again.") from None
    with training, store.db.transaction():
        # A worker holds its lock for a moment after a stop, while it records how an effect ended.
        sql = "SELECT id FROM tasks ORDER BY state = 'running' DESC, updated DESC LIMIT 200"
        for (task,) in store.db.rows(sql):
            if store.is_locked(task):
                raise SaysoError(f"Task {task} is under way. Stop it, and try again.")
        yield


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)
