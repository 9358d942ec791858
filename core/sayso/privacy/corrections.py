"""The part of the policy that the user's own corrections train, on their device."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from sayso.privacy.policy import SEND, TRAITS

_STEPS = 20
_RATE = 0.004
_ANCHOR = 15.0
"""Holds each lesson near what was known, so that one slip of the hand changes little."""


class Corrections:
    """A linear layer on the policy's traits, which adds to its wish to send."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._weights = _read(file)

    def apply(self, logits: Tensor, traits: Tensor) -> Tensor:
        return _shifted(logits, traits, self._weights)

    def learn(self, logits: Tensor, traits: Tensor, send: Sequence[bool]) -> None:
        """`logits` are the shipped policy's, for the chunks that the user corrected."""
        weights = self._weights.clone().requires_grad_()
        for _ in range(_STEPS):
            odds = _shifted(logits, traits, weights).log_softmax(-1)
            right = torch.where(torch.tensor(send), odds[:, SEND], odds[:, 1:].logsumexp(-1))
            loss = _ANCHOR * (weights - self._weights).square().sum() - right.mean()
            (gradient,) = torch.autograd.grad(loss, weights)
            weights = (weights - _RATE * gradient).detach().requires_grad_()
        self._weights = weights.detach()
        if self._file:
            partial = self._file.with_suffix(".partial")
            partial.touch(mode=0o600)
            partial.write_bytes(save({"weights": self._weights}))
            partial.replace(self._file)


def _shifted(logits: Tensor, traits: Tensor, weights: Tensor) -> Tensor:
    return logits + (traits @ weights)[..., None] * (torch.arange(3) == SEND)


def _read(file: Path | None) -> Tensor:
    """A file that is absent, damaged or made for another policy counts as no corrections."""
    try:
        weights = load(file.read_bytes())["weights"] if file else None
    except (OSError, KeyError, SafetensorError):
        weights = None
    return weights if weights is not None and weights.shape == (TRAITS,) else torch.zeros(TRAITS)
