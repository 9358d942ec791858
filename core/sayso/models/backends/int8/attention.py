"""Attention over a cache of half floats."""

from typing import NamedTuple

import numpy as np

from sayso.models.backends.int8 import vectors
from sayso.models.backends.int8.compiling import Array, exp, f32, kernel
from sayso.models.backends.int8.vectors import COLUMNS, ROWS

_LARGEST_HALF = f32(65504)
_UNSEEN = f32(-1e30)


class Heads(NamedTuple):
    """What attention keeps from pass to pass."""

    keys: Array
    """By block of `COLUMNS` slots, layer, head, feature and slot."""
    values: Array
    """By block, layer, head, slot and feature. Blocks come first, so unused ones cost nothing."""
    bias: Array
    norms: Array
    """By layer, head and feature. A model that has none has no heads here."""
    cos: Array
    sin: Array
    group: int
    """How many query heads share a key."""
    epsilon: np.float32


class Reading(NamedTuple):
    """The tokens of one pass."""

    start: int
    positions: Array
    visible: Array
    """Which tokens of this pass each may look at."""
    queries: Array
    """By key head, then token and query head together, then feature."""
    scores: Array
    blends: Array
    """These two are scratch space, by thread."""


@kernel
def remember(heads: Heads, reading: Reading, layer: int, token: int, qkv: Array) -> None:
    """Turn a token's queries and keys by its position, and file its keys and values."""
    kv_heads, width = heads.keys.shape[2:4]
    query_heads, position = kv_heads * heads.group, reading.positions[token]
    block, slot = divmod(reading.start + token, COLUMNS)
    bias = heads.bias[layer]
    for i in range(len(bias)):
        qkv[i] += bias[i]
    for head in range(query_heads + kv_heads):
        vector = qkv[head * width : (head + 1) * width]
        if heads.norms.shape[1]:
            normalise(vector, heads.norms[layer, head], heads.epsilon, vector)
        _turn(vector, heads.cos[position], heads.sin[position])
        if head < query_heads:
            query = reading.queries[head // heads.group, token * heads.group + head % heads.group]
            for i in range(width):
                query[i] = vector[i] / np.sqrt(f32(width))
        else:
            at = head - query_heads
            _halve(vector, heads.keys[block, layer, at, :, slot])
            value = qkv[(head + kv_heads) * width : (head + kv_heads + 1) * width]
            _halve(value, heads.values[block, layer, at, slot])


@kernel
def attend(
    heads: Heads, reading: Reading, layer: int, head: int, row: int, thread: int, out: Array
) -> None:
    """Attend with one tile of the queries that share a key head."""
    queries, scores, blends = reading.queries[head], reading.scores[thread], reading.blends[thread]
    width, group = queries.shape[1], heads.group
    rows = min(ROWS, len(reading.positions) * group - row)
    span = reading.start + (row + rows - 1) // group + 1
    blocks = (span + COLUMNS - 1) // COLUMNS
    for block in range(blocks):
        keys, sums = heads.keys[block, layer, head], vectors.zeros(ROWS)
        for k in range(width):
            sums = vectors.add_outer(sums, queries, row, k, keys, 0)
        vectors.store(sums, scores, 0, block * COLUMNS)
    for r in range(rows):
        _hide(scores[r, reading.start : blocks * COLUMNS], reading.visible[(row + r) // group])
        soften(scores[r, : blocks * COLUMNS])
    for column in range(0, width, COLUMNS):
        sums = vectors.zeros(ROWS)
        for block in range(blocks):
            values, shares = heads.values[block, layer, head], scores[:, block * COLUMNS :]
            for k in range(min(COLUMNS, span - block * COLUMNS)):
                sums = vectors.add_outer(sums, shares, 0, k, values, column)
        vectors.store(sums, blends, 0, column)
    for r in range(rows):
        token, member = divmod(row + r, group)
        target, blend = out[token, (head * group + member) * width :], blends[r]
        for i in range(width):
            target[i] = blend[i]


@kernel
def normalise(x: Array, weight: Array, epsilon: np.float32, out: Array) -> None:
    squares = f32(0)
    for i in range(len(weight)):
        squares += x[i] * x[i]
    factor = f32(1) / np.sqrt(squares / f32(len(weight)) + epsilon)
    for i in range(len(weight)):
        out[i] = x[i] * factor * weight[i]


@kernel
def _hide(scores: Array, visible: Array) -> None:
    for i in range(min(len(scores), len(visible))):
        scores[i] = scores[i] if visible[i] else _UNSEEN
    scores[len(visible) :] = _UNSEEN


@kernel
def soften(scores: Array) -> None:
    """Softmax, in place."""
    top, total = _UNSEEN, f32(0)
    for i in range(len(scores)):
        top = vectors.larger(top, scores[i])
    for i in range(len(scores)):
        scores[i] = exp(scores[i] - top)
        total += scores[i]
    for i in range(len(scores)):
        scores[i] /= total


@kernel
def _turn(vector: Array, cos: Array, sin: Array) -> None:
    first, second = vector[: len(cos)], vector[len(cos) :]
    for i in range(len(cos)):
        a, b = first[i], second[i]
        first[i], second[i] = a * cos[i] - b * sin[i], b * cos[i] + a * sin[i]


@kernel
def _halve(vector: Array, out: Array) -> None:
    for i in range(len(vector)):
        out[i] = vectors.to_half(min(max(vector[i], -_LARGEST_HALF), _LARGEST_HALF))
