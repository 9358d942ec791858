"""Taking a copy of the data, and putting one in the place of the present data.

A restore copies rows into the open database, in one transaction. So it happens whole or not at
all, every other process sees it at once, and no trigger or view of the backup's comes with it.
"""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import DamagedData, InputError
from sayso.store import Store, archive, erasing, tables
from sayso.store.aside import new_aside
from sayso.store.database import Database, NewerData
from sayso.store.grants import Grants
from sayso.store.home import remove
from sayso.store.log import Log
from sayso.store.scratch import scratch

_CREDENTIALS = ("tabs", "logins", "servers")
"""Cookies, and commands that may hold a secret. No copy holds these, and no restore brings them."""


@dataclass(frozen=True)
class Restoration:
    tasks: int
    aside: Path
    notes: list[str]
    """A sentence for each thing that did not come back as it was."""


@contextmanager
def copy_of(store: Store) -> Iterator[Path]:
    """A passing home that holds what a backup does."""
    with scratch(store.home) as work:
        folder = work / "copy"
        folder.mkdir(mode=0o700)
        # A connection of its own, since the caller may be in a transaction.
        with closing(Database(store.db.path)) as reader:
            reader.execute("VACUUM INTO ?", str(folder / "sayso.db"))
        with closing(Store(folder)) as copy:
            _blank_servers(copy)
            for table in (*_CREDENTIALS, "live"):
                copy.db.execute(f"DELETE FROM {table}")
            copy.db.execute("DELETE FROM tasks WHERE private")
            for adapter in copy.adapters.all():
                files = store.adapters.folder(adapter.id)
                if adapter.unfinished or not files.is_dir():
                    copy.adapters.delete(adapter.id)
                else:
                    shutil.copytree(files, copy.adapters.folder(adapter.id))
            copy.db.scrub()
        yield folder


@contextmanager
def opened(store: Store, source: Path, passphrase: str | None = None) -> Iterator[Store]:
    """A backup, or data that was kept aside, as a passing store that has been checked whole."""
    with scratch(store.home) as folder:
        if not source.is_dir():
            archive.unpack(source, folder, passphrase)
        elif source.samefile(store.home):
            raise InputError("That is the present data. Choose a backup.")
        elif not (source / "sayso.db").is_file():
            raise archive.not_a_backup(source)
        else:
            for name in (*archive.members(source), "sayso.db-wal"):
                if (source / name).exists():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(source / name, folder / name)
        with closing(_checked(folder, source, like=store.db)) as copy:
            yield copy


def restore(store: Store, copy: Store) -> Restoration:
    """Put `copy` in the place of the present data, which is kept aside."""
    aside = None
    with tables.undisturbed(store):
        try:
            with copy_of(store) as present:
                aside = new_aside(store.home, "replaced")
                present.rename(aside.path)
            grants = Grants(store)
            _replace_rows(store.db, copy.db)
            for adapter in store.adapters.all():
                files = store.adapters.folder(adapter.id)
                if not files.exists() and copy.adapters.folder(adapter.id).is_dir():
                    copy.adapters.folder(adapter.id).rename(files)
            notes = grants.impose()
            if (days := store.settings.get().keep_days) and erasing.overdue(store, days):
                store.settings.update(keep_days=None)
                notes.append("The retention period is off, since it would erase restored tasks.")
        except BaseException:
            if aside:
                aside.discard()
            raise
    for provider in grants.new_providers:  # A key left under its name was for another address.
        store.keys.forget(provider)
    for replaced in grants.adapters - {each.id for each in store.adapters.all()}:
        remove(store.adapters.folder(replaced))
    erasing.erase_leftovers(store)
    return Restoration(store.db.value("SELECT count(*) FROM tasks"), aside.path, notes)


def _blank_servers(copy: Store) -> None:
    """The log quotes a server's command too, and a secret in one may not have been recognised."""
    commands = "SELECT DISTINCT json_extract(data, '$.url') AS url FROM events WHERE type = 'sent'"
    addresses = {server.address for server in copy.servers.all()}
    addresses |= {url for (url,) in copy.db.rows(commands) if " " in url}
    for address in sorted(addresses, key=len, reverse=True):
        if " " in address or "//" in address:  # A lone word is a program's name.
            copy.db.execute(
                "UPDATE events SET data = replace(data, ?1, 'a tool server') "
                "WHERE type IN ('sent', 'paused') AND instr(data, ?1)",
                json.dumps(address, ensure_ascii=False)[1:-1],
            )


def _checked(folder: Path, source: Path, like: Database) -> Store:
    try:
        with closing(sqlite3.connect(folder / "sayso.db")) as bare:
            # Opening it as a store would make a sound, empty one of any other database.
            if not bare.execute("PRAGMA table_info(events)").fetchall():
                raise archive.not_a_backup(source)
        copy = Store(folder)
        try:
            if tables.columns_by_table(copy.db) != tables.columns_by_table(like):
                raise archive.not_a_backup(source)
            tables.check(copy.db)
        except BaseException:
            copy.close()
            raise
    except NewerData as error:
        raise archive.newer_backup(source) from error
    except (DamagedData, sqlite3.Error) as error:
        raise archive.damaged_backup(source) from error
    return copy


def _replace_rows(db: Database, source: Database) -> None:
    columns = tables.columns_by_table(db)
    copied = [table for table in columns if table not in (*_CREDENTIALS, "live")]
    for table in reversed(copied):
        db.execute(f"DELETE FROM {table}")
    for table in copied:
        rows = source.stream(f"SELECT * FROM {table}")
        db.execute_many(tables.insertion(table, columns[table]), rows)
    for table, last in source.rows("SELECT name, seq FROM sqlite_sequence"):
        db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", last, table)
    db.execute("DELETE FROM tasks WHERE private")
    for (task,) in db.rows("SELECT id FROM tasks WHERE state = 'running'"):
        Log(db).set_state(task, "stopped")
