"""Short texts as vectors. A page's labels come up again and again, so each is embedded once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sayso.models.encoders import Embedder

_REMEMBERED = 20_000


class Meanings:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[str, NDArray[np.float32]] = {}

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        known = self._known if len(self._known) < _REMEMBERED else {}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, self._embedder.embed(new), strict=True))
        self._known = known
        return np.stack([known[text] for text in texts])

    def nearness(self, text: str, others: Sequence[str]) -> list[float]:
        """Cosines. An empty text is near nothing."""
        own, *rest = self.of([text, *others])
        pairs = zip(others, rest, strict=True)
        return [float(own @ vector) if text and other else 0.0 for other, vector in pairs]
