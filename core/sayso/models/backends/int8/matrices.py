"""Multiplying in 8 bits.

A language model's activations hold a few huge values, which would leave the rest only a few bits.
So inputs are first blended by a Hadamard matrix, which spreads those values out, and weights by its
inverse, which leaves the product as it was. Then both get a scale for every `GROUP` numbers.
"""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F

from sayso.models.backends.int8 import vectors
from sayso.models.backends.int8.compiling import Array, aligned, f32, kernel, round_up
from sayso.models.backends.int8.vectors import BLEND, COLUMNS, LARGEST_INPUT, ROWS
from sayso.models.lora import Update

GROUP = 128
_WORDS = GROUP // 4
_ZERO = 128
"""The instruction wants one side unsigned, so weights are stored with this added."""
_AHEAD = 16
_UNBLEND = reduce(torch.kron, [torch.tensor([[0.5, 0.5], [0.5, -0.5]])] * (BLEND.bit_length() - 1))


class Matrix(NamedTuple):
    """One projection of every layer. Each panel holds the weights of `COLUMNS` outputs."""

    codes: Array
    """By layer, panel, four inputs and output: a word of four weights."""
    scales: Array
    """By layer, panel, group and output."""
    down: Array
    up: Array
    """An adapter's two halves, by layer, input and output. With no adapter, the rank is 0."""

    @classmethod
    def of(cls, codes: Array, scales: Array, inputs: int, updates: list[Update | None]) -> "Matrix":
        layers, panels = codes.shape[:2]
        rank = max((len(update.down) for update in updates if update), default=0)
        down = aligned(layers, inputs, round_up(rank, COLUMNS))
        up = aligned(layers, rank, panels * COLUMNS)
        for layer, update in enumerate(updates):
            if update:
                down[layer, :, : len(update.down)] = update.down.T.numpy()
                up[layer, : len(update.down), : len(update.up)] = update.up.T.numpy()
        return cls(codes, scales, down, up)


class Inputs(NamedTuple):
    """Rows that are about to be multiplied, with spare ones to fill the last tile."""

    floats: Array
    codes: Array
    words: Array
    """`codes`, four at a time."""
    scales: Array
    offsets: Array
    """For each group, what cancels `_ZERO`."""
    reduced: Array
    """The rows after an adapter's first half."""

    @classmethod
    def empty(cls, rows: int, width: int, rank: int = 0) -> "Inputs":
        rows, width = round_up(rows, ROWS), round_up(width, GROUP)
        codes, groups = aligned(rows, width, dtype=np.int8), width // GROUP
        return cls(
            aligned(rows, width),
            codes,
            codes.view(np.int32),
            np.zeros((rows, groups), np.float32),
            np.zeros((rows, groups), np.int32),
            np.zeros((rows, round_up(rank, COLUMNS)), np.float32),
        )


def pack(weight: torch.Tensor) -> tuple[Array, Array]:
    """The codes and scales of one layer's matrix, which is given as outputs by inputs."""
    # A few panels at a time stay in the processor's cache, which is several times quicker.
    codes, scales = zip(*map(_pack_panels, weight.split(2 * COLUMNS)), strict=True)
    return np.concatenate(codes), np.concatenate(scales)


def _pack_panels(weight: torch.Tensor) -> tuple[Array, Array]:
    outputs, inputs = weight.shape
    padded = F.pad(weight.float(), (0, -inputs % GROUP, 0, -outputs % COLUMNS))
    groups = (padded.view(-1, BLEND) @ _UNBLEND).view(len(padded) // COLUMNS, COLUMNS, -1, GROUP)
    scales = groups.abs().amax(-1, keepdim=True).clamp_min(1e-20) / 127
    codes = groups.div_(scales).add_(_ZERO + 0.5).to(torch.uint8)
    words = codes.flatten(2).view(torch.int32)[:, :, : round_up(inputs, BLEND) // 4]
    return words.mT.contiguous().numpy(), scales[..., 0].mT.contiguous().numpy()


@kernel
def quantise(x: Inputs, start: int, end: int, matrix: Matrix, layer: int) -> None:
    """Make some rows of `x.floats` ready for `matrix`. `start` is a multiple of `ROWS`."""
    down, width = matrix.down[layer], 4 * matrix.codes.shape[2]
    for row in range(start, end, ROWS):
        for column in range(0, down.shape[1], COLUMNS):
            sums = vectors.zeros(ROWS)
            for k in range(len(down)):
                sums = vectors.add_outer(sums, x.floats, row, k, down, column)
            vectors.store(sums, x.reduced, row, column)
    for row in range(start, end):
        x.floats[row, len(down) : width] = 0
        for column in range(0, width, BLEND):
            vectors.blend(x.floats, row, column)
        for group in range(matrix.scales.shape[2]):
            stretch = slice(group * GROUP, min((group + 1) * GROUP, width))
            scale, total = _round(x.floats[row, stretch], x.codes[row, stretch])
            x.scales[row, group], x.offsets[row, group] = scale, -_ZERO * total


@kernel
def _round(floats: Array, codes: Array) -> tuple[np.float32, np.int32]:
    """Fill `codes`, and return their scale and their sum."""
    largest = f32(1e-20)
    for i in range(len(floats)):
        largest = vectors.larger(largest, abs(floats[i]))
    factor, total = f32(LARGEST_INPUT) / largest, f32(0)
    for i in range(len(floats)):
        code = np.rint(floats[i] * factor)
        codes[i] = np.int32(code)
        total += code
    return f32(1) / factor, np.int32(total)


@kernel
def multiply(
    x: Inputs, rows: int, matrix: Matrix, layer: int, panels: tuple[int, int], out: Array, add: bool
) -> None:
    """Put some panels of the product into `out`, or add them to what is there."""
    for panel in range(*panels):
        for row in range(0, rows, ROWS):
            if rows - row == 1:
                _tile(vectors.zeros(1), x, row, matrix, layer, panel, out, add)
            else:
                _tile(vectors.zeros(ROWS), x, row, matrix, layer, panel, out, add)


@kernel
def _tile(
    sums: Any, x: Inputs, row: int, matrix: Matrix, layer: int, panel: int, out: Array, add: bool
) -> None:
    codes, scales, up = matrix.codes[layer, panel], matrix.scales[layer, panel], matrix.up[layer]
    column = panel * COLUMNS
    if add:
        sums = vectors.load(sums, out, row, column)
    for group in range(len(scales)):
        dots = vectors.load_column(sums, x.offsets, row, group)
        for k in range(group * _WORDS, min((group + 1) * _WORDS, len(codes))):
            vectors.prefetch(codes, k + _AHEAD)
            dots = vectors.add_outer(dots, x.words, row, k, codes, 0)
        sums = vectors.add_scaled(sums, dots, x.scales, row, group, scales)
    for k in range(len(up)):
        sums = vectors.add_outer(sums, x.reduced, row, k, up, column)
    vectors.store(sums, out, row, column)
