"""Rows from answers to decisions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sayso.events import WAYS_OUT, Answer, Decision, ModelCall, Option, Paused
from sayso.learning import templates
from sayso.learning.history import History, Work
from sayso.learning.replies import ERASED
from sayso.learning.rows import Row, Skip


def from_decisions(history: History) -> Iterator[Row | Skip]:
    pauses = {pause.decision.id: pause for pause in history.all(Paused)}
    for answer in history.all(Answer):
        pause = pauses.get(answer.decision)
        if pause is None:
            yield Skip(answer.id, ERASED)
        elif pause.decision.kind == "disclosure":
            yield Skip(answer.id, "answers to disclosures are not model data")
        elif history.is_part_of_undo(pause):
            yield Skip(answer.id, "it answers a question about an undo")
        elif history.is_part_of_repair(pause):
            yield Skip(answer.id, "it answers a question about a repair")
        elif (option := pause.decision.option(answer.option)) is None:
            yield Skip(answer.id, "an answer in words names no option")
        elif option.id in WAYS_OUT:
            yield Skip(answer.id, "it declines to choose")
        elif pause.decision.needs_approval:
            yield from _ruling(history, pause, answer)
        elif pause.decision.kind == "question" and pause.decision.recommended is None:
            yield Skip(answer.id, "it supplies a fact, not a preference")
        else:
            yield from _choice(history, pause, answer, option)


def _choice(history: History, pause: Paused, answer: Answer, pick: Option) -> Iterator[Row | Skip]:
    decision = pause.decision
    work = Work(templates.choice_prompt(history.request_before(pause), decision), pick.label)
    row = partial(history.row, feedback=answer, work=work, reason=answer.reason or "")
    recommended = decision.option(decision.recommended)
    flaw = history.flaw(pause, work, pick.label)
    if pick != recommended:
        for other in [recommended] if recommended else decision.options:
            if other != pick and other.id not in WAYS_OUT:
                yield row("pair", "choice", good=pick.label, bad=other.label, against=other.id)
    elif flaw:
        yield Skip(answer.id, flaw, "label")
    else:
        yield row("label", "choice", good=pick.label)
    if flaw:
        yield Skip(answer.id, flaw, "demonstration")
    else:
        yield row("demonstration", "choice", good=pick.label)


def _is_permission(decision: Decision) -> bool:
    """Such as leave to read a folder. A change, by contrast, has a draft, a diff or a target."""
    is_change = decision.draft or decision.binds or decision.preview_format != "text"
    return decision.kind == "approval" and not is_change


def _ruling(history: History, pause: Paused, answer: Answer) -> Iterator[Row | Skip]:
    shown = pause.decision.draft or pause.decision.preview
    step = history.step_of(pause)
    if not shown or _is_permission(pause.decision) or (step and step.tool == "use_tool"):
        yield Skip(answer.id, "it gives or refuses a permission, and judges no work")
        return
    call = history.get(ModelCall, pause.call) if pause.call else None
    if call and not call.tool_calls:
        work = Work.of(call, shown)
    else:
        work = Work(templates.proposal_prompt(history.request_before(pause)), shown.strip(), call)
    row = partial(history.row, feedback=answer, work=work, reason=answer.reason or "")
    if not answer.approved:
        yield row("label", "denial", bad=work.text)
        return
    accepted = work.text if answer.edited is None else work.corrected(answer.edited)
    if answer.edited is not None:
        yield row("pair", "edit", good=accepted, bad=work.text)
    if answer.decision in history.undone_decisions:
        yield row("label", "undo", bad=accepted)
    elif (checked := history.verdict_on(pause)).result == "failed":
        yield replace(row("label", "verdict", bad=accepted), reason=checked.gist, reason_by="code")
    else:
        yield row("label", "approval", good=accepted)
    if flaw := history.flaw(pause, work, accepted):
        yield Skip(answer.id, flaw, "demonstration")
    else:
        yield row("demonstration", "approval", good=accepted)
