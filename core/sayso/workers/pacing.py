"""Holds background work up while the user needs the machine."""

import os
import sys
import time
from datetime import UTC, datetime, timedelta

import psutil

from sayso.models.downloads import Report
from sayso.store import Store

_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_OF_LOAD = 5
_QUIET_FOR = timedelta(minutes=2)
_BUSY_SHARE = 0.25


class Pacer:
    """Call it often. It returns at once, unless the work has to wait."""

    def __init__(self, store: Store, tell: Report, when_idle: bool) -> None:
        self._store, self._tell, self._when_idle = store, tell, when_idle
        self._looked = -_SECONDS_BETWEEN_LOOKS
        self._waited = 0.0
        self._load = _Load()

    def __call__(self) -> None:
        if time.monotonic() - self._looked < _SECONDS_BETWEEN_LOOKS:
            return
        said = None
        while reason := self._reason_to_wait():
            if reason != said:
                self._tell(said := reason, None)
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            self._waited += _SECONDS_BETWEEN_LOOKS
        self._looked = time.monotonic()

    def clock(self) -> float:
        """It stands still during a wait."""
        return time.monotonic() - self._waited

    def _reason_to_wait(self) -> str | None:
        store, tasks = self._store, self._store.log.tasks()
        # A task whose worker has died stays "running" until someone looks at it.
        if any(task.state == "running" and store.is_locked(task.id) for task in tasks):
            return "Waiting for a task to finish"
        if self._when_idle:
            is_fresh = any(datetime.now(UTC) - task.updated < _QUIET_FOR for task in tasks)
            if is_fresh or self._load.of_others() > _BUSY_SHARE:
                return "Waiting until this computer is idle"
        return None


class _Load:
    def __init__(self) -> None:
        self._since, self._spent = time.monotonic(), _spent_by_others()
        self._share = 1.0

    def of_others(self) -> float:
        """The share of the processor that other programs have lately used."""
        if (elapsed := time.monotonic() - self._since) >= _SECONDS_OF_LOAD:
            before, self._spent, self._since = self._spent, _spent_by_others(), time.monotonic()
            self._share = (self._spent - before) / elapsed / (psutil.cpu_count() or 1)
        return self._share


def _spent_by_others() -> float:
    every = psutil.cpu_times()
    return every.user + every.system + getattr(every, "nice", 0.0) - time.process_time()


def give_way() -> None:
    """Let other programs come first."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
