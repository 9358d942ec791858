"""Trains a PEFT LoRA adapter with torch. It needs neither the store, Presidio nor Qt."""

import dataclasses
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import peft
import psutil
import torch
import transformers
from safetensors.torch import save

from sayso.errors import SaysoError
from sayso.learning.objectives import Objective, Tokens
from sayso.learning.recipe import Recipe
from sayso.learning.rows import Example
from sayso.learning.trainer import Run, StepReport, fit
from sayso.learning.writing import replacing
from sayso.models.chat import Chat
from sayso.models.downloads import require_folder, unusable
from sayso.models.engine import Prompt
from sayso.models.files import read_json, weight_files

_USUAL_CONTEXT = 2048
_ACTIVATIONS_A_LAYER = 40
"""About how many hidden states' worth a layer keeps for each token, for the backward pass."""


class Base:
    """The model to be adapted. It tokenises as the engine that will serve the adapter does."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = require_folder(name)
        try:
            self._chat = Chat(self.folder)
            config = read_json(self.folder / "config.json")
        except SaysoError as cause:
            raise unusable(name, cause) from cause
        text = config.get("text_config") or config
        self.context: int = text.get("max_position_embeddings", _USUAL_CONTEXT)

    def tokens(self, example: Example) -> Tokens:
        rendered = self._chat.render(Prompt(example.prompt))
        prompt = self._chat.continued(rendered, "")

        def answer(text: str | None) -> list[int]:
            if text is None:
                return []
            whole = self._chat.continued(rendered, text)
            # Where a token spans the join, the model could not have written it: it had the prompt.
            joined = whole[: len(prompt)] == prompt
            own = whole[len(prompt) :] if joined else self._chat.continued("", text)
            return [*own, self._chat.ends[0]]

        return Tokens(prompt, answer(example.good), answer(example.bad))


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def train_adapter(
    base: Base,
    rows: Sequence[Tokens],
    objective: Objective,
    recipe: Recipe,
    out: Path,
    device: str = "cpu",
    on_step: Callable[[StepReport], None] = lambda _: None,
) -> Run:
    """Write an adapter into the folder `out`, which is untouched unless training succeeds."""
    try:
        model = _adapted(base, recipe.rank, device, longest=max(map(len, rows)))
        run = fit(model, rows, objective, recipe, on_step)
    except (RuntimeError, MemoryError) as error:
        if isinstance(error, RuntimeError) and "memory" not in str(error):
            raise
        raise SaysoError(
            f"There is not enough memory to train {base.name}. "
            "Close other programs, or choose a smaller model."
        ) from error
    _save(model, base.name, out)
    return run


def _adapted(base: Base, rank: int, device: str, longest: int) -> Any:
    weights = sum(file.stat().st_size for file in weight_files(base.folder))
    dtype = _precision(device, weights)
    try:
        model: Any = transformers.AutoModelForCausalLM.from_pretrained(
            base.folder, dtype=dtype, device_map=device, local_files_only=True, use_safetensors=True
        )
    except (ValueError, OSError, ImportError) as error:
        cause = SaysoError("transformers cannot load it for training")
        raise unusable(base.name, cause) from error
    shape = model.config.get_text_config()
    activations = longest * shape.hidden_size * shape.num_hidden_layers * _ACTIVATIONS_A_LAYER
    if activations * dtype.itemsize > _free_memory(device) / 4:
        model.activation_checkpointing_enable({"use_reentrant": False})
    torch.manual_seed(0)
    config = peft.LoraConfig(
        task_type="CAUSAL_LM", r=rank, lora_alpha=2 * rank, target_modules="all-linear"
    )
    return peft.get_peft_model(model, config)


def _precision(device: str, weight_bytes: int) -> torch.dtype:
    """PEFT keeps the adapter itself in fp32, whatever the base is in."""
    if device == "cuda" and not torch.cuda.is_bf16_supported():
        return torch.float32
    # Most processors are quicker in fp32, which takes twice the room of the usual 16-bit files.
    if device == "cpu" and 2 * weight_bytes < _free_memory(device) / 2:
        return torch.float32
    return torch.bfloat16


def _free_memory(device: str) -> int:
    return torch.cuda.mem_get_info()[0] if device == "cuda" else psutil.virtual_memory().available


def _save(model: Any, base: str, out: Path) -> None:
    """As `save_pretrained`, which may ask the hub, and writes a README.md over the user's."""
    state = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    tensors = {name: tensor.cpu().contiguous() for name, tensor in state.items()}
    config = dataclasses.replace(
        model.peft_config["default"], base_model_name_or_path=base, inference_mode=True
    )
    with (
        replacing(out / peft.utils.CONFIG_NAME) as settings,
        replacing(out / peft.utils.SAFETENSORS_WEIGHTS_NAME) as weights,
    ):
        weights.write(save(tensors, metadata={"format": "pt"}))
        settings.write(json.dumps(config.to_dict(), indent=2, default=sorted).encode())
