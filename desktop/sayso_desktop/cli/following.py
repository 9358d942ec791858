"""Follows a task in the terminal until it rests, and sets the exit status."""

import contextlib
import sys
from typing import Any

import typer

from sayso.app import Live, Sayso, Status
from sayso.events import Event, Notice, Recalled, Reply, StepFinished
from sayso.events.proof import Verdict
from sayso_desktop.browser import OffscreenBrowser
from sayso_desktop.cli import cards
from sayso_desktop.cli.console import Meter, emit, meter, printable, say


def with_browser() -> Sayso:
    return Sayso(browser=OffscreenBrowser())


def follow(sayso: Sayso, task: str, after: int, *, json: bool) -> None:
    in_place = not json and sys.stdin.isatty() and sys.stderr.isatty()
    while True:
        try:
            with _Transcript(json) as transcript:
                for item in sayso.tasks.follow(task, after):
                    transcript.add(item)
                    after = after if isinstance(item, Live) else item.id
        except KeyboardInterrupt:
            sayso.tasks.stop(task)
        status = sayso.tasks.status(task)
        if status.decision and not json:
            cards.show(status.decision)
            if status.decision.kind == "plan":
                say(f"To change it: sayso plan edit|move|drop {task} STEP")
        if not (status.decision and in_place and cards.ask(sayso, status.decision)):
            break
    if json:
        emit(status_line(status))
    elif status.decision:
        decision = status.decision
        ways = [f"--option {'|'.join(each.id for each in decision.options)}"] * bool(
            decision.options
        )
        ways += ["--text WORDS"] * (not decision.needs_approval)
        say(f"Task {task} is waiting. Answer with: sayso answer {decision.id} {', or '.join(ways)}")
    elif status.private:
        say("The private task is erased once nothing else has it open.")
    elif status.state != "done":
        say(f"The task is kept. Go on with: sayso resume {task}")
    else:
        say(f"Done. Task {task}.")
    errors = [e for e in sayso.tasks.events(task) if isinstance(e, Notice) and e.level == "error"]
    bad_input = status.state == "failed" and errors[-1].bad_input
    raise typer.Exit(2 if bad_input else {"done": 0, "waiting": 3}.get(status.state, 1))


def status_line(status: Status) -> dict[str, Any]:
    return {
        "type": "status",
        "task": status.task,
        "state": status.state,
        "answer": status.answer,
        "decision": status.decision.model_dump(mode="json") if status.decision else None,
        "error": status.error,
        "verdict": status.verdict
        and status.verdict.model_dump(mode="json", include={"result", "reward", "findings"}),
    }


class _Transcript(contextlib.ExitStack):
    """Replies go to standard output, streamed at a terminal. The rest goes to standard error."""

    def __init__(self, json: bool) -> None:
        super().__init__()
        self._json = json
        self._streamed = ""
        self._meter: Meter | None = None

    def add(self, item: Event | Live) -> None:
        if isinstance(item, Live):
            self._show_live(item)
            return
        if isinstance(item, Notice | Recalled | Reply | StepFinished):
            self._end_meter()
        if isinstance(item, Notice):
            say(item.text)
        elif isinstance(item, Recalled):
            say(f"From memory: {item.text}")
        elif isinstance(item, Verdict):
            self._end_meter()
            say(f"{item.heading}:\n{item.report}")
        if self._json:
            emit(item.model_dump(mode="json"))
        elif isinstance(item, Reply):
            # A reply may differ from its stream, and is then printed whole.
            goes_on = item.text.startswith(self._streamed.rstrip())
            rest = item.text[len(self._streamed) :] if goes_on else f"\n\n{item.text}"
            print(printable(rest), flush=True)
            self._streamed = ""

    def _show_live(self, live: Live) -> None:
        text = live.text.lstrip()
        if text and not self._json and sys.stdout.isatty():
            self._end_meter()
            if text.startswith(self._streamed):
                print(printable(text[len(self._streamed) :]), end="", flush=True)
                self._streamed = text
        elif not self._streamed:
            self._meter = self._meter or self.enter_context(meter())
            self._meter(live.activity, live.fraction)

    def _end_meter(self) -> None:
        self.close()
        self._meter = None
