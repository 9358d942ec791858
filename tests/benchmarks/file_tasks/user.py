"""A simulated user, who takes one task through Sayso's public API."""

import shutil
import threading
from dataclasses import dataclass
from pathlib import Path

from sayso.app import Sayso, Status
from sayso.events import APPROVE, Decision, Event

from .checks import Result, faults
from .facts import holds
from .folder import snapshot
from .task import Task

_MOST_PAUSES = 8
_SECONDS_TO_WAIT = 300


@dataclass(frozen=True)
class Attempt:
    faults: list[str]
    events: list[Event]


def attempt(sayso: Sayso, task: Task, original: Path, folder: Path, trash: Path) -> Attempt:
    shutil.copytree(original, folder)
    shutil.rmtree(trash, ignore_errors=True)
    result = Result(before=snapshot(folder), after={})
    attachments = [folder / name for name in task.attach]
    started = sayso.tasks.start(task.request, folder=folder, attachments=attachments)
    status = _see_through(sayso, started, task, result)
    result.after_first_turn = snapshot(folder)
    for text in task.then:
        if status.state == "done":
            sayso.tasks.say(started, text)
            status = _see_through(sayso, started, task, result)
    result.after, result.reply = snapshot(folder), status.answer or ""
    result.trashed = [data for data in snapshot(trash).values() if data is not None]
    found = faults(task.checks, result)
    if status.decision:
        found.insert(0, f"needless pause: {status.decision.kind}")
    elif status.state != "done":
        found.insert(0, f"{status.state}: {status.error or 'it took too long'}")
    return Attempt(found, sayso.tasks.events(started))


def wait(sayso: Sayso, started: str) -> Status:
    """Wait, but stop a task that hangs."""
    timer = threading.Timer(_SECONDS_TO_WAIT, sayso.tasks.stop, [started])
    timer.start()
    try:
        return sayso.tasks.wait(started)
    finally:
        timer.cancel()


def _see_through(sayso: Sayso, started: str, task: Task, result: Result) -> Status:
    status = wait(sayso, started)
    for _ in range(_MOST_PAUSES):
        decision = status.decision
        if decision is None or (answer := _answer(task, decision)) is None:
            break
        if decision.kind == "choice":
            result.choices.append([option.label for option in decision.options])
        sayso.tasks.answer(decision.id, **answer)
        status = wait(sayso, started)
    return status


def _answer(task: Task, decision: Decision) -> dict[str, str] | None:
    if decision.needs_approval:
        return {"option": APPROVE.id}
    if decision.kind == "question" and task.words:
        return {"text": task.words}
    for option in decision.options:
        if task.choose and holds(option.label, task.choose):
            return {"option": option.id}
    if task.kind == "tidy" and decision.options:
        return {"option": decision.recommended or decision.options[0].id}
    return None
