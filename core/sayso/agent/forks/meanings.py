"""Short texts as vectors. A page's labels come up again and again, so each is embedded once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from sayso.models.encoders import Embedder

Sense = dict[str, Tensor]
"""A LoRA of the embedder."""
_REMEMBERED = 20_000


class Meanings:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[str, NDArray[np.float32]] = {}
        self._sense: Sense | None = None
        self._matcher = self
        self._latest: Meanings | None = None

    def with_sense(self, sense: Sense | None) -> "Meanings":
        """The same, but `match` reads as practice has taught it to."""
        if sense is None:
            return self
        if self._latest is None or self._latest._sense is not sense:
            self._latest = other = Meanings(self._embedder)
            other._known, other._sense = self._known, sense
            other._matcher = Meanings(self._embedder.tuned(sense))
        return self._latest

    def match(self, goal: str, gists: Sequence[str]) -> list[float]:
        """How well each move would meet the goal, as a cosine."""
        return self._matcher.nearness(goal, gists)

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if len(known := self._known) >= _REMEMBERED:
            known.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, self._embedder.embed(new), strict=True))
        return np.stack([known[text] for text in texts])

    def nearness(self, text: str, others: Sequence[str]) -> list[float]:
        """Cosines. An empty text is near nothing."""
        own, *rest = self.of([text, *others])
        pairs = zip(others, rest, strict=True)
        return [float(own @ vector) if text and other else 0.0 for other, vector in pairs]


class Unread(Meanings):
    """It finds nothing near anything, and so takes no time."""

    def __init__(self) -> None:
        self._matcher = self

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.zeros((len(texts), 1), np.float32)
