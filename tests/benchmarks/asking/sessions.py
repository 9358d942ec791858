"""A simulated user takes requests through Sayso's public API, with its real worker and models."""

import shutil
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from sayso.app import Sayso
from sayso.events import DECIDE, Reply

from .users import reported


@dataclass
class Outcome:
    pauses: int = 0
    """Questions and choices, with those that a correction brought. Approvals are not counted."""
    succeeded: bool = False
    """The pick meets the request."""
    fits: bool = False
    """The pick that stood in the end is among the user's top three."""
    unasked_fit: bool | None = None
    """The same, of a pick that Sayso made among several without a pause."""
    corrected: bool = False


@contextmanager
def opened(data):
    with tempfile.TemporaryDirectory() as scratch, Sayso(Path(scratch, "home")) as sayso:
        shutil.copytree(data / "catalogues", folder := Path(scratch, "files"))
        folder.chmod(0o700)
        (folder / "shopping list.md").write_text("- bread\n")
        sayso.folders.grant(folder)
        yield sayso


def start_afresh(sayso):
    for task in sayso.tasks.all():
        sayso.tasks.delete(task.id)


def attempt(sayso, user, request, *, never_ask=False):
    """With `never_ask`, Sayso's first recommendation is taken, and no pause is counted."""
    tasks, outcome = sayso.tasks, Outcome()
    top = user.ranked(request.kind, request.fitting)[:3]

    def see_through():
        status, left, asked = tasks.wait(task), request.fitting, 0
        while (decision := status.decision) and not decision.needs_approval:
            if never_ask or not left or DECIDE not in decision.options:
                option = DECIDE.id if DECIDE in decision.options else decision.options[-1].id
            else:
                option, left = user.answer(decision, request.kind, left, asked)
            asked += 1
            outcome.pauses += not never_ask
            tasks.answer(decision.id, option=option, always=bool(decision.offer))
            status = tasks.wait(task)
        replies = [event for event in tasks.events(task) if isinstance(event, Reply)]
        return replies[-1] if replies else Reply(text="")

    task = tasks.start(request.text)
    reply = see_through()
    if reply.decided and not (outcome.pauses or never_ask):
        outcome.unasked_fit = reported(reply.text, top) is not None
        if not outcome.unasked_fit and user.random.random() < user.noticing:
            tasks.redo(task, reply.id)
            outcome.corrected, reply = True, see_through()
    outcome.succeeded = reported(reply.text, request.fitting) is not None
    outcome.fits = reported(reply.text, top) is not None
    return outcome


def summary(name, outcomes):
    pauses, success, fit = (
        fmean(getattr(each, field) for each in outcomes)
        for field in ("pauses", "succeeded", "fits")
    )
    return f"{name:<24} success {success:4.0%}  interruptions {pauses:.2f}  top three {fit:4.0%}"
