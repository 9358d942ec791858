"""What a run on the feedback trains on, and what it keeps back to test the result. Light."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from typing import get_args

from sayso.events import Message
from sayso.events.views import without_notes
from sayso.learning.harvest import Harvest, Scope, Selection
from sayso.learning.rows import TEST_SHARE, Example, Kind, Row, lot
from sayso.learning.tuning.recipe import Recipe, method_for

LEAST_TESTED = 6
"""With fewer tasks than this, winning all of them could well be luck."""

_UNSUITED = {"sft": "it accepts no work", "dpo": "it compares no two answers"}
_KEPT_BACK = "it is kept back to test the adapter"
_CHARACTERS_A_TOKEN = 3.8


@dataclass(frozen=True)
class Material:
    recipe: Recipe
    """With its method named."""
    training: Selection
    kept_back: list[Row]
    tasks_needed: int
    """How many more tasks need feedback before enough can be kept back to prove anything."""

    @property
    def lengths(self) -> list[int]:
        """Of each row, in tokens, as far as can be told without a tokenizer."""
        return [self._length(row.example) for row in self.training.rows]

    def _length(self, example: Example) -> int:
        good, bad = len(example.good or ""), len(example.bad or "")
        bad = min(bad, good + 60) if good and self.recipe.trimmed else bad
        prompt = sum(len(message.content) + 16 for message in example.prompt)
        return round((prompt + good + bad) / _CHARACTERS_A_TOKEN)


def material(
    found: Harvest, recipe: Recipe, scope: Scope, seen: Set[str] | None = frozenset()
) -> Material:
    """`seen` has the tasks that the adapter in use was trained on. With None, none is kept back."""
    every = judgements(found, scope)
    recipe = recipe.named(method_for([row.example for row in every.rows]))
    method = recipe.method or ""
    if method == "sft":
        every = Selection(list(_demonstrations(every.rows)), every.unused)
    unsuited = [row for row in every.rows if not _suits(row, recipe)]
    usable = every.without(unsuited, _UNSUITED.get(method, ""))
    tasks = {row.task for row in usable.rows}
    unseen = set() if seen is None else tasks - seen
    needed = max(2 * LEAST_TESTED - len(tasks), LEAST_TESTED - len(unseen), 0)
    tested = set() if needed else _tested(unseen, most=len(tasks) // 2)
    kept_back = [row for row in usable.rows if row.task in tested]
    return Material(recipe, usable.without(kept_back, _KEPT_BACK), kept_back, needed)


def judgements(found: Harvest, scope: Scope) -> Selection:
    """The rows of every kind, with each judged answer in them once.

    Notes from memory are taken out of the prompts, so that an adapter holds a taste by itself.
    """
    shown, pairs, labels = (found.select(kind, scope) for kind in get_args(Kind))
    accepted = {_key(row, row.example.good) for row in shown.rows}
    refused = {_key(row, row.example.bad) for row in labels.rows} - accepted
    rows, seen, overruled = [], set[object](), []
    for row in (*pairs.rows, *shown.rows, *labels.rows):
        example = row.example
        good = _key(row, example.good)
        if good in refused and example.good:  # Such as an edited draft whose saving was undone.
            overruled.append(row)
            continue
        answers = {_key(row, text) for text in (example.good, example.bad) if text}
        if row.kind == "pair" or not answers <= seen:
            seen |= answers
            prompt = tuple(map(_without_notes, example.prompt))
            rows.append(
                replace(row, example=replace(example, prompt=prompt, accepted=good in accepted))
            )
    nowhere = shown.unused.keys() & pairs.unused.keys() & labels.unused.keys()
    every = Selection(rows, {event: shown.unused[event] for event in sorted(nowhere)})
    return every.without(overruled, "its good answer was later turned down")


def _key(row: Row, answer: str | None) -> object:
    return row.task, repr(row.example.prompt), answer


def _without_notes(message: Message) -> Message:
    return message.model_copy(update={"content": without_notes(message.content)})


def _suits(row: Row, recipe: Recipe) -> bool:
    """DPO learns from an answer that stands alone only by imitating it."""
    can_imitate = bool(row.example.good and row.example.accepted)
    if recipe.method == "dpo":
        return row.kind == "pair" or (can_imitate and bool(recipe.imitation))
    return recipe.method == "kto" or can_imitate


def _demonstrations(rows: Sequence[Row]) -> Iterator[Row]:
    """A pick over several others is one demonstration."""
    for row in {_key(row, row.example.good or row.example.bad): row for row in rows}.values():
        yield replace(row, example=replace(row.example, bad=None)) if row.example.good else row


def _tested(tasks: Set[str], most: int) -> set[str]:
    """The test split, made up to a number that can prove something."""
    count = sum(lot(task) < TEST_SHARE for task in tasks)
    return set(sorted(tasks, key=lot)[: min(max(count, LEAST_TESTED), most)])
