"""Scores many continuations of one prompt in a single pass, as a tree of their tokens."""

from collections.abc import Callable, Iterator

import numpy as np

from sayso.models.backends import Logits, Tree

_MOST_TOKENS = 192
"""In one pass. Each costs a row of logits as wide as the vocabulary."""


def log_probabilities(
    read_tree: Callable[[Tree], Logits],
    branches: list[list[int]],
    first: list[int] | None,
    room: int,
) -> list[float]:
    """The log-probability of each branch, given that its first token is one of `first`."""
    found: dict[tuple[int, ...], float] = {(): 0.0}
    for group in _groups(
        sorted({tuple(branch) for branch in branches if branch}), min(room, _MOST_TOKENS)
    ):
        nodes: dict[tuple[int, ...], int] = {(): -1}
        for branch in group:
            for length in range(1, len(branch)):  # Nothing is asked of what follows the last token.
                nodes.setdefault(branch[:length], len(nodes) - 1)
        paths = list(nodes)[1:]
        logits = read_tree(Tree([path[-1] for path in paths], [nodes[path[:-1]] for path in paths]))
        totals = [_log_sum(row) for row in logits]
        if first:
            totals[0] = _log_sum(logits[0, first])
        for branch in group:
            rows = [nodes[branch[:length]] + 1 for length in range(len(branch))]
            steps = zip(rows, branch, strict=True)
            found[branch] = sum(float(logits[row, token]) - totals[row] for row, token in steps)
    return [found[tuple(branch)] for branch in branches]


def _groups(branches: list[tuple[int, ...]], most: int) -> Iterator[list[tuple[int, ...]]]:
    group: list[tuple[int, ...]] = []
    nodes: set[tuple[int, ...]] = set()
    for branch in branches:
        own = {branch[:length] for length in range(1, len(branch))}
        if group and len(nodes | own) > most:
            yield group
            group, nodes = [], set()
        group.append(branch)
        nodes |= own
    if group:
        yield group


def _log_sum(logits: Logits) -> float:
    top = logits.max()
    return float(top + np.log(np.exp(logits - top).sum()))
