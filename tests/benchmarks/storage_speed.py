"""How long the work on a large home takes, and what a restore leaves when it is killed.

Run `python -m tests.benchmarks.storage_speed [--kills N]`.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import psutil

from sayso.app import Sayso
from sayso.errors import SaysoError
from sayso.store import Store, tables
from tests.benchmarks.command_speed import fill

PASSPHRASE = "correct horse"


def timed(label: str, work: Callable[[], object]) -> None:
    start = time.perf_counter()
    work()
    print(f"{label:28} {time.perf_counter() - start:.1f} s")


def speed(place: Path) -> None:
    fill(place / "large", 10_000)
    with Sayso(place / "large") as sayso:
        storage, file = sayso.storage, place / "large.sayso-backup"
        print(f"10,000 tasks, {sum(storage.usage().bytes.values()) / 1e6:.0f} MB")
        timed(
            "Back up, with a passphrase",
            lambda: storage.back_up(file, passphrase=PASSPHRASE).wait(),
        )
        timed("Restore", lambda: storage.restore(file, passphrase=PASSPHRASE).wait())
        timed(
            "Delete a task, aside too", lambda: sayso.tasks.delete(sayso.tasks.all(limit=1)[0].id)
        )
        timed("Erase everything", storage.erase_everything)


def kills(place: Path, times: int) -> None:
    """The backup has 1,000 tasks and the home 1,100. Each kill falls after the backup's check."""
    home, file, dice, outcomes = (
        place / "home",
        place / "b.sayso-backup",
        random.Random(0),
        Counter(),
    )
    fill(home, 1000)
    with Sayso(home) as sayso, closing(Store(home)) as store:
        sayso.storage.back_up(file).wait()

        def restore(kill_after: float | None) -> float:
            job = sayso.storage.restore(file)
            (worker,) = psutil.Process().children()
            while len(job.history) < 2 and not job.done:
                time.sleep(0.001)
            start = time.perf_counter()
            if kill_after is not None:
                time.sleep(kill_after)
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            with suppress(SaysoError):
                job.wait()
            return time.perf_counter() - start

        span = restore(None)
        for _ in range(times):
            for aside in sayso.storage.asides():
                aside.discard()
            fill(home, 1100)
            restore(dice.uniform(0, span))
            tables.check(store.db)
            kept = []
            for aside in sayso.storage.asides():
                with closing(Store(aside.path)) as copy:
                    kept.append(len(copy.log.tasks()))
            tasks = len(store.log.tasks())
            is_restored = (tasks, kept) == (1000, [1100])
            outcomes["as it was" if tasks == 1100 else "restored" if is_restored else "BROKEN"] += 1
    print(f"{times} kills: {dict(outcomes)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, help="Kill this many restores, and time nothing.")
    times = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as scratch:
        kills(Path(scratch), times) if times else speed(Path(scratch))


if __name__ == "__main__":
    main()
