"""AdamW, without `torch.optim.AdamW`, whose import of the compiler takes seconds and 100 MB."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.optim.adamw import adamw


class Adam:
    def __init__(self, weights: Sequence[Tensor], decay: float = 0.0) -> None:
        self._weights, self._decay = list(weights), decay
        self.steps = [torch.zeros((), device=each.device) for each in weights]
        self.first, self.second = ([torch.zeros_like(each) for each in weights] for _ in range(2))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Follow the weights' gradients, and set those to zero."""
        gradients = [each.grad for each in self._weights if each.grad is not None]
        adamw(
            self._weights,
            gradients,
            self.first,
            self.second,
            [],
            self.steps,
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=rate,
            weight_decay=self._decay,
            eps=1e-8,
            maximize=False,
        )
        for each in gradients:
            each.zero_()
