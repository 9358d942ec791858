"""SIGKILLs the app, a worker or both at random points: `python -m tests.benchmarks.kills`.

After each kill the disk is checked as it lies. Then a new app takes the story to its end, the disk
is checked again, and the result must be that of a run with no kill. With --planted, Sayso is given
a fault for each check to find. Linux only.
"""

import argparse
import contextlib
import ctypes
import gc
import importlib
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import psutil
import torch

from sayso.agent.resources import Resources
from sayso.app import Sayso
from sayso.learning.tuning import saving
from tests.benchmarks.kills import checks, sabotage, stories
from tests.benchmarks.kills.victims import Killer, forked
from tests.fakes import small_models
from tests.models.tiny import edit_json, write_model

STORIES = {
    "tasks": (stories.Tasks, 0.35, ("app", "worker", "both")),
    "moves": (stories.Moves, 0.3, ("app", "worker", "both")),
    "migrations": (stories.Migrations, 0.15, ("app",)),
    "training": (stories.Training, 0.2, ("app", "worker", "both")),
}
_SHARE_BY_THE_CLOCK = 0.25
_SECONDS_TO_HANG = 90
_SUBREAPER = 36
_SLOW_TO_IMPORT = """sayso.agent.loop sayso.agent.harness sayso.workers.tasks sayso.workers.index
    sayso.workers.train sayso.learning.tuning.running sayso.models.backends.plain sqlite_utils
    sayso.tools.servers.connection send2trash torch._dynamo"""


def warm_up(root):
    os.environ.update(
        SAYSO_HOME=str(root / "place" / "home"),
        SAYSO_MODEL=str(model := write_model(root / "model", "qwen2")),
        SAYSO_ENGINE="fp32",
        XDG_DATA_HOME=str(root / "place" / "data"),
        PYTHON_KEYRING_BACKEND="keyring.backends.null.Keyring",
    )
    edit_json(model / "config.json", max_position_embeddings=4096)
    edit_json(model / "generation_config.json", eos_token_id=list(range(0, 300, 15)))
    Resources.reader, Resources.embedder, Resources.reranker, Resources.vagueness = small_models()
    Resources.reader.read("hello")
    for name in _SLOW_TO_IMPORT.split():
        importlib.import_module(name)
    saving._SECONDS_BETWEEN_SAVES = 0
    ctypes.CDLL(None).prctl(_SUBREAPER, 1)  # Orphans come to this process, which waits for them.
    gc.collect()
    gc.freeze()


def live(story, killer, seconds=None, plant=None):
    """One life of the app. Returns whether it ended well, once it and all its workers have."""

    def app():
        if plant:
            plant()
        killer.enter()
        with Sayso() as sayso:
            try:
                story.tell(sayso)
            finally:
                killer.leave()

    pid, began, statuses = forked(app), time.monotonic(), {}
    with contextlib.suppress(ChildProcessError):
        while True:
            ended, status = os.waitpid(-1, os.WNOHANG)
            statuses[ended] = status
            if seconds is not None and time.monotonic() - began > seconds:
                seconds = killer.kill() if pid not in statuses else None
            if time.monotonic() - began > _SECONDS_TO_HANG:
                for child in psutil.Process().children(recursive=True):
                    child.terminate()
                raise RuntimeError("Sayso hangs.")
            time.sleep(0 if ended else 0.002)
    was_killed = killer.has_killed and killer.victim != "worker"
    return statuses[pid] == (signal.SIGKILL if was_killed else 0) or statuses[pid] == 0


