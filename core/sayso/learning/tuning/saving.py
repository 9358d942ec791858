"""A run's place, kept on disk so that it can go on after a pause or a kill. It holds no text."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from sayso.learning.tuning.network import Arrays
from sayso.learning.writing import replacing

FILE = "unfinished.safetensors"

_SECONDS_BETWEEN_SAVES = 20


@dataclass(frozen=True)
class Saved:
    network: Arrays
    reference: list[float]
    losses: list[float]


class SavePoint:
    def __init__(self, folder: Path, key: bytes) -> None:
        """`key` tells this run from one on other rows, or with other settings."""
        self._file = folder / FILE
        self._key = np.frombuffer(key, np.uint8)
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def load(self) -> Saved | None:
        try:
            arrays = load_file(self._file)
        except (OSError, SafetensorError):
            return None
        if not np.array_equal(arrays.pop("key", []), self._key):
            return None
        reference, losses = (arrays.pop(name).tolist() for name in ("reference", "losses"))
        return Saved(arrays, reference, losses)

    def save(self, network: Arrays, reference: Sequence[float], losses: Sequence[float]) -> None:
        started = time.monotonic()
        own = {"key": self._key, "reference": np.array(reference), "losses": np.array(losses)}
        with replacing(self._file) as file:
            file.write(save(network | own))
        seconds = time.monotonic() - started  # A large adapter is slow to save, so is saved less.
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES * max(seconds, 1)

    def clear(self) -> None:
        self._file.unlink(missing_ok=True)
