"""Undoing a change to files."""

from dataclasses import replace
from pathlib import Path

from sayso.agent.changes import carry_out, effects
from sayso.agent.pauses import approve, granted
from sayso.agent.work import Result, Work, miss
from sayso.events import Decision, UndoRequest
from sayso.events.views import latest_turn


def undo(work: Work) -> Result:
    """The Undo command acts at once. Words might have been misread, so they get a preview."""
    plan = granted(work, lambda: effects(work).plan_undo())
    if plan is None:
        return miss("This task has no change to undo.")
    change, approval = plan.change, None
    work.note_sources(Path(operation.path) for operation in change.operations)
    if plan.conflicts or not isinstance(latest_turn(work.history)[0], UndoRequest):
        why = (
            "Files have changed since, and undoing would overwrite that." if plan.conflicts else ""
        )
        decision = Decision(
            kind="approval",
            prompt=f"{change.summary}?",
            why=why,
            preview=change.preview,
            preview_format=change.preview_format,
            warnings=(*plan.conflicts, *change.warnings),
            binds=change.binds,
        )
        approval = approve(work, decision).decision
    work.notebook.retract(plan.intent)
    return replace(carry_out(work, change, approval, undoes=plan.intent), files=())
