"""The training loop, over any network and objective, alone or as one of several processes."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sayso.errors import Cancelled, SaysoError
from sayso.learning.tuning.network import Network, is_out_of_memory
from sayso.learning.tuning.objectives import Lesson, Objective
from sayso.learning.tuning.packing import Pack, Turn, packs
from sayso.learning.tuning.recipe import Recipe
from sayso.learning.tuning.saving import SavePoint

T = TypeVar("T")

_WARM_UP = 0.1
"""The share of steps over which the learning rate rises."""
_HOPELESS = 8.0
"""A loss a token above this is near that of guessing. If it began far lower, it diverged."""
_LESSONS_A_READING = 16


class Diverged(SaysoError):
    pass


@dataclass(frozen=True)
class Tick:
    step: int
    """0 while the base model's scores are being taken."""
    steps: int
    losses: Sequence[float]
    done: float
    seconds_left: float

    def __str__(self) -> str:
        minutes = round(self.seconds_left / 60)
        left = f"about {minutes} min left" if minutes else "under a minute left"
        if not self.step:
            return f"Scoring the rows with the base model, {left}"
        return f"Training step {self.step} of {self.steps}, loss {self.losses[-1]:.2f}, {left}"


@dataclass(frozen=True)
class Run:
    steps: int
    first_loss: float
    final_loss: float
    """Each is the mean over the steps of one epoch."""
    resumed_at: int
    seconds: float


