"""The 8-bit network as a `Backend`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sayso.models.backends import Logits, Tree
from sayso.models.backends.int8 import network, team
from sayso.models.backends.int8.attention import Heads, Reading
from sayso.models.backends.int8.compiling import Array, aligned, round_up
from sayso.models.backends.int8.matrices import Inputs, Matrix
from sayso.models.backends.int8.prepared import prepared
from sayso.models.backends.int8.vectors import COLUMNS, ROWS
from sayso.models.backends.layout import FUSED, Layout
from sayso.models.files import Checkpoint
from sayso.models.lora import Lora


class Int8Backend:
    def __init__(self, checkpoint: Checkpoint, layout: Layout, cache: Path) -> None:
        self.context = layout.context
        self._layout = layout
        self._arrays = arrays = prepared(checkpoint, layout, cache)
        blocks = (-(-layout.context // COLUMNS), layout.layers, layout.kv_heads)
        cos, sin = layout.rotations()
        self._heads = Heads(
            keys=aligned(*blocks, layout.head_width, COLUMNS, dtype=np.uint16),
            values=aligned(*blocks, COLUMNS, round_up(layout.head_width, COLUMNS), dtype=np.uint16),
            bias=arrays["bias"],
            norms=arrays["head_norms"],
            cos=cos.numpy(),
            sin=sin.numpy(),
            group=layout.heads // layout.kv_heads,
            epsilon=np.float32(layout.epsilon),
        )
        self.slot_bytes = sum(part.nbytes for part in self._slots(0, 1))
        self.adapt(None)
        self.read([0], 0, 1)  # Loads the kernels and the weights now, not at the first word.

    def read(self, tokens: Sequence[int], start: int, outputs: int) -> Logits:
        return self.read_tree(Tree.chain(tokens), start, outputs)

    def read_tree(self, tree: Tree, start: int, outputs: int) -> Logits:
        layout, net, count = self._layout, self._network, len(tree.tokens)
        if not (start >= 0 and 0 <= outputs <= count and start + count <= self.context):
            raise IndexError("These tokens do not fit the cache.")  # The kernels would not notice.
        visible, rows, threads = tree.visible(), round_up(count, ROWS), team.size()
        reading = Reading(
            start,
            positions=start + visible.sum(1) - 1,
            visible=visible,
            queries=aligned(layout.kv_heads, rows * self._heads.group, layout.head_width),
            scores=aligned(threads, ROWS, round_up(start + count, COLUMNS)),
            blends=aligned(threads, ROWS, self._heads.values.shape[-1]),
        )
        states = aligned(rows, net.down.up.shape[2])
        states[:count, : layout.width] = self._arrays["embedding"][tree.tokens]
        matrices = (net.qkv, net.out, net.gate_up, net.down)
        x = Inputs.empty(
            count,
            width=max(matrix.down.shape[1] for matrix in matrices),
            rank=max(matrix.up.shape[1] for matrix in matrices),
        )
        products = aligned(rows, max(matrix.up.shape[2] for matrix in matrices))
        logits = aligned(round_up(outputs, ROWS) if outputs > 1 else 1, net.head.up.shape[2])
        network.run(net, network.Pass(reading, states, x, products, logits, outputs))
        return logits[:outputs, : layout.vocabulary]

    def save(self, start: int, end: int) -> list[Array]:
        return [part.copy() for part in self._slots(start, end)]

    def restore(self, saved: list[Array], start: int) -> None:
        for part, copy in zip(self._slots(start, start + saved[0].shape[-1]), saved, strict=True):
            part[...] = copy

    def adapt(self, lora: Lora | None) -> None:
        arrays, layout = self._arrays, self._layout
        matrices = {
            name: Matrix.of(
                arrays[f"{name}.codes"],
                arrays[f"{name}.scales"],
                layout.projections()[parts[0]][1],
                [layout.fuse(lora or {}, layer, name) for layer in range(layout.layers)],
            )
            for name, parts in FUSED.items()
        }
        head = Matrix.of(
            arrays["head.codes"][None], arrays["head.scales"][None], layout.width, [None]
        )
        self._network = network.Network(
            **matrices, head=head, norms=arrays["norms"], inner=layout.inner, heads=self._heads
        )

    def _slots(self, start: int, end: int) -> tuple[Array, Array]:
        block, first = divmod(start, COLUMNS)
        slots = slice(first, first + end - start)
        return self._heads.keys[block, ..., slots], self._heads.values[block, :, :, slots]
