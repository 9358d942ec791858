"""The worker that runs tasks. Each has a thread, and they take turns with the models."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

from filelock import Timeout

from sayso.errors import InputError, SaysoError, log_fault, unexpected
from sayso.events import Notice
from sayso.store import Store
from sayso.store.live import Live
from sayso.tools.web.protocol import Browser
from sayso.turns import Turns
from sayso.workers.relay import Relay

if TYPE_CHECKING:
    from sayso.agent.resources import Resources

_SECONDS_BETWEEN_CLAIMS = 0.05
_SECONDS_TO_FINISH_A_CHANGE = 2
_MOST_THREADS = 256
_SPARE_BYTES = 2**20


def serve(store: Store, orders: Iterator[dict[str, Any]], pipe: TextIO) -> None:
    browser = Relay(pipe)
    crew = Crew(store, partial(_resources, store, browser))
    try:
        for order in orders:
            if "page" in order:
                browser.hear(order["page"])
                continue
            store.keys.in_memory.update(order["keys"])
            if task := order["task"]:
                crew.run(task)
            else:
                crew.warm_up()
    finally:
        crew.abandon()


def _resources(store: Store, browser: Browser) -> "Resources":
    from sayso.agent.resources import Resources

    return Resources(store, browser)


class Crew:
    """No call waits for the work. Whatever is slow to import is imported in the first turn."""

    def __init__(self, store: Store, resources: Callable[[], "Resources"]) -> None:
        self._store = store
        self._make_resources = resources
        self._resources: Resources | None = None
        self._turns = Turns()
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "sayso-task")
        self._at_work: set[object] = set()

    def run(self, task: str) -> None:
        self._begin(partial(self._work_on, task))

    def warm_up(self) -> None:
        self._begin(self._warm_up)

    def close(self) -> None:
        """Wait until every task rests."""
        self._threads.shutdown()
        if self._resources:
            self._resources.servers.close()

    def abandon(self) -> None:
        """Before an exit: leave no server working, and if possible no change half made."""
        self._turns.end()
        with contextlib.suppress(Timeout, OSError):
            self._last_lock = self._store.lock("changes")
            self._last_lock.acquire(_SECONDS_TO_FINISH_A_CHANGE)
        if self._resources:
            self._resources.servers.interrupt()

    def _begin(self, work: Callable[[], None]) -> None:
        def and_then_catch_up() -> None:
            try:
                work()
            finally:
                self._at_work.discard(work)
            self._catch_up()

        self._at_work.add(work)
        self._threads.submit(and_then_catch_up).add_done_callback(_show_fault)

    def _work_on(self, task: str) -> None:
        """A task is claimed before its turn, so that no front end takes it for abandoned."""
        store = self._store
        while _is_running(store, task):
            try:
                claim = store.lock(task).acquire()
            except Timeout:  # Another thread or worker has it, and may be about to let go.
                time.sleep(_SECONDS_BETWEEN_CLAIMS)
                continue
            with claim:
                try:
                    self._keep_spare_room()
                    store.live.show(task, Live("Getting ready"))
                    with self._turns.taken():
                        from sayso.agent.loop import Agent

                        Agent(store, self._loaded()).run(task)
                except Exception as error:
                    log_fault(error)
                    self._fail(task, error)
            return

    def _keep_spare_room(self) -> None:
        spare = self._store.home / "spare"
        with contextlib.suppress(OSError):
            spare.touch(mode=0o600)
            if spare.stat().st_size < _SPARE_BYTES:
                spare.write_bytes(os.urandom(_SPARE_BYTES))  # Zeros might take no room.

    def _fail(self, task: str, error: Exception) -> None:
        """The loop could not even write down its own failure, most likely for want of room."""
        with contextlib.suppress(OSError):
            (self._store.home / "spare").unlink()
        text = str(error) if isinstance(error, SaysoError) else unexpected(error)
        with self._store.db.transaction():
            if _is_running(self._store, task):
                self._store.log.append(task, Notice(text=text, level="error"))
                self._store.log.set_state(task, "failed")
                self._store.live.clear(task)

    def _warm_up(self) -> None:
        with self._turns.taken():
            self._loaded().warm_up()

    def _catch_up(self) -> None:
        if not self._at_work:
            with self._turns.taken():
                from sayso.workers.index import while_idle

                while_idle(self._store, self._loaded(), lambda: not self._at_work)

    def _loaded(self) -> "Resources":
        """During a turn."""
        self._resources = self._resources or self._make_resources()
        return self._resources


def _show_fault(work: Future[None]) -> None:
    if error := work.exception():
        log_fault(error)


def _is_running(store: Store, task: str) -> bool:
    try:
        return store.log.task(task).state == "running"
    except InputError:  # Deleted.
        return False
