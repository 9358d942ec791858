"""Losses over tokenised rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Tokens:
    """An `Example` as the model reads it. An answer ends with the token that ends a turn."""

    prompt: list[int]
    good: list[int]
    bad: list[int]

    def __len__(self) -> int:
        return len(self.prompt) + max(len(self.good), len(self.bad))


Objective = Callable[[torch.nn.Module, Sequence[Tokens]], Iterator[torch.Tensor]]
"""Yields a batch's loss in shares. Each is propagated at once, so memory holds a single row."""


def sft(model: torch.nn.Module, batch: Sequence[Tokens]) -> Iterator[torch.Tensor]:
    """The mean, over all the batch's answer tokens, of the negative log-probability."""
    count = sum(len(row.good) for row in batch)
    for row in batch:
        yield -log_probability(model, row.prompt, row.good) / count


def log_probability(model: torch.nn.Module, prompt: list[int], answer: list[int]) -> torch.Tensor:
    """Of the whole answer. No logits are computed for the prompt."""
    tokens = torch.tensor([prompt + answer], device=next(model.parameters()).device)
    output = model(input_ids=tokens[:, :-1], logits_to_keep=len(answer), use_cache=False)
    # A few architectures ignore `logits_to_keep`.
    logits = output.logits[0, -len(answer) :].float()
    return -torch.nn.functional.cross_entropy(logits, tokens[0, len(prompt) :], reduction="sum")
