"""SFT, DPO and KTO, written once for every backend.

Each loss is a function of a few scores, the log-probabilities of whole answers. So a backend only
has to give those scores, and to follow their gradient by the slopes that it is handed back.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sayso.learning.tuning.packing import Turn
from sayso.learning.tuning.recipe import Recipe

Scores = Mapping[Turn, float]

_MOST_BALANCING = 10.0
_OVERRUN = 16


@dataclass(frozen=True, eq=False)
class Lesson:
    """An example as the model reads it."""

    good: Turn | None = None
    bad: Turn | None = None
    why: Turn | None = None
    """The reason given, as the answer to a question about the others."""
    stray: Turn | None = None
    """For KTO, this prompt with another lesson's answer."""
    accepted: bool = True

    @property
    def model(self) -> Turn | None:
        """The answer to imitate."""
        return self.good if self.accepted else None

    @property
    def answers(self) -> list[Turn]:
        return [turn for turn in (self.good, self.bad) if turn]

    @property
    def is_pair(self) -> bool:
        return len(self.answers) == 2

    def __len__(self) -> int:
        return max(map(len, self.answers))


@dataclass(frozen=True)
class Term:
    """A part of the loss, and how it changes with each score."""

    loss: float
    slopes: dict[Turn, float]


class Objective:
    def __init__(self, recipe: Recipe, lessons: Sequence[Lesson], context: int) -> None:
        """`lessons` should be shuffled, since KTO pairs each with the one before."""
        self._method = recipe.method
        self._beta = recipe.beta
        self._imitation = 1.0 if recipe.method == "sft" else recipe.imitation or 0.0
        self._rationale = recipe.rationale
        lessons = list(map(_trimmed, lessons)) if recipe.trimmed else lessons
        self.lessons = _with_strays(lessons, context) if recipe.method == "kto" else list(lessons)
        good = sum(each.good is not None for each in lessons)
        bad = sum(each.bad is not None for each in lessons)
        self._weights = {1: _balance(good, bad), -1: _balance(bad, good)}

    def referenced(self, lesson: Lesson) -> list[Turn]:
        """The turns whose scores are set against the base model's."""
        if lesson.stray:
            return [*lesson.answers, lesson.stray]
        return lesson.answers if self._method == "dpo" and lesson.is_pair else []

    def learnt(self, lesson: Lesson) -> list[Turn]:
        """The turns that the gradient flows through."""
        compared = [turn for turn in self.referenced(lesson) if turn is not lesson.stray]
        copied = [self._imitation and lesson.model, self._rationale and lesson.why]
        return list(
            dict.fromkeys([*compared, *(turn for turn in copied if isinstance(turn, Turn))])
        )

    def share(
        self, batch: Sequence[Lesson], scores: Scores, reference: Scores, drift: float
    ) -> Term:
        """The part of a batch's loss that is due to the lessons that `scores` covers.

        `drift` is how much likelier the batch's stray answers have become, on average.
        """
        loss, slopes = 0.0, defaultdict[Turn, float](float)
        for term in self._terms(batch, scores, reference, max(drift, 0.0)):
            loss += term.loss
            for turn, slope in term.slopes.items():
                slopes[turn] += slope
        return Term(loss, slopes)

    def _terms(
        self, batch: Sequence[Lesson], scores: Scores, reference: Scores, baseline: float
    ) -> Iterator[Term]:
        gains = {turn: scores[turn] - reference[turn] for turn in scores if turn in reference}
        if self._method == "dpo":
            yield from self._dpo(batch, gains)
        if self._method == "kto":
            yield from self._kto(batch, gains, baseline)
        yield from _copying([each.model for each in batch if each.model], scores, self._imitation)
        yield from _copying([each.why for each in batch if each.why], scores, self._rationale)

    def _dpo(self, batch: Sequence[Lesson], gains: Scores) -> Iterator[Term]:
        pairs = [each.answers for each in batch if each.is_pair]
        for good, bad in pairs:
            if good in gains:
                margin = self._beta * (gains[good] - gains[bad])
                slope = self._beta * _sigmoid(-margin) / len(pairs)
                yield Term(_softplus(-margin) / len(pairs), {good: -slope, bad: slope})

    def _kto(self, batch: Sequence[Lesson], gains: Scores, baseline: float) -> Iterator[Term]:
        labelled = [
            (turn, 1 if turn is each.good else -1) for each in batch for turn in each.answers
        ]
        for turn, sign in labelled:
            if turn in gains:
                value = _sigmoid(sign * self._beta * (gains[turn] - baseline))
                loss = self._weights[sign] * (1 - value) / len(labelled)
                yield Term(loss, {turn: -sign * self._beta * value * loss})


def _copying(turns: Sequence[Turn], scores: Scores, weight: float) -> Iterator[Term]:
    """The mean, over all the answers' tokens, of the negative log-probability."""
    slope = -weight / max(sum(len(turn.answer) for turn in turns), 1)
    return (Term(slope * scores[turn], {turn: slope}) for turn in turns if turn in scores)


def _trimmed(lesson: Lesson) -> Lesson:
    """The answers have parted by then. The rest of a rambling one costs much, and says little."""
    if not (lesson.good and lesson.bad):
        return lesson
    kept = lesson.bad.answer[: len(lesson.good.answer) + _OVERRUN]
    return replace(lesson, bad=Turn(lesson.bad.prompt, kept))


def _with_strays(lessons: Sequence[Lesson], context: int) -> list[Lesson]:
    """Drawn from the whole set and not the batch, so that a batch of one has a baseline too."""

    def stray(lesson: Lesson, other: Lesson) -> Turn:
        prompt = lesson.answers[0].prompt
        return Turn(prompt, other.answers[0].answer[: context - len(prompt)])

    return [replace(each, stray=stray(each, lessons[n - 1])) for n, each in enumerate(lessons)]


def _balance(own: int, other: int) -> float:
    """The rarer sign counts for more. With only one sign there is nothing to balance."""
    return min(other / own, _MOST_BALANCING) if 0 < own < other else 1.0


def _softplus(x: float) -> float:
    return max(x, 0.0) + math.log1p(math.exp(-abs(x)))


def _sigmoid(x: float) -> float:
    return math.exp(-_softplus(-x))
