"""Picks the move at a fork. It only picks: each pause is raised by the code that makes the move."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sayso.agent.forks.foresight import Foresight
from sayso.agent.forks.lookahead import is_dead_end
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import SHOWN, Stride, prompt_of
from sayso.agent.harness import Caller
from sayso.events.forks import Chooser, Fork
from sayso.tools.web.page import Page

SURE = 0.8
"""The self-model's probability from which the language model is not asked."""
_DEAD_END = -4.0
_LOOKED_DOWN = 3


class Weighed(NamedTuple):
    logits: list[float]
    by: Chooser

    @property
    def best(self) -> int:
        return self.logits.index(max(self.logits))


class Policy:
    """Until practice has taught it, it follows code's own opinion."""

    def __init__(self, meanings: Meanings, adapter: Callable[[], Path | None]) -> None:
        self.meanings = meanings
        self._adapter = adapter
        self._loaded: tuple[Path | None, Foresight | None] = None, None

    @property
    def foresight(self) -> Foresight | None:
        """That of the adapter in use at this moment."""
        if (folder := self._adapter()) != self._loaded[0]:
            self._loaded = folder, Foresight.of(self.meanings, folder) if folder else None
        return self._loaded[1]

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
            return Weighed([move.prior for move in fork.moves], "code")
        logits = foresight.self_model.weigh(fork)
        for at in ranking(logits)[:_LOOKED_DOWN] if (world := foresight.world_model) else ():
            if world and is_dead_end(foresight.self_model, world, fork, fork.moves[at], past):
                logits[at] += _DEAD_END
        if max(chances(logits)) >= SURE:
            return Weighed(logits, "self-model")
        opinions = deliberate(caller, fork, ranking(logits)[:SHOWN])
        return Weighed(
            [own + opinions.get(at, -math.inf) for at, own in enumerate(logits)], "model"
        )

    def saw(self, stride: Stride, before: Page, after: Page) -> None:
        """A move on a page has been made. Practice learns from it."""


def deliberate(caller: Caller, fork: Fork, shown: Sequence[int]) -> dict[int, float]:
    """The language model's log-probability of each of some moves."""
    words = [fork.moves[at].words for at in shown]
    return dict(zip(shown, caller.score("fork", prompt_of(fork, shown), words), strict=True))


def ranking(logits: Sequence[float]) -> list[int]:
    return sorted(range(len(logits)), key=lambda at: -logits[at])


def chances(logits: Sequence[float], temperature: float = 1.0) -> list[float]:
    top = max(logits)
    weights = [math.exp((each - top) / temperature) for each in logits]
    return [each / sum(weights) for each in weights]
