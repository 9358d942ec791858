"""The training loop: a plain function of a model, rows and a loss."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch

from sayso.errors import SaysoError
from sayso.learning.objectives import Objective, Tokens
from sayso.learning.recipe import Recipe

_WARM_UP = 0.1
"""The share of steps over which the learning rate rises."""
_HOPELESS = 8.0
"""A last epoch's loss above this is near that of guessing. If it began far lower, it diverged."""


@dataclass(frozen=True)
class StepReport:
    step: int
    steps: int
    loss: float
    seconds_left: float


@dataclass(frozen=True)
class Run:
    steps: int
    first_loss: float
    final_loss: float
    """Each is the mean over the steps of one epoch."""


def fit(
    model: torch.nn.Module,
    rows: Sequence[Tokens],
    objective: Objective,
    recipe: Recipe,
    on_step: Callable[[StepReport], None] = lambda _: None,
) -> Run:
    """Train those of the model's parameters that take gradients, in place."""
    per_epoch = math.ceil(len(rows) / recipe.batch_size)
    steps = per_epoch * recipe.epochs
    parameters = [each for each in model.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(parameters, lr=recipe.learning_rate, weight_decay=0.0)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda done: _rate(done, steps))
    total, read, started = recipe.epochs * sum(map(len, rows)), 0, time.monotonic()
    losses: list[float] = []
    model.train()
    for batch in batches(rows, recipe):
        loss = 0.0
        for share in objective(model, batch):
            share.backward()
            loss += share.item()
        norm = torch.nn.utils.clip_grad_norm_(parameters, 1.0).item()
        if not math.isfinite(loss + norm):
            raise _diverged(recipe)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss)
        read += sum(map(len, batch))
        left = (time.monotonic() - started) * (total - read) / read
        on_step(StepReport(len(losses), steps, loss, left))
    model.eval()
    run = Run(steps, sum(losses[:per_epoch]) / per_epoch, sum(losses[-per_epoch:]) / per_epoch)
    if run.final_loss > max(_HOPELESS, 1.5 * losses[0]):
        raise _diverged(recipe)
    return run


def batches(rows: Sequence[Tokens], recipe: Recipe) -> Iterator[list[Tokens]]:
    """Every row once an epoch, in an order that is the same on each run."""
    order, shuffler = list(rows), random.Random(0)
    for _ in range(recipe.epochs):
        shuffler.shuffle(order)
        for start in range(0, len(order), recipe.batch_size):
            yield order[start : start + recipe.batch_size]


def _rate(done: int, steps: int) -> float:
    """Rises, then falls in a line. No step gets nothing, since a small set has few."""
    rising = math.ceil(steps * _WARM_UP)
    return min((done + 1) / rising, (steps - done) / (steps - rising + 1))


def _diverged(recipe: Recipe) -> SaysoError:
    return SaysoError(
        "The loss grew instead of falling, so no adapter was kept. "
        f"Train again with a learning rate below {recipe.learning_rate:g}."
    )
