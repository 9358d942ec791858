"""Apple Silicon: mlx-lm's networks and LoRA layers, made to read a pack's trees."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import mlx.core as mx
import numpy as np
import torch
from mlx.nn import utils
from mlx.nn.layers.linear import Linear
from mlx.nn.layers.quantized import quantize
from mlx.optimizers import AdamW, clip_grad_norm
from mlx.utils import tree_flatten, tree_map, tree_unflatten
from mlx_lm.tuner.lora import LoRALinear
from mlx_lm.utils import load_model
from numpy.typing import NDArray

from sayso.learning.tuning.network import MAX_NORM, SCALE, Arrays, Slopes
from sayso.learning.tuning.packing import Pack, Room
from sayso.learning.tuning.recipe import Precision
from sayso.models.backends.layout import Layout
from sayso.models.files import Checkpoint, Damaged
from sayso.models.lora import Lora, Update

_GROUP = 64


class _Rotation:
    """mlx-lm turns tokens by consecutive positions. A tree's tokens each have their own."""

    def __init__(self, layout: Layout) -> None:
        self._tables = [mx.array(table.numpy()) for table in layout.rotations()]
        self.positions = mx.array([[0]])

    def __call__(self, x: Any) -> Any:
        (a, b), (cos, sin) = mx.split(x, 2, -1), (t[self.positions][:, None] for t in self._tables)
        return mx.concatenate([a * cos - b * sin, b * cos + a * sin], -1).astype(x.dtype)


class MlxNetwork:
    room = Room(2048, 512)

    def __init__(
        self,
        checkpoint: Checkpoint,
        layout: Layout,
        start: Lora,
        precision: Precision,
        pace: Callable[[], None],
    ) -> None:
        self._pace = pace
        self._sparing = False
        self._model = model = _load(checkpoint, layout, precision)
        self._rotation = _Rotation(layout)
        for layer in model.layers:
            layer.self_attn.rope = self._rotation
        modules, adapted = dict(model.named_modules()), []
        for name, update in start.items():
            layer = LoRALinear.from_base(modules[name], r=len(update.down), scale=SCALE)
            layer.lora_a = mx.array(update.down.T.numpy())
            layer.lora_b = mx.array(update.up.T.numpy() / SCALE)
            adapted.append((name, layer))
        model.update_modules(tree_unflatten(adapted))
        self._optimiser = AdamW(0.0, weight_decay=0.0, bias_correction=True)
        self._optimiser.init(model.trainable_parameters())
        self._gradient: Any = None
        self._drop_gradient()
        mx.eval(model.parameters())

    def score(self, pack: Pack) -> list[float]:
        self._pace()
        return list(np.array(self._scores(pack)).tolist())

    def learn(self, pack: Pack, slopes: Slopes) -> None:
        def weighted() -> Any:
            scores = self._scores(pack)
            return (scores * mx.array(slopes(np.array(scores).tolist()))).sum()

        self._pace()
        _, gradient = utils.value_and_grad(self._model, weighted)()
        self._gradient = tree_map(mx.add, self._gradient, gradient)
        mx.eval(self._gradient)

    def forget(self) -> None:
        self._drop_gradient()
        mx.clear_cache()

    def update(self, rate: float) -> float:
        clipped, norm = clip_grad_norm(self._gradient, MAX_NORM)
        self._optimiser.learning_rate = rate
        self._optimiser.update(self._model, clipped)
        mx.eval(self._model.trainable_parameters(), self._optimiser.state)
        self._drop_gradient()
        return float(norm)

    def economise(self) -> bool:
        was, self._sparing = self._sparing, True
        return not was

    def adapter(self) -> Lora:
        return _as_lora(self._model.trainable_parameters(), SCALE)

    def gradient(self) -> Lora:
        return _as_lora(self._gradient, 1)

    def state(self) -> Arrays:
        whole = {"values": self._model.trainable_parameters(), "moments": self._optimiser.state}
        return {name: np.array(each, order="C") for name, each in dict(tree_flatten(whole)).items()}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        whole = tree_unflatten([(name, mx.array(each)) for name, each in state.items()])
        self._model.update(whole["values"])
        self._optimiser.state = whole["moments"]

    def _drop_gradient(self) -> None:
        self._gradient = tree_map(mx.zeros_like, self._model.trainable_parameters())

    def _scores(self, pack: Pack) -> Any:
        model, order = self._model, mx.arange(pack.tokens.shape[1])
        ends = mx.array(pack.ends)[:, None, None]
        mask = (order <= order[:, None]) & (order[:, None] < ends)
        self._rotation.positions = mx.array(pack.positions)
        x = model.model.embed_tokens(mx.array(pack.tokens))
        for layer in model.layers:
            run = partial(layer, mask=mask)
            x = utils.checkpoint(layer, run)(x) if self._sparing else run(x)
        head = model.lm_head if "lm_head" in model else model.model.embed_tokens.as_linear
        logits = head(model.model.norm(x.flatten(0, 1)[mx.array(pack.outputs)])).astype(mx.float32)
        targets, sources, owners = map(mx.array, (pack.targets, pack.sources, pack.owners))
        each = logits[sources, targets] - mx.logsumexp(logits, 1)[sources]
        return mx.zeros(len(pack.turns)).at[owners].add(each)


def _as_lora(tree: Any, scale: float) -> Lora:
    found = {
        name: torch.tensor(np.array(each).T) for name, each in dict(tree_flatten(tree)).items()
    }
    names = [name.removesuffix(".lora_a") for name in found if name.endswith(".lora_a")]
    return {n: Update(found[f"{n}.lora_a"], found[f"{n}.lora_b"] * scale) for n in names}


def _load(checkpoint: Checkpoint, layout: Layout, precision: Precision) -> Any:
    rope = {"rope_theta": layout.rope["rope_theta"], "rope_scaling": None}
    try:
        model, *_ = load_model(checkpoint.folder, True, model_config=rope, trust_remote_code=False)
    except (ValueError, TypeError) as error:
        raise Damaged(f"its weights do not load ({str(error).splitlines()[0][:200]})") from error

    def divides(_: str, module: Any) -> bool:
        return isinstance(module, Linear) and module.weight.shape[-1] % _GROUP == 0

    model.set_dtype(mx.float32 if precision == "fp32" else mx.bfloat16)
    if precision == "4bit":
        quantize(model, _GROUP, bits=4, class_predicate=divides)
    return model.freeze()
