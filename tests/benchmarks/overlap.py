"""How long a short task takes beside long answers: `python -m tests.benchmarks.overlap`.

It uses the real worker and the model that SAYSO_MODEL names.
"""

import statistics
import tempfile
import time
from pathlib import Path

from sayso.app import Sayso
from tests.faults.crew import until

LONG = ("Write a long story about a lighthouse keeper", "Write a long essay about rivers")


def main():
    with tempfile.TemporaryDirectory() as root, Sayso(Path(root, "home")) as sayso:
        (folder := Path(root, "files")).mkdir()
        (folder / "shopping list.md").write_text("- bread\n")
        tasks, long = sayso.tasks, []

        def short():
            began = time.monotonic()
            assert tasks.wait(tasks.start("Add jam to my shopping list", folder=folder)).decision
            return time.monotonic() - began

        def written(task):
            return (live := tasks.live(task)) and live.text

        short()
        for request in (None, *LONG):
            if request:
                long.append(tasks.start(request))
                until(lambda: written(long[-1]) or tasks.status(long[-1]).state != "running")
            seconds = statistics.median(short() for _ in range(3))
            going = [len(text) for text in map(written, long) if text]
            print(f"{seconds:.2f} s beside {len(going)} long answers (now of {going} characters)")


if __name__ == "__main__":
    main()
