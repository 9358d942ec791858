"""A read-only folder, a full disk, a file that changes, and two front ends. The faults are real."""

import ctypes
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from sayso.app import Sayso
from sayso.errors import InputError, SaysoError
from sayso.events import Answer, Intent
from sayso.learning.writing import replacing
from sayso.store import Store
from sayso.tools import disk
from tests.faults.crew import CrewRunner, until

LIST, ADD_EGGS = "shopping list.md", "Add eggs to my shopping list"
linux = pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's own calls")


@pytest.fixture
def unprivileged():
    """Root may write anywhere. This thread, and those that it starts, may not."""
    libc, header = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0)
    powers = (ctypes.c_uint32 * 6)()
    assert libc.capget(header, powers) == 0
    effective = powers[0]
    powers[0] &= ~0b1110  # CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH and CAP_FOWNER
    assert libc.capset(header, powers) == 0
    yield
    powers[0] = effective
    assert libc.capset(header, powers) == 0


@linux
@pytest.mark.parametrize(
    ("request_", "place"),
    [
        (ADD_EGGS, "."),
        ("create a file called hi.txt saying hello", "."),
        ("Sort my Downloads folder by kind", "Downloads"),
        ("Move the manual to Home", "Home"),
    ],
)
def test_a_read_only_folder_is_named_and_nothing_changes(
    chat, folder, files, unprivileged, request_, place
):
    before = files()
    chat.say(request_)
    (folder / place).chmod(0o555)
    answer = chat.approve().answer
    assert ("read-only" in answer, "Nothing was changed" in answer) == (True, True)
    assert files() == before
    (folder / place).chmod(0o755)
    chat.say(request_)
    assert (chat.approve().state, files() != before) == ("done", True)


@linux
def test_a_read_only_home_is_named(tmp_path, unprivileged):
    (closed := tmp_path / "closed").mkdir(mode=0o555)
    with pytest.raises(SaysoError, match="SAYSO_HOME"):
        Store(closed / "home")


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 3 MB, mounted for this thread and those that it starts."""
    (place := tmp_path / "small").mkdir()
    libc = ctypes.CDLL(None)

    def mount():
        new_namespace, all_private = 0x20000, ctypes.c_ulong(0x44000)
        return (
            libc.unshare(new_namespace) == 0
            and libc.mount(None, b"/", None, all_private, None) == 0
            and libc.mount(b"tmpfs", bytes(place), b"tmpfs", ctypes.c_ulong(0), b"size=3m") == 0
        )

    def run(test):
        with ThreadPoolExecutor(1) as thread:  # The mount goes with the thread.
            if not thread.submit(mount).result():
                pytest.skip("Only root can mount a small disk")
            thread.submit(test, place).result()

    return run


def fill(place):
    with (place / "filler").open("wb", buffering=0) as file, pytest.raises(OSError, match="space"):  # noqa: PT012
        while True:
            file.write(bytes(4096))


@linux
def test_a_full_disk_under_the_file_leaves_it_whole(sayso, small_disk):
    def test(place):
        (place / LIST).write_text("- bread\n")
        task = sayso.tasks.start(ADD_EGGS, folder=place)
        asked = sayso.tasks.wait(task).decision
        fill(place)
        sayso.tasks.answer(asked.id, option="approve")
        assert "Free some space" in sayso.tasks.wait(task).answer
        assert sorted(path.name for path in place.iterdir()) == ["filler", LIST]
        assert (place / LIST).read_text() == "- bread\n"

    small_disk(test)


@linux
def test_a_full_disk_under_the_log_loses_no_answer_and_repeats_no_change(
    engine, folder, small_disk, monkeypatch
):
    def test(place):
        def write_and_fill(*arguments, write=disk.write, **options):
            write(*arguments, **options)
            fill(place)

        with Sayso(place / "home", _runner=partial(CrewRunner, engine)) as sayso:
            task = sayso.tasks.start(ADD_EGGS, folder=folder)
            asked = sayso.tasks.wait(task).decision
            until(lambda: not sayso._store.is_locked(task))
            fill(place)
            with pytest.raises(SaysoError, match="is full"):
                sayso.tasks.answer(asked.id, option="approve")
            assert sayso.tasks.status(task).decision == asked

            (place / "filler").unlink()
            monkeypatch.setattr(disk, "write", write_and_fill)
            sayso.tasks.answer(asked.id, option="approve")
            assert "is full" in sayso.tasks.wait(task).error

            (place / "filler").unlink()
            sayso.tasks.resume(task)
            assert sayso.tasks.wait(task).state == "done"
            assert sayso._store.db.value("PRAGMA integrity_check") == "ok"
        assert (folder / LIST).read_text().count("eggs") == 1

    small_disk(test)


def test_an_edit_at_the_very_last_moment_is_not_overwritten(chat, folder, files, monkeypatch):
    def edit_meanwhile(descriptor):
        (folder / LIST).write_text("- my own edit\n")

    chat.say(ADD_EGGS)
    before = files()
    monkeypatch.setattr(os, "fsync", edit_meanwhile)
    assert "changed at the last moment" in chat.approve().answer
    assert files() == before | {LIST: b"- my own edit\n"}


def test_of_two_front_ends_that_answer_at_once_one_is_heard(chat, home, engine, files):
    asked, together = chat.say(ADD_EGGS).decision, threading.Barrier(2)

    def answer(_):
        with Sayso(home, _runner=partial(CrewRunner, engine)) as sayso:
            together.wait()
            try:
                task, said = sayso.tasks.answer(asked.id, option="approve"), "heard"
            except InputError as refusal:
                task, said = chat.task, str(refusal)
            sayso.tasks.resume(task)  # Now both workers want it.
            assert sayso.tasks.wait(task).state == "done"
            return said

    with ThreadPoolExecutor(2) as threads:
        refused, heard = sorted(threads.map(answer, range(2)))
    assert ("answered or withdrawn already" in refused, heard) == (True, "heard")
    assert (len(chat.events(Answer)), len(chat.events(Intent))) == (1, 1)
    assert files()[LIST].count(b"eggs") == 1


def test_what_a_killed_writer_left_is_swept_up_by_the_next(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        (place := tmp_path / "out").mkdir()
    (place / f".sayso-{dead.pid}-a.partial").touch()
    with replacing(place / "one") as one, replacing(place / "two"):
        one.write(b"whole")
    assert {path.name: path.read_bytes() for path in place.iterdir()} == {
        "one": b"whole",
        "two": b"",
    }
