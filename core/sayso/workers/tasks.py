"""The worker that runs tasks, one at a time, with its models kept warm between them."""

import contextlib
import threading
import time
from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any, TextIO

from filelock import BaseFileLock, Timeout

from sayso.errors import InputError
from sayso.store import Store
from sayso.store.live import Live
from sayso.workers.browsing import Relayed

_SECONDS_BETWEEN_CLAIMS = 0.1


def serve(store: Store, orders: Iterator[dict[str, Any]], pipe: TextIO) -> None:
    browser = Relayed(pipe)
    queue: SimpleQueue[str | None] = SimpleQueue()
    claims = _Claims(store)

    def listen() -> None:
        # A task is claimed as it arrives, so that no front end takes it for abandoned.
        for order in orders:
            if "page" in order:
                browser.answers.put(order["page"])
                continue
            store.keys.in_memory.update(order["keys"])
            if (task := order["task"]) and claims.take(task) and not store.live.get(task):
                store.live.show(task, Live("Getting ready"))
            queue.put(task)

    threading.Thread(target=listen, daemon=True).start()

    from sayso.agent.loop import Agent  # Slow, so the listener starts first.
    from sayso.agent.resources import Resources
    from sayso.workers.index import while_idle

    resources = Resources(store, browser)
    agent = Agent(store, resources)
    while True:
        if (task := queue.get()) is None:
            resources.warm_up()
        elif claims.take(task):
            try:
                agent.run(task)
            finally:
                claims.release(task)
        elif _is_running(store, task):  # Another worker has it, and may be about to let go.
            time.sleep(_SECONDS_BETWEEN_CLAIMS)
            queue.put(task)
        while_idle(store, resources, queue.empty)


class _Claims:
    """The OS locks by which this worker owns tasks."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: dict[str, BaseFileLock] = {}
        self._mutex = threading.Lock()

    def take(self, task: str) -> bool:
        with self._mutex, contextlib.suppress(Timeout):
            if task not in self._held:
                lock = self._store.lock(task)
                lock.acquire()
                self._held[task] = lock
        return task in self._held

    def release(self, task: str) -> None:
        with self._mutex:
            self._held.pop(task).release()


def _is_running(store: Store, task: str) -> bool:
    try:
        return store.log.task(task).state == "running"
    except InputError:  # Deleted.
        return False
