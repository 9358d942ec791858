"""Reads a PEFT LoRA adapter, and checks that it belongs to the model."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from sayso.errors import SaysoError
from sayso.models.files import ONLY_PICKLES, Checkpoint, read_json, tensor_shapes

_KEY = re.compile(r"base_model\.model\.(.+\.(?:self_attn|mlp)\.\w+)\.lora_([AB])\.weight")
_VARIANTS = ("use_dora", "lora_bias", "modules_to_save", "alora_invocation_tokens")


@dataclass(frozen=True)
class Update:
    """A projection's output gains `x @ down.T @ up.T`. The adapter's scale is part of `up`."""

    down: torch.Tensor
    up: torch.Tensor

    def placed_like(self, weight: torch.Tensor) -> "Update":
        return Update(self.down.to(weight), self.up.to(weight))


Lora = dict[str, Update]
"""By the projection's name, such as `model.layers.0.self_attn.q_proj`."""


def load_lora(folder: Path, model: Checkpoint) -> Lora:
    try:
        return _read(folder, model)
    except (SaysoError, SafetensorError) as cause:
        raise SaysoError(
            f"The adapter {folder.name} cannot be used: {cause}. "
            "Train it again for this model, or go on without it."
        ) from cause


def _read(folder: Path, model: Checkpoint) -> Lora:
    config = read_json(folder / "adapter_config.json")
    if config.get("peft_type", "LORA") != "LORA" or any(map(config.get, _VARIANTS)):
        raise SaysoError("it is not a plain LoRA adapter")
    file = folder / "adapter_model.safetensors"
    if not file.exists() and file.with_suffix(".bin").exists():
        raise SaysoError(ONLY_PICKLES)
    tensor_shapes(file)
    halves: dict[str, dict[str, torch.Tensor]] = {}
    for key, tensor in load_file(file).items():
        if not (match := _KEY.fullmatch(key)):
            raise SaysoError(f"it changes {key}, which is no attention or MLP projection")
        if tensor.ndim != 2 or not tensor.isfinite().all():
            raise SaysoError(f"{file.name} is damaged")
        halves.setdefault(match[1], {})[match[2]] = tensor.to(torch.float32, copy=True)
    base = config.get("base_model_name_or_path")
    stranger = SaysoError(f"it was made for {base or 'another model'}, and does not fit this one")
    if _is_another_model(base, model):
        raise stranger
    lora = {}
    for name, pair in halves.items():
        if len(pair) != 2 or pair["A"].shape[0] != pair["B"].shape[1]:
            raise SaysoError(f"{file.name} is damaged")
        if model.shapes.get(f"{name}.weight") != [pair["B"].shape[0], pair["A"].shape[1]]:
            raise stranger
        lora[name] = Update(pair["A"], pair["B"] * _scale(config, name, len(pair["A"])))
    return lora


def _is_another_model(base: object, model: Checkpoint) -> bool:
    """Shapes cannot tell a model from its siblings. Names can, where both are the hub's."""
    ours = _hub_name(str(model.folder))
    theirs = _hub_name(str(base)) or (re.fullmatch(r"\w[\w.-]*/[\w.-]+", str(base)) and str(base))
    return bool(ours and theirs and ours.casefold() != theirs.casefold())


def _hub_name(path: str) -> str | None:
    match = re.search(r"models--([^/\\]+)[/\\]snapshots", path)
    return match[1].replace("--", "/") if match else None


def _scale(config: dict[str, Any], name: str, rank: int) -> float:
    patterns = config.get("alpha_pattern") or {}
    own = (alpha for key, alpha in patterns.items() if re.fullmatch(rf"(.*\.)?({key})", name))
    alpha = next(own, config.get("lora_alpha", 8))
    if not isinstance(alpha, int | float) or not rank:
        raise SaysoError("adapter_config.json is damaged")
    return alpha / (math.sqrt(rank) if config.get("use_rslora") else rank)
