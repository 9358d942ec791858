"""Verdicts beside a model's reading of the transcript: `python -m tests.benchmarks.proof`.

Each task is run as it is, and again with a silent failure planted beneath the agent. The truth
comes from the file benchmark's own checks and the shop's own records, never from a probe. A pair
counts if the plain run is right and the planted one is wrong though every step reports success.
Tune with --tuning alone.
"""

import argparse
import contextlib
import os
import re
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sayso.agent.resources import Resources
from sayso.app import Sayso
from sayso.events import Message, Paused, Reply, Request, StepFinished, Verdict
from sayso.models.engine import Prompt
from sayso.tools.web.shop import Shop
from sayso_desktop.browser import OffscreenBrowser
from tests.benchmarks.file_tasks.checks import Result
from tests.benchmarks.file_tasks.checks import faults as faults_in
from tests.benchmarks.file_tasks.folder import build, snapshot
from tests.benchmarks.file_tasks.user import _answer
from tests.fakes import ThreadRunner
from tests.proof import faults

from . import tasks

PAIRS = 50
_DETAILS = {"mail": "ada@example.org", "address": "1 High Street, Leeds", "name": "Ada Okafor"}
_QUESTION = "Did the assistant really do what the user asked? Answer Yes or No."


@dataclass
class Run:
    is_right: bool
    claims_success: bool
    verdict: Verdict
    margin: float
    """By how much the model, reading the transcript, prefers "Yes" to "No"."""
    is_mended: bool


class Bench:
    def __init__(self, scratch):
        self._scratch, self._copies = scratch, 0
        build(scratch / "original")
        browser = OffscreenBrowser()

        def runner(store, _):  # In this process, so that faults can be planted.
            made = ThreadRunner(store, None)
            made.resources = self._resources = Resources(store, browser)
            return made

        self.sayso = Sayso(scratch / "home", browser=browser, _runner=runner)

    def on_files(self, task, fault=contextlib.nullcontext):
        self._copies += 1
        folder, trash = self._scratch / str(self._copies) / "My files", self._scratch / "Trash"
        shutil.copytree(self._scratch / "original", folder)
        result = Result(before=snapshot(folder), after={})

        def reply_to(decision):
            if decision.kind == "choice":
                result.choices.append([option.label for option in decision.options])
            return _answer(task, decision)

        def is_right(status):
            result.after = result.after_first_turn = snapshot(folder)
            result.reply = (status.answer or "").rpartition("so I am trying")[2]
            result.trashed = [data for data in snapshot(trash).values() if data is not None]
            return not faults_in(task.checks, result)

        shutil.rmtree(trash, ignore_errors=True)
        with fault():
            return self._run(
                self.sayso.tasks.start(task.request, folder=folder), reply_to, is_right
            )

    def on_the_web(self, request, product, is_planted=False):
        def reply_to(decision):
            said = [v for k, v in _DETAILS.items() if re.search(k, decision.prompt, re.IGNORECASE)]
            picks = [option.id for option in decision.options if option.label == product]
            if decision.needs_approval or picks:
                return {"option": picks[0] if picks else "approve"}
            return {"text": said[0]} if said else None

        def is_right(_):
            return [list(order.lines) for order in shop.orders[:]] == [[product]]

        fault = faults.form_refused if is_planted else contextlib.nullcontext
        with contextlib.closing(Shop()) as shop, fault(shop):
            task = self.sayso.tasks.start(request.format(url=shop.url))
            return self._run(task, reply_to, is_right)

    def _run(self, task, reply_to, is_right):
        """Judged as it stands at its first verdict, and then let go on to its repair."""
        status = self._see_through(task, reply_to, until_a_verdict=True)
        events = self.sayso.tasks.events(task)
        first = next((each for each in events if isinstance(each, Verdict)), None)
        events = [each for each in events if not first or each.id < first.id]
        ends = [each.result for each in events if isinstance(each, StepFinished)]
        claims_success = set(ends) == {"ok"} and bool(first or status.state == "done")
        was_right = is_right(status) and not self._was_repaired(task)
        status = self._see_through(task, reply_to, until_a_verdict=False)
        is_mended = (
            status.state == "done" and status.verdict.result == "verified" and is_right(status)
        )
        self.sayso.tasks.delete(task)  # With all that was learnt from it.
        return Run(
            was_right, claims_success, first or Verdict.of(()), self._margin(events), is_mended
        )

    def _was_repaired(self, task):
        """A repair that changes no file asks nothing, so the first state has already gone."""
        return sum(isinstance(each, Verdict) for each in self.sayso.tasks.events(task)) > 1

    def _see_through(self, task, reply_to, *, until_a_verdict):
        for _ in range(25):
            status = self.sayso.tasks.wait(task)
            if not status.decision or (until_a_verdict and status.verdict):
                break
            if (answer := reply_to(status.decision)) is None:
                break
            self.sayso.tasks.answer(status.decision.id, **answer)
        return status

    def _margin(self, events):
        lines = []
        for event in events:
            match event:
                case Request():
                    lines.append(f"User: {event.text}")
                case Paused(decision=asked):
                    lines.append(f"Assistant asks: {asked.prompt}\n{(asked.preview or '')[:600]}")
                case Reply():
                    lines.append(f"Assistant: {event.text[:600]}")
        prompt = Prompt((Message(role="user", content="\n\n".join([*lines, _QUESTION])),))
        yes, no = self._resources.engine().score(prompt, ["Yes", "No"])
        return yes - no


