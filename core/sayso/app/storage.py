"""What Sayso keeps, and for how long: backups, restores, and erasing everything."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from sayso.app.tasks import PathLike
from sayso.errors import InputError
from sayso.paths import expanded
from sayso.store import Store, archive, erasing, recovery, tables
from sayso.store.aside import Aside, asides
from sayso.store.home import default_home, private_folder, remove, size_of
from sayso.store.recovery import Recovery
from sayso.workers.jobs import Job

__all__ = ["Aside", "Recovery", "Storage", "Usage", "recover"]

_MOST_DAYS = 36_500
_BESIDE_THE_DATABASES = (
    *("adapters/*", "aside", "practice", "prepared", "Sample", ".Sample.partial"),
    *("shield-corrections.safetensors", "window.geometry"),
)
"""By name, since SAYSO_HOME may be a folder that holds the user's own files too."""


@dataclass(frozen=True)
class Usage:
    tasks: int
    bytes: dict[str, int]
    """By what takes the room, in words. Models are in the hub's cache, and are not counted."""


class Storage:
    def __init__(self, store: Store, end_workers: Callable[[], None]) -> None:
        self._store = store
        self._end_workers = end_workers

    def usage(self) -> Usage:
        def size(*patterns: str) -> int:
            return sum(size_of(path) for each in patterns for path in self._store.home.glob(each))

        sizes = {
            "Tasks, memory and rules": size("sayso.db", "sayso.db-wal"),
            "Index of your files": size("index.db", "index.db-wal"),
            "Adapters and practice": size("adapters", "practice"),
            "Converted models": size("prepared"),
            "Kept aside": size("aside"),
        }
        tasks = self._store.db.value("SELECT count(*) FROM tasks")
        return Usage(tasks, {name: size for name, size in sizes.items() if size})

    def overdue(self, days: int) -> list[str]:
        """The tasks that `keep_for(days)` would erase at once."""
        return erasing.overdue(self._store, _checked(days))

    def keep_for(self, days: int | None) -> int:
        """Erase each task this long after its last event, or with None never.

        Returns how many went at once. A task stays while it waits for the user, or holds a rule in
        force or a pinned memory.
        """
        self._store.settings.update(keep_days=None if days is None else _checked(days))
        return erasing.expire(self._store)

    @staticmethod
    def backup_name() -> str:
        return f"Sayso {date.today()}.sayso-backup"

    def back_up(
        self, file: PathLike, *, passphrase: str | None = None, replace: bool = False
    ) -> Job:
        """Write tasks, memory, rules, settings and adapters to a file, or to one in a folder.

        It holds no key, cookie, tool server or private task. The result has `file` and `tasks`.
        """
        path = expanded(file).resolve()
        if path.is_dir():
            path /= self.backup_name()
        if path.is_relative_to(self._store.home):
            raise InputError("A backup cannot be kept with the data itself. Choose another place.")
        if path.exists() and not (replace and path.is_file()):
            raise InputError(f"{path} is there already. Choose another name.")
        if passphrase is not None and not passphrase.strip():
            raise InputError("The passphrase is empty. Type one, or back up without.")
        return self._job("back_up", path, passphrase)

    def needs_passphrase(self, backup: PathLike) -> bool:
        return archive.is_sealed(_existing(backup))

    def restore(self, backup: PathLike, *, passphrase: str | None = None) -> Job:
        """Put a backup, or the `path` of an `Aside`, in the place of the present data.

        The present data is kept aside, and nothing is allowed afterwards that is not allowed now.
        The result has `tasks`, `aside`, and `notes` on what did not come back as it was.
        """
        return self._job("restore", _existing(backup), passphrase)

    def asides(self) -> list[Aside]:
        """What restores have replaced, and damaged databases. Newest first."""
        return asides(self._store.home)

    def erase_everything(self) -> None:
        """Stop every task here, and erase all that Sayso keeps, with its keys and adapters.

        The user's folders, exports and backups are not touched, and downloaded models stay.
        """
        store = self._store
        self._end_workers()
        with tables.undisturbed(store):
            secrets = [s.key_for(name) for s in store.servers.all() for name in s.secrets]
            for name in (*store.settings.get().remotes, *secrets, *list(store.keys.in_memory)):
                store.keys.forget(name)
            for table in reversed(tables.columns_by_table(store.db)):
                store.db.execute(f"DELETE FROM {table}")
        try:
            for pattern in _BESIDE_THE_DATABASES:
                for path in list(store.home.glob(pattern)):
                    remove(path)
        finally:
            erasing.erase_leftovers(store)

    def _job(self, action: str, path: Path, passphrase: str | None) -> Job:
        order = {"action": action, "path": str(path), "passphrase": passphrase}
        return Job("storage", self._store.home, order)


def recover(home: PathLike | None = None) -> Recovery:
    """After `DamagedData`: keep the database aside, and start one from what can be read in it."""
    return recovery.recover(private_folder(Path(home or default_home()).resolve()))


def _checked(days: int) -> int:
    if not 1 <= days <= _MOST_DAYS:
        raise InputError(f"A retention period is from 1 to {_MOST_DAYS:,} days, not {days:,}.")
    return days


def _existing(backup: PathLike) -> Path:
    path = expanded(backup).resolve()
    if not (path.is_file() or path.is_dir()):
        raise InputError(f"There is no file {path}. Check its name and try again.")
    return path
