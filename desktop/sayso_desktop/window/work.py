"""The one owner of threads. Whatever may block runs here, and its result or error comes back."""

import itertools
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from sayso.app import Job, Progress
from sayso.errors import Cancelled, SaysoError, log_fault

T = TypeVar("T")
Failed = Callable[[str], object]

_SECONDS_TO_FINISH = 3


@dataclass(frozen=True)
class _Caller:
    owner: QObject
    then: Callable[[Any], object] | None
    failed: Failed | None
    progress: Callable[[Progress], object] | None = None


class Running:
    """A handle on a job, which can be cancelled even before its process has started."""

    def __init__(self) -> None:
        self._cancelled = False
        self._job: Job | None = None

    def cancel(self) -> None:
        self._cancelled = True
        if self._job:
            self._job.cancel()

    def _run(self, start: Callable[[], Job], report: Callable[[Progress], None]) -> dict[str, Any]:
        self._job = start()
        if self._cancelled:
            self._job.cancel()
        return self._job.wait(report)


class Work(QObject):
    """Callbacks run on the GUI thread, and only while their `owner` lives."""

    failed = Signal(str)
    """An error that its caller did not ask to be told of."""
    _finished = Signal(int, object, object)
    _progressed = Signal(int, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._numbers = itertools.count()
        self._callers: dict[int, _Caller] = {}
        self._jobs: dict[int, Running] = {}
        self._threads: dict[int, threading.Thread] = {}
        self._closed = False
        self._commands: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._lane = threading.Thread(target=self._serve, daemon=True)
        self._lane.start()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._progressed.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._callers

    @property
    def has_jobs(self) -> bool:
        return bool(self._jobs)

    def command(
        self,
        owner: QObject,
        function: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Run something short, after every command before it. Even a write can wait on a lock."""
        number = self._enrol(_Caller(owner, then, failed))
        self._commands.put(partial(self._run, number, function))

    def call(
        self,
        owner: QObject,
        function: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Run something that may take long, such as a keyring prompt, holding up nothing else."""
        self._spawn(self._enrol(_Caller(owner, then, failed)), function)

    def job(
        self,
        owner: QObject,
        start: Callable[[], Job],
        then: Callable[[dict[str, Any]], object],
        failed: Failed,
        progress: Callable[[Progress], object],
    ) -> Running:
        """Follow a job in another process. Once cancelled, it fails with an empty message."""
        number = self._enrol(_Caller(owner, then, failed, progress))
        running = self._jobs[number] = Running()
        self._spawn(number, partial(running._run, start, partial(self._tell, number)))
        return running

    def close(self) -> None:
        """Cancel the jobs, and give what the user has asked for a moment to be written."""
        self._closed = True
        self._callers.clear()
        for running in self._jobs.values():
            running.cancel()
        self._commands.put(None)
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        for thread in (self._lane, *self._threads.values()):
            thread.join(max(0, deadline - time.monotonic()))
        self._jobs.clear()

    def _enrol(self, caller: _Caller) -> int:
        number = next(self._numbers)
        self._callers[number] = caller
        return number

    def _spawn(self, number: int, function: Callable[[], object]) -> None:
        thread = threading.Thread(target=self._run, args=(number, function), daemon=True)
        self._threads[number] = thread
        thread.start()

    def _serve(self) -> None:
        for command in iter(self._commands.get, None):
            command()

    def _run(self, number: int, function: Callable[[], object]) -> None:
        result, error = None, None
        try:
            result = function()
        except Exception as fault:
            error = explain(fault)
        if not self._closed:
            self._finished.emit(number, [result], error)  # Boxed, or Qt would convert it.

    def _tell(self, number: int, progress: Progress) -> None:
        if not self._closed:
            self._progressed.emit(number, progress)

    def _report(self, number: int, progress: Progress) -> None:
        caller = self._callers.get(number)
        if caller and caller.progress and shiboken6.isValid(caller.owner):
            caller.progress(progress)

    def _deliver(self, number: int, result: list[object], error: str | None) -> None:
        self._jobs.pop(number, None)
        self._threads.pop(number, None)
        if (caller := self._callers.pop(number, None)) is None:
            return
        alive = shiboken6.isValid(caller.owner)
        if error is None:
            if alive and caller.then:
                caller.then(result[0])
        elif alive and caller.failed:
            caller.failed(error)
        elif error:
            self.failed.emit(error)


def explain(error: BaseException) -> str:
    """What to tell the user. For work that they cancelled, that is nothing."""
    match error:
        case Cancelled():
            return ""
        case SaysoError():
            return str(error)
        case OSError(strerror=str(cause)):
            return f"{cause}: {error.filename}." if error.filename else f"{cause}."
    log_fault(error)
    return f"Sayso hit a fault of its own ({type(error).__name__}: {error})."
