"""From lessons to an adapter on disk, on the backend and at the precision that suit the machine."""

import contextlib
import hashlib
import importlib.util
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import psutil
import torch

from sayso.errors import InputError, SaysoError
from sayso.learning.adapters.files import write_peft
from sayso.learning.tuning.base import Base
from sayso.learning.tuning.budget import bytes_a_token, weight_bytes
from sayso.learning.tuning.frozen import Bench, has_bf16
from sayso.learning.tuning.llama import LlamaNetwork
from sayso.learning.tuning.network import Network, is_out_of_memory, untrained
from sayso.learning.tuning.objectives import Lesson, Objective
from sayso.learning.tuning.recipe import Precision, Recipe
from sayso.learning.tuning.saving import SavePoint
from sayso.learning.tuning.trainer import Diverged, Team, Tick, Trainer
from sayso.models.backends.layout import Weights
from sayso.models.downloads import unusable
from sayso.models.lora import Lora
from sayso.models.machine import this_machine

_SHARE_OF_FREE_MEMORY = 0.8
_COST_OF_PEFT = 4


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


@dataclass(frozen=True)
class Setting:
    """Where a run takes place, and who watches it."""

    device: torch.device = field(default_factory=best_device)
    team: Team = field(default_factory=Team)
    report: Callable[[Tick], None] = lambda _: None
    pace: Callable[[], None] = lambda: None
    """Called many times a step. It may wait, or raise `Cancelled`."""
    clock: Callable[[], float] = time.monotonic


def train_adapter(
    base: Base,
    lessons: Sequence[Lesson],
    recipe: Recipe,
    out: Path,
    setting: Setting,
    start: Lora | None = None,
) -> dict[str, Any]:
    """Write a PEFT adapter into `out`. Until then, it holds only the run's saved place.

    With a `start`, it goes on from that adapter, and DPO and KTO hold it to that.
    """
    is_alone = setting.team.size == 1
    if is_alone and weight_bytes(base.checkpoint, "4bit") > _free_memory(setting.device):
        setting = replace(setting, device=torch.device("cpu"))  # The card is too small.
    recipe = _settled(base, recipe, setting)
    lessons = random.Random(0).sample(lessons, len(lessons))
    saved, is_new = SavePoint(out, _key(base, lessons, recipe)), not out.exists()
    try:
        network = load_network(base, recipe, setting, _trainable(base, recipe, start))
        affordable = _affordable(base, recipe.precision or "fp32", setting.device)
        network.room = replace(network.room, tokens=min(network.room.tokens, affordable))
        if max(sum(map(len, each.answers)) for each in lessons) > affordable:
            network.economise()
        trainer = Trainer(network, Objective(recipe, lessons, base.context), recipe, setting.team)
        run = trainer.fit(saved, setting.report, setting.clock)
    except Diverged:
        saved.clear()
        with contextlib.suppress(OSError):
            if is_new:
                out.rmdir()
        raise
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        less = "" if recipe.precision == "4bit" else " train with --precision 4bit,"
        raise SaysoError(
            f"There is not enough memory to train {base.name}, even a row at a time. "
            f"Close other programs,{less} or choose a smaller model."
        ) from error
    if setting.team.rank == 0:
        write_peft(network.adapter(), base.name, out)
        saved.clear()
    device = "mlx" if recipe.backend == "mlx" else setting.device.type
    facts = {"path": str(out), "model": base.name, "rows": len(lessons), "device": device}
    return facts | asdict(run) | {k: getattr(recipe, k) for k in ("method", "backend", "precision")}


def load_network(base: Base, recipe: Recipe, setting: Setting, start: Lora) -> Network:
    checkpoint, layout, precision = base.checkpoint, base.layout, recipe.precision or "fp32"
    try:
        if not start:
            raise SaysoError("it has no attention or MLP projection that an adapter could change")
        if checkpoint.config.get("quantization_config"):
            raise SaysoError("its weights are already quantised, and Sayso needs the original ones")
        if layout and recipe.backend == "mlx":
            from sayso.learning.tuning.apple import MlxNetwork

            return MlxNetwork(checkpoint, layout, start, precision, setting.pace)
        bench = Bench(setting.device, precision)
        if layout:
            return LlamaNetwork(Weights(checkpoint, layout), layout, start, bench, setting.pace)
        from sayso.learning.tuning.general import GeneralNetwork

        return GeneralNetwork(checkpoint, start, bench, setting.pace)
    except SaysoError as cause:
        raise unusable(base.name, cause) from cause


def _trainable(base: Base, recipe: Recipe, start: Lora | None) -> Lora:
    """A network wants every projection at one rank. What `start` lacks of that is added fresh."""
    own = start or {}
    rank = max([recipe.rank, *(len(each.down) for each in own.values())])
    lora = untrained(base.checkpoint, rank)
    for name, update in own.items():
        lora[name].down[: len(update.down)] = update.down
        lora[name].up[:, : len(update.down)] = update.up
    return lora


def _settled(base: Base, recipe: Recipe, setting: Setting) -> Recipe:
    has_mlx = bool(importlib.util.find_spec("mlx_lm"))
    can_use_mlx = has_mlx and base.layout and setting.team.size == 1
    backend = recipe.backend or ("mlx" if can_use_mlx and this_machine().apple_silicon else "torch")
    if backend == "mlx" and not can_use_mlx:
        cause = (
            "takes one process and the Llama, Mistral and Qwen layouts" if has_mlx else "is absent"
        )
        raise InputError(f"The MLX backend {cause}. Use --backend torch.")
    can_quantise = backend == "mlx" or bool(importlib.util.find_spec("bitsandbytes"))
    if recipe.precision == "4bit" and not can_quantise:
        raise InputError("With torch, 4 bits need bitsandbytes, which is not installed here.")
    precision: Precision = "bf16" if has_bf16(setting.device) else "fp32"
    free = _SHARE_OF_FREE_MEMORY * _free_memory(setting.device)
    if not base.layout and precision == "fp32" and 4 * base.checkpoint.parameters > free:
        precision = "bf16"  # transformers widens all the weights at once.
    # Every process must choose alike, and each sees a different amount of free memory.
    is_short = weight_bytes(base.checkpoint, precision) > free
    if is_short and can_quantise and setting.team.size == 1:
        precision = "4bit"
    return replace(recipe, backend=backend, precision=recipe.precision or precision)


def _affordable(base: Base, precision: Precision, device: torch.device) -> int:
    """In tokens. Asked beforehand, because the system kills a program that takes too much."""
    each = bytes_a_token(base.checkpoint, precision) * (1 if base.layout else _COST_OF_PEFT)
    return int(_SHARE_OF_FREE_MEMORY * _free_memory(device) / each)


def _free_memory(device: torch.device) -> int:
    if device.type == "cuda":
        return torch.cuda.mem_get_info(device)[0]
    return psutil.virtual_memory().available


def _key(base: Base, lessons: Sequence[Lesson], recipe: Recipe) -> bytes:
    digest = hashlib.sha256(repr((base.name, recipe)).encode())
    for lesson in lessons:
        digest.update(repr(lesson).encode())
    return digest.digest()
