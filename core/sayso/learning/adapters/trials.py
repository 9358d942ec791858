"""Sets an adapter beside the one in use, on the engine that serves them both."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sayso.agent import prompts
from sayso.agent.harness import Harness, Unlogged, read_tools
from sayso.assets import asset
from sayso.errors import SaysoError
from sayso.events import Message
from sayso.learning.adapters import choosing
from sayso.learning.adapters.verdicts import judge, with_practice
from sayso.learning.harvest import EVERYTHING, harvest
from sayso.learning.material import judgements
from sayso.learning.rows import Example, Row, lot
from sayso.models.downloads import Report
from sayso.models.engine import Engine, Prompt, Sampling
from sayso.store import Store
from sayso.store.adapters import Trial

_MOST_TASKS = 60
_ROWS_A_TASK = 4
_SAMPLES = 5
_SAMPLE = Sampling(max_tokens=160, repetition_penalty=1.1)
_BRIEFLY = Sampling(max_tokens=40, repetition_penalty=1.1)
_NO_CHANGE = 1e-3
_PLAIN_REQUESTS = (
    "How do I keep a basil plant alive?",
    "What should I pack for a weekend away?",
    "Explain what a mortgage is.",
    "How can I sleep better?",
    "Give me an idea for dinner tonight.",
)


@dataclass(frozen=True)
class Sample:
    """It may quote the user's files, so it is shown and never stored."""

    request: str
    before: str
    after: str
    feedback: int | None
    """The feedback whose prompt it is, unless it is a stock request."""


@dataclass(frozen=True)
class _Showing:
    likelihoods: list[tuple[float, float] | None]
    steps: list[bool]
    answers: list[str]


def try_adapter(
    store: Store, engine: Engine, harness: Harness, name: str, report: Report
) -> tuple[Trial, list[Sample]]:
    """The adapter that is in use is itself set beside the one that it replaced."""
    current = choosing.in_use(store, engine.name)
    against = store.adapters.get(name).replaced if current == name else current
    if against and store.adapters.get(against).base_model != engine.name:
        against = None
    rows = _unseen(store, store.adapters.tasks(name) | store.adapters.tasks(against))
    asked = _sample_prompts(rows)
    steps = fixed_steps()
    total, done = 2 * (len(rows) + len(steps) + len(asked)), 0

    def each(doing: str, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        nonlocal done
        for item in items:
            report(f"Comparing before and after: {doing}", (done := done + 1) / total)
            yield function(item)

    def show(folder: Path | None) -> _Showing:
        engine.use_adapter(folder)
        return _Showing(
            list(each("your feedback", partial(_likelihoods, engine), [r.example for r in rows])),
            list(each("standard steps", partial(_is_right, engine, harness), steps)),
            list(each("sample answers", partial(_answer, engine, _SAMPLE), [p for p, _ in asked])),
        )

    before = show(store.adapters.folder(against) if against else None)
    after = show(store.adapters.folder(name))
    by_task = defaultdict(list)
    for row, was, now in zip(rows, before.likelihoods, after.likelihoods, strict=True):
        if was and now:
            by_task[row.task].append(_win(now[0] - was[0], now[1] - was[1]))
    wins = [sum(own) / len(own) for own in by_task.values()]
    samples = [
        Sample(prompt[-1].content.rpartition("\n---\n")[2], old, new, feedback)
        for (prompt, feedback), old, new in zip(asked, before.answers, after.answers, strict=True)
    ]
    found = judge(against, wins, before.steps, after.steps)
    return with_practice(found, store.adapters.get(name).practice), samples


def fixed_steps() -> list[dict[str, Any]]:
    """Model-written: calls whose arguments the model respells, look-ups, facts and rewrites."""
    return list(map(json.loads, asset("learning", "steps.jsonl").read_bytes().splitlines()))


def _unseen(store: Store, seen: set[str]) -> list[Row]:
    by_task = defaultdict(list)
    for row in judgements(harvest(store.log), EVERYTHING).rows:
        if row.task not in seen:
            by_task[row.task].append(row)
    tasks = sorted(by_task, key=lot)[:_MOST_TASKS]
    return [row for task in tasks for row in by_task[task][:_ROWS_A_TASK]]


def _sample_prompts(rows: Sequence[Row]) -> list[tuple[tuple[Message, ...], int | None]]:
    seen = (row for row in rows if row.example.prompt and not row.rendered)
    own = {repr(row.example.prompt): (row.example.prompt, row.event) for row in seen}
    plain = [(prompts.system("talk"), Message(role="user", content=r)) for r in _PLAIN_REQUESTS]
    return [*own.values(), *((prompt, None) for prompt in plain)][:_SAMPLES]


def _likelihoods(engine: Engine, example: Example) -> tuple[float, float] | None:
    """The log-probability a token of the good answer and the bad. None if they are too long."""
    answers = [example.good or "", example.bad or ""]
    try:
        good, bad = engine.score(Prompt(example.prompt), answers)
    except SaysoError:
        return None
    good_length, bad_length = (max(engine.count_tokens(text), 1) for text in answers)
    return good / good_length, bad / bad_length


def _win(good: float, bad: float) -> float:
    """From the change in each answer's likelihood. Making both less likely is no win."""
    if good - bad < -_NO_CHANGE:
        return 0.0
    return 1.0 if good - bad > _NO_CHANGE and good > -_NO_CHANGE else 0.5


def _is_right(engine: Engine, harness: Harness, step: dict[str, Any]) -> bool:
    if "tools" not in step:
        asked = (prompts.system(step["job"]), Message(role="user", content=step["request"]))
        return bool(re.search(step["expected"], _answer(engine, _BRIEFLY, asked), re.IGNORECASE))
    try:
        found = harness.propose(Unlogged(engine), step["request"], read_tools(step["tools"]))
    except SaysoError:
        return False
    return found.kind == "call" and bool({found.tool: found.arguments} == step["expected"])


def _answer(engine: Engine, sampling: Sampling, messages: tuple[Message, ...]) -> str:
    try:
        return "".join(engine.stream(Prompt(messages), sampling)).strip()
    except SaysoError:  # It is too long for this model.
        return ""
