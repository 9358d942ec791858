import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject

from sayso.errors import Cancelled, InputError
from sayso_desktop.window.work import Work


@pytest.fixture
def work(qapp):
    parent = QObject()
    work = Work(parent)
    yield work
    work.close()


def raising(error):
    def function():
        raise error

    return function


def test_commands_keep_their_order_and_a_slow_call_holds_none_up(qtbot, work):
    release, seen = threading.Event(), []
    work.call(work, release.wait, lambda _: seen.append("slow"))
    for number in range(3):
        work.command(work, lambda n=number: {n: (n,)}, seen.append)
    qtbot.waitUntil(lambda: len(seen) == 3)
    release.set()
    qtbot.waitUntil(lambda: work.idle)
    assert seen == [{0: (0,)}, {1: (1,)}, {2: (2,)}, "slow"]


def test_work_is_off_the_gui_thread_and_its_callback_is_on_it(qtbot, work):
    seen = []
    work.call(work, threading.get_ident, lambda ran: seen.extend([ran, threading.get_ident()]))
    qtbot.waitUntil(lambda: work.idle)
    assert seen[0] != seen[1] == threading.get_ident()


@pytest.mark.parametrize(
    ("error", "messages"),
    [
        (InputError("Check the name."), ["Check the name."]),
        (PermissionError(13, "Permission denied", "a.txt"), ["Permission denied: a.txt."]),
        (KeyError(1), ["Sayso hit a fault of its own (KeyError: 1)."]),
        (Cancelled(), []),
    ],
)
def test_an_error_is_told_even_if_its_caller_has_gone(qtbot, work, error, messages):
    told, owner = [], QObject()
    work.failed.connect(told.append)
    work.call(owner, raising(error), failed=pytest.fail)
    shiboken6.delete(owner)
    qtbot.waitUntil(lambda: work.idle)
    assert told == messages


def test_a_job_can_be_cancelled_before_it_has_started(qtbot, work):
    class Endless:
        stop = threading.Event()
        cancel = stop.set

        def wait(self, report):
            self.stop.wait()
            raise Cancelled

    may_start, endings = threading.Event(), []
    running = work.job(work, lambda: may_start.wait() and Endless(), print, endings.append, print)
    running.cancel()
    may_start.set()
    qtbot.waitUntil(lambda: endings == [""])


def test_closing_lets_a_command_be_written(work):
    written = []
    work.command(work, lambda: written.append("answer"))
    work.close()
    assert written == ["answer"]
