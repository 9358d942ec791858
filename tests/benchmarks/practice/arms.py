"""An arm's practice, and its sitting of the tasks. Both keep their place on disk."""

import json
import sys
from dataclasses import asdict
from urllib.parse import urlsplit

from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import Stride
from sayso.agent.forks.policy import Policy
from sayso.agent.resources import Resources
from sayso.app import Sayso
from sayso.learning.practice.folders import folder_changes, snapshot
from sayso.learning.practice.order import Method
from sayso.tools.web.page import Page, Trouble
from sayso_desktop.browser import OffscreenBrowser
from tests.fakes import ThreadRunner

from .sitting import sit, temporary_trash
from .splits import tasks_of

ARMS = {
    "before": None,
    "full": Method(failures=True, world_model=True),
    "successes-only": Method(failures=False, world_model=True),
    "no-world-model": Method(failures=True, world_model=False),
}


def practise(home, method, minutes):
    with Sayso(home) as sayso:
        if not sayso.learning.adapters.all():
            browser = OffscreenBrowser()
            if sayso.practice.paused() is None:
                job = sayso.practice.start(minutes, browser=browser, trial=False, _method=method)
            else:
                job = sayso.practice.resume(browser=browser)
            job.wait(lambda progress: print(f"\r{progress.message:70}", end="", file=sys.stderr))
        (adapter,) = sayso.learning.adapters.all()
        sayso.learning.adapters.use(adapter.id)
        print(f"\n{home.name}:", *adapter.practice.report)


class Watched(Policy):
    """The usual policy. It also notes each fork, and what came of it."""

    def __init__(self, resources):
        super().__init__(Meanings(resources.embedder), resources.adapter)
        self.strides = []

    def choose(self, caller, fork, past=()):
        chosen, by = super().choose(caller, fork, past)
        if fork.kind == "tool":
            self.strides.append(Stride(fork=fork, chosen=chosen, by=by))
        return chosen, by

    def saw(self, stride, before, after):
        self.strides.append(stride)


class LoopbackBrowser(OffscreenBrowser):
    """A request may name another host, which needs no approval to open."""

    def perform(self, order):
        is_opening = order.action in ("open", "peek", "restore")
        if is_opening and urlsplit(order.text).hostname != "127.0.0.1":
            return Page(trouble=Trouble(kind="refused", text="That is not the task's site."))
        return super().perform(order)


class RealRunner(ThreadRunner):
    def __init__(self, store, browser):
        super().__init__(store, None)
        self.resources = Resources(store, browser)
        self.resources.policy = Watched(self.resources)


def take_exam(home, split, *, is_practised):
    temporary_trash()
    runners, found = [], {}

    def runner(store, browser):
        runners.append(RealRunner(store, browser))
        return runners[0]

    def before(task, folder):
        runners[0].resources.policy.strides.clear()
        found["before"] = folder and snapshot(folder)

    def after(task, folder):
        strides = runners[0].resources.policy.strides
        changes = folder_changes(found["before"], snapshot(folder)) if folder else ()
        if folder and len(strides) > 1:  # Which step made which change is not known.
            strides = []
        if changes and strides:
            strides = [strides[0].model_copy(update={"change": changes[-1]})]
        found["strides"] = [each.model_dump(mode="json") for each in strides]

    left = {task.id for task in tasks_of(split)} - results_of(home, split).keys()
    with Sayso(home, browser=LoopbackBrowser(), _runner=runner) as sayso:
        if is_practised != bool(sayso.settings.adapter):
            raise SystemExit(f"{home.name} has not finished its practice.")
        for result in sit(sayso, split, left, before=before, after=after):
            with (home / f"{split}.jsonl").open("a") as file:
                print(json.dumps(asdict(result) | {"strides": found["strides"]}), file=file)


def results_of(home, split):
    path = home / f"{split}.jsonl"
    lines = path.read_text().splitlines() if path.exists() else []
    return {each["id"]: each for each in map(json.loads, lines)}
