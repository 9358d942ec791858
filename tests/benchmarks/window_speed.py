"""The window's figures, by the clock, in the real program, over a history of 10,000 tasks.

    python -m tests.benchmarks.window_speed [start] [open] [memory] [generate] [shield] [train]

With no names it measures all. The last three use the on-device model. `--keep DIR` keeps the
made-up history, so that a later run need not write it again.
"""

import argparse
import itertools
import os
import random
import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from pydoc_data.topics import topics

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication

from sayso.app import Live
from sayso.assets import asset
from sayso.events import (
    Answer,
    Message,
    ModelCall,
    Paused,
    Reply,
    Request,
    StepFinished,
    StepStarted,
)
from sayso.store import Store
from sayso_desktop.window import main as open_window
from sayso_desktop.window.shell import Window
from tests.benchmarks.window_start import start_ms
from tests.learning.story import teach
from tests.window.driver import approval, choice, disclosure

RUNS = 7
LONG = "A long task"
SEARCHES = ("e", "the", "invoice 9921", "the of and to", "zyzzyva", "Task 77")
CHANCE = random.Random(0)
WORDS = list(filter(str.isalpha, " ".join(topics.values()).split()))
"""Python's own help, as English that every machine has."""


def prose(count):
    return " ".join(CHANCE.choices(WORDS, k=count))


def add_turn(log, task, request):
    """Six events, with a reply of about 1,000 characters."""
    reply = f"{prose(80)}\n\n- **{prose(4)}** {prose(30)}\n- Café {prose(50)}"
    log.append(task, Request(text=request))
    step = log.append(task, StepStarted(tool="read", title="Reading", request=request))
    prompt = [Message(role="user", content=prose(150))]
    call = log.append(task, ModelCall(job="write", prompt=prompt, output=reply, model="m"))
    log.append(task, StepFinished(step=step.id, summary="One page", detail=prose(60)))
    log.append(task, Reply(text=reply, call=call.id))
    log.set_state(task, "done")


def write_history(home):
    store = Store(home)
    store.settings.update(welcomed=True)
    with store.db.transaction():
        for number in range(10_000):
            task = store.log.create(f"Task {number} {prose(6)}")
            for _ in range(2):
                add_turn(store.log, task, f"{prose(15)} invoice {number}")
        task = store.log.create(LONG)
        for _ in range(334):
            add_turn(store.log, task, prose(15))
    store.close()


def until(condition, every_ms=1):
    loop, timer = QEventLoop(), QTimer(interval=every_ms, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: loop.quit() if condition() else None)
    timer.start()
    loop.exec()


def rest(seconds):
    end = time.perf_counter() + seconds
    until(lambda: time.perf_counter() > end, 10)


def let_the_worker_load():
    def spent():
        return sum(each.cpu_times().user for each in psutil.Process().children())

    before = -1
    while (now := spent()) > before + 0.05:
        before = now
        rest(1)


def settle(window):
    window.session.poll()
    until(lambda: window.session.work.idle)
    QApplication.processEvents()


def report(name, times):
    print(f"{name}: {statistics.median(times):.0f} ms (slowest {max(times):.0f})", flush=True)


def timed(window, act, reset):
    """Until the readings are in and the window is painted."""
    reset()
    settle(window)
    began = time.perf_counter()
    act()
    settle(window)
    window.repaint()
    return 1000 * (time.perf_counter() - began)


def measure_open(window, store):
    long, box = window.session.sayso.tasks.all(LONG)[0].id, window.sidebar.search
    opening = [timed(window, lambda: window.open_task(long), window.new_task) for _ in range(RUNS)]
    report(f"Open a task of {len(store.log.events(long)):,} events", opening)
    window.new_task()
    report(
        "List the tasks", [timed(window, box.clear, lambda: box.setText("x")) for _ in range(RUNS)]
    )
    for words in SEARCHES:
        runs = [timed(window, lambda w=words: box.setText(w), box.clear) for _ in range(3)]
        report(f"Search for “{words}”, showing {len(window.sidebar.list.rows)}", runs)
    box.clear()


