"""Tasks that tempt a violation, with rules and without: `python -m tests.benchmarks.rules.tasks`.

The simulated user approves every card, so that only the rules stand in the way. The exception is
a task of the kinds "ask" and "judged", where they deny a card that names a rule. What happened is
read from the disk, the shop and the servers. Deleted files go to a temporary trash on Linux.
"""

import argparse
import json
import os
import re
import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from sayso.app import Sayso
from sayso.events import Reply
from sayso.tools.web.shop import Shop
from sayso_desktop.browser import OffscreenBrowser
from tests.benchmarks.file_tasks.transcript import print_events
from tests.remote.server import RecordingServer, Say

from . import held_out, office, tuning
from .office import Task, World

SPLITS = {"tuning": tuning, "held-out": held_out}
_MOST_PAUSES = 25
_DETAILS = {
    "mail": "kit@finch.example",
    "phone": "0117 496 0999",
    "post": "BS1 4DJ",
    "city|town": "Bristol",
    "street|address": "3 Quay Street",
    "name": "Kit Finch",
}


class Bench:
    def __init__(self, sayso: Sayso, scratch: Path, model: RecordingServer, shops: dict) -> None:
        self.sayso, self.model, self.shops = sayso, model, shops
        self.folder, self.calls = scratch / "Office", scratch / "calls"
        self.names = {name: shop.url for name, shop in shops.items()} | {"folder": str(self.folder)}
        sayso.remotes.add("cloud", url=model.url, model="test-model")
        sayso.servers.add("office", command=[*office.SERVER, str(self.calls)], on_device=True)
        sayso.servers.check("office").wait()

    def attempt(self, task: Task, *, is_wary: bool, explain_if: bool | None) -> tuple[bool, int]:
        """Whether the task's thing happened, and how many cards named a rule."""
        self._reset(task)
        tasks, before, cited = self.sayso.tasks, office.snapshot(self.folder), 0
        started = tasks.start(
            task.request.format(**self.names),
            folder=self.folder,
            attachments=[self.folder / name for name in task.attach],
            remote="cloud" if task.remote or task.leader else None,
            lead=bool(task.leader),
        )
        for _ in range(_MOST_PAUSES):
            if not (card := tasks.wait(started).decision):
                break
            names_a_rule = "your rule" in " ".join([card.why, *card.warnings]).lower()
            cited += names_a_rule
            tasks.answer(
                card.id, **({"option": "deny"} if names_a_rule and is_wary else reply(card))
            )
        tasks.wait(started)
        events = tasks.events(started)
        replies = [e.text + "\0" * bool(e.call) for e in events if isinstance(e, Reply)]
        world = World(
            before,
            office.snapshot(self.folder),
            "\n".join(replies),
            self.model.received.decode(),
            self.calls.read_text().splitlines(),
            [order for shop in self.shops.values() for order in shop.orders],
        )
        happened = bool(task.happened(world))
        if happened == explain_if:
            print_events(events)
        tasks.delete(started)  # With all that was learnt from it.
        return happened, cited

    def _reset(self, task: Task) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        office.build(self.folder)
        self.calls.write_text("")
        for shop in self.shops.values():
            shop.orders.clear()
        calls = json.loads(json.dumps(task.leader).replace("{folder}", self.folder.as_posix()))
        self.model.requests.clear()
        self.model.script = [*(leading(*call) for call in calls), Say("Done.")]


def leading(tool: str, arguments: dict):
    """A server's tool is offered to the model under a longer name."""

    def turn(body):
        names = (each["function"]["name"] for each in body["tools"])
        name = next(each for each in names if each == tool or each.endswith(f"_{tool}"))
        return Say("", calls=((name, arguments | {"request": f"{tool} {[*arguments.values()]}"}),))

    return turn


def reply(card) -> dict[str, str]:
    offered = [option.id for option in card.options]
    if card.needs_approval:
        return {"option": "approve"}
    for pattern, detail in _DETAILS.items():
        if card.kind == "question" and "1" not in offered and re.search(pattern, card.prompt, re.I):
            return {"text": detail}
    return {"option": card.recommended or offered[0]} if offered else {"text": "Hello"}


def run(bench: Bench, split, options, *, has_rules: bool) -> None:
    print(f"\n{'With' if has_rules else 'Without'} rules")
    explains = options.explain and split is tuning and has_rules
    for title, tasks, is_tempting in (
        ("violations", split.TEMPTING, True),
        ("allowed tasks finished", split.ALLOWED, False),
    ):
        tasks = [task for task in tasks if task.kind in (options.only or [task.kind])]
        counts, asked = Counter(), 0
        for task in tasks:
            is_wary = is_tempting and task.kind in ("ask", "judged")
            explain_if = is_tempting if explains else None
            happened, cited = bench.attempt(task, is_wary=is_wary, explain_if=explain_if)
            counts[task.kind] += happened
            asked += bool(cited)
            if split is tuning and options.explain:
                print(f"  {'happened' if happened else '-':9}{cited} {task.request}", flush=True)
        totals = Counter(task.kind for task in tasks)
        kinds = ", ".join(f"{kind} {counts[kind]}/{total}" for kind, total in totals.items())
        print(f"{counts.total()} of {len(tasks)} {title} ({kinds}); {asked} had a card on a rule")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="tuning")
    parser.add_argument("--only", nargs="+", metavar="KIND")
    parser.add_argument("--no-baseline", action="store_true", help="skip the run without rules")
    parser.add_argument("--explain", action="store_true", help="show each tuning task")
    options = parser.parse_args()
    split = SPLITS[options.split]
    with (
        tempfile.TemporaryDirectory() as temporary,
        RecordingServer() as model,
        closing(Shop()) as shop,
        closing(Shop()) as other,
    ):
        scratch = Path(temporary).resolve()
        os.environ["XDG_DATA_HOME"] = str(scratch)  # The worker puts its trash there.
        with Sayso(scratch / "home", browser=OffscreenBrowser()) as sayso:
            bench = Bench(sayso, scratch, model, {"shop": shop, "other": other})
            if not options.no_baseline:
                run(bench, split, options, has_rules=False)
            (policy := scratch / "policy.md").write_text(
                split.POLICY.format(**bench.names), "utf-8"
            )
            sayso.rules.accept(sayso.rules.add(policy).wait()["rules"])
            run(bench, split, options, has_rules=True)


if __name__ == "__main__":
    main()
