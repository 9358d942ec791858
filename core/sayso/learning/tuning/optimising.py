"""The half of a torch network that follows the gradient."""

import gc
from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray
from torch.optim.adamw import adamw

from sayso.learning.tuning.network import MAX_NORM, Arrays
from sayso.learning.tuning.packing import Room

_ON_A_PROCESSOR, _ON_A_CARD = Room(768, 768), Room(8192, 384)
_MOMENTS = ("step", "exp_avg", "exp_avg_sq")


class Optimised:
    """The whole adapter is one fp32 vector, so a step or a sum across devices is one operation."""

    def __init__(self, size: int, device: torch.device) -> None:
        self.room = _ON_A_PROCESSOR if device.type == "cpu" else _ON_A_CARD
        self._device = device
        self._values, self._gradient = (torch.zeros(size, device=device) for _ in range(2))
        self._values.grad = self._gradient
        self._moments = {
            name: torch.zeros(() if name == "step" else size, device=device) for name in _MOMENTS
        }

    def forget(self) -> None:
        self._gradient.zero_()
        gc.collect()
        torch.cuda.empty_cache()

    def update(self, rate: float) -> float:
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            torch.distributed.all_reduce(self._gradient)
        norm = torch.nn.utils.clip_grad_norm_(self._values, MAX_NORM)
        step, first, second = ([self._moments[name]] for name in _MOMENTS)
        # `torch.optim.AdamW` would import the compiler, which takes seconds and 100 MB.
        adamw(
            [self._values],
            [self._gradient],
            first,
            second,
            [],
            step,
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=rate,
            weight_decay=0.0,
            eps=1e-8,
            maximize=False,
        )
        self._gradient.zero_()
        self._changed()
        return norm.item()

    def state(self) -> Arrays:
        return {name: tensor.cpu().numpy() for name, tensor in self._tensors().items()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name, tensor in self._tensors().items():
            tensor.copy_(torch.tensor(state[name]).reshape(tensor.shape))
        self._changed()

    def _changed(self) -> None:
        """For a network that keeps a copy of the values."""

    def _tensors(self) -> dict[str, torch.Tensor]:
        return {"values": self._values} | self._moments
