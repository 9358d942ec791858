"""Rewrites pins.txt from pyproject.toml: `.venv/bin/python packaging/pin.py [--upgrade]`.

uv resolves once for every platform and Python version. A version that is installed here stays, as
does one that is pinned already, unless pyproject.toml rules it out or `--upgrade` is given.
"""

import importlib.metadata
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from building import uv
from environment import PINS, PYPROJECT, pinned_torch

_HEADER = "# Written by packaging/pin.py. To move torch, edit its line and run that again.\n"
# Each build of torch names its own GPU libraries, and a CPU build needs none.
_GPU_LIBRARY = re.compile(r"(nvidia-|cuda-|triton\b)")


def main(upgrade: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        resolved, torch = Path(folder, "pins.txt"), Path(folder, "torch.txt")
        torch.write_text(f"torch=={pinned_torch()}\n", encoding="utf-8")
        if not upgrade:
            resolved.write_text("\n".join(_preferred()), encoding="utf-8")
        command = [uv(), "pip", "compile", str(PYPROJECT), "--extra=dev", "--universal"]
        command += ["--python-version=3.11", "--no-header", "--no-annotate", "--quiet"]
        command += [f"--constraint={torch}", f"--output-file={resolved}"]
        if subprocess.run(command).returncode:
            sys.exit(f"{PINS.name} has not been changed.")
        lines = resolved.read_text(encoding="utf-8").splitlines(keepends=True)
    pins = "".join(line for line in lines if not _GPU_LIBRARY.match(line))
    PINS.write_text(_HEADER + pins, encoding="utf-8", newline="\n")


def _preferred() -> list[str]:
    installed = {
        re.sub(r"[-_.]+", "-", each.name).lower(): each.version.partition("+")[0]
        for each in importlib.metadata.distributions()
    }
    pinned = PINS.read_text(encoding="utf-8").splitlines()
    # A line with a marker may be one of several for a package, each for other Pythons.
    kept = [line for line in pinned if ";" in line or line.partition("==")[0] not in installed]
    return [f"{name}=={version}" for name, version in installed.items()] + kept


if __name__ == "__main__":
    main(upgrade="--upgrade" in sys.argv[1:])
