"""What Sayso does for its stored data unasked: as it opens, and every hour that it stays open."""

import contextlib
import threading

from sayso.errors import DamagedData, SaysoError
from sayso.store import Store, erasing, tables
from sayso.store.scratch import sweep

_SECONDS_BETWEEN_ROUNDS = 3600


class Upkeep:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._closed = threading.Event()
        try:
            if store.db.was_suspect:
                tables.check(store.db)
            self._round()
        except DamagedData:
            raise
        except SaysoError:
            pass  # A full disk must not keep the user from the commands that free some room.
        self._thread = threading.Thread(target=self._attend, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _round(self) -> None:
        sweep(self._store.home)
        erasing.expire(self._store)

    def _attend(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_ROUNDS):
            with contextlib.suppress(SaysoError):  # The next round tries again.
                self._round()
            self._store.close()
