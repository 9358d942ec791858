"""One pass through a BERT encoder, as steps for the team."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch

from sayso.models.backends.int8 import team, vectors
from sayso.models.backends.int8.attention import soften
from sayso.models.backends.int8.compiling import (
    Array,
    aligned,
    entry_point,
    exp,
    f32,
    kernel,
    round_up,
)
from sayso.models.backends.int8.matrices import Inputs, Matrix, multiply, pack, quantise
from sayso.models.backends.int8.vectors import COLUMNS, ROWS

# The stages of a layer. After the last layer, the first runs once more for its norm alone.
_NORM, _QKV, _ATTEND, _GATHER, _OUT, _MLP_NORM, _UP, _GELU, _DOWN = range(9)
_STAGES = 9
_PARTS_A_THREAD = 4
_PROJECTIONS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)


class _Projection(NamedTuple):
    matrix: Matrix
    bias: Array


class _Network(NamedTuple):
    qkv: _Projection
    out: _Projection
    up: _Projection
    down: _Projection
    norms: Array
    """Weight and bias: for the embeddings, and then two for each layer."""
    epsilon: np.float32


class _Pass(NamedTuple):
    tokens: int
    states: Array
    """By layer, from the embeddings on."""
    x: Inputs
    products: Array
    keys: Array
    scores: Array
    blends: Array
    """These three are scratch space, by thread."""


class Int8Encoder:
    def __init__(
        self, weights: Mapping[str, torch.Tensor], layers: int, heads: int, epsilon: float
    ) -> None:
        places = [f"encoder.layer.{index}" for index in range(layers)]

        def stacked(at: str, names: tuple[str, ...], part: str) -> torch.Tensor:
            return torch.cat([weights[f"{at}.{name}.{part}"] for name in names])

        def projection(names: tuple[str, ...]) -> _Projection:
            packed = [pack(stacked(at, names, "weight")) for at in places]
            codes, scales = (_stack(each) for each in zip(*packed, strict=True))
            inputs = weights[f"{places[0]}.{names[0]}.weight"].shape[1]
            bias = np.stack([stacked(at, names, "bias").numpy() for at in places])
            return _Projection(Matrix.of(codes, scales, inputs, [None] * layers), bias)

        normed = [f"{at}.{part}" for at in places for part in ("attention.output", "output")]
        norms = [
            [weights[f"{name}.LayerNorm.{part}"].numpy() for part in ("weight", "bias")]
            for name in ("embeddings", *normed)
        ]
        qkv, out, up, down = map(projection, _PROJECTIONS)
        self._network = _Network(qkv, out, up, down, np.array(norms), f32(epsilon))
        self._heads = heads

    def __call__(self, embedded: torch.Tensor) -> torch.Tensor:
        """One text's states after each layer, given its embeddings before their norm."""
        network, (tokens, width), threads = self._network, embedded.shape, team.size()
        layers, inner = network.up.bias.shape
        rows, columns, head_width = (
            round_up(tokens, ROWS),
            round_up(tokens, COLUMNS),
            width // self._heads,
        )
        work = _Pass(
            tokens,
            aligned(layers + 1, rows, round_up(width, COLUMNS)),
            Inputs.empty(tokens, max(width, inner)),
            aligned(rows, round_up(max(3 * width, inner), COLUMNS) + COLUMNS),
            aligned(threads, head_width, columns),
            aligned(threads, ROWS, columns),
            aligned(threads, ROWS, round_up(head_width, COLUMNS)),
        )
        work.states[0, :tokens, :width] = embedded.numpy()
        most = _PARTS_A_THREAD * threads
        by_rows = min(rows // ROWS, most)
        layer = [by_rows, most, self._heads, by_rows, most, by_rows, most, by_rows, most]
        team.run(_work, np.array(layer * layers + [by_rows]), network, work)
        return torch.from_numpy(work.states[1:, :tokens, :width])


def _stack(arrays: tuple[Array, ...]) -> Array:
    return np.stack(arrays, out=aligned(len(arrays), *arrays[0].shape, dtype=arrays[0].dtype))


@entry_point
def _work(queue: team.Queue, thread: int, network: _Network, work: _Pass) -> None:
    step, part, parts = team.take(queue, 0)
    while parts:
        layer, stage = divmod(step, _STAGES)
        if stage == _ATTEND:
            _attend(work, part, parts, thread)
        elif layer == len(network.qkv.bias):
            for row in range(*team.share(work.tokens, part, parts)):
                _normalise(work.states[layer, row], network.norms[2 * layer], network.epsilon)
        else:
            _project(network, work, layer, stage, part, parts)
        team.finish(queue)
        step, part, parts = team.take(queue, step)


@kernel
def _project(network: _Network, work: _Pass, layer: int, stage: int, part: int, parts: int) -> None:
    """Multiply, or make ready to. A product is added to its bias, or to the residual with it."""
    x, states = work.x, work.states[layer + 1]
    if stage <= _QKV:
        (matrix, biases), out = network.qkv, work.products
    elif stage <= _OUT:
        (matrix, biases), out = network.out, states
    elif stage <= _UP:
        (matrix, biases), out = network.up, work.products
    else:
        (matrix, biases), out = network.down, states
    if stage in (_QKV, _OUT, _UP, _DOWN):
        panels = team.share(matrix.codes.shape[1], part, parts)
        multiply(x, work.tokens, matrix, layer, panels, out, True)
        return
    start, end = team.share((work.tokens + ROWS - 1) // ROWS, part, parts)
    start, end = start * ROWS, min(end * ROWS, work.tokens)
    bias, width = biases[layer], network.norms.shape[2]
    for row in range(start, end):
        floats, target = x.floats[row], out[row]
        if stage in (_NORM, _MLP_NORM):
            after = stage == _MLP_NORM
            source = work.states[layer + after, row]
            _normalise(source, network.norms[2 * layer + after], network.epsilon)
            for i in range(width):
                floats[i] = source[i]
            for i in range(len(bias)):
                target[i] = bias[i]
        else:
            if stage == _GELU:
                _gelu(work.products[row, : network.up.bias.shape[1]], floats)
            residual = work.states[layer + (stage == _GELU), row]
            for i in range(width):
                target[i] = residual[i] + bias[i]
    quantise(x, start, end, matrix, layer)


@kernel
def _attend(work: _Pass, head: int, heads: int, thread: int) -> None:
    keys, scores, blends = work.keys[thread], work.scores[thread], work.blends[thread]
    width, tokens = len(keys), work.tokens
    queries = work.products[:, head * width :]
    for token in range(tokens):
        for k in range(width):
            keys[k, token] = queries[token, heads * width + k] / np.sqrt(f32(width))
    for row in range(0, tokens, ROWS):
        for column in range(0, tokens, COLUMNS):
            sums = vectors.zeros(ROWS)
            for k in range(width):
                sums = vectors.add_outer(sums, queries, row, k, keys, column)
            vectors.store(sums, scores, 0, column)
        for r in range(ROWS):
            soften(scores[r, :tokens])
        for column in range(0, width, COLUMNS):
            sums, values = vectors.zeros(ROWS), (2 * heads + head) * width + column
            for token in range(tokens):
                sums = vectors.add_outer(sums, scores, 0, token, work.products, values)
            vectors.store(sums, blends, 0, column)
        for r in range(ROWS):
            target, blend = work.x.floats[row + r, head * width :], blends[r]
            for i in range(width):
                target[i] = blend[i]


@kernel
def _normalise(x: Array, norm: Array, epsilon: np.float32) -> None:
    weight, bias = norm[0], norm[1]
    mean, squares = f32(0), f32(0)
    for i in range(len(weight)):
        mean += x[i]
    mean /= f32(len(weight))
    for i in range(len(weight)):
        squares += (x[i] - mean) * (x[i] - mean)
    factor = f32(1) / np.sqrt(squares / f32(len(weight)) + epsilon)
    for i in range(len(weight)):
        x[i] = (x[i] - mean) * factor * weight[i] + bias[i]


@kernel
def _gelu(x: Array, out: Array) -> None:
    """By the tanh approximation, which is far nearer than the rounding that follows it."""
    for i in range(len(x)):
        out[i] = x[i] / (f32(1) + exp(-x[i] * (f32(1.5957691) + f32(0.0713548) * x[i] * x[i])))
