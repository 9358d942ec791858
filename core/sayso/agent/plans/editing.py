"""Turns the user's change to an outline into the events that record it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sayso.agent.plans.outline import Item, Plan, Row, outline, plan_of
from sayso.agent.progress import progress_of
from sayso.errors import InputError
from sayso.events import BaseEvent, Event, Intent, Proposal, StepFinished
from sayso.events.plans import Edit, NodeEdited, StepsEdited

_DONE_TO = {"reword": "reworded", "move": "moved", "drop": "dropped", "redo": "done again"}
_STATES = {"pending": "has not begun", "running": "is under way", "done": "is done"}

Ahead = list[tuple[int, Proposal]]


@dataclass(frozen=True)
class Change:
    edit: Edit
    item: str
    text: str = ""
    position: int = 1
    """Among the items beside it in the outline, from 1."""
    remote: str | None = None


def events_for(events: Sequence[Event], change: Change) -> list[BaseEvent]:
    plan = _settled_plan(events)
    _check(outline(events), change)
    number, _, node = change.item.partition(".")
    row = next(row for row in plan.shown if row.number == int(number))
    if not node:
        return _on_step(events, plan, row, change)
    assert row.graph
    edited = NodeEdited(
        graph=row.graph,
        node=node,
        edit=change.edit,
        text=change.text,
        position=change.position - 1,
        remote=change.remote,
    )
    if row.state in ("pending", "running"):
        return [edited]
    return [edited, *_put_first(events, plan, row, _with(row.proposal, graph=row.graph))]


def events_for_adding(events: Sequence[Event], text: str) -> list[BaseEvent]:
    plan = _settled_plan(events)
    return [_edited([*_ahead(plan), (plan.numbered + 1, Proposal(tool="reread", request=text))])]


def _settled_plan(events: Sequence[Event]) -> Plan:
    if progress_of(events).cue:
        raise InputError("The plan is still being made. Try again in a moment, or resume the task.")
    return plan_of(events)


def _check(steps: Sequence[Item], change: Change) -> None:
    items = {item.id: item for step in steps for item in step.walk()}
    if (item := items.get(change.item)) is None:
        raise InputError(f"The plan has no step {change.item}. `sayso plan show` lists them.")
    if change.edit not in item.edits:
        why = _STATES.get(item.state, "has ended") if item.edits else "is not one of yours"
        raise InputError(f"Step {item.id} {why}, so it cannot be {_DONE_TO[change.edit]}.")
    above = items.get(item.id.rpartition(".")[0])
    if not 1 <= change.position <= (most := len(above.parts if above else steps)):
        raise InputError(f"There is no place {change.position}. Give one from 1 to {most}.")


def _on_step(events: Sequence[Event], plan: Plan, row: Row, change: Change) -> list[BaseEvent]:
    ahead = _ahead(plan)
    others = [each for each in ahead if each[0] != row.number]
    reworded = Proposal(tool="reread", request=change.text)
    match change.edit:
        case "move":
            begun = len(plan.shown) - len(ahead)
            others.insert(max(change.position - 1 - begun, 0), (row.number, row.proposal))
            return [_edited(others)]
        case "drop" if row is plan.open:
            return [_set_aside(events, row, "You dropped this"), _edited(ahead)]
        case "drop":
            return [_edited(others)]
        case "reword" if row.state == "pending":
            return [_edited([(n, reworded if n == row.number else step) for n, step in ahead])]
        case "reword":
            return _put_first(events, plan, row, reworded)
    again = _with(row.proposal, remote=change.remote, graph=None)
    return _put_first(events, plan, row, again)


def _put_first(events: Sequence[Event], plan: Plan, row: Row, step: Proposal) -> list[BaseEvent]:
    """The step under way makes room and runs again, since it may have used the old result."""
    ahead = _ahead(plan)
    if (running := plan.open) is None:
        return [_edited([(row.number, step), *ahead])]
    if running is not row:
        again = _with(running.proposal, graph=running.graph) if running.graph else running.proposal
        ahead.insert(0, (running.number, again))
    aside = _set_aside(events, running, "Set aside for your change to the plan")
    return [aside, _edited([(row.number, step), *ahead])]


def _set_aside(events: Sequence[Event], row: Row, summary: str) -> StepFinished:
    assert row.started
    since = row.started.id
    if any(isinstance(event, Intent) and event.id > since for event in events):
        raise InputError(f"Step {row.number} is changing files. Let it finish, and then undo it.")
    return StepFinished(step=since, summary=summary, result="abandoned")


def _with(step: Proposal, **arguments: object) -> Proposal:
    return step.model_copy(update={"arguments": {**step.arguments, **arguments}})


def _ahead(plan: Plan) -> Ahead:
    return [(row.number, row.proposal) for row in plan.ahead]


def _edited(ahead: Ahead) -> StepsEdited:
    return StepsEdited(steps=tuple(s for _, s in ahead), numbers=tuple(n for n, _ in ahead))