class Trials:
    def __init__(self, root, name, plant=None):
        kind, _, self._victims = STORIES[name]
        self.story, self._start, self._plant = kind(root / "place"), root / "start", plant
        for place in (self.story.place, self._start):
            shutil.rmtree(place, ignore_errors=True)
        self.story.folder.mkdir(parents=True)
        assert os.waitpid(forked(self._prepare), 0)[1] == 0
        self.story.place.rename(self._start)
        self._reset()
        killer, began = Killer(), time.monotonic()
        assert live(self.story, killer, plant=plant)
        self._seconds, self.moments = time.monotonic() - began, killer.moments
        assert not (found := checks.faults(self.story)), found
        self._result = self.story.result()

    def one(self, chance):
        """The victim, where it was killed, and what was wrong. A miss is drawn again."""
        while True:
            self._reset()
            by_the_clock = chance.random() < _SHARE_BY_THE_CLOCK
            seconds = chance.uniform(0, self._seconds) if by_the_clock else None
            moment = 0 if by_the_clock else chance.randint(1, self.moments)
            killer = Killer(chance.choice(self._victims), moment)
            is_well = live(self.story, killer, seconds, self._plant)
            if killer.has_killed or not is_well:
                break
        found = checks.faults(self.story)
        if live(self.story, Killer(), plant=self._plant) and is_well:
            found |= checks.faults(self.story)
            result, clean = self.story.result(), self._result
            if differing := [k for k in result | clean if result.get(k, 0) != clean.get(k, 0)]:
                found["result"] = differing[:5]
        else:
            found["result"] = ["the story could not be finished"]
        return killer.victim, f"{seconds:.3f} s" if by_the_clock else f"moment {moment}", found

    def aimed(self):
        """What is wrong after a kill at the planted fault's own weak spot."""
        self._reset()
        killer = Killer("both")
        with patch.object(sabotage, "weak_spot", killer.kill):
            live(self.story, killer, plant=self._plant)
        found = checks.faults(self.story)
        live(self.story, Killer(), plant=self._plant)
        return found | checks.faults(self.story)

    def _prepare(self):
        with Sayso() as sayso:
            self.story.prepare(sayso)

    def _reset(self):
        shutil.rmtree(self.story.place, ignore_errors=True)
        shutil.copytree(self._start, self.story.place)


def measure(root, names, kills, chance):
    failed = 0
    for name in names:
        trials, tally = Trials(root, name), Counter()
        for _ in range(count := round(kills * STORIES[name][1])):
            victim, where, found = trials.one(chance)
            tally.update([victim, *found])
            tally["asked for the rest"] += bool(trials.story.asked_again())
            failed += bool(found)
            if found:
                print(f"  {name}, {victim} at {where}: {found}", flush=True)
        print(f"{name}: {count} kills among {trials.moments} moments: {dict(tally)}", flush=True)
    print(f"Kills after which something was wrong: {failed}")
    return failed == 0


def find_planted(root, kills, chance):
    missed = 0
    for check, name, plant in sabotage.PLANTED:
        trials = Trials(root, name, plant)
        first = next((n for n in range(1, kills + 1) if check in trials.one(chance)[2]), None)
        print(f"“{check}” in {name}: {f'at kill {first}' if first else 'MISSED'}", flush=True)
        missed += first is None
    return missed == 0


def aim_at_planted(root):
    found = {
        f"“{check}” in {name}": Trials(root, name, plant).aimed().get(check)
        for check, name, plant in sabotage.PLANTED
        if check != "database"  # A missing journal has no one weak spot.
    }
    for check, faults in found.items():
        print(f"{check}: {faults or 'MISSED'}")
    return all(found.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=STORIES, default=list(STORIES))
    parser.add_argument("--planted", action="store_true")
    parser.add_argument("--aimed", action="store_true", help="kill where a planted fault shows")
    given = parser.parse_args()
    torch.set_num_threads(1)  # A pool of threads would not survive a fork.
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    with tempfile.TemporaryDirectory() as folder:
        root, chance = Path(folder).resolve(), random.Random(given.seed)
        warm_up(root)
        if given.aimed:
            return aim_at_planted(root)
        if given.planted:
            return find_planted(root, given.kills, chance)
        return measure(root, given.only, given.kills, chance)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
