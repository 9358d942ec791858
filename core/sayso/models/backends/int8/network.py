"""One pass through a network of the Llama family, as steps for the team."""

from typing import NamedTuple

import numpy as np

from sayso.models.backends.int8 import team
from sayso.models.backends.int8.attention import Heads, Reading, attend, normalise, remember
from sayso.models.backends.int8.compiling import Array, entry_point, exp, f32, kernel
from sayso.models.backends.int8.matrices import Inputs, Matrix, multiply, quantise
from sayso.models.backends.int8.vectors import ROWS

# The stages of a layer. After the last layer, the first two run once more for the logits.
_NORM, _QKV, _REMEMBER, _ATTEND, _GATHER, _OUT, _MLP_NORM, _GATE_UP, _GATE, _DOWN = range(10)
_STAGES = 10
_PARTS_A_THREAD = 4


class Network(NamedTuple):
    qkv: Matrix
    out: Matrix
    gate_up: Matrix
    down: Matrix
    head: Matrix
    norms: Array
    """Two for each layer, and then the final one."""
    inner: int
    heads: Heads


class Pass(NamedTuple):
    reading: Reading
    states: Array
    x: Inputs
    products: Array
    logits: Array
    outputs: int


def run(network: Network, work: Pass) -> None:
    tokens, heads, most = len(work.reading.positions), network.heads, _PARTS_A_THREAD * team.size()

    def by_rows(count: int) -> int:
        return min(-(-count // ROWS), most)

    attention = heads.keys.shape[2] * by_rows(tokens * heads.group)
    rows = by_rows(tokens)
    layer = [rows, most, rows, attention, rows, most, rows, most, rows, most]
    ending = [by_rows(work.outputs), 2 * most] if work.outputs else []
    team.run(_work, np.array(layer * len(network.qkv.codes) + ending), network, work)


@entry_point
def _work(queue: team.Queue, thread: int, network: Network, work: Pass) -> None:
    step, part, parts = team.take(queue, 0)
    while parts:
        layer, stage = divmod(step, _STAGES)
        _do(network, work, layer, stage, part, parts, thread)
        team.finish(queue)
        step, part, parts = team.take(queue, step)


@kernel
def _do(
    network: Network, work: Pass, layer: int, stage: int, part: int, parts: int, thread: int
) -> None:
    x, reading, heads = work.x, work.reading, network.heads
    tokens = len(reading.positions)
    matrix, index, rows, out = _projection(network, work, layer, stage)
    if stage in (_QKV, _OUT, _GATE_UP, _DOWN):
        panels = team.share(matrix.codes.shape[1], part, parts)
        multiply(x, rows, matrix, index, panels, out, stage in (_OUT, _DOWN))
    elif stage == _ATTEND:
        stride = parts // len(reading.queries)
        head, first = divmod(part, stride)
        for row in range(first * ROWS, tokens * heads.group, stride * ROWS):
            attend(heads, reading, layer, head, row, thread, x.floats)
    else:
        start, end = team.share((rows + ROWS - 1) // ROWS, part, parts)
        start, end = start * ROWS, min(end * ROWS, rows)
        for row in range(start, end):
            if stage == _REMEMBER:
                remember(heads, reading, layer, row, work.products[row])
            elif stage == _GATE:
                _gate(work.products[row], network.inner, x.floats[row])
            elif stage != _GATHER:
                norm = network.norms[2 * layer + (stage == _MLP_NORM)]
                normalise(work.states[tokens - rows + row], norm, heads.epsilon, x.floats[row])
        if stage != _REMEMBER:
            quantise(x, start, end, matrix, index)


@kernel
def _projection(
    network: Network, work: Pass, layer: int, stage: int
) -> tuple[Matrix, int, int, Array]:
    """The matrix that a stage leads up to, its layer, how many rows it takes, and their place."""
    tokens = len(work.reading.positions)
    if layer == len(network.qkv.codes):
        return network.head, 0, work.outputs, work.logits
    if stage <= _REMEMBER:
        return network.qkv, layer, tokens, work.products
    if stage <= _OUT:
        return network.out, layer, tokens, work.states
    if stage <= _GATE_UP:
        return network.gate_up, layer, tokens, work.products
    return network.down, layer, tokens, work.states


@kernel
def _gate(gate_up: Array, inner: int, out: Array) -> None:
    gate, up = gate_up[:inner], gate_up[inner:]
    for i in range(inner):
        out[i] = gate[i] / (f32(1) + exp(-gate[i])) * up[i]
