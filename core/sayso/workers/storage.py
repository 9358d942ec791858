"""Writes a backup, or restores one. Ending the worker leaves no trace of either."""

import os
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from sayso.learning.writing import check_folder, replacing
from sayso.rules.book import Rulebook
from sayso.store import Store, archive, backups
from sayso.workers.jobs import Progress, Report


def run(
    store: Store,
    report: Report,
    action: Literal["back_up", "restore"],
    path: str,
    passphrase: str | None = None,
) -> dict[str, Any]:
    return (_back_up if action == "back_up" else _restore)(store, report, Path(path), passphrase)


def _back_up(store: Store, report: Report, file: Path, passphrase: str | None) -> dict[str, Any]:
    check_folder(file.parent)
    report(Progress("Copying your data"))
    with backups.copy_of(store) as folder:
        with closing(Store(folder)) as copy:
            tasks = copy.db.value("SELECT count(*) FROM tasks")
        with replacing(file) as out:
            archive.pack(
                folder, out, passphrase, lambda done: report(Progress("Writing the backup", done))
            )
            out.flush()
            os.fsync(out.fileno())
    return {"file": str(file), "tasks": tasks}


def _restore(store: Store, report: Report, source: Path, passphrase: str | None) -> dict[str, Any]:
    report(Progress("Checking the backup"))
    with backups.opened(store, source, passphrase) as copy:
        try:
            Rulebook(copy).all(), Rulebook(copy).policies()
        except (ValueError, KeyError, TypeError) as error:
            raise archive.damaged_backup(source) from error
        report(Progress("Keeping the present data aside, and restoring"))
        return asdict(backups.restore(store, copy))
