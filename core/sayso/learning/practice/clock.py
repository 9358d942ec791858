"""The time budget, shared out among the rounds and their phases."""

import math
from collections.abc import Callable
from typing import Literal

from sayso.learning.practice.order import Run

Phase = Literal["explore", "imagine", "explain", "train"]

_MINUTES_A_ROUND = 7.5
_FOR_THE_CHECK = 0.15
_ENDS: dict[Phase, float] = {"explore": 0.36, "imagine": 0.52, "explain": 0.56, "train": 1.0}
"""As shares of a round."""


class Clock:
    """It goes on from what the run has spent. `now` stands still while practice gives way."""

    def __init__(self, run: Run, now: Callable[[], float]) -> None:
        self._now, self._began = now, now() - run.spent
        self._whole = run.minutes * 60
        self._for_rounds = self._whole * (1 - _FOR_THE_CHECK * run.trial)
        self._imagines = run.method.world_model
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
        """With no world model, its time goes to exploring."""
        share = _ENDS["imagine" if phase == "explore" and not self._imagines else phase]
        return (round + share) / self.rounds * self._for_rounds - self.spent

    def in_words(self, round: int, doing: str) -> str:
        if round < self.rounds:
            doing = f"Round {round + 1} of {self.rounds}: {doing.lower()}"
        minutes = int(self.left / 60 + 0.5)
        return f"{doing}, about {minutes} min left" if minutes > 0 else f"{doing}, nearly done"
