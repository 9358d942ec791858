"""How long commands take, from the start of the process to its end.

Run `python -m tests.benchmarks.command_speed`. The home is that of the newest released database,
with more tasks added. Python may keep its compiled files, as it does in an installation.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sayso.events import Reply, Request
from sayso.store import Store

RUNS = 7
PROGRAM = Path(sys.executable).with_name("sayso")
RELEASED = Path(__file__).parents[1] / "store" / "released"


def fill(home: Path, tasks: int) -> None:
    with closing(Store(home)) as store, store.db.transaction():
        for number in range(tasks - len(store.log.tasks())):
            task = store.log.create(text := f"Write a note about meeting {number}")
            store.log.append(task, Request(text=text))
            store.log.append(task, Reply(text="Here is the note. " * 20))
            store.log.set_state(task, "done")


def report(label: str, command: list[str | Path], home: Path, *, afresh: bool = False) -> None:
    environment = os.environ | {"SAYSO_HOME": str(home)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    seconds = []
    for _ in range(RUNS + 1):  # The first warms the disk's cache.
        if afresh:
            shutil.rmtree(home, ignore_errors=True)
        start = time.perf_counter()
        subprocess.run(command, env=environment, capture_output=True, check=True)
        seconds.append(time.perf_counter() - start)
    print(f"{label:42} median {statistics.median(seconds[1:]):.2f} s, worst {max(seconds[1:]):.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        report("python -c pass", [sys.executable, "-c", "pass"], home)
        report("sayso --help", [PROGRAM, "--help"], home)
        report("sayso tasks, making the database", [PROGRAM, "tasks"], home, afresh=True)
        shutil.copyfile(max(RELEASED.glob("*.db")), home / "sayso.db")
        for tasks in (100, 10_000):
            fill(home, tasks)
            report(f"sayso tasks, with {tasks:,}", [PROGRAM, "tasks"], home)


if __name__ == "__main__":
    main()
