"""Reasons after the fact: the model is shown the right move, and says why it is right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sayso.agent.forks.model import FINISH, SHOWN, prompt_of
from sayso.agent.web.wayfinding import goal_in
from sayso.agent.web.ways import place_of
from sayso.events import Browsed, Event, Request
from sayso.events.forks import Fork, Forked, Move
from sayso.learning import templates
from sayso.learning.harvest import harvest
from sayso.learning.rows import Example, Row
from sayso.models.engine import Engine, Grammar, Prompt, Sampling
from sayso.store.log import Log

_MOST_OWN_ROWS = 40
_BRIEFLY = Sampling(max_tokens=28, repetition_penalty=1.15)
_A_SENTENCE = Grammar(r'start: "Because " /[^.\n]{8,110}/ "."')


def reason_for(engine: Engine, example: Example) -> str:
    """Empty if the model does not finish its sentence."""
    prompt = Prompt(templates.reason_prompt(example))
    said = "".join(engine.stream(prompt, _BRIEFLY, _A_SENTENCE)).strip()
    return said if said.endswith(".") else ""


def explained(engine: Engine, row: Row) -> Row:
    """A reason that the user gave stands."""
    if row.reason and row.reason_by == "user":
        return replace(row, example=replace(row.example, reason=row.reason))
    reason = reason_for(engine, row.example)
    return replace(
        row, reason=reason, reason_by="model", example=replace(row.example, reason=reason)
    )


def own_rows(log: Log) -> list[Row]:
    """The latest of what the user chose on a card, or showed by taking over a page."""
    rows = [row for row in harvest(log).select("demonstration").rows if row.source == "choice"]
    shown = {task for task, event in log.of_type(Browsed) if event.by == "user"}
    for task in sorted(shown):
        rows += () if log.task(task).private else _demonstrations(task, log.events(task))
    return sorted(rows, key=lambda row: row.event)[-_MOST_OWN_ROWS:]


def _demonstrations(task: str, events: Sequence[Event]) -> Iterator[Row]:
    """Clicks only: what was typed is the user's own detail, and no skill."""
    goal, trail = "", list[str]()
    offered: dict[str, list[Move]] = defaultdict(list)
    for event in events:
        if isinstance(event, Request):
            goal, trail = goal_in(event.text), []
        elif isinstance(event, Forked):
            offered[event.fork.place] = list(event.fork.moves)
        elif isinstance(event, Browsed) and event.action == "click" and event.label:
            verb = f"turn {event.text}" if event.text in ("on", "off") else "click"
            move = Move(verb=verb, words=f"{verb} {event.label}")
            others = offered[place_of(event.url)]
            if event.by == "user":
                yield _row(
                    task,
                    event,
                    Fork(kind="page", goal=goal, moves=(), trail=tuple(trail)),
                    move,
                    others,
                )
            elif all(each.words != move.words for each in others):
                others.append(move)
            trail.append(move.words)


def _row(task: str, event: Browsed, fork: Fork, move: Move, others: Sequence[Move]) -> Row:
    always = Move(verb=FINISH, words=FINISH)
    rivals = {each.words: each for each in (*others, always) if each.words != move.words}
    moves = sorted([move, *list(rivals.values())[: SHOWN - 1]], key=lambda each: each.words)
    prompt = prompt_of(fork.model_copy(update={"moves": tuple(moves)})).messages
    return Row(
        id=f"{task}-{event.id}",
        kind="demonstration",
        example=Example(prompt, move.words),
        task=task,
        event=event.id,
        time=event.time,
        source="choice",
        written_by="user",
        rendered=True,
    )
