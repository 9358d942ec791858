"""Everything that Sayso keeps, under one private folder."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from sayso.store.adapters import Adapters
from sayso.store.browsing import Browsing
from sayso.store.database import Database
from sayso.store.home import default_home, private_folder
from sayso.store.index import Index
from sayso.store.keys import Keys
from sayso.store.live import LiveBoard
from sayso.store.log import Log
from sayso.store.memories import Lessons, Memories
from sayso.store.rules import RuleRows
from sayso.store.servers import ServerStore
from sayso.store.settings import SettingsStore
from sayso.store.versions import Versions


class Store:
    """Safe to share between threads, and to open in many processes at once."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = private_folder((home or default_home()).resolve())
        self.db = Database(self.home / "sayso.db")
        self.log = Log(self.db)
        self.live = LiveBoard(self.db)
        self.settings = SettingsStore(self.db)
        self.versions = Versions(self.db)
        self.adapters = Adapters(self.db, private_folder(self.home / "adapters"))
        self.memories = Memories(self.db)
        self.lessons = Lessons(self.db)
        self.rules = RuleRows(self.db)
        self.servers = ServerStore(self.db)
        self.index = Index(self.home / "index.db")
        self.browsing = Browsing(self.db)
        self.keys = Keys(self.home)
        self._locks = private_folder(self.home / "locks")

    def lock(self, name: str) -> BaseFileLock:
        """An OS lock, such as a task's. It is let go when its holder dies."""
        return FileLock(self._locks / name, timeout=0, mode=0o600, thread_local=False)

    def is_locked(self, name: str) -> bool:
        try:
            with self.lock(name):
                return False
        except Timeout:
            return True

    def trash(self, path: Path) -> None:
        """Move a file or folder to the system's trash. Practice keeps a trash of its own."""
        from send2trash import send2trash

        send2trash(path)

    def close(self) -> None:
        self.index.close()
        self.db.close()