class Team:
    """The processes that share each batch. This one is alone."""

    rank, size = 0, 1

    def total(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        return values


class Trainer:
    def __init__(
        self,
        network: Network,
        objective: Objective,
        recipe: Recipe,
        team: Team = Team(),  # noqa: B008
    ) -> None:
        self._network, self._objective, self._recipe, self._team = network, objective, recipe, team
        self._room = network.room
        self._reference: dict[Turn, float] = {}
        self._losses: list[float] = []

    def fit(
        self, saved: SavePoint, report: Callable[[Tick], None], clock: Callable[[], float]
    ) -> Run:
        """Go on from `saved`, if it holds this run. If it is cut short, its place is saved."""
        plan = list(batches(self._objective.lessons, self._recipe))
        liked = (each.good for each in plan[0] if each.good)
        probe = max(liked, key=lambda turn: len(turn.answer), default=None)
        before = self._surprise(probe)
        if earlier := saved.load():
            self._network.restore(earlier.network)
            self._reference = dict(zip(self._referenced(), earlier.reference, strict=False))
            self._losses = earlier.losses
        resumed_at, started = len(self._losses), clock()
        try:
            for done, whole, to_do in self._work(plan):
                left = (clock() - started) * (whole - done) / (to_do - whole + done)
                if saved.is_due:
                    self._save(saved)
                report(Tick(len(self._losses), len(plan), self._losses, done / whole, left))
            after = self._surprise(probe)
        except (Cancelled, KeyboardInterrupt, SystemExit):
            self._save(saved)
            raise
        epoch = len(plan) // self._recipe.epochs
        first, final = (sum(part) / epoch for part in (self._losses[:epoch], self._losses[-epoch:]))
        for start, end in ((before, after), (self._losses[0], final)):
            if not end <= max(_HOPELESS, 1.5 * start):
                raise self._diverged()
        return Run(len(plan), first, final, resumed_at, clock() - started)

    def take_reference(self, lessons: Sequence[Lesson]) -> None:
        """Before any step the adapter changes nothing, so these are the base model's scores."""
        self._reference |= self._scores([self._objective.referenced(each) for each in lessons])

    def learn(self, batch: Sequence[Lesson]) -> float:
        """Leave this process's part of the batch's gradient in the network, and return the loss."""
        strays = self._scores([[each.stray] for each in batch if each.stray])
        drift = sum(score - self._reference[turn] for turn, score in strays.items()) / len(batch)
        losses: list[float] = []

        def learn_from(pack: Pack) -> None:
            def slopes(scores: Sequence[float]) -> list[float]:
                found = dict(zip(pack.turns, scores, strict=True))
                share = self._objective.share(batch, found, self._reference, drift)
                losses.append(share.loss)
                return [share.slopes[turn] for turn in pack.turns]

            self._network.learn(pack, slopes)

        rows = [self._objective.learnt(each) for each in batch]
        while not self._read(rows, learn_from):
            losses.clear()
        return float(self._team.total(np.array([sum(losses)], float))[0])

    def _work(self, plan: Sequence[Sequence[Lesson]]) -> Iterator[tuple[int, int, int]]:
        """After each piece: the work that is done, all of it, and what was left at the start."""
        objective = self._objective
        compared = [each for each in objective.lessons if objective.referenced(each)]
        unscored = [each for each in compared if each.answers[0] not in self._reference]
        left = plan[len(self._losses) :]
        whole = _effort(compared, 1) + sum(_effort(batch, 2) for batch in plan)
        to_do = _effort(unscored, 1) + sum(_effort(batch, 2) for batch in left)
        done = whole - to_do
        for part in _parts(unscored, max(_LESSONS_A_READING, self._recipe.batch_size)):
            self.take_reference(part)
            yield (done := done + _effort(part, 1)), whole, to_do
        for batch in left:
            loss = self.learn(batch)
            rate = self._recipe.learning_rate * _rate(len(self._losses), len(plan))
            if not math.isfinite(loss + self._network.update(rate)):
                raise self._diverged()
            self._losses.append(loss)
            yield (done := done + _effort(batch, 2)), whole, to_do

    def _save(self, saved: SavePoint) -> None:
        if self._team.rank == 0:
            saved.save(self._network.state(), list(self._reference.values()), self._losses)

    def _referenced(self) -> list[Turn]:
        objective = self._objective
        return [turn for each in objective.lessons for turn in objective.referenced(each)]

    def _scores(self, rows: Sequence[Sequence[Turn]]) -> dict[Turn, float]:
        found: dict[Turn, float] = {}

        def score(pack: Pack) -> None:
            found.update(zip(pack.turns, self._network.score(pack), strict=True))

        while not self._read(rows, score):
            pass
        turns = [turn for row in rows for turn in row]
        if not turns:
            return {}
        totals = self._team.total(np.array([found.get(turn, 0.0) for turn in turns]))
        return dict(zip(turns, totals.tolist(), strict=True))

    def _read(self, rows: Sequence[Sequence[Turn]], use: Callable[[Pack], None]) -> bool:
        """Pass this process's share of `rows`. False if memory ran out, and it must be redone.

        Half as much is then read at once. The gradient is summed, so the result is the same.
        """
        for pack in packs(rows[self._team.rank :: self._team.size], self._room):
            try:
                use(pack)
                continue
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
            # Outside the handler, whose traceback holds on to the memory.
            self._network.forget()
            if pack.rows > 1:
                self._room = replace(self._room, tokens=pack.tokens.size // 2)
            elif not self._network.economise():
                raise MemoryError
            return False
        return True

    def _surprise(self, turn: Turn | None) -> float:
        return -self._scores([[turn]])[turn] / len(turn.answer) if turn else 0.0

    def _diverged(self) -> Diverged:
        return Diverged(
            "The loss grew instead of falling, so no adapter was kept. "
            f"Train again with a learning rate below {self._recipe.learning_rate:g}."
        )


def batches(lessons: Sequence[T], recipe: Recipe) -> Iterator[Sequence[T]]:
    """Every lesson once an epoch, in an order that is the same on each run."""
    for epoch in range(recipe.epochs):
        yield from _parts(random.Random(epoch).sample(lessons, len(lessons)), recipe.batch_size)


def _parts(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _effort(lessons: Sequence[Lesson], passes: int) -> int:
    return passes * sum(map(len, lessons))


def _rate(done: int, steps: int) -> float:
    """Rises, then falls in a line. No step gets nothing, since a small set has few."""
    rising = math.ceil(steps * _WARM_UP)
    return min((done + 1) / rising, (steps - done) / (steps - rising + 1))
