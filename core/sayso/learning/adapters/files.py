"""An adapter as the files that PEFT, mlx-lm and llama.cpp read. Sayso keeps its own as PEFT's."""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save

from sayso.errors import InputError, SaysoError
from sayso.learning.tuning.network import SCALE
from sayso.learning.writing import replacing
from sayso.models.files import Checkpoint, read_json, tensor_shapes
from sayso.models.lora import Lora, Update, load_lora

_CONFIG = "adapter_config.json"
_PEFT_WEIGHTS = "adapter_model.safetensors"
_MLX_WEIGHTS = "adapters.safetensors"
_IN_A_LAYER = re.compile(r".*?layers\.(\d+)\.(.+)")
_GGUF_FAMILIES = {"llama": "llama", "mistral": "llama", "qwen2": "qwen2", "qwen3": "qwen3"}


def read_adapter(folder: Path, model: Checkpoint) -> Lora:
    """A PEFT or mlx-lm adapter from anywhere, checked against `model`."""
    try:
        if (folder / _MLX_WEIGHTS).exists() and not (folder / _PEFT_WEIGHTS).exists():
            with tempfile.TemporaryDirectory() as scratch:
                _convert_mlx(folder, as_peft := Path(scratch, folder.name))
                return load_lora(as_peft, model)
        return load_lora(folder, model)
    except SaysoError as error:
        raise InputError(str(error)) from error


def mixed(parts: Sequence[tuple[Lora, float]]) -> Lora:
    """The weighted sum of adapters' changes. It is exact: their ranks are set side by side."""
    mix = {}
    for name in dict.fromkeys(name for lora, _ in parts for name in lora):
        own = [(lora[name], weight) for lora, weight in parts if name in lora]
        downs, ups = [each.down for each, _ in own], [each.up * weight for each, weight in own]
        mix[name] = Update(torch.cat(downs), torch.cat(ups, 1))
    return mix


def write_peft(lora: Lora, base: str, out: Path) -> None:
    """As `save_pretrained`, which may ask the hub, and writes a README.md over the user's."""
    rank, tensors = _rank(lora), {}
    for name, update in _levelled(lora).items():
        tensors[f"base_model.model.{name}.lora_A.weight"] = update.down
        tensors[f"base_model.model.{name}.lora_B.weight"] = update.up
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM",
        "base_model_name_or_path": base,
        "inference_mode": True,
        "r": rank,
        "lora_alpha": int(SCALE * rank),
        "target_modules": _targets(lora),
    }
    _write(out, config, _PEFT_WEIGHTS, tensors)


def write_mlx(lora: Lora, base: str, out: Path) -> None:
    tensors: dict[str, torch.Tensor] = {}
    for name, update in _levelled(lora).items():
        tensors |= {f"{name}.lora_a": update.down.T, f"{name}.lora_b": update.up.T}
    keys = sorted({_IN_A_LAYER.sub(r"\2", name) for name in lora})
    config = {
        "fine_tune_type": "lora",
        "model": base,
        "num_layers": -1,
        "lora_parameters": {"rank": _rank(lora), "scale": SCALE, "dropout": 0.0, "keys": keys},
    }
    _write(out, config, _MLX_WEIGHTS, tensors)


def write_gguf(lora: Lora, model: Checkpoint, out: Path) -> None:
    import gguf

    config = model.config
    family = _GGUF_FAMILIES.get(config.get("model_type", ""))
    if family is None:
        raise InputError(
            f"GGUF is written for {', '.join(_GGUF_FAMILIES)} models. For this one, export as "
            "peft, and use llama.cpp's convert_lora_to_gguf.py."
        )
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH[family.upper()], config["num_hidden_layers"])
    heads = config["num_attention_heads"]
    turned = {"q_proj": heads, "k_proj": config.get("num_key_value_heads") or heads}
    writer = gguf.GGUFWriter(None, family)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, SCALE * _rank(lora))
    for name, update in _levelled(lora).items():
        up = update.up
        if family == "llama" and (count := turned.get(name.rpartition(".")[2])):
            # There, llama.cpp rotates neighbouring pairs, where transformers rotates halves.
            up = up.unflatten(0, (count, 2, -1)).transpose(1, 2).flatten(0, 2)
        for half, matrix in (("a", update.down), ("b", up)):
            values = matrix.contiguous().numpy()
            writer.add_tensor(f"{names.get_name(name)}.weight.lora_{half}", values)
    with replacing(out) as file:
        writer.write_header_to_file(Path(file.name))
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()


def _convert_mlx(folder: Path, out: Path) -> None:
    """Name for name, so that `load_lora` finds whatever is wrong."""
    try:
        config = read_json(folder / _CONFIG)
        if config.get("fine_tune_type", "lora") != "lora":
            raise SaysoError("it is not a plain LoRA adapter")
        settings = config.get("lora_parameters")
        if not isinstance(settings, dict) or not isinstance(settings.get("scale"), int | float):
            raise SaysoError(f"{_CONFIG} gives no scale")
        tensor_shapes(folder / _MLX_WEIGHTS)
    except SaysoError as cause:
        raise SaysoError(f"The adapter {folder.name} cannot be used: {cause}.") from cause
    tensors = {}
    for key, tensor in load_file(folder / _MLX_WEIGHTS).items():
        name = re.sub(r"\.lora_([ab])$", lambda half: f".lora_{half[1].upper()}.weight", key)
        tensors[f"base_model.model.{name}"] = tensor.T if tensor.ndim == 2 else tensor
    rank = min(min(tensor.shape, default=1) for tensor in tensors.values())
    # The base is not passed on: mlx-lm's is usually a conversion of it, under another name.
    _write(out, {"lora_alpha": settings["scale"] * rank}, _PEFT_WEIGHTS, tensors)


def _targets(lora: Lora) -> list[str]:
    """Short names, unless some layer is left out."""
    layers = {int(match[1]) for name in lora if (match := _IN_A_LAYER.match(name))}
    short = sorted({name.rpartition(".")[2] for name in lora})
    return short if len(lora) == len(short) * (max(layers, default=0) + 1) else sorted(lora)


def _rank(lora: Lora) -> int:
    return max(len(update.down) for update in lora.values())


def _levelled(lora: Lora) -> Lora:
    """With one rank throughout, and without the scale, which each format applies itself."""
    rank = _rank(lora)
    return {
        name: Update(
            F.pad(each.down, (0, 0, 0, rank - len(each.down))),
            F.pad(each.up / SCALE, (0, rank - len(each.down))),
        )
        for name, each in lora.items()
    }


def _write(out: Path, config: dict[str, Any], name: str, tensors: dict[str, torch.Tensor]) -> None:
    with replacing(out / _CONFIG) as settings, replacing(out / name) as weights:
        own = {key: tensor.contiguous().clone() for key, tensor in tensors.items()}
        weights.write(save(own, metadata={"format": "pt"}))
        settings.write(json.dumps(config, indent=2).encode())
