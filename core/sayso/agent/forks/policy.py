"""Picks the move at a fork. It only picks: each pause is raised by the code that makes the move."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sayso.agent.forks.foresight import Foresight
from sayso.agent.forks.lookahead import is_dead_end
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import EXPLORES, MOST_MOVES, SHOWN, UNDER_WAY, Stride, prompt_of
from sayso.agent.harness import Caller
from sayso.events.forks import Chooser, Fork
from sayso.tools.web.page import Page

SURE = 0.8
"""The self-model's probability from which the language model is not asked."""
_CAUTION = 5.0
"""In nats. It is the best on the benchmark's tuning tasks."""
_DEAD_END = -4.0
_LOOKED_DOWN = 3
_SAY = 0.25
"""The weight of the language model's opinion, beside the self-model's. More does harm."""
_TO_FINISH = 6


class Weighed(NamedTuple):
    logits: list[float]
    by: Chooser

    @property
    def best(self) -> int:
        return self.logits.index(max(self.logits))


class Policy:
    """Until practice has taught it, it follows code's own opinion."""

    def __init__(self, meanings: Meanings, adapter: Callable[[], Path | None]) -> None:
        self._meanings = meanings
        self._adapter = adapter
        self._loaded: tuple[Path | None, Foresight | None] = None, None

    @property
    def foresight(self) -> Foresight | None:
        """That of the adapter in use at this moment."""
        if (folder := self._adapter()) != self._loaded[0]:
            self._loaded = folder, Foresight.of(folder) if folder else None
        return self._loaded[1]

    @property
    def meanings(self) -> Meanings:
        foresight = self.foresight
        return self._meanings.with_sense(foresight.sense if foresight else None)

    @property
    def takes_forks(self) -> bool:
        """Whether it is to be asked even where code or a capable model has a way of its own."""
        return self.foresight is not None

    def choose(
        self, caller: Caller, fork: Fork, past: Sequence[Stride] = ()
    ) -> tuple[int, Chooser]:
        weighed = self.weigh(caller, fork, past)
        return weighed.best, weighed.by

    def weigh(self, caller: Caller, fork: Fork, past: Sequence[Stride] = ()) -> Weighed:
        if (foresight := self.foresight) is None or len(fork.moves) == 1:
            return Weighed(heedful(fork, [move.prior for move in fork.moves]), "code")
        own, world = foresight.self_model, foresight.world_model
        heeded = heedful(fork, own.weigh(fork))
        best = ranking(heeded)[:_LOOKED_DOWN]
        dead = {at for at in best if world and is_dead_end(own, world, fork, fork.moves[at], past)}

        def marked(logits: Sequence[float]) -> list[float]:
            return [each + _DEAD_END * (at in dead) for at, each in enumerate(logits)]

        if sureness(fork, marked(heeded)) >= SURE:
            return Weighed(marked(heeded), "self-model")
        return Weighed(marked(heedful(fork, deliberate(caller, fork, heeded))), "model")

    def saw(self, stride: Stride, before: Page, after: Page) -> None:
        """A move on a page has been made. Practice learns from it."""


def deliberate(caller: Caller, fork: Fork, logits: Sequence[float]) -> list[float]:
    """The language model moves weight among the likeliest moves. The others keep what they have."""
    shown, own = ranking(logits)[:SHOWN], chances(logits)
    scores = caller.score("fork", prompt_of(fork, shown), [fork.moves[at].words for at in shown])
    shares = chances([logits[at] + _SAY * score for at, score in zip(shown, scores, strict=True)])
    weight = sum(own[at] for at in shown)
    changed = {at: weight * share for at, share in zip(shown, shares, strict=True)}
    return [math.log(max(changed.get(at, chance), 1e-12)) for at, chance in enumerate(own)]


def sureness(fork: Fork, logits: Sequence[float]) -> float:
    """Of the likeliest move or, if that only explores, that the next move should only explore."""
    own, best = chances(logits), ranking(logits)[0]
    looks = (p for p, move in zip(own, fork.moves, strict=True) if move.facts.get(EXPLORES))
    return sum(looks) if fork.moves[best].facts.get(EXPLORES) else own[best]


def ranking(logits: Sequence[float]) -> list[int]:
    return sorted(range(len(logits)), key=lambda at: -logits[at])


def chances(logits: Sequence[float], temperature: float = 1.0) -> list[float]:
    top = max(logits)
    weights = [math.exp((each - top) / temperature) for each in logits]
    return [each / sum(weights) for each in weights]


def heedful(fork: Fork, logits: Sequence[float]) -> list[float]:
    """A wrong deed cannot be taken back, and a look can.

    So the moves that only explore count together against any other, until few moves are left.
    Code's opinion settles when to stop looking, and `logits` only rank the moves on each side:
    a model that has learnt from the shortest ways stops too soon on a site that it does not know.
    """
    looks = [bool(move.facts.get(EXPLORES)) for move in fork.moves]
    if len(set(looks)) < 2 or any(fork.facts.get(name) for name in UNDER_WAY):
        return list(logits)

    def side(values: Sequence[float], is_look: bool) -> list[float]:
        return [value for value, own in zip(values, looks, strict=True) if own == is_look]

    priors = [move.prior for move in fork.moves]
    gains = {each: max(side(priors, each)) - max(side(logits, each)) for each in (False, True)}
    together = -math.log(max(chances(side(priors, True))))
    gains[True] += together + _CAUTION if len(fork.trail) < MOST_MOVES - _TO_FINISH else _DEAD_END
    return [own + gains[is_look] for own, is_look in zip(logits, looks, strict=True)]
