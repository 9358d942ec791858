"""What this computer can run, found out without loading a model library."""

import functools
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Machine:
    memory: int
    cores: int
    apple_silicon: bool = False
    graphics_memory: int = 0
    """Of the largest NVIDIA card."""


@functools.cache
def this_machine() -> Machine:
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(psutil.Process, "cpu_affinity"):
        cores = min(cores, len(psutil.Process().cpu_affinity() or [0]))
    return Machine(
        memory=psutil.virtual_memory().total,
        cores=cores,
        apple_silicon=sys.platform == "darwin" and platform.machine() == "arm64",
        graphics_memory=_graphics_memory(),
    )


def _graphics_memory() -> int:
    if not (program := shutil.which("nvidia-smi")):
        return 0
    query = [program, "--query-gpu=memory.total", "--format=csv,noheader,nounits"]
    try:
        mebibytes = subprocess.run(query, capture_output=True, check=True, timeout=5).stdout
        return max(map(int, mebibytes.split())) * 2**20
    except (OSError, ValueError, subprocess.SubprocessError):
        return 0
