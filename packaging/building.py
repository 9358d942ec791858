"""What bundles and install checks share: the wheel, and a quick installation with uv."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import PINS, ROOT, pinned_torch


def tool(name: str, how_to_get: str) -> str:
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    return found or sys.exit(f"This needs {name}. {how_to_get}")


def uv() -> str:
    return tool("uv", f"Install it with: {sys.executable} -m pip install uv")


def build_wheel(folder: Path) -> Path:
    """By way of the source archive, so that a file missing from either is noticed."""
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", str(folder), str(ROOT)]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    (wheel,) = folder.glob("*.whl")
    return wheel


def install(python: Path, sayso: str, *, pinned: bool) -> None:
    """Install Sayso from a wheel or a URL, with a build of torch that has no CUDA libraries."""
    command = [uv(), "pip", "install", "--quiet", f"--python={python}"]
    command += [f"--find-links={each}" for each in os.environ.get("PIP_FIND_LINKS", "").split()]
    torch = f"torch=={pinned_torch()}"
    if sys.platform == "linux":
        alone = [*command, "--no-deps", f"{torch}+cpu"]
        if subprocess.run(alone, stderr=subprocess.DEVNULL).returncode:
            subprocess.run([*alone, "--torch-backend=cpu"], check=True)
    # uv splits a constraints file's path at spaces, so the path is a relative one.
    pins = [f"--constraint={PINS.relative_to(ROOT)}"] if pinned else []
    subprocess.run([*command, *pins, torch, sayso], cwd=ROOT, check=True)
