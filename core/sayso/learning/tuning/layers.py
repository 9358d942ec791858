"""One layer of the Llama family, forwards and backwards.

The way back is written out, so that a layer keeps only the inputs of its four products. Whatever
is cheap, such as a norm or the gate, is worked out again.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from sayso.learning.tuning.frozen import Frozen
from sayso.learning.tuning.network import SCALE
from sayso.models.backends.layout import Layout

# cuDNN's kernel makes a plan for each new length, which takes longer than the step.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@dataclass(frozen=True)
class Projection:
    """The adapter's matrices, and their gradients, are views of the network's vectors."""

    weight: Frozen
    bias: Tensor | None
    down: Tensor
    up: Tensor
    down_gradient: Tensor
    up_gradient: Tensor

    def __call__(self, x: Tensor) -> Tensor:
        return F.linear(x, self.weight(), self.bias).addmm_(x @ self.down.T, self.up.T, alpha=SCALE)

    def learn(self, x: Tensor, slope: Tensor) -> Tensor:
        """Add to the adapter's gradient. Returns the slope between its two matrices."""
        inner = (slope @ self.up).mul_(SCALE)
        self.up_gradient.add_(slope.T @ (x @ self.down.T), alpha=SCALE)
        self.down_gradient.add_(inner.T @ x)
        return inner

    def back(self, x: Tensor, slope: Tensor) -> Tensor:
        return (slope @ self.weight()).addmm_(self.learn(x, slope), self.down)


class Attention:
    """For one pack. Each block of queries reads only the keys that some query in it can see."""

    def __init__(self, layout: Layout, cos: Tensor, sin: Tensor, ends: Tensor, block: int) -> None:
        self._layout = layout
        self._cos, self._sin = cos[:, :, None], sin[:, :, None]
        self._block = block
        self._seen: list[tuple[Tensor, Tensor]] = []
        order = torch.arange(ends.shape[1], device=ends.device)
        for queries in order.split(block):
            sees = (order <= queries[:, None]) & (queries[:, None] < ends[:, None])
            keys = order[sees.any(1).any(0)]
            bias = torch.where(sees[..., keys], 0, -torch.inf).to(cos.dtype)
            self._seen.append((keys, bias.repeat(1, layout.heads // layout.kv_heads, 1)[:, None]))

    def __call__(self, qkv: Tensor, head_norms: Tensor | None) -> Tensor:
        layout, (lanes, length) = self._layout, self._cos.shape[:2]
        heads, kv_heads, width = layout.heads, layout.kv_heads, layout.head_width
        qk, v = qkv.view(lanes, length, -1, width).split([heads + kv_heads, kv_heads], 2)
        if head_norms is not None:
            qk = F.rms_norm(qk, (width,), None, layout.epsilon) * head_norms
        qk = torch.addcmul(qk * self._cos, qk.roll(width // 2, -1), self._sin)
        q, k = qk.transpose(1, 2).split([heads, kv_heads], 1)
        kv = torch.stack([k, v.transpose(1, 2)])
        mixed = []
        with sdpa_kernel(_KERNELS):
            for queries, (keys, bias) in zip(q.split(self._block, 2), self._seen, strict=True):
                # The heads that share a key are treated as more queries of one head.
                folded = queries.reshape(lanes, kv_heads, -1, width)
                k, v = kv.index_select(3, keys)
                found = F.scaled_dot_product_attention(folded, k, v, bias)
                mixed.append(found.reshape(lanes, heads, -1, width).transpose(1, 2))
        return torch.cat(mixed, 1).reshape(lanes * length, -1)


Back = Callable[[Tensor], Tensor]
"""Takes the slope at an output, learns from it, and gives the slope at the input."""


@dataclass(frozen=True)
class Layer:
    norms: Tensor
    head_norms: Tensor | None
    epsilon: float
    qkv: Projection
    out: Projection
    gate_up: Projection
    down: Projection
    is_first: bool

    def __call__(
        self, x: Tensor, attention: Attention, wanted: Tensor | None, learning: bool
    ) -> tuple[Tensor, Back]:
        """Only the `wanted` tokens are carried past attention."""
        qkv = self.qkv(self._norm(x, 0)).requires_grad_(learning)
        with torch.set_grad_enabled(learning):
            mixed = attention(qkv, self.head_norms)
            mixed = mixed if wanted is None else mixed[wanted]
        middle = self.out(mixed).add_(x if wanted is None else x[wanted])
        gate_up = self.gate_up(self._norm(middle, 1))
        gate, up = gate_up.chunk(2, 1)

        def back(slope: Tensor) -> Tensor:
            opened = F.silu(gate)
            inner = self.down.back(opened * up, slope)
            # Each half is needed no more, so it gives its place to its own slope.
            torch.ops.aten.silu_backward.grad_input(up.mul_(inner), gate, grad_input=gate)
            torch.mul(inner, opened, out=up)
            slope = self._back(self.gate_up, middle, 1, gate_up).add_(slope)
            (at_qkv,) = torch.autograd.grad(mixed, qkv, self.out.back(mixed, slope))
            if self.is_first:  # Nothing before it learns.
                return self.qkv.learn(self._norm(x, 0), at_qkv)
            before = self._back(self.qkv, x, 0, at_qkv)
            return before.add_(slope) if wanted is None else before.index_add_(0, wanted, slope)

        return self.down(F.silu(gate).mul_(up)).add_(middle), back

    def _norm(self, x: Tensor, which: int) -> Tensor:
        return F.rms_norm(x, x.shape[-1:], self.norms[which], self.epsilon)

    def _back(self, projection: Projection, x: Tensor, norm: int, slope: Tensor) -> Tensor:
        """Through a projection, and the norm before it."""
        with torch.enable_grad():
            normed = self._norm(x := x.detach().requires_grad_(), norm)
        return torch.autograd.grad(normed, x, projection.back(normed, slope))[0]
