"""The arithmetic under an engine. Templates, grammars, sampling and reuse are shared above it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from sayso.models.lora import Lora

Logits = NDArray[np.float32]

MAX_CONTEXT = 8192
PAGE = 16
"""Slots are saved and restored from a multiple of this, and at most this many at once."""


@dataclass(frozen=True)
class Tree:
    """Tokens that branch. Each follows its parent, or at -1 whatever was read before the tree."""

    tokens: list[int]
    parents: list[int]

    @classmethod
    def chain(cls, tokens: Sequence[int]) -> "Tree":
        return cls(list(tokens), list(range(-1, len(tokens) - 1)))

    def visible(self) -> NDArray[np.bool_]:
        """For each token, itself and its ancestors."""
        seen = np.eye(len(self.tokens), dtype=bool)
        for index, parent in enumerate(self.parents):
            if parent >= 0:
                seen[index] |= seen[parent]
        return seen


class Backend(Protocol):
    """A network with one attention cache, a row of slots that each hold a token."""

    context: int
    slot_bytes: int
    """What `save` takes for each token."""

    def read(self, tokens: Sequence[int], start: int, outputs: int) -> Logits:
        """Read tokens into the slots from `start`. Returns logits after the last `outputs`."""

    def read_tree(self, tree: Tree, start: int, outputs: int) -> Logits:
        """As `read`. Only the slots of the tree's unbranched opening can be used afterwards."""

    def save(self, start: int, end: int) -> Any:
        """A copy of some slots."""

    def restore(self, saved: Any, start: int) -> None: ...

    def adapt(self, lora: "Lora | None") -> None:
        """Run with an adapter that has been checked against the model, or with none."""


def branch_by_branch(backend: Backend, tree: Tree, start: int, outputs: int) -> Logits:
    """`read_tree` for a network that takes no mask. The tree is in depth-first order."""
    depths = tree.visible().sum(1) - 1
    forks = [index for index, parent in enumerate(tree.parents) if parent != index - 1]
    first_output = len(tree.tokens) - outputs
    rows = [
        backend.read(tree.tokens[a:b], start + int(depths[a]), max(b - max(a, first_output), 0))
        for a, b in zip([0, *forks], [*forks, len(tree.tokens)], strict=True)
    ]
    return np.concatenate([each for each in rows if len(each)])
