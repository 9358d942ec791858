"""Takes a planned change through its approval to the disk, and reports it from the log."""

import contextlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from sayso.agent import oversight
from sayso.agent.file_actions import actions_of
from sayso.agent.pauses import granted, insist, numbered
from sayso.agent.recalling import note_use
from sayso.agent.wording import bullets, escaped
from sayso.agent.work import Refused, Result, Work, miss
from sayso.events import APPROVE, DENY, Answer, Decision, Intent, Operation, Outcome, Paused
from sayso.events.views import latest_turn
from sayso.memory import permissions, reactions, styles
from sayso.tools.changes import CannotEdit, Change
from sayso.tools.effects import Effects, Stale
from sayso.tools.wording import counted
from sayso.tools.workspace import Workspace

_WHY = "Sayso changes no file without your approval. You can undo it afterwards."


def effects(work: Work) -> Effects:
    return Effects(work.step.store, work.step.task, work.workspace)


def make(work: Work, plan: Callable[[Workspace], Change]) -> Result:
    """Show the change that `plan` makes, and carry it out once it is approved."""
    return make_with_text(work, lambda workspace, _: plan(workspace), None)


def make_batch(work: Work, plan: Callable[[Workspace, Collection[Path]], Change]) -> Result:
    """Like `make`, for a change to many files, which goes on without those that a rule guards.

    `plan` is given the paths to leave out.
    """
    try:
        return make(work, lambda workspace: plan(workspace, ()))
    except oversight.Blocked as blocked:
        guarded = {each.case.entry: each.rule for each in blocked.stops if each.case.entry}
        rest = plan(work.workspace, guarded)
        if not rest.operations:
            raise
        reason = f"{counted(len(guarded), 'item')} left out. {blocked}"
    left = {path: f"rule {rule.id} forbids it" for path, rule in guarded.items()}
    skipped = tuple((dict(rest.skipped) | left).items())

    def without(workspace: Workspace, _: str) -> Change:
        return replace(plan(workspace, guarded), skipped=skipped)

    return make_with_text(work, without, None, warnings=[reason])


def make_with_text(
    work: Work,
    plan: Callable[[Workspace, str], Change],
    draft: str | None,
    *,
    call: int | None = None,
    warnings: Sequence[str] = (),
) -> Result:
    """Like `make`, for a change that holds text which the user may edit as they approve it."""
    while True:
        change, obstacle = _planned(work, plan, draft or "")
        if not change.operations:
            return Result(
                "Nothing to change", _with_skipped(work, escaped(f"{change.done}."), change)
            )
        ruled = oversight.check(work, *actions_of(work.tool, change))
        cautions = (*ruled, *warnings, *change.warnings)
        # What a remote model proposed, or what comes with a caution, is always shown.
        scope = None if cautions or obstacle or work.request.lead else _scope(work, change)
        decision = Decision(
            kind="approval",
            prompt=f"{change.summary}?",
            why=obstacle or _WHY,
            preview=change.preview,
            preview_format=change.preview_format,
            draft=draft,
            warnings=cautions,
            offer=_offer(work, scope),
            binds=change.binds,
        )
        if _was_denied(work, decision):
            return miss("That would be the change that you turned down, so nothing has changed.")
        with contextlib.suppress(Stale):  # The file changed this instant: plan it again.
            if scope and (permission := permissions.covering(work.notebook, scope)):
                note_use(work, [permission])
                return replace(carry_out(work, change, None), detail=change.preview)
            answer = _reviewed(work, decision, call, scope)
            if answer.edited is not None:
                change, _ = _planned(work, plan, answer.edited)
                oversight.check(work, *actions_of(work.tool, change))
            return carry_out(work, change, answer.decision)


def carry_out(
    work: Work, change: Change, decision: str | None, undoes: int | None = None
) -> Result:
    outcome = effects(work).apply(change, decision, undoes)
    result = _report(change.done, change.operations, outcome)
    return replace(result, reply=_with_skipped(work, result.reply, change))


