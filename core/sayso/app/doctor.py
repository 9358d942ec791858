"""Checks of this computer, worded to be pasted into a public report.

No finding holds a path, a name that the user chose, or the message of an error, which may hold
either. Nothing is sent, downloaded or mended.
"""

import os
import platform
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from sayso.app.models import Models
from sayso.errors import DamagedData, SaysoError
from sayso.models import catalogue
from sayso.models.files import size_text
from sayso.models.machine import this_machine
from sayso.store import Store, tables
from sayso.store.aside import asides
from sayso.store.database import NewerData
from sayso.store.home import default_home, private_folder
from sayso.store.keys import Keys
from sayso.workers.jobs import Job

State = Literal["ok", "note", "fault"]
Outcome = tuple[State, str]

_LITTLE_ROOM, _NO_ROOM = 3e9, 1e8


@dataclass(frozen=True)
class Finding:
    subject: str
    state: State
    """A note is something that works less well than it could."""
    text: str


def examine(home: Path | None = None) -> Iterator[Finding]:
    """It works with a damaged database too, and so needs no `Sayso`."""
    checks: dict[str, Callable[[Path], Outcome]] = {
        "System": _system,
        "Hardware": _hardware,
        "Data folder": _folder,
        "Disk encryption": _encryption,
        "Database": _database,
        "Keyring": _keyring,
        "Models": _models,
        "Workers": _workers,
    }
    for subject, check in checks.items():
        try:
            yield Finding(subject, *check(home or default_home()))
        except Exception as error:
            cause = error.__cause__ or error
            number = cause.errno if isinstance(cause, OSError) else None
            why = os.strerror(number) if number else type(error).__name__
            yield Finding(subject, "fault", f"It could not be checked ({why}).")


def _system(_: Path) -> Outcome:
    return "ok", (
        f"Sayso {version('sayso')} on {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )


def _hardware(_: Path) -> Outcome:
    machine, best = this_machine(), catalogue.pick()
    card = f", {size_text(machine.graphics_memory)} on a graphics card"
    has = f"{machine.cores} cores, {size_text(machine.memory)} of memory"
    has += card if machine.graphics_memory else ""
    if catalogue.fits(best, machine):
        return "ok", f"{has}. It suits {best.label}."
    return "note", f"{has}. That is little even for {best.label}, so close other programs."


def _folder(home: Path) -> Outcome:
    try:
        tempfile.TemporaryFile(dir=private_folder(home)).close()
    except (OSError, SaysoError):
        return "fault", "Sayso cannot write there. Set SAYSO_HOME to a folder that it can."
    free = shutil.disk_usage(home).free
    if free < _LITTLE_ROOM:
        state: State = "fault" if free < _NO_ROOM else "note"
        return state, f"Only {size_text(free)} is free on its disk. Free some space."
    return "ok", f"Writable, with {size_text(free)} free."


def _encryption(home: Path) -> Outcome:
    if _is_encrypted(home):
        return "ok", "The data folder is on an encrypted disk."
    return "note", "None was seen. Sayso's data relies on it, so check your system's settings."


def _is_encrypted(folder: Path) -> bool:
    """FileVault, LUKS or eCryptfs. Windows tells only an administrator."""
    if sys.platform == "darwin":
        return folder.is_relative_to(Path.home()) and _output("fdesetup", "isactive") == "true"
    kind, _, device = _output("findmnt", "-nvro", "FSTYPE,SOURCE", "-T", str(folder)).partition(" ")
    return kind == "ecryptfs" or "crypt" in _output("lsblk", "-nsro", "TYPE", "--", device).split()


def _output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=5).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""


def _database(home: Path) -> Outcome:
    try:
        with closing(Store(home)) as store:
            tables.check(store.db)
    except DamagedData:
        return "fault", "Damaged. `sayso storage recover` keeps it aside, and rescues what it can."
    except NewerData:
        return "fault", "A newer version of Sayso wrote it. Update Sayso."
    if asides(home):
        return "note", "Sound. Earlier data is kept aside: `sayso storage show` lists it."
    return "ok", "Sound."


def _keyring(home: Path) -> Outcome:
    keys, name = Keys(home), "doctor:probe"
    works = keys.set(name, "probe")
    keys.forget(name)
    if works:
        return "ok", "It keeps keys."
    return "note", "There is none, so a key lasts for one run. SAYSO_API_KEY can hold one."


def _models(home: Path) -> Outcome:
    try:
        with closing(Store(home)) as store:
            status = Models(store).current()
    except SaysoError:
        return "note", "Not checked, since the database cannot be read."
    known = None if status.server else catalogue.entry(status.name)
    name = known.label if known else "Your own server" if status.server else "Your own model"
    if not status.ready:
        return "note", f"{name} is not ready yet. `sayso models get` fetches what is lacking."
    if status.downloads:
        return "note", f"{name} is ready. `sayso models get` adds the privacy model."
    return "ok", f"{name} is ready."


def _workers(_: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as empty:
        found = Job("doctor", Path(empty), {}).wait()
    if found["broken"]:
        return "fault", f"These do not load: {', '.join(found['broken'])}. Install Sayso again."
    return "ok", f"They start, with torch {found['torch']} on {found['device']}."
