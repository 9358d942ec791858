"""A tiny network that ranks alternatives. The self-model and the world model are each one."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
import torch.nn.functional as F
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from sayso.agent.forks.meanings import Meanings
from sayso.errors import SaysoError
from sayso.models.adam import Adam

_SENSES, _HIDDEN = 24, 64
_BATCH, _RATE, _DECAY = 32, 4e-3, 0.05
_EPOCHS, _LEAST_STEPS, _MOST_STEPS = 8, 60, 1500
_DROPOUT = 0.3


@dataclass(frozen=True)
class Case:
    """Alternatives, each with some facts, a text and a head start; and the text that they serve."""

    goal: str
    facts: Sequence[Mapping[str, float]]
    texts: Sequence[str]
    priors: Sequence[float]


class Ranker(nn.Module):
    """It learns what to add to the priors, so with little to learn from it keeps to them."""

    def __init__(self, meanings: Meanings, names: Sequence[str]) -> None:
        super().__init__()
        self._meanings = meanings
        self._columns = {name: at for at, name in enumerate(names)}
        width = meanings.of([""]).shape[1]
        self.goal, self.text = nn.Linear(width, _SENSES), nn.Linear(width, _SENSES)
        self.hidden = nn.Linear(len(names) + 3 * _SENSES, _HIDDEN)
        self.out = nn.Linear(_HIDDEN + len(names), 1)
        nn.init.zeros_(self.out.weight)
        self._scale = width**0.5 / 2

    def forward(self, goals: Tensor, texts: Tensor, facts: Tensor, priors: Tensor) -> Tensor:
        goal, text = (
            layer(F.dropout(self._scale * vectors, _DROPOUT, self.training))
            for layer, vectors in ((self.goal, goals), (self.text, texts))
        )
        goal = goal.unsqueeze(-2).expand_as(text)
        senses = F.dropout(torch.cat([goal, text, goal * text], -1), _DROPOUT, self.training)
        hidden = F.gelu(self.hidden(torch.cat([senses, facts], -1)))
        logits: Tensor = priors + self.out(torch.cat([hidden, facts], -1))[..., 0]
        return logits.log_softmax(-1)

    @torch.inference_mode()
    def rank(self, case: Case) -> list[float]:
        """The log-probability of each alternative."""
        ranked: list[float] = self(*self._tensors(case)).tolist()
        return ranked

    @classmethod
    def fitted(
        cls,
        meanings: Meanings,
        examples: Sequence[tuple[Case, int]],
        pace: Callable[[], None],
        start: "Ranker | None" = None,
    ) -> Self:
        """Each example is a case and the place of its right alternative."""
        torch.manual_seed(0)
        names = sorted({name for case, _ in examples for facts in case.facts for name in facts})
        ranker = cls(meanings, list(dict.fromkeys([*(start._columns if start else ()), *names])))
        for name, values in start.state_dict().items() if start else ():
            ranker.state_dict()[name][..., : values.shape[-1]] = values  # New facts come last.
        draw = random.Random(0)
        steps = min(max(_EPOCHS * len(examples) // _BATCH, _LEAST_STEPS), _MOST_STEPS)
        optimiser = Adam(list(ranker.parameters()), _DECAY)
        rows = [(ranker._tensors(case), right) for case, right in examples]
        for step in range(steps if rows else 0):
            pace()
            batch = draw.sample(rows, min(_BATCH, len(rows)))
            goals, texts, facts, priors = zip(*(tensors for tensors, _ in batch), strict=True)
            ranked = ranker(
                torch.stack(goals), _padded(texts), _padded(facts), _padded(priors, -99)
            )
            torch.autograd.backward(F.nll_loss(ranked, torch.tensor([at for _, at in batch])))
            optimiser.step(_RATE * (1 - step / steps))
        return ranker.eval()

    def as_bytes(self) -> bytes:
        return save(self.state_dict(), {"facts": json.dumps(list(self._columns))})

    @classmethod
    def read(cls, meanings: Meanings, path: Path) -> Self:
        try:
            with safe_open(path, "pt") as file:
                ranker, names = cls(meanings, json.loads(file.metadata()["facts"])), file.keys()
                ranker.load_state_dict({name: file.get_tensor(name) for name in names})
        except (OSError, SafetensorError, RuntimeError, KeyError, TypeError, ValueError) as error:
            raise SaysoError(
                f"{path} is missing or damaged. Leave that adapter with `sayso adapters rollback`."
            ) from error
        return ranker.eval()

    def _tensors(self, case: Case) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        facts = np.zeros((len(case.facts), len(self._columns)), np.float32)
        for row, own in zip(facts, case.facts, strict=True):
            for name, value in own.items():
                if (column := self._columns.get(name)) is not None:
                    row[column] = value
        vectors = torch.from_numpy(self._meanings.of([case.goal, *case.texts]))
        return vectors[0], vectors[1:], torch.from_numpy(facts), torch.tensor(case.priors)


def _padded(rows: Sequence[Tensor], filler: float = 0) -> Tensor:
    return nn.utils.rnn.pad_sequence(list(rows), batch_first=True, padding_value=filler)
