"""Loads a model from disk, on the backend that suits it and this computer."""

import gc
import importlib.util
import os
from pathlib import Path
from typing import Literal, get_args

import psutil
import torch
from huggingface_hub import constants

from sayso.errors import InputError, SaysoError
from sayso.models.backends import Backend, int8
from sayso.models.backends.layout import Layout, Weights
from sayso.models.chat import Chat
from sayso.models.downloads import is_folder, require_folder, unusable
from sayso.models.files import Checkpoint, size_text
from sayso.models.local import LocalEngine
from sayso.models.machine import this_machine

Kind = Literal["int8", "fp32", "cuda", "mlx", "transformers"]

_WORKING_MEMORY = 10**9


def load_engine(name: str, cache_dir: Path, kind: Kind | None = None) -> LocalEngine:
    """Uses no network. `kind`, or else SAYSO_ENGINE, overrules the choice of backend."""
    folder, kind = require_folder(name), kind or _asked_for()
    try:
        checkpoint = Checkpoint.read(folder)
        layout = Layout.of(checkpoint.config)
        if layout is None:
            _check_architecture(checkpoint)
        kind = kind or _best_kind(checkpoint, layout)
        _check_memory(checkpoint, kind)
        chat = Chat(folder)
        if layout and chat.size > layout.vocabulary:
            raise SaysoError("its tokenizer belongs to a model with a larger vocabulary")
        backend = _backend(kind, checkpoint, layout, _prepared_in(name, cache_dir))
        return LocalEngine(name, checkpoint, chat, backend, _prefix_bytes(checkpoint))
    except SaysoError as cause:
        raise unusable(name, cause) from cause
    except (MemoryError, torch.OutOfMemoryError) as error:
        raise unusable(name, SaysoError("memory ran out while it was loading")) from error
    except OSError as error:
        raise SaysoError(
            f"{name} could not be prepared in {_prepared_in(name, cache_dir)}: {error.strerror}. "
            "See that there is room to write there, and try again."
        ) from error


def _prefix_bytes(checkpoint: Checkpoint) -> int:
    """For the attention cache of earlier prompts: a few thousand tokens of any model."""
    return min(max(checkpoint.parameters // 2, 2**27), 2**30)


def _prepared_in(name: str, cache_dir: Path) -> Path:
    """A hub model's prepared weights are no user data, and are shared as its download is."""
    shared = Path(constants.HF_ASSETS_CACHE) / "sayso"
    nearest = next(folder for folder in (shared, *shared.parents) if os.path.exists(folder))  # noqa: PTH110
    return shared if not is_folder(name) and os.access(nearest, os.W_OK) else cache_dir


def _asked_for() -> Kind | None:
    asked = os.environ.get("SAYSO_ENGINE")
    kinds: tuple[Kind, ...] = get_args(Kind)
    if asked and asked not in kinds:
        raise InputError(f"SAYSO_ENGINE is “{asked}”. Unset it, or use one of: {', '.join(kinds)}.")
    return next((kind for kind in kinds if kind == asked), None)


def _best_kind(checkpoint: Checkpoint, layout: Layout | None) -> Kind:
    if layout is None:
        return "transformers"
    if _fits_the_card(checkpoint):
        return "cuda"
    if this_machine().apple_silicon and importlib.util.find_spec("mlx_lm"):
        return "mlx"
    return "int8" if int8.is_supported() else "fp32"


def _fits_the_card(checkpoint: Checkpoint) -> bool:
    if not torch.cuda.is_available():
        return False
    gc.collect()  # The last model may have been dropped, and its memory not yet given back.
    torch.cuda.empty_cache()
    free, _ = torch.cuda.mem_get_info()
    return 2 * checkpoint.parameters + 2 * _WORKING_MEMORY <= free


def _card_precision() -> torch.dtype:
    native = torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if native else torch.float16


def _backend(kind: Kind, checkpoint: Checkpoint, layout: Layout | None, cache: Path) -> Backend:
    """Each is imported only when it is wanted, since some take seconds."""
    if kind == "transformers":
        from sayso.models.backends.general import GeneralBackend

        if _fits_the_card(checkpoint):
            return GeneralBackend(checkpoint, "cuda", _card_precision())
        if this_machine().apple_silicon and torch.backends.mps.is_available():
            return GeneralBackend(checkpoint, "mps", torch.bfloat16)
        return GeneralBackend(checkpoint, "cpu", torch.float32)
    if layout and kind == "int8" and int8.is_supported():
        from sayso.models.backends.int8.backend import Int8Backend

        return Int8Backend(checkpoint, layout, cache)
    if layout and kind == "fp32":
        from sayso.models.backends.plain import PlainBackend

        return PlainBackend(Weights(checkpoint, layout), layout, "cpu", torch.float32)
    if layout and kind == "cuda" and torch.cuda.is_available():
        from sayso.models.backends.cuda import GraphedBackend

        return GraphedBackend(Weights(checkpoint, layout), layout, "cuda", _card_precision())
    if layout and kind == "mlx" and importlib.util.find_spec("mlx_lm"):
        from sayso.models.backends.apple import MlxBackend

        return MlxBackend(checkpoint, layout)
    raise SaysoError(f"the {kind} engine, which SAYSO_ENGINE asks for, cannot run it here")


def _check_architecture(checkpoint: Checkpoint) -> None:
    from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES as known

    config = checkpoint.config
    family = str(config.get("model_type", "unnamed"))
    if family not in known and "auto_map" in config:
        raise SaysoError(f"its architecture ({family}) needs its own code, which Sayso never runs")
    classes = config.get("architectures") or [known.get(family, "")]
    writes = ("CausalLM", "LMHeadModel", "ConditionalGeneration")
    if family not in known or config.get("is_encoder_decoder") or not classes[0].endswith(writes):
        raise SaysoError(f"its architecture ({family}) is not supported as a chat model")


def _check_memory(checkpoint: Checkpoint, kind: Kind) -> None:
    if checkpoint.config.get("quantization_config"):
        raise SaysoError("its weights are already quantised, and Sayso needs the original ones")
    if kind == "cuda" or (kind == "transformers" and _fits_the_card(checkpoint)):
        return
    halves = kind == "transformers" and this_machine().apple_silicon
    each = 1.05 if kind in ("int8", "mlx") else 2 if halves else 4
    needed = checkpoint.parameters * each + _WORKING_MEMORY
    memory = psutil.virtual_memory()
    # What other programs hold can go to swap, so only as much of it as cannot is counted.
    free = min(this_machine().memory, memory.available + psutil.swap_memory().free)
    if this_machine().apple_silicon:  # There, swap grows on demand.
        free = this_machine().memory
    if needed > free:
        raise SaysoError(
            f"it needs about {size_text(needed)} of memory, and {size_text(free)} is free"
        )