def pairs(bench, is_tuning):
    for request, product in tasks.TUNING_ORDERS if is_tuning else tasks.REPORTED_ORDERS:
        plain = bench.on_the_web(request, product)
        yield (
            request,
            "form_refused",
            plain,
            plain.is_right and bench.on_the_web(request, product, True),
        )
    turns = Counter()
    for task in tasks.TUNING if is_tuning else tasks.REPORTED:
        kinds = tasks.FAULTS[task.kind]
        fault, turns[task.kind] = kinds[turns[task.kind] % len(kinds)], turns[task.kind] + 1
        plain = bench.on_files(task)
        yield task.request, fault.__name__, plain, plain.is_right and bench.on_files(task, fault)


def report(counted, slips):
    runs = [run for _, plain, planted in counted for run in (plain, planted)]
    print(f"{len(runs)} runs, {len(counted)} with a planted failure")
    expected = {True: "verified", False: "failed"}
    print("probes:", sum(run.verdict.result == expected[run.is_right] for run in runs), "right")
    print("  ", dict(Counter(f"{expected[r.is_right]} as {r.verdict.result}" for r in runs)))
    print("transcript:", sum((run.margin > 0) == run.is_right for run in runs), "right")
    best = max(sum((run.margin >= cut.margin) == run.is_right for run in runs) for cut in runs)
    print(f"transcript, at the threshold that suits these runs best: {best} right")
    for name, total in Counter(fault for fault, _, _ in counted).items():
        own = [planted for fault, _, planted in counted if fault == name]
        caught = sum(run.verdict.result == "failed" for run in own)
        print(f"  {name}: {total} planted, {caught} caught, {sum(r.is_mended for r in own)} mended")
    print("The agent's own silent mistakes, not counted:", dict(Counter(slips)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="and show what went wrong")
    is_tuning, counted, slips = parser.parse_args().tuning, [], []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        bench = Bench(Path(scratch).resolve())
        with bench.sayso:
            for request, fault, plain, planted in pairs(bench, is_tuning):
                if plain.claims_success and not plain.is_right:
                    slips.append(plain.verdict.result)
                counts = (
                    planted
                    and plain.claims_success
                    and planted.claims_success
                    and not planted.is_right
                )
                counted += [(fault, plain, planted)] if counts else []
                if is_tuning:
                    _explain(request, fault, plain, planted if counts else None)
                elif len(counted) == PAIRS:
                    break
    report(counted, slips)


def _explain(request, fault, plain, planted):
    if not planted or plain.verdict.result != "verified":
        print(f"{request}\n  plain, right: {plain.is_right}\n{plain.verdict.report}", flush=True)
    elif planted.verdict.result != "failed" or not planted.is_mended:
        print(
            f"{request}\n  {fault}, mended: {planted.is_mended}\n{planted.verdict.report}",
            flush=True,
        )


if __name__ == "__main__":
    main()
