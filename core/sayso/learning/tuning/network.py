"""What the trainer needs of a backend, and what all backends start from."""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray

from sayso.learning.tuning.packing import Pack, Room
from sayso.models.files import Checkpoint
from sayso.models.lora import Lora, Update

Arrays = dict[str, NDArray[Any]]
Slopes = Callable[[Sequence[float]], list[float]]
"""Takes the score of each of a pack's turns, and gives the slope of the loss along each."""

SCALE = 2.0
"""PEFT's alpha over the rank, which mlx-lm calls the scale."""
MAX_NORM = 1.0

_PROJECTION = re.compile(r"(.+\.(?:self_attn|mlp)\.\w+)\.weight")


class Network(Protocol):
    """A frozen model under an adapter, with that adapter's gradient and its optimiser."""

    room: Room

    def score(self, pack: Pack) -> list[float]:
        """The log-probability of each turn's answer."""

    def learn(self, pack: Pack, slopes: Slopes) -> None:
        """Add to the gradient."""

    def forget(self) -> None:
        """Drop the gradient, and whatever a failed pass left in memory."""

    def update(self, rate: float) -> float:
        """Take a step of AdamW along the clipped gradient, drop that, and return its norm."""

    def economise(self) -> bool:
        """From now on, redo each layer instead of keeping its work. False if that is so already."""

    def adapter(self) -> Lora: ...

    def gradient(self) -> Lora:
        """With respect to PEFT's A and B."""

    def state(self) -> Arrays:
        """The adapter and the optimiser."""

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None: ...


def untrained(model: Checkpoint, rank: int) -> Lora:
    """PEFT's usual start on every projection, with the same values on every backend and run."""
    lora = {}
    for key, shape in model.shapes.items():
        if (match := _PROJECTION.fullmatch(key)) and len(shape) == 2:
            outputs, inputs = shape
            draws = np.random.default_rng(zlib.crc32(key.encode())).uniform(-1, 1, (rank, inputs))
            down = torch.from_numpy(draws / inputs**0.5).float()
            lora[match[1]] = Update(down, torch.zeros(outputs, rank))
    return lora


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA's failure has a type of its own. The CPU's, MPS's and Metal's have messages."""
    said = re.search(r"out of memory|allocate|insufficient memory|malloc", str(error), re.I)
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or bool(
        isinstance(error, RuntimeError) and said
    )
