"""Apple Silicon: mlx-lm's networks in 8 bits, over a cache that can branch and be filed."""

from collections.abc import Sequence
from typing import Any

import mlx.core as mx
import numpy as np
from mlx.nn.layers.quantized import quantize
from mlx_lm.utils import load_model

from sayso.models.backends import Logits, Tree
from sayso.models.backends.layout import Layout
from sayso.models.files import Checkpoint, Damaged
from sayso.models.lora import Lora, Update

_GROUP = 64
_GROWTH = 512


class _Cache:
    """One layer's slots, with the methods that mlx-lm's attention calls."""

    def __init__(self, layout: Layout, dtype: Any) -> None:
        self.slots = mx.zeros((2, layout.kv_heads, 0, layout.head_width), dtype)
        self.start = 0
        self.offset: Any = 0
        """What the layer hands to its rotation: the first position, or one for each token."""
        self.mask: Any = None

    def make_mask(self, *_: object, **__: object) -> Any:
        return self.mask

    def update_and_fetch(self, keys: Any, values: Any) -> tuple[Any, Any]:
        end = self.write(mx.concatenate([keys, values]), self.start)
        return self.slots[:1, :, :end], self.slots[1:, :, :end]

    def write(self, slots: Any, start: int) -> int:
        end: int = start + slots.shape[2]
        if end > self.slots.shape[2]:
            more = end - self.slots.shape[2] + _GROWTH
            self.slots = mx.pad(self.slots, [(0, 0), (0, 0), (0, more), (0, 0)])
        self.slots[:, :, start:end] = slots
        return end


class _Rotation:
    """mlx-lm turns tokens by consecutive positions. A tree's tokens each have their own."""

    def __init__(self, consecutive: Any, cos: Any, sin: Any) -> None:
        self._consecutive, self._cos, self._sin = consecutive, cos, sin

    def __call__(self, x: Any, offset: Any) -> Any:
        if isinstance(offset, int):
            return self._consecutive(x, offset=offset)
        (a, b), cos, sin = mx.split(x, 2, -1), self._cos[offset], self._sin[offset]
        return mx.concatenate([a * cos - b * sin, b * cos + a * sin], -1).astype(x.dtype)


class _Adapted:
    def __init__(self, base: Any, update: Update, dtype: Any) -> None:
        self.base = base
        self._down, self._up = (mx.array(m.T.numpy(), dtype) for m in (update.down, update.up))

    def __call__(self, x: Any) -> Any:
        return self.base(x) + x @ self._down @ self._up


class MlxBackend:
    """A lazy array belongs to the thread that made it, so each method leaves none behind."""

    def __init__(self, checkpoint: Checkpoint, layout: Layout) -> None:
        self.context = layout.context
        self._model = model = _load(checkpoint, layout)
        self._dtype = model.model.norm.weight.dtype
        self._caches = [_Cache(layout, self._dtype) for _ in model.layers]
        self.slot_bytes = 2 * layout.layers * layout.kv_heads * layout.head_width * self._dtype.size
        self._adapted: list[tuple[Any, str, Any]] = []
        cos, sin = (mx.array(table.numpy()) for table in layout.rotations())
        mx.eval(model.state, [cache.slots for cache in self._caches])
        for layer in model.layers:
            layer.self_attn.rope = _Rotation(layer.self_attn.rope, cos, sin)

    def read(self, tokens: Sequence[int], start: int, outputs: int) -> Logits:
        return self._forward(tokens, start, start, "causal" if len(tokens) > 1 else None, outputs)

    def read_tree(self, tree: Tree, start: int, outputs: int) -> Logits:
        visible = tree.visible()
        mask = mx.pad(mx.array(visible.tolist()), [(0, 0), (start, 0)], constant_values=True)
        positions = mx.array(start + visible.sum(1) - 1)
        return self._forward(tree.tokens, start, positions, mask, outputs)

    def save(self, start: int, end: int) -> Any:
        saved = mx.stack([cache.slots[:, :, start:end] for cache in self._caches])
        mx.eval(saved)
        return saved

    def restore(self, saved: Any, start: int) -> None:
        for cache, slots in zip(self._caches, saved, strict=True):
            cache.write(slots, start)
        mx.eval([cache.slots for cache in self._caches])

    def adapt(self, lora: Lora | None) -> None:
        for owner, name, base in self._adapted:
            setattr(owner, name, base)
        self._adapted = []
        for path, update in (lora or {}).items():
            *_, layer, part, name = path.split(".")
            owner = self._model.layers[int(layer)][part]
            self._adapted.append((owner, name, owner[name]))
            setattr(owner, name, _Adapted(owner[name], update, self._dtype))

    def _forward(
        self, tokens: Sequence[int], start: int, offset: Any, mask: Any, outputs: int
    ) -> Logits:
        for cache in self._caches:
            cache.start, cache.offset, cache.mask = start, offset, mask
        model = self._model
        states = model.model(mx.array([list(tokens)]), self._caches)[0, len(tokens) - outputs :]
        head = model.lm_head if "lm_head" in model else model.model.embed_tokens.as_linear
        logits = head(states).astype(mx.float32) if outputs else mx.zeros((0, 0))
        mx.eval(logits, [cache.slots for cache in self._caches])
        return np.array(logits)


def _load(checkpoint: Checkpoint, layout: Layout) -> Any:
    scaling = None if layout.rope["rope_type"] == "default" else layout.rope
    rope = {"rope_theta": layout.rope["rope_theta"], "rope_scaling": scaling}
    try:
        model, *_ = load_model(checkpoint.folder, True, model_config=rope, trust_remote_code=False)
    except (ValueError, TypeError, RuntimeError) as error:
        raise Damaged(f"its weights do not load ({str(error).splitlines()[0][:200]})") from error

    def divides(_: str, module: Any) -> bool:
        return hasattr(module, "to_quantized") and module.weight.shape[-1] % _GROUP == 0

    quantize(model, _GROUP, bits=8, class_predicate=divides)
    return model
