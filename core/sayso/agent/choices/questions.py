"""For each relation, the question that would split some options, and how much it would tell."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sayso.agent.choices.graph import Category, Items, Mask, Quantity, Relation
from sayso.memory.tastes import Floats

MOST_ANSWERS = 8
_OTHER = "Something else"


@dataclass(frozen=True)
class Span:
    """An answer, in a form that can be remembered: some labels, or a range of numbers."""

    labels: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None
    is_excluded: bool = False

    def mask(self, relation: Relation) -> Mask:
        if isinstance(relation, Category):
            numbers = [n for n, label in enumerate(relation.labels) if label in self.labels]
            if self.is_excluded:
                numbers = sorted(set(range(len(relation.labels))) - set(numbers))
            return relation.having(numbers)
        low = -np.inf if self.low is None else self.low
        high = np.inf if self.high is None else self.high
        return (relation.numbers >= low) & (relation.numbers <= high)


@dataclass(frozen=True)
class Question:
    relation: Relation
    answers: Mapping[str, Span]
    bits: float
    """The information that an answer is expected to give."""


def question_on(relation: Relation, items: Items, chances: Floats) -> Question | None:
    """`chances` says how likely each item is to be the one that the user wants.

    Someone who wants an item whose value is unknown cannot answer, so that share tells nothing.
    """
    if isinstance(relation, Category):
        answers, given, left = _by_label(relation, items, chances)
    else:
        answers, given = _by_range(relation, items, chances)
        left = given
    bits = float(given[given > 0] @ -np.log2(left[given > 0]))
    return Question(relation, answers, round(bits, 6)) if len(answers) > 1 else None


def _by_label(
    relation: Category, items: Items, chances: Floats
) -> tuple[dict[str, Span], Floats, Floats]:
    """With each label, how likely it is to be given and what share it leaves.

    Every label counts, since one that is not suggested can be typed.
    """
    weights = np.zeros(relation.size)
    weights[items] = chances
    owners, codes = relation.edges
    mass = np.bincount(codes, weights[owners], len(relation.labels))
    given = np.bincount(codes, weights[owners] / np.bincount(owners)[owners], len(mass))
    order = np.argsort(-mass.round(9), kind="stable")
    labels = [relation.labels[number] for number in order if mass[number]]
    shown = labels if len(labels) <= MOST_ANSWERS else labels[: MOST_ANSWERS - 1]
    rest = {_OTHER: Span(tuple(shown), is_excluded=True)} if shown != labels else {}
    return (
        {label: Span((label,)) for label in shown} | rest,
        given.astype(float),
        mass.astype(float),
    )


def _by_range(relation: Quantity, items: Items, chances: Floats) -> tuple[dict[str, Span], Floats]:
    """About equally likely ranges, and their chances. A common value gets one to itself."""
    known = relation.known[items]
    values, firsts, places = np.unique(
        relation.numbers[items[known]], return_index=True, return_inverse=True
    )
    mass = np.bincount(places, chances[known], len(values))
    if len(values) <= MOST_ANSWERS:
        groups = np.arange(len(values))
    else:
        groups = ((np.cumsum(mass) - mass / 2) / mass.sum() * MOST_ANSWERS).round(9).astype(int)
    texts = [relation.texts[item] for item in items[known][firsts]]
    answers = {}
    for group in np.unique(groups):
        first, last = np.flatnonzero(groups == group)[[0, -1]]
        label = texts[first] if first == last else f"{texts[first]} to {texts[last]}"
        answers[label] = Span(low=float(values[first]), high=float(values[last]))
    return answers, np.bincount(groups, mass).astype(float)
