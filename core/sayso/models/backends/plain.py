"""The Llama family in plain torch, at any precision and on any device, with a static cache."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F

from sayso.models.backends import Logits, Tree
from sayso.models.backends.layout import FUSED, Layout, Weights
from sayso.models.lora import Lora, Update


@dataclass
class _Projection:
    weight: torch.Tensor
    bias: torch.Tensor | None
    update: Update | None = None

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        y = F.linear(x, self.weight, self.bias)
        return y.addmm_(x @ self.update.down.T, self.update.up.T) if self.update else y


@dataclass
class _Layer:
    norms: torch.Tensor
    head_norms: torch.Tensor | None
    projections: dict[str, _Projection]


class PlainBackend:
    def __init__(self, weights: Weights, layout: Layout, device: str, dtype: torch.dtype) -> None:
        def placed(tensor: torch.Tensor) -> torch.Tensor:
            return tensor.to(device, dtype, copy=True)

        def projection(layer: int, name: str) -> _Projection:
            weight, bias = weights.projection(layer, name)
            return _Projection(placed(weight), None if bias is None else placed(bias))

        self.context = layout.context
        self._layout = layout
        self._device = device
        self._embedding = placed(weights.embedding())
        self._head = self._embedding if weights.tied else placed(weights.head())
        self._final_norm = placed(weights.final_norm())
        self._layers = [
            _Layer(
                placed(weights.norms(layer)),
                placed(weights.head_norms(layer)) if layout.head_norms else None,
                {name: projection(layer, name) for name in FUSED},
            )
            for layer in range(layout.layers)
        ]
        cos, sin = layout.rotations()
        self._cos, self._sin = placed(torch.cat([cos, cos], 1)), placed(torch.cat([-sin, sin], 1))
        shape = (layout.layers, 2 * layout.kv_heads, layout.context, layout.head_width)
        self._cache = torch.empty(shape, device=device, dtype=dtype)
        self.slot_bytes = self._cache[:, :, 0].nbytes

    def read(self, tokens: Sequence[int], start: int, outputs: int) -> Logits:
        return self.read_tree(Tree.chain(tokens), start, outputs)

    @torch.inference_mode()
    def read_tree(self, tree: Tree, start: int, outputs: int) -> Logits:
        inputs, mask = self._inputs(tree, start, span=start + len(tree.tokens))
        states = self._forward(inputs.to(self._device), mask.to(self._device))
        return self._logits(states[len(states) - outputs :])

    def save(self, start: int, end: int) -> torch.Tensor:
        return self._cache[:, :, start:end].clone()

    def restore(self, saved: torch.Tensor, start: int) -> None:
        self._cache[:, :, start : start + saved.shape[2]] = saved

    def adapt(self, lora: Lora | None) -> None:
        for index, layer in enumerate(self._layers):
            for name, projection in layer.projections.items():
                update = self._layout.fuse(lora or {}, index, name)
                projection.update = update and update.placed_like(projection.weight)

    def _inputs(self, tree: Tree, start: int, span: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Rows of tokens, positions and slots; and which of the first `span` slots each sees."""
        visible, count = tree.visible(), len(tree.tokens)
        mask = np.zeros((count, span), dtype=bool)
        mask[:, :start] = True
        mask[:, start : start + count] = visible
        inputs = np.stack([tree.tokens, start + visible.sum(1) - 1, start + np.arange(count)])
        return torch.from_numpy(inputs), torch.from_numpy(mask)

    def _forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """Reads no tensor's value on the host, so that it can be captured as a CUDA graph."""
        layout, (tokens, positions, slots) = self._layout, inputs
        heads, kv_heads, group = layout.heads, layout.kv_heads, layout.heads // layout.kv_heads
        x = self._embedding[tokens]
        cos, sin = self._cos[positions, None], self._sin[positions, None]
        # The heads that share a key are treated as more queries of one head, so no key is copied.
        bias = x.new_zeros(mask.shape).masked_fill_(~mask, -torch.inf).repeat(group, 1)
        for layer, cache in zip(self._layers, self._cache, strict=True):
            project = layer.projections
            qkv = project["qkv"](self._norm(x, layer.norms[0])).view(len(x), -1, layout.head_width)
            qk = qkv[:, : heads + kv_heads]
            if layer.head_norms is not None:
                qk.copy_(self._norm(qk, None) * layer.head_norms)
            swapped = qk.roll(layout.head_width // 2, -1)
            qk.mul_(cos).addcmul_(swapped, sin)
            cache.index_copy_(1, slots, qkv[:, heads:].transpose(0, 1))
            queries = qkv[:, :heads].transpose(0, 1).reshape(1, kv_heads, -1, layout.head_width)
            keys, values = cache[None, :, : mask.shape[1]].chunk(2, 1)
            mixed = F.scaled_dot_product_attention(queries, keys, values, bias)
            x = x + project["out"](mixed.reshape(heads, len(x), -1).transpose(0, 1).flatten(1))
            gate, up = project["gate_up"](self._norm(x, layer.norms[1])).chunk(2, 1)
            x = x + project["down"](F.silu(gate).mul_(up))
        return self._norm(x, self._final_norm)

    def _logits(self, states: torch.Tensor) -> Logits:
        return np.asarray(F.linear(states, self._head).float().cpu())

    def _norm(self, x: torch.Tensor, weight: torch.Tensor | None) -> torch.Tensor:
        return F.rms_norm(x, x.shape[-1:], weight, self._layout.epsilon)
