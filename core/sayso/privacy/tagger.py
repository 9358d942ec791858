"""A small trained head that says which kind of detail each word is part of, if any."""

from torch import Tensor, nn

from sayso.privacy.kinds import IDENTIFIERS, ROUTED
from sayso.privacy.reader import CLUES, STATES

LABELS = ("plain", *IDENTIFIERS, *ROUTED)

_WIDTH = 192


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.states = nn.Sequential(nn.Dropout(0.2), nn.Linear(STATES, _WIDTH))
        self.clues = nn.Linear(CLUES, _WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(4))
        self.neighbours = nn.ModuleList(
            nn.Conv1d(_WIDTH, _WIDTH, 3, padding=reach, dilation=reach) for reach in (1, 2, 4, 1)
        )
        self.activation = nn.Sequential(nn.GELU(), nn.Dropout(0.1))
        self.verdict = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(LABELS)))

    def forward(self, states: Tensor, clues: Tensor, present: Tensor | None = None) -> Tensor:
        """Logits for a run of words. Rows that are not `present` part one text from the next."""
        hidden = self.states(states) + self.clues(clues)
        for norm, neighbours in zip(self.norms, self.neighbours, strict=True):
            seen = self.activation(norm(hidden))
            hidden = hidden + neighbours((seen if present is None else seen * present[:, None]).T).T
        logits: Tensor = self.verdict(hidden)
        return logits
