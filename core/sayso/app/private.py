"""A private task lasts while a front end has it open, or while it waits for the user."""

import contextlib
import threading

from filelock import BaseFileLock, Timeout

from sayso.store import Store, erasing


class PrivateTasks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: dict[str, BaseFileLock] = {}
        self._mutex = threading.Lock()
        self._erase_closed()  # Those of a front end that was killed.

    def hold(self, task: str) -> None:
        """Keep the task, if it is private, until `close`."""
        with self._mutex, contextlib.suppress(Timeout):  # Another front end has it open.
            if task not in self._held and self._store.log.task(task).private:
                lock = self._store.lock(_lock_name(task))
                lock.acquire()
                self._held[task] = lock

    def close(self) -> None:
        with self._mutex:
            while self._held:
                self._held.popitem()[1].release()
        self._erase_closed()

    def _erase_closed(self) -> None:
        store = self._store
        for task in store.log.private_at_rest():
            if not (store.is_locked(_lock_name(task)) or store.is_locked(task)):
                erasing.erase_task(store, task)


def _lock_name(task: str) -> str:
    return f"{task}.open"
