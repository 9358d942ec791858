"""A tiny network that ranks alternatives by their facts. Practice fits two of them.

It sees no text, so it holds none, and what it learns on one site carries over to the next.
"""

import json
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
import torch.nn.functional as F
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from sayso.errors import SaysoError
from sayso.models.adam import Adam

_HIDDEN = 64
_BATCH, _RATE = 32, 4e-3
_EPOCHS, _LEAST_STEPS, _MOST_STEPS = 16, 60, 2500
_NEVER = -99.0


@dataclass(frozen=True)
class Case:
    """Alternatives, each with some facts and a head start."""

    facts: Sequence[Mapping[str, float]]
    priors: Sequence[float]
    shared: Mapping[str, float]
    """The facts that hold for all of them."""


class Ranker(nn.Module):
    """It learns what to add to the priors, so with little to learn from it keeps to them."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._columns = {name: at for at, name in enumerate(names)}
        self.hidden = nn.Linear(len(names) or 1, _HIDDEN)
        self.out = nn.Linear(_HIDDEN + self.hidden.in_features, 1)
        nn.init.zeros_(self.out.weight)

    def forward(self, facts: Tensor, priors: Tensor) -> Tensor:
        learnt: Tensor = self.out(torch.cat([F.gelu(self.hidden(facts)), facts], -1))[..., 0]
        return (priors + learnt).log_softmax(-1)

    @torch.inference_mode()
    def rank(self, case: Case) -> list[float]:
        """The log-probability of each alternative."""
        ranked: list[float] = self.forward(*self._tensors(case)).tolist()
        return ranked

    @classmethod
    def fitted(
        cls,
        examples: Sequence[tuple[Case, int]],
        decay: float,
        pace: Callable[[], None],
        start: "Ranker | None" = None,
    ) -> Self:
        """Each example is a case and the place of its right alternative."""
        torch.manual_seed(0)
        names = {name for case, _ in examples for own in (case.shared, *case.facts) for name in own}
        ranker = cls(list(dict.fromkeys([*(start._columns if start else ()), *sorted(names)])))
        for name, values in start.state_dict().items() if start else ():
            ranker.state_dict()[name][..., : values.shape[-1]] = values  # New facts come last.
        rows = [(*ranker._tensors(case), right) for case, right in examples]
        steps = min(max(_EPOCHS * len(rows) // _BATCH, _LEAST_STEPS), _MOST_STEPS)
        optimiser, draw = Adam(list(ranker.parameters()), decay), random.Random(0)
        for step in range(steps if rows else 0):
            pace()
            facts, priors, right = zip(*draw.sample(rows, min(_BATCH, len(rows))), strict=True)
            ranked = ranker(_padded(facts, 0), _padded(priors, _NEVER))
            torch.autograd.backward(F.nll_loss(ranked, torch.tensor(right)))
            optimiser.step(_RATE * (1 - step / steps))
        return ranker

    def as_bytes(self) -> bytes:
        return save(self.state_dict(), {"facts": json.dumps(list(self._columns))})

    @classmethod
    def read(cls, path: Path) -> Self:
        with reading(path), safe_open(path, "pt") as file:
            ranker, names = cls(json.loads(file.metadata()["facts"])), file.keys()
            ranker.load_state_dict({name: file.get_tensor(name) for name in names})
        return ranker

    def _tensors(self, case: Case) -> tuple[Tensor, Tensor]:
        """A fact that it has never met is left out."""
        facts = np.zeros((len(case.facts), self.hidden.in_features), np.float32)
        for rows, own in ((facts.T, case.shared), *zip(facts, case.facts, strict=True)):
            for name, value in own.items():
                if (column := self._columns.get(name)) is not None:
                    rows[column] = value
        return torch.from_numpy(facts), torch.tensor(case.priors)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SafetensorError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise SaysoError(
            f"{path} is missing or damaged. Leave that adapter with `sayso adapters rollback`."
        ) from error


def _padded(rows: Sequence[Tensor], filler: float) -> Tensor:
    return nn.utils.rnn.pad_sequence(list(rows), batch_first=True, padding_value=filler)
