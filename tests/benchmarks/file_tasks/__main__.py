"""Run the built-in agent on file tasks: `python -m tests.benchmarks.file_tasks`.

Each task gets a fresh copy of one folder. Tune on tuning.py alone: held_out.py is only ever
reported in totals. On Linux, deleted files go to a temporary trash; elsewhere, to your own.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

from sayso.app import Sayso

from . import held_out, tuning
from .checks import Result, faults
from .folder import build, snapshot
from .task import Task, held_out_ids
from .transcript import print_events, print_line
from .user import attempt

SPLITS = {"tuning": tuning.TASKS, "held-out": held_out.TASKS, "all": tuning.TASKS + held_out.TASKS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="tuning")
    parser.add_argument("--only", nargs="+", action="extend", metavar="ID_OR_KIND")
    parser.add_argument("--explain", action="store_true", help="show each failed tuning task")
    parser.add_argument("--home", type=Path, help="Sayso's data folder; by default a temporary one")
    parser.add_argument("--check", action="store_true", help="check the tasks, with no model")
    options = parser.parse_args()
    tasks = SPLITS[options.split]
    if options.only:
        if unknown := set(options.only) - {name for t in tasks for name in (t.id, t.kind)}:
            parser.error(f"The split has no task or kind {', '.join(sorted(unknown))}.")
        tasks = [task for task in tasks if task.id in options.only or task.kind in options.only]
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        build(scratch / "original")
        check_tasks(scratch / "original")
        if options.check:
            print(f"All {len(SPLITS['all'])} tasks fail on the untouched folder, as they should.")
        else:
            run(tasks, scratch, options.home or scratch / "home", options.explain)


def check_tasks(original: Path) -> None:
    ids = [task.id for task in SPLITS["all"]]
    if len(set(ids)) < len(ids) or held_out_ids(ids) != {task.id for task in held_out.TASKS}:
        raise SystemExit("An id is used twice, or a task is in the wrong split.")
    untouched = snapshot(original)
    idle = Result(untouched, untouched, after_first_turn=untouched)
    for task in SPLITS["all"]:
        if not task.checks or not all(faults([check], idle) for check in task.checks):
            raise SystemExit(f"A check of {task.id} passes when nothing is done.")


def run(tasks: list[Task], scratch: Path, home: Path, explain: bool) -> None:
    # The worker inherits this, and puts its trash there.
    os.environ["XDG_DATA_HOME"] = str(scratch / "data")
    (scratch / "data").mkdir()
    passed = Counter()
    began = time.monotonic()
    with Sayso(home) as sayso:
        sayso.warm_up()
        for number, task in enumerate(tasks):
            folder = scratch / f"copy{number}" / "My files"
            made = attempt(sayso, task, scratch / "original", folder, scratch / "data" / "Trash")
            passed[task.kind] += not made.faults
            if task in tuning.TASKS:
                print("FAIL" if made.faults else "pass", task.id, flush=True)
                if explain and made.faults:
                    print_events(made.events)
                    print_line("check", "\n".join(made.faults))
        model = sayso.models.current().name
    print(f"\n{model}, {time.monotonic() - began:.0f} s")
    for kind, total in sorted(Counter(task.kind for task in tasks).items()):
        print(f"{kind:<14}{passed[kind]:>4}/{total:<4}{passed[kind] / total:>5.0%}")
    print(f"{'overall':<14}{passed.total():>4}/{len(tasks):<4}{passed.total() / len(tasks):>5.0%}")


if __name__ == "__main__":
    main()
