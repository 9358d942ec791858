"""The schema. A released migration is never edited or renamed: add another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sayso.store.schema import Schema
from sayso.store.search import create_words

if TYPE_CHECKING:
    import sqlite_utils

migrations = Schema("sayso")


@migrations()
def create_log(db: sqlite_utils.Database) -> None:
    owner = "task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE"
    for statement in (
        """CREATE TABLE tasks (
            id TEXT PRIMARY KEY, title TEXT NOT NULL, state TEXT NOT NULL,
            created TEXT NOT NULL, updated TEXT NOT NULL, decision TEXT,
            private INTEGER NOT NULL)""",
        "CREATE INDEX tasks_by_update ON tasks (updated)",
        f"""CREATE TABLE events (
            id INTEGER PRIMARY KEY AUTOINCREMENT, {owner},
            type TEXT NOT NULL, time TEXT NOT NULL, data TEXT NOT NULL)""",
        "CREATE INDEX events_by_task ON events (task, id)",
        "CREATE INDEX events_by_type ON events (type, id)",
        f"""CREATE TABLE decisions (
            id TEXT PRIMARY KEY, {owner}, event INTEGER NOT NULL, spent_by INTEGER)""",
        "CREATE INDEX decisions_by_task ON decisions (task)",
        # After event `since`, the task may hold text that was copied from `source`.
        f"""CREATE TABLE sources (
            {owner}, source TEXT NOT NULL, since INTEGER NOT NULL, PRIMARY KEY (task, source))""",
        f"""CREATE TABLE versions (
            {owner}, path TEXT NOT NULL, digest TEXT NOT NULL, content BLOB NOT NULL,
            UNIQUE (task, path, digest))""",
        f"""CREATE TABLE live (
            {owner} UNIQUE, activity TEXT NOT NULL, model TEXT, text TEXT NOT NULL,
            fraction REAL)""",
        "CREATE TABLE adapters (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
        f"""CREATE TABLE trained_on (
            adapter TEXT NOT NULL REFERENCES adapters (id) ON DELETE CASCADE, {owner},
            PRIMARY KEY (task, adapter))""",
        f"""CREATE TABLE memories (
            id INTEGER PRIMARY KEY AUTOINCREMENT, {owner}, event INTEGER NOT NULL,
            kind TEXT NOT NULL, topic TEXT NOT NULL, text TEXT NOT NULL, data TEXT NOT NULL,
            pinned INTEGER NOT NULL, vector BLOB)""",
        "CREATE INDEX memories_by_topic ON memories (kind, topic)",
        "CREATE INDEX memories_by_task ON memories (task)",
        f"""CREATE TABLE lessons (
            {owner}, event INTEGER NOT NULL, kind TEXT NOT NULL, topic TEXT NOT NULL,
            data TEXT NOT NULL, PRIMARY KEY (kind, event, topic))""",
        "CREATE INDEX lessons_by_task ON lessons (task)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ):
        db.execute(statement)


@migrations()
def create_servers(db: sqlite_utils.Database) -> None:
    db.execute("CREATE TABLE servers (name TEXT PRIMARY KEY, data TEXT NOT NULL)")


@migrations()
def create_browsing(db: sqlite_utils.Database) -> None:
    db.execute(
        """CREATE TABLE tabs (
            task TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
            session TEXT NOT NULL, signed_in INTEGER NOT NULL)"""
    )
    db.execute("CREATE TABLE logins (site TEXT PRIMARY KEY, cookies TEXT NOT NULL)")


@migrations()
def create_rules(db: sqlite_utils.Database) -> None:
    db.execute("CREATE TABLE policies (path TEXT PRIMARY KEY, data TEXT NOT NULL)")
    db.execute(
        """CREATE TABLE rules (
            id INTEGER PRIMARY KEY AUTOINCREMENT, rule INTEGER NOT NULL,
            task TEXT REFERENCES tasks (id) ON DELETE CASCADE,
            document TEXT REFERENCES policies (path) ON DELETE CASCADE,
            state TEXT NOT NULL, data TEXT NOT NULL)"""
    )


migrations()(create_words)
