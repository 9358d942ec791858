"""Rows from checks of work that ran under a standing permission, and so had no answer."""

from collections.abc import Iterator
from dataclasses import replace

from sayso.events import Intent, StepFinished
from sayso.learning import templates
from sayso.learning.history import History, Work
from sayso.learning.rows import Row


def from_verdicts(history: History) -> Iterator[Row]:
    """Labels only: no one read the work, so it is not held up to be imitated."""
    for intent in history.all(Intent):
        end = next((each for each in history.all(StepFinished) if each.id > intent.id), None)
        verdict = history.verdict_on(intent)
        if intent.decision or not (end and end.detail and verdict.reward):
            continue
        work = Work(templates.proposal_prompt(history.request_before(intent)), end.detail.strip())
        if history.flaw(intent, work, work.text):
            row = history.row("label", "verdict", end, work, bad=work.text)
            yield replace(row, reason=verdict.gist, reason_by="code") if row.reward < 0 else row
        else:
            yield history.row("label", "verdict", end, work, good=work.text)
