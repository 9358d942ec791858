"""The Llama family in plain torch, which reads a pack's trees as they are."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import torch
import torch.nn.functional as F
from torch import Tensor

from sayso.learning.tuning.frozen import Bench, Frozen
from sayso.learning.tuning.layers import Attention, Back, Layer, Projection
from sayso.learning.tuning.network import SCALE, Slopes
from sayso.learning.tuning.optimising import Optimised
from sayso.learning.tuning.packing import Pack
from sayso.models.backends.layout import FUSED, Layout, Weights
from sayso.models.lora import Lora, Update


class LlamaNetwork(Optimised):
    def __init__(
        self, weights: Weights, layout: Layout, start: Lora, bench: Bench, pace: Callable[[], None]
    ) -> None:
        """`pace` is called between layers, and may hold the work up."""
        self._layout, self._bench, self._pace = layout, bench, pace
        self._rank = len(next(iter(start.values())).down)
        self._sparing = False
        size = layout.layers * sum(rank * (a + b) for rank, a, b in map(self._sizes, FUSED))
        super().__init__(size, bench.device)
        self._working = self._values.to(bench.dtype)
        self._is_real = torch.zeros_like(self._values, dtype=torch.bool)
        for name, update in self._named(self._values).items():
            update.down.copy_(start[name].down)
            update.up.copy_(start[name].up / SCALE)
        for update in self._named(self._is_real).values():
            update.down.fill_(True)
            update.up.fill_(True)
        self._changed()
        self._embedding = bench.stored(weights.embedding())
        self._head = self._embedding if weights.tied else bench.stored(weights.head())
        self._final_norm = bench.placed(weights.final_norm())
        self._layers = list(self._read_layers(weights))
        cos, sin = map(bench.placed, layout.rotations())
        self._cos, self._sin = torch.cat([cos, cos], 1), torch.cat([-sin, sin], 1)
        # A processor works best within its cache, and a card on a few large pieces.
        on_cpu = bench.device.type == "cpu"
        self._queries_a_block, self._words_a_block = (64, 2048) if on_cpu else (1024, 32768)

    @torch.no_grad()
    def score(self, pack: Pack) -> list[float]:
        states = self._norm(self._states(pack, None))
        totals, _ = self._normalisers(states, learning=False)
        return self._scores(pack, states, totals).tolist()

    @torch.no_grad()
    def learn(self, pack: Pack, slopes: Slopes) -> None:
        way_back: list[Back] = []
        last = self._states(pack, way_back).requires_grad_()
        totals, expected = self._normalisers(self._norm(last), learning=True)
        with torch.enable_grad():
            states = self._norm(last)
            along = (states * expected).sum(1)  # It has the gradient of `totals`.
            scores = self._scores(pack, states, totals + (along - along.detach()))
        (slope,) = torch.autograd.grad(scores, last, scores.new_tensor(slopes(scores.tolist())))
        while way_back:
            self._pace()
            slope = way_back.pop()(slope)
        self._gradient.mul_(self._is_real)

    def economise(self) -> bool:
        was, self._sparing = self._sparing, True
        return not was

    def adapter(self) -> Lora:
        found = self._named(self._values.to("cpu", copy=True))
        return {name: Update(each.down, each.up * SCALE) for name, each in found.items()}

    def gradient(self) -> Lora:
        return self._named(self._gradient.to("cpu", copy=True))

    def _states(self, pack: Pack, way_back: list[Back] | None) -> Tensor:
        """The last layer's output at `pack.outputs`."""
        tokens, positions, ends, outputs = (
            self._sent(each) for each in (pack.tokens, pack.positions, pack.ends, pack.outputs)
        )
        cos, sin = self._cos[positions], self._sin[positions]
        attention = Attention(self._layout, cos, sin, ends, self._queries_a_block)
        x = self._embedding[tokens.flatten()].to(self._bench.dtype)
        for layer in self._layers:
            self._pace()
            run = partial(layer, x, attention, outputs if layer is self._layers[-1] else None)
            x, back = run(learning=way_back is not None and not self._sparing)
            if way_back is not None:
                way_back.append(partial(_redone, run) if self._sparing else back)
        return x

    def _normalisers(self, states: Tensor, learning: bool) -> tuple[Tensor, Tensor]:
        """Each state's log-sum-exp over the vocabulary, and its gradient. No logit is kept."""
        top = states.new_full((len(states), 1), -torch.inf, dtype=torch.float32)
        total, expected = torch.zeros_like(top), torch.zeros_like(states, dtype=torch.float32)
        for block in self._head.split(self._words_a_block):
            words = self._bench.widened(block)
            logits = (states @ words.T).float()
            higher = torch.maximum(top, logits.amax(1, keepdim=True))
            odds, fading, top = logits.sub_(higher).exp_(), (top - higher).exp_(), higher
            total.mul_(fading).add_(odds.sum(1, keepdim=True))
            if learning:
                expected.mul_(fading).add_(odds.to(words.dtype) @ words)
        return (top + total.log())[:, 0], expected / total

    def _scores(self, pack: Pack, states: Tensor, totals: Tensor) -> Tensor:
        targets, sources, owners = map(self._sent, (pack.targets, pack.sources, pack.owners))
        logits = (states.float()[sources] * self._head[targets].float()).sum(1)
        # Rounded as those in `totals` were, so that a token that is certain scores nothing.
        logits = logits + (logits.to(states.dtype).float() - logits).detach()
        return logits.new_zeros(len(pack.turns)).index_add(0, owners, logits - totals[sources])

    def _norm(self, x: Tensor) -> Tensor:
        return F.rms_norm(x, x.shape[-1:], self._final_norm, self._layout.epsilon)

    def _sent(self, indexes: object) -> Tensor:
        return torch.as_tensor(indexes, device=self._device)

    def _changed(self) -> None:
        self._working.copy_(self._values)

    def _read_layers(self, weights: Weights) -> Iterator[Layer]:
        bench, layout = self._bench, self._layout
        working, gradients = self._stacked(self._working), self._stacked(self._gradient)

        def projection(layer: int, name: str) -> Projection:
            weight, bias = weights.projection(layer, name)
            own, gradient = working[layer, name], gradients[layer, name]
            bias = None if bias is None else bench.placed(bias)
            return Projection(
                Frozen(weight, bench), bias, own.down, own.up, gradient.down, gradient.up
            )

        for layer in range(layout.layers):
            yield Layer(
                bench.placed(weights.norms(layer)),
                bench.placed(weights.head_norms(layer)) if layout.head_norms else None,
                layout.epsilon,
                **{name: projection(layer, name) for name in FUSED},
                is_first=layer == 0,
            )

    def _sizes(self, fused: str) -> tuple[int, int, int]:
        """The rank, inputs and outputs of a stacked projection."""
        shapes = [self._layout.projections()[name] for name in FUSED[fused]]
        return self._rank * len(shapes), shapes[0][1], sum(shape[0] for shape in shapes)

    def _stacked(self, vector: Tensor) -> dict[tuple[int, str], Update]:
        """Views of a vector. The parts of a stacked projection lie along the diagonal of `up`."""
        views = {}
        for layer, fused in product(range(self._layout.layers), FUSED):
            rank, inputs, outputs = self._sizes(fused)
            down, up, vector = vector.tensor_split([rank * inputs, rank * (inputs + outputs)])
            views[layer, fused] = Update(down.view(rank, inputs), up.view(outputs, rank))
        return views

    def _named(self, vector: Tensor) -> Lora:
        shapes, rank, views = self._layout.projections(), self._rank, {}
        for (layer, fused), stacked in self._stacked(vector).items():
            ups = stacked.up.split([shapes[name][0] for name in FUSED[fused]])
            for index, name in enumerate(FUSED[fused]):
                own = slice(index * rank, (index + 1) * rank)
                views[f"model.layers.{layer}.{name}"] = Update(
                    stacked.down[own], ups[index][:, own]
                )
        return views


def _redone(run: Callable[..., tuple[Tensor, Back]], slope: Tensor) -> Tensor:
    return run(learning=True)[1](slope)
