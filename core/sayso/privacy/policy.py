"""Decides what of a text leaves: a small transformer over frozen MiniLM vectors."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sayso.privacy.chunks import CHUNK_CLUES, CHUNK_KINDS, Chunks
from sayso.store.settings import Level

SEND, COARSEN, HIDE = range(3)
"""To hide a detail is to replace it, and to hide a sentence is to keep it on the device."""

CAUTION: dict[Level, float] = {"strict": 128.0, "balanced": 1.2, "open": 0.1}
"""The λ of each level, in the reward: task gain − λ·leak²."""

_MIDDLE_CAUTION = 4.0
_WIDTH = 96
TRAITS = _WIDTH + len(CHUNK_KINDS)


class Policy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.3)
        self.own, self.sentence, self.request = (nn.Linear(384, _WIDTH) for _ in range(3))
        self.clues = nn.Linear(CHUNK_CLUES, _WIDTH)
        self.wants = nn.Linear(384, len(CHUNK_KINDS))
        layer = nn.TransformerEncoderLayer(
            _WIDTH, 4, 2 * _WIDTH, dropout=0.1, batch_first=True, norm_first=True
        )
        self.context = nn.TransformerEncoder(
            layer, 2, nn.LayerNorm(_WIDTH), enable_nested_tensor=False
        )
        self.actions = nn.Linear(_WIDTH, 3)
        self.caution = nn.Linear(_WIDTH, 3)

    def traits(self, batch: Sequence[Chunks]) -> Tensor:
        """What the policy makes of each chunk among the others, and the chunk's kind."""
        vectors = pad_sequence([chunks.vectors for chunks in batch], batch_first=True)
        clues = pad_sequence([chunks.clues for chunks in batch], batch_first=True)
        own, sentence, request = self.dropout(vectors * 8).unbind(2)
        kinds = clues[..., : len(CHUNK_KINDS)]
        asked = self.request(request)
        hidden = self.own(own) + self.sentence(sentence)
        hidden = (
            hidden
            + hidden * asked
            + asked
            + self.clues(clues + _widened(kinds * self.wants(request), clues))
        )
        hidden = self.context(hidden, src_key_padding_mask=~kinds.any(-1))
        return torch.cat([hidden, kinds], -1)

    def forward(self, traits: Tensor, can_coarsen: Tensor, caution: Tensor) -> Tensor:
        """Logits of the three actions for each chunk, given λ for each text."""
        hidden = traits[..., :_WIDTH]
        shift = caution.log()[:, None, None] - math.log(_MIDDLE_CAUTION)
        logits: Tensor = self.actions(hidden) + shift * self.caution(hidden)
        barred = ~can_coarsen[..., None] & (torch.arange(3) == COARSEN)
        return logits.masked_fill(barred, -1e4)


def _widened(part: Tensor, whole: Tensor) -> Tensor:
    return nn.functional.pad(part, (0, whole.shape[-1] - part.shape[-1]))
