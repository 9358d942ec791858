"""The half of a torch network that follows the gradient."""

import gc
from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray

from sayso.learning.tuning.network import MAX_NORM, Arrays
from sayso.learning.tuning.packing import Room
from sayso.models.adam import Adam

_ON_A_PROCESSOR, _ON_A_CARD = Room(768, 768), Room(8192, 384)


class Optimised:
    """The whole adapter is one fp32 vector, so a step or a sum across devices is one operation."""

    def __init__(self, size: int, device: torch.device) -> None:
        self.room = _ON_A_PROCESSOR if device.type == "cpu" else _ON_A_CARD
        self._device = device
        self._values, self._gradient = (torch.zeros(size, device=device) for _ in range(2))
        self._values.grad = self._gradient
        self._adam = Adam([self._values])

    def forget(self) -> None:
        self._gradient.zero_()
        gc.collect()
        torch.cuda.empty_cache()

    def update(self, rate: float) -> float:
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            torch.distributed.all_reduce(self._gradient)
        norm = torch.nn.utils.clip_grad_norm_(self._values, MAX_NORM)
        self._adam.step(rate)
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
        adam = self._adam
        moments = {"step": adam.steps[0], "exp_avg": adam.first[0], "exp_avg_sq": adam.second[0]}
        return {"values": self._values} | moments
