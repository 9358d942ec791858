"""Any other architecture that transformers knows, as transformers runs it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers
from torch.utils.hooks import RemovableHandle

from sayso.errors import SaysoError
from sayso.models.backends import MAX_CONTEXT, Logits, Tree, branch_by_branch
from sayso.models.files import Checkpoint
from sayso.models.lora import Lora, Update
from sayso.models.prefixes import shared_length


class GeneralBackend:
    """The cache may be of any kind, so a saved slot is only its token, to be read again."""

    slot_bytes = 1024

    def __init__(self, checkpoint: Checkpoint, device: str, dtype: torch.dtype) -> None:
        self._model = _load(checkpoint, dtype).to(device)
        config = self._model.config.get_text_config()
        self.context = min(getattr(config, "max_position_embeddings", MAX_CONTEXT), MAX_CONTEXT)
        self._slots: list[int] = []
        self._cached: list[int] = []
        self._cache: Any = None
        self._hooks: list[RemovableHandle] = []

    @torch.inference_mode()
    def read(self, tokens: Sequence[int], start: int, outputs: int) -> Logits:
        self.restore(tokens, start)
        kept = self._rewind(min(shared_length(self._cached, self._slots), start))
        cache, self._cache, self._cached = self._cache, None, []
        result = self._model(
            torch.tensor([self._slots[kept:]], device=self._model.device),
            cache=cache,
            use_cache=True,
            logits_to_keep=max(outputs, 1),
        )
        if (cache := getattr(result, "cache", None)) is not None:
            self._cache, self._cached = cache, self._slots.copy()
        logits = result.logits[0]
        return np.asarray(logits[len(logits) - outputs :].float().cpu())

    def read_tree(self, tree: Tree, start: int, outputs: int) -> Logits:
        return branch_by_branch(self, tree, start, outputs)

    def save(self, start: int, end: int) -> list[int]:
        return self._slots[start:end]

    def restore(self, saved: Sequence[int], start: int) -> None:
        self._slots[start:] = saved

    def adapt(self, lora: Lora | None) -> None:
        for hook in self._hooks:
            hook.remove()
        self._hooks, self._cache, self._cached = [], None, []
        for name, update in (lora or {}).items():
            layer = self._model.get_submodule(name)
            placed = update.placed_like(layer.weight)
            self._hooks.append(layer.register_forward_hook(partial(_add_update, placed)))

    def _rewind(self, length: int) -> int:
        """Cut the cache back to `length`, or empty it if it is of a kind that cannot be cut."""
        if length == len(self._cached):
            return length
        layers = getattr(self._cache, "layers", [None])
        if length and all(type(layer) is transformers.DynamicLayer for layer in layers):
            self._cache.crop(length - len(self._cached))
            return length
        self._cache = None
        return 0


def _add_update(
    update: Update, _: torch.nn.Module, inputs: tuple[torch.Tensor], output: torch.Tensor
) -> torch.Tensor:
    return output + inputs[0] @ update.down.T @ update.up.T


def _load(checkpoint: Checkpoint, dtype: torch.dtype) -> Any:
    try:
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            checkpoint.folder,
            dtype=dtype,
            local_files_only=True,
            trust_remote_code=False,
            use_safetensors=True,
            output_loading_info=True,
        )
    except (ValueError, RuntimeError, OSError, ImportError, TypeError) as error:
        raise SaysoError(f"it does not load ({str(error).splitlines()[0][:200]})") from error
    model, report = loaded
    if missing := sorted(report["missing_keys"]):
        raise SaysoError(f"its weights lack {missing[0]}")
    return model.eval()
