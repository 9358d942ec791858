"""Lays turns out as trees of tokens, so that an opening which they share is read only once.

A pair's answers share their prompt. Different rows often share a system message and an example.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Turn:
    """An answer after a prompt. It ends with the token that ends a turn."""

    prompt: Sequence[int]
    answer: Sequence[int]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.answer)

    @cached_property
    def read(self) -> Indexes:
        """The last token is only predicted."""
        return np.array([*self.prompt, *self.answer[:-1]])


@dataclass(frozen=True)
class Room:
    """How many tokens are read in one pass, and how many of those may be merged into one tree."""

    tokens: int
    lane: int


@dataclass(frozen=True)
class Pack:
    """One pass of a network: lanes side by side, each a tree in depth-first order."""

    turns: list[Turn]
    rows: int
    tokens: Indexes
    positions: Indexes
    ends: Indexes
    """A token is seen by those from itself up to here, which are its descendants."""
    outputs: Indexes
    """The tokens, counted through all the lanes, that an answer's token follows."""
    targets: Indexes
    """Each token of each answer."""
    sources: Indexes
    """Which of `outputs` each of them follows."""
    owners: Indexes
    """Which of `turns` each of them belongs to."""


def packs(rows: Sequence[Sequence[Turn]], room: Room) -> Iterator[Pack]:
    """Packs that fit `room`, or that hold one row. The turns of a row stay together."""
    lanes: list[list[Sequence[Turn]]] = []
    longest = 0
    for size, lane in sorted(_lanes(rows, min(room.tokens, room.lane)), key=lambda each: -each[0]):
        if lanes and (len(lanes) + 1) * longest > room.tokens:
            yield _pack(lanes, longest)
            lanes = []
        longest = longest if lanes else size
        lanes.append(lane)
    if lanes:
        yield _pack(lanes, longest)


def _lanes(rows: Sequence[Sequence[Turn]], room: int) -> Iterator[tuple[int, list[Sequence[Turn]]]]:
    lane: list[Sequence[Turn]] = []
    for row in sorted(filter(None, rows), key=lambda row: list(row[0].prompt)):
        if lane and _size([*lane, row]) > room:
            yield _size(lane), lane
            lane = []
        lane.append(row)
    if lane:
        yield _size(lane), lane


def _size(lane: Sequence[Sequence[Turn]]) -> int:
    turns = _depth_first(lane)
    return sum(len(turn.read) for turn in turns) - sum(_shared(*two) for two in pairwise(turns))


def _depth_first(lane: Sequence[Sequence[Turn]]) -> list[Turn]:
    return sorted((turn for row in lane for turn in row), key=lambda turn: turn.read.tolist())


def _shared(one: Turn, other: Turn) -> int:
    length = min(len(one.read), len(other.read))
    return int(np.append(one.read[:length] != other.read[:length], True).argmax())


def _pack(lanes: Sequence[Sequence[Sequence[Turn]]], length: int) -> Pack:
    tokens, positions = np.zeros((2, len(lanes), length), np.int64)
    ends = np.tile(np.arange(1, length + 1), (len(lanes), 1))  # Padding sees only itself.
    turns: list[Turn] = []
    followed = []
    for number, lane in enumerate(lanes):
        path, used = np.arange(0), 0
        for turn in _depth_first(lane):
            kept = _shared(turns[-1], turn) if used else 0
            fresh = np.arange(used, used := used + len(turn.read) - kept)
            path = np.concatenate([path[:kept], fresh])
            tokens[number, fresh] = turn.read[kept:]
            positions[number, fresh] = np.arange(kept, len(path))
            ends[number, path] = used
            followed.append(number * length + path[len(turn.prompt) - 1 :])
            turns.append(turn)
    outputs, sources = np.unique(np.concatenate(followed), return_inverse=True)
    return Pack(
        turns,
        sum(map(len, lanes)),
        tokens,
        positions,
        ends,
        outputs,
        targets=np.concatenate([turn.answer for turn in turns]),
        sources=sources,
        owners=np.repeat(np.arange(len(turns)), [len(turn.answer) for turn in turns]),
    )
