"""The front end's handle on the worker that runs its tasks and keeps the models warm."""

import contextlib
import json
import subprocess
import threading
from typing import TYPE_CHECKING, Protocol

from sayso.errors import InputError, SaysoError
from sayso.events import Notice
from sayso.store import Store
from sayso.workers.process import ended_message, reap, spawn

if TYPE_CHECKING:
    from sayso.tools.web.protocol import Browser


class Runner(Protocol):
    def run(self, task: str) -> None:
        """Have the task worked on, without waiting for it."""

    def warm_up(self) -> None:
        """Load the models that are on disk, ahead of the first task."""

    def close(self) -> None: ...


class WorkerRunner:
    """Starts the worker on need. If it dies, each task that it held gets one more try."""

    def __init__(self, store: Store, browser: "Browser | None" = None) -> None:
        self._store = store
        self._browser = browser
        self._mutex = threading.RLock()
        self._process: subprocess.Popen[str] | None = None
        self._watcher: threading.Thread | None = None
        self._deaths: dict[str, int] = {}

    def run(self, task: str) -> None:
        with self._mutex:
            self._deaths[task] = 0
            self._send(task)

    def warm_up(self) -> None:
        with self._mutex:
            self._send(None)

    def close(self) -> None:
        with self._mutex:
            process, self._process = self._process, None
            watcher = self._watcher
        if process and watcher:
            process.terminate()
            reap(process)
            watcher.join()
            for task in self._unfinished():
                with contextlib.suppress(SaysoError):  # No room: it will be found abandoned.
                    self._store.log.set_state(task, "stopped")

    def _send(self, task: str | None) -> None:
        if self._process is None:
            self._process = spawn("tasks", self._store.home)
            self._watcher = threading.Thread(target=self._watch, args=(self._process,), daemon=True)
            self._watcher.start()
            threading.Thread(target=self._browse, args=(self._process,), daemon=True).start()
        order = json.dumps({"task": task, "keys": self._store.keys.in_memory})
        with contextlib.suppress(OSError, ValueError):  # It has just died: the watcher takes over.
            print(order, file=self._process.stdin, flush=True)

    def _browse(self, process: subprocess.Popen[str]) -> None:
        from sayso.workers.relay import attend  # Most commands start no worker.

        def send(page: str) -> None:
            with self._mutex:
                print(json.dumps({"page": page}), file=process.stdin, flush=True)

        attend(self._browser, process.stdout or (), send)

    def _watch(self, process: subprocess.Popen[str]) -> None:
        status = process.wait()
        with self._mutex:
            if process is not self._process:
                return
            reap(process)
            self._process = None
            for task in self._unfinished():
                with contextlib.suppress(SaysoError):  # No room: it will be found abandoned.
                    self._recover(task, ended_message(status))
        self._store.close()

    def _recover(self, task: str, message: str) -> None:
        log = self._store.log
        self._deaths[task] += 1
        if self._deaths[task] == 1:
            log.append(task, Notice(text=f"{message} Starting it again."))
            self._send(task)
        else:
            advice = "The task is kept. Resume it, or choose a smaller model."
            with self._store.db.transaction():
                log.append(task, Notice(text=f"{message} {advice}", level="error"))
                log.set_state(task, "failed")

    def _unfinished(self) -> list[str]:
        """Our tasks that should be running, and that no other front end's worker has taken."""
        tasks = []
        for task in self._deaths:
            with contextlib.suppress(InputError):  # Deleted.
                if self._store.log.task(task).state == "running" and not self._store.is_locked(
                    task
                ):
                    tasks.append(task)
        return tasks
