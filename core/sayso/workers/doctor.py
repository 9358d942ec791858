"""Loads the libraries that workers need, and says what they can use."""

import importlib
from typing import Any

from sayso.store import Store
from sayso.workers.jobs import Report


def run(store: Store, report: Report) -> dict[str, Any]:
    broken = []
    for library in ("torch", "transformers", "numba", "onnxruntime", "llguidance"):
        try:
            importlib.import_module(library)
        except Exception:
            broken.append(library)
    if broken:
        return {"broken": broken}
    import torch

    if torch.cuda.is_available():
        device = torch.cuda.get_device_name()
    elif torch.backends.mps.is_available():
        device = "Apple's GPU"
    else:
        device = f"the processor ({torch.backends.cpu.get_cpu_capability()})"
    return {"broken": [], "torch": torch.__version__, "device": device}
