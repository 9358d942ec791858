"""Finds the files that ship with Sayso, in an installed wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def asset(*parts: str) -> Path:
    installed = _PACKAGE / "_assets"
    root = installed if installed.is_dir() else _PACKAGE.parents[1] / "assets"
    return root.joinpath(*parts)
