"""The time budget, shared out among the rounds and their phases."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Literal

from sayso.learning.practice.order import Run

Phase = Literal["explore", "imagine", "rehearse", "attune", "explain", "train"]

_MINUTES_A_ROUND = 7.5
_FOR_THE_CHECK = 0.15
_SHARES: dict[Phase, float] = {
    "explore": 0.38,
    "imagine": 0.14,
    "rehearse": 0.10,
    "attune": 0.24,
    "explain": 0.02,
    "train": 0.12,
}
"""Of a round, in order. What a phase leaves over goes to the next."""


class Clock:
    """It goes on from what the run has spent. `now` stands still while practice gives way."""

    def __init__(self, run: Run, now: Callable[[], float]) -> None:
        self._now, self._began = now, now() - run.spent
        self._whole = run.minutes * 60
        self._for_rounds = self._whole * (1 - _FOR_THE_CHECK * run.trial)
        self._shares = shares = dict(_SHARES)
        if not run.method.world_model:
            shares["explore"] += shares["imagine"] + shares["rehearse"]
            shares["imagine"] = shares["rehearse"] = 0.0
        self._ends = dict(zip(shares, accumulate(shares.values()), strict=True))
        self.rounds = math.ceil(run.minutes / _MINUTES_A_ROUND)

    @property
    def spent(self) -> float:
        return self._now() - self._began

    @property
    def left(self) -> float:
        return self._whole - self.spent

    @property
    def done(self) -> float:
        return min(self.spent / self._whole, 1.0)

    def left_in(self, round: int, phase: Phase) -> float:
        return (round + self._ends[phase]) / self.rounds * self._for_rounds - self.spent

    def share_left_in(self, round: int, phase: Phase) -> float:
        whole = self._shares[phase] / self.rounds * self._for_rounds
        return min(self.left_in(round, phase) / whole, 1.0)

    def in_words(self, round: int, doing: str) -> str:
        if round < self.rounds:
            doing = f"Round {round + 1} of {self.rounds}: {doing.lower()}"
        minutes = int(self.left / 60 + 0.5)
        return f"{doing}, about {minutes} min left" if minutes > 0 else f"{doing}, nearly done"