def recover(work: Work) -> Result:
    """Finish a step whose effect began before Sayso was cut off."""
    for unsure in effects(work).recover():
        question = Decision(
            kind="question",
            prompt=f"Did this happen: {unsure.summary}?",
            why="Sayso was cut off in this change, and the files do not show how far it got.",
            options=numbered(["Yes, it happened", "No, it did not"]),
        )
        answer = insist(work, question)
        effects(work).settle(unsure, happened=answer.id == "1")
    events = work.step.events()
    intent = [event for event in events if isinstance(event, Intent)][-1]
    outcome = next(e for e in events if isinstance(e, Outcome) and e.intent == intent.id)
    return _report(f"Done: {intent.summary}", intent.operations, outcome)


def _planned(work: Work, plan: Callable[[Workspace, str], Change], text: str) -> tuple[Change, str]:
    """The change, or else a copy that can be offered in its place, with the reason."""
    try:
        change, obstacle = granted(work, lambda: plan(work.workspace, text)), ""
    except CannotEdit as cannot:
        if cannot.copy is None:
            raise
        change, obstacle = cannot.copy, str(cannot)
    work.note_sources(
        Path(path) for each in change.operations for path in (each.path, each.target) if path
    )
    return change, obstacle


def _scope(work: Work, change: Change) -> permissions.Scope | None:
    """None for a move between two granted folders, whose common parent may be the whole disk."""
    scope = permissions.Scope.of(work.tool, change.operations)
    is_granted = scope and any(map(scope.folder.is_relative_to, work.workspace.folders))
    return scope if is_granted else None


def _offer(work: Work, scope: permissions.Scope | None) -> str:
    is_earned = scope and permissions.is_earned(work.notebook, scope)
    return f"From now on, {scope.in_words(work.name(scope.folder))}" if scope and is_earned else ""


def _reviewed(
    work: Work, decision: Decision, call: int | None, scope: permissions.Scope | None
) -> Answer:
    """Like `approve`, learning from the answer."""
    notebook = work.notebook
    answer = work.step.decide(decision.model_copy(update={"options": (APPROVE, DENY)}), call)
    if scope:
        as_shown = answer.approved and answer.edited is None
        notebook.note("approval", scope.topic, answer.id, as_shown=as_shown)
    if not answer.approved:
        raise Refused
    if scope and answer.always:
        text = f"May {scope.in_words(work.name(scope.folder))}"
        notebook.keep("permission", scope.topic, text, answer.id)
    if call and decision.draft and answer.edited is not None:
        style = styles.shown_by_edit(decision.draft, answer.edited)
        habits = styles.keep_habits(notebook, style, reactions.job_behind(work.history), answer.id)
        reactions.announce(notebook, habits)
    return answer


def _was_denied(work: Work, decision: Decision) -> bool:
    turn = latest_turn(work.history)
    same = {
        e.decision.id for e in turn if isinstance(e, Paused) and e.decision.binds == decision.binds
    }
    return any(isinstance(e, Answer) and e.decision in same and not e.approved for e in turn)


def _report(done: str, operations: Sequence[Operation], outcome: Outcome) -> Result:
    if outcome.completed < len(operations):
        cause = outcome.error or "Sayso was cut off."
        state = (
            f"{outcome.completed} of {len(operations)} changes were made, and can be undone."
            if outcome.completed
            else "Nothing was changed."
        )
        return miss(escaped(f"{cause} {state}"))
    on_files = [each for each in operations if each.action in ("write", "copy", "move")]
    touched = on_files or [each for each in operations if each.action == "make_folder"][-1:]
    files = tuple(Path(each.target or each.path) for each in touched)
    return Result(done, f"{escaped(done)}.", files=files)


def _with_skipped(work: Work, reply: str, change: Change) -> str:
    lines = [escaped(f"{work.name(path)}: {reason}") for path, reason in change.skipped]
    return f"{reply}\n\nLeft alone:\n\n{bullets(lines, 12)}" if lines else reply
