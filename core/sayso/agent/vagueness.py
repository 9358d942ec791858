"""Whether a request is too open to be met well, and which detail it lacks most.

Three linear heads read the embedding model's middle layer, which still knows how a request is put,
and its last, which knows what it is about. `packaging/reader/train_vagueness.py` fits them.
"""

from dataclasses import dataclass

import torch
from safetensors.torch import load_file

from sayso.agent.facets import FACETS, is_settled_by
from sayso.assets import asset
from sayso.models.catalogue import EMBEDDER
from sayso.models.encoders import Bert

_MIDDLE = 3
_LIKELY = 0.2
_LONGEST = 60
"""In words. A longer request has said what it wants."""


@dataclass(frozen=True)
class Gaps:
    is_open: bool
    """It is a request for advice, a plan or some research, and not small talk or an errand."""
    chance: float
    """That it is vague."""
    facets: tuple[str, ...]
    """The likeliest to matter first."""

    @property
    def is_vague(self) -> bool:
        return self.is_open and self.chance > 0.5


class Layers(Bert):
    def __init__(self) -> None:
        super().__init__(EMBEDDER, max_tokens=128)

    @torch.no_grad()
    def __call__(self, text: str) -> torch.Tensor:
        """The mean state of the middle layer, and after it that of the last."""
        ids = torch.tensor([self.tokenizer.encode(text).ids])
        states = list(self._layers(self._embedded(ids, ids * 0), torch.ones_like(ids).bool()))
        return torch.cat([states[_MIDDLE][0].mean(0), states[-1][0].mean(0)])


class Vagueness:
    def __init__(self) -> None:
        self._layers = Layers()
        self._heads = load_file(asset("vagueness.safetensors"))

    def read(self, request: str) -> Gaps:
        logits = self._heads["weight"] @ self._layers(request) + self._heads["bias"]
        is_open, vague, *scores = logits.sigmoid().tolist()
        chances = dict(zip(FACETS, scores, strict=True))
        chances["focus"] = max(chances["focus"], _LIKELY)  # It suits any request.
        lacking = [name for name in FACETS if not is_settled_by(name, request)]
        is_short = len(request.split()) <= _LONGEST
        return Gaps(
            is_open > 0.5 and is_short,
            vague,
            tuple(sorted(lacking, key=lambda name: -chances[name])),
        )
