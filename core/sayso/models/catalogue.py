"""The models that Sayso offers, and the one that suits this computer. Light to import."""

import os
from dataclasses import dataclass
from pathlib import Path

from sayso.models.machine import Machine, this_machine
from sayso.store.settings import Remote, Settings

_GB = 10**9
_MEMORY_FOR_THE_REST = 3 * _GB
_BYTES_A_PARAMETER = 1.4
"""In 8 bits, with room for the attention cache."""
_PARAMETERS_A_CORE = 0.5e9
"""What one core can run at about reading speed."""


@dataclass(frozen=True)
class Entry:
    name: str
    label: str
    size: int
    """Of the download, in bytes."""
    licence: str
    parameters: float


FALLBACK = "HuggingFaceTB/SmolLM2-360M-Instruct"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
EXTRACTOR = "deepset/roberta-base-squad2"
"""Look-up fetches this one when it is first wanted, and can do without it."""

LANGUAGE_MODELS = (  # Best first.
    Entry("Qwen/Qwen3-8B", "Qwen3 8B", 16_400_000_000, "Apache-2.0", 8.2e9),
    Entry("Qwen/Qwen3-4B-Instruct-2507", "Qwen3 4B", 8_060_000_000, "Apache-2.0", 4.0e9),
    Entry("Qwen/Qwen3-1.7B", "Qwen3 1.7B", 4_080_000_000, "Apache-2.0", 1.7e9),
    Entry("Qwen/Qwen3-0.6B", "Qwen3 0.6B", 1_520_000_000, "Apache-2.0", 0.6e9),
    Entry(FALLBACK, "SmolLM2 360M", 727_000_000, "Apache-2.0", 0.36e9),
)
ENCODERS = (
    Entry(EMBEDDER, "Search model", 92_000_000, "Apache-2.0", 23e6),
    Entry(RERANKER, "Ranking model", 92_000_000, "Apache-2.0", 23e6),
)


def chosen_model(settings: Settings) -> str | None:
    """The model in use, or None before first use has fetched one."""
    return os.environ.get("SAYSO_MODEL") or settings.model or settings.fetched_model


def chosen_server(settings: Settings) -> Remote | None:
    """The user's own server, if it stands in for the built-in engine. SAYSO_MODEL overrules it."""
    server = settings.remotes.get(settings.model_server or "")
    return server if server and server.on_device and not os.environ.get("SAYSO_MODEL") else None


def prepared_folder(home: Path) -> Path:
    """Where a model from the user's own folder is kept, once converted for this computer."""
    return home / "prepared"


def entry(name: str) -> Entry | None:
    return next((each for each in (*LANGUAGE_MODELS, *ENCODERS) if each.name == name), None)


def label(name: str) -> str:
    known = entry(name)
    return known.label if known else Path(name).name or name


def fits(model: Entry, machine: Machine) -> bool:
    """Whether the model leaves memory for the system, the window and the smaller models."""
    in_memory = model.parameters * _BYTES_A_PARAMETER + _MEMORY_FOR_THE_REST <= machine.memory
    return in_memory or _fits_the_card(model, machine)


def pick(machine: Machine | None = None) -> Entry:
    """The best model that both fits and answers at a comfortable speed."""
    machine = machine or this_machine()
    for model in LANGUAGE_MODELS:
        limit = 4e9 if machine.apple_silicon else min(4e9, machine.cores * _PARAMETERS_A_CORE)
        if _fits_the_card(model, machine) or (model.parameters <= limit and fits(model, machine)):
            return model
    return LANGUAGE_MODELS[-1]


def _fits_the_card(model: Entry, machine: Machine) -> bool:
    return model.parameters * 2 + 2 * _GB <= machine.graphics_memory
