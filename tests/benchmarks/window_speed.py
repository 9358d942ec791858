"""How quickly the window starts, opens and streams, beside a bare Qt window.

    python tests/benchmarks/window_speed.py

Figures are processor time in all threads, the median of five.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from PySide6.QtWidgets import QApplication

from sayso.app import Live, Sayso
from sayso.events import Reply, Request, StepFinished, StepStarted
from sayso.store import Store
from sayso_desktop.window.shell import Window

RUNS = 5
START = """
import time
from PySide6.QtWidgets import QApplication, QLabel
app = QApplication([])
{}
window.show()
app.processEvents()
print(time.process_time())
"""
BARE = "window = QLabel('Hello')"
SAYSO = """
from sayso.app import Sayso
from sayso_desktop.window.shell import Window
window = Window(Sayso())
"""
PARAGRAPH = "A paragraph with **bold** words, as a reply might hold, going on for a while. " * 5


def start_ms(making):
    command = [sys.executable, "-c", START.format(making)]
    runs = [subprocess.run(command, capture_output=True, check=True) for _ in range(RUNS)]
    return 1000 * statistics.median(float(run.stdout) for run in runs)


def cost_ms(window, act, reset):
    def once(action):
        began = time.process_time()
        action()
        while not window.session.work.idle:
            time.sleep(0.002)
            QApplication.processEvents()
        for _ in range(3):
            QApplication.processEvents()
        return time.process_time() - began

    return 1000 * statistics.median((once(reset), once(act))[1] for _ in range(RUNS))


def add_task(log, title, turns):
    task = log.create(title)
    for _ in range(turns):
        log.append(task, Request(text=title))
        step = log.append(task, StepStarted(tool="read", title="Reading", request=title))
        log.append(task, StepFinished(step=step.id, summary="One page", detail=PARAGRAPH))
        log.append(task, Reply(text=PARAGRAPH, call=1))
        log.set_state(task, "done")
    return task


def main():
    store = Store()
    store.settings.update(welcomed=True)
    figures = {"Start of a bare Qt window": start_ms(BARE), "Start": start_ms(SAYSO)}
    with store.db.transaction():
        long = add_task(store.log, "A long task", turns=400)
    app = QApplication([])
    window = Window(Sayso())
    window.show()
    figures["Open a task of 2,000 events"] = cost_ms(
        window, lambda: window.open_task(long), window.new_task
    )
    store.log.set_state(long, "running")

    def stream(text):
        store.live.show(long, Live("Writing", "m", text))
        window.session.poll()

    reply = f"{PARAGRAPH}\n\n" * 20
    figures[f"Redraw a stream of {len(reply):,} characters"] = cost_ms(
        window, lambda: stream(reply + "More"), lambda: stream(reply)
    )
    with store.db.transaction():
        for number in range(10_000):
            add_task(store.log, f"Task {number}", turns=1)
    search = window.sidebar.search
    narrow, widen = lambda: search.setText("task 99"), search.clear
    figures["List 10,000 tasks"] = cost_ms(window, widen, narrow)
    figures["Search 10,000 tasks"] = cost_ms(window, narrow, widen)
    for name, milliseconds in figures.items():
        print(f"{name}: {milliseconds:,.0f} ms")
    window.quit()
    app.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAYSO_HOME"] = home
        main()
