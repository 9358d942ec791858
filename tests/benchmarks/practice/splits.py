"""The two splits. They share no file, site or wording; `held_out` is only reported in totals."""

import importlib
from collections import Counter
from dataclasses import replace

from .chores import Chore
from .errands import Errand

SPLITS = ("tuning", "held_out")

Task = Chore | Errand


def tasks_of(split: str) -> list[Task]:
    """Each is named by its kind and a number, as in `move-2`."""
    seen, tasks = Counter(), []
    for part in ("folders", "sites"):
        for task in importlib.import_module(f"{__package__}.{split}.{part}").TASKS:
            seen[task.kind] += 1
            tasks.append(replace(task, id=f"{task.kind}-{seen[task.kind]}"))
    return tasks
