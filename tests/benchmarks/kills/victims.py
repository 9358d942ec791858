"""Real processes to kill, forked from a parent that has imported and loaded everything."""

import builtins
import contextlib
import io
import mmap
import os
import signal
import sqlite3
import subprocess
import threading
import traceback
from concurrent.futures import Future

from sayso.tools import disk
from sayso.workers import __main__ as worker
from sayso.workers import jobs, runner

_WORKERS_A_LIFE = 3
_MOMENTS, _APP, _WORKER, _KILLED = range(4)


def forked(work):
    """The id of a process that does `work`. The caller has no thread and no open database."""
    if pid := os.fork():
        return pid
    try:
        work()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


class Killer:
    """Shared by an app and its workers. It kills at a `moment`, or when told to.

    A moment is just before a statement that writes to a database, or on either side of a call
    that changes a file. Whichever process reaches it kills the victim, itself or not.
    """

    def __init__(self, victim="", moment=0):
        self.victim, self._moment = victim, moment
        self._shared = memoryview(mmap.mmap(-1, 32)).cast("q")

    @property
    def moments(self):
        return self._shared[_MOMENTS]

    @property
    def has_killed(self):
        return bool(self._shared[_KILLED])

    def kill(self):
        app, its_worker = self._shared[_APP], self._shared[_WORKER]
        doomed = {"app": [app], "worker": [its_worker], "both": [its_worker, app]}[self.victim]
        if not all(doomed):
            return
        self._shared[_KILLED] = 1
        for pid in sorted(doomed, key=lambda pid: pid == os.getpid()):
            os.kill(pid, signal.SIGKILL)

    def enter(self):
        """In the app, before it opens anything. Its workers will be real ones, already warm."""
        self._count_moments()
        spares = []
        for _ in range(_WORKERS_A_LIFE):
            spares.append(_Worker(spares, self._shared))
        runner.spawn = jobs.spawn = lambda name, home: spares.pop().start(name)
        self._shared[_APP] = os.getpid()

    def leave(self):
        self._shared[_APP] = self._shared[_WORKER] = self._moment = 0

    def _reach(self):
        self._shared[_MOMENTS] += 1
        if self.moments == self._moment:
            self.kill()

    def _count_moments(self):
        def around(call, counts=lambda *_, **__: True):
            def counted(*arguments, **options):
                if not counts(*arguments, **options):
                    return call(*arguments, **options)
                self._reach()
                result = call(*arguments, **options)
                self._reach()
                return result

            return counted

        def connect(*arguments, real=sqlite3.connect, **options):
            connection = real(*arguments, **options)
            connection.set_trace_callback(lambda sql: _only_reads(sql) or self._reach())
            return connection

        def writes(file, mode="r", *_, **__):
            return not isinstance(file, int) and mode[0] in "wx"

        def is_new(path, *_, **__):
            return not os.path.lexists(path)

        sqlite3.connect = connect
        builtins.open = io.open = around(io.open, writes)
        disk.rename, os.mkdir = around(disk.rename), around(os.mkdir, is_new)
        for name in ("fsync", "rename", "replace", "rmdir", "unlink"):
            setattr(os, name, around(getattr(os, name)))


def _only_reads(sql):
    return sql.lstrip().upper().startswith(("SELECT", "PRAGMA", "--"))


class _Worker:
    """As much of `Popen` as Sayso uses, for a process that waits to be told what it is."""

    def __init__(self, elders, shared):
        (its_input, our_input), (our_output, its_output) = os.pipe(), os.pipe()
        self._ours, self._shared = (our_input, our_output), shared
        self._ended = Future()

        def become():
            for each in (self, *elders):
                os.close(each._ours[0])
                os.close(each._ours[1])
            os.dup2(its_input, 0)
            os.dup2(its_output, 1)
            if name := os.read(0, 16).decode().strip():
                worker.main(name)

        self.pid = forked(become)
        os.close(its_input)
        os.close(its_output)

    def start(self, name):
        self.stdin = os.fdopen(self._ours[0], "w", encoding="utf-8")
        self.stdout = os.fdopen(self._ours[1], encoding="utf-8")
        os.write(self._ours[0], name.ljust(16).encode())
        self._shared[_WORKER] = self.pid
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def _watch(self):
        # It is not reaped, so that its id cannot pass to another process before a kill.
        end = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOWAIT)
        if self._shared[_WORKER] == self.pid:
            self._shared[_WORKER] = 0
        self._ended.set_result(end.si_status * (1 if end.si_code == os.CLD_EXITED else -1))

    def wait(self, timeout=None):
        try:
            return self._ended.result(timeout)
        except TimeoutError:
            raise subprocess.TimeoutExpired("worker", timeout) from None

    def poll(self):
        return self._ended.result() if self._ended.done() else None

    def terminate(self):
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGTERM)

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)