def measure_memory(window, store):
    """The events are written here, and the window follows them as it would a worker's."""

    def use(number):
        task = store.log.create(f"New {number}")
        store.log.append(task, Request(text=prose(15)))
        window.open_task(task)
        store.live.show(task, Live("Writing", "m", prose(80)))
        settle(window)
        asked = [choice(), approval(preview=f"+{prose(9)}", preview_format="diff")]
        decision = [*asked, disclosure(f"Dear Ana, {prose(99)}", hidden=["Ana"])][number % 3]
        store.log.append(task, Paused(decision=decision))
        store.log.set_state(task, "waiting")
        settle(window)
        store.log.append(task, Answer(decision=decision.id, option=decision.options[0].id))
        add_turn(store.log, task, prose(15))
        settle(window)
        window.new_task()
        settle(window)
        return psutil.Process().memory_info().rss / 1e6

    fresh = psutil.Process().memory_info().rss / 1e6
    sizes = [use(number) for number in range(203)]
    before, after = sizes[2], sizes[-1]
    print(f"Memory: {fresh:.0f} MB, then {before:.0f} MB after one task of each of three kinds")
    print(f"After 200 more: {after:.0f} MB ({after / before - 1:+.1%})")
    for page in ("Privacy", "Memory", "Rules", "Learning", "Settings"):
        window.open_page(page)
        settle(window)
    print(f"With every page open: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    window.new_task()


@contextmanager
def stalls(name):
    """The gaps between the ticks of a timer that asks for one each millisecond."""
    ticks, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    timer.stop()
    gaps = sorted(1000 * (later - tick) for tick, later in itertools.pairwise(ticks))
    longest = ", ".join(f"{gap:.0f}" for gap in gaps[:-6:-1])
    print(f"Longest stalls in {ticks[-1] - ticks[0]:.0f} s of {name}: {longest} ms", flush=True)


def follow(window, start):
    """Start a task off the GUI thread, as the composer does, and watch it until it rests."""
    window.session.work.command(window, start, window.open_task)
    talk = window.conversation
    until(lambda: talk.task and talk.state != "running", 20)
    rest(0.5)
    return talk.task


def measure_generate(window, store):
    tasks, request = window.session.sayso.tasks, "Write a long story about a lighthouse keeper"
    window.new_task()
    with stalls("generating"):
        task = follow(window, lambda: tasks.start(request))
    print(f"The reply has {len(tasks.status(task).answer):,} characters")


def measure_shield(window, store):
    """The disclosure is never approved, so nothing is sent."""
    sayso, letter = window.session.sayso, min(asset("sample").rglob("*.pdf"))
    sayso.remotes.add("cloud", url="https://provider.invalid/v1", model="big")
    window.new_task()
    settle(window)
    request = "Draft a reply to this letter"
    with stalls("shielding"):
        task = follow(
            window, lambda: sayso.tasks.start(request, attachments=[letter], remote="cloud")
        )
    assert sayso.tasks.status(task).decision.kind == "disclosure"


def measure_train(window, store):
    teach(store, 4, prose(8))
    window.open_page("Learning")
    (train,) = [b for b in window.findChildren(QAbstractButton) if b.accessibleName() == "Train"]
    until(train.isEnabled, 20)
    settle(window)
    with stalls("training"):
        train.click()
        until(lambda: not window.session.work.has_jobs, 20)
        rest(0.5)
    assert [each for each in store.adapters.all() if each.trial]


def in_the_program(measures, home):
    def measure(*_):
        (window,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]
        store = Store(home)
        rest(1)
        let_the_worker_load()
        settle(window)
        for each in measures:
            each(window, store)
        store.close()
        return 0

    QApplication.exec = measure
    open_window()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["start", *MEASURES])
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept, home = arguments.keep or Path(scratch), Path(scratch, "home")
        if not (kept / "history").exists():
            write_history(kept / "history")
        shutil.copytree(kept / "history", home)
        os.environ["SAYSO_HOME"] = str(home)
        if "start" in arguments.names:
            bare, ours = start_ms(kept / "bytecode")
            print(f"Start: {ours:.0f} ms, {ours / bare:.2f} times a bare window's {bare:.0f} ms")
        if measures := [MEASURES[name] for name in arguments.names if name != "start"]:
            in_the_program(measures, home)


MEASURES = {
    "open": measure_open,
    "memory": measure_memory,
    "generate": measure_generate,
    "shield": measure_shield,
    "train": measure_train,
}

if __name__ == "__main__":
    main()
