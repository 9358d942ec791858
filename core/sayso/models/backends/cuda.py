"""On a graphics card, a short pass is mostly the cost of launching kernels. Graphs remove it."""

from collections.abc import Callable
from dataclasses import dataclass

import torch

from sayso.models.backends import Logits, Tree
from sayso.models.backends.layout import Layout, Weights
from sayso.models.backends.plain import PlainBackend
from sayso.models.lora import Lora

Pass = Callable[[], torch.Tensor]

_MOST_TOKENS = 16
_SHORTEST_SPAN = 512


@dataclass(frozen=True)
class _Graph:
    inputs: torch.Tensor
    mask: torch.Tensor
    replay: Pass


def capture(forward: Pass) -> Pass:
    """Record `forward`, whose inputs then have to be changed in place."""
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):  # Libraries set themselves up on first use, which a graph bars.
        forward()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    try:
        with torch.cuda.graph(graph, capture_error_mode="thread_local"):
            output = forward()
    except RuntimeError:  # A driver that cannot capture can still run it, only more slowly.
        return forward

    def replay() -> torch.Tensor:
        graph.replay()
        return output

    return replay


class GraphedBackend(PlainBackend):
    """A graph has fixed shapes, so tokens and slots are padded up to powers of two."""

    def __init__(
        self,
        weights: Weights,
        layout: Layout,
        device: str,
        dtype: torch.dtype,
        capture: Callable[[Pass], Pass] = capture,
    ) -> None:
        super().__init__(weights, layout, device, dtype)
        self._cache.zero_()  # Masked slots are still multiplied, and must not hold NaN.
        self._capture = capture
        self._graphs: dict[tuple[int, int], _Graph] = {}

    @torch.inference_mode()
    def read_tree(self, tree: Tree, start: int, outputs: int) -> Logits:
        count = len(tree.tokens)
        size = _power_of_two(count)
        if size > _MOST_TOKENS or start + size > self.context:
            return super().read_tree(tree, start, outputs)
        span = min(max(_power_of_two(start + size), _SHORTEST_SPAN), self.context)
        padded = Tree(tree.tokens + [0] * (size - count), tree.parents + [-1] * (size - count))
        inputs, mask = self._inputs(padded, start, span)
        if graph := self._graphs.get((size, span)):
            graph.inputs.copy_(inputs)
            graph.mask.copy_(mask)
        else:
            inputs, mask = inputs.to(self._device), mask.to(self._device)
            graph = _Graph(inputs, mask, self._capture(lambda: self._forward(inputs, mask)))
            self._graphs[size, span] = graph
        return self._logits(graph.replay()[count - outputs : count])

    def adapt(self, lora: Lora | None) -> None:
        self._graphs.clear()
        super().adapt(lora)


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()
