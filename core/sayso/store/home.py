"""Where user data lives."""

import os
from pathlib import Path

import platformdirs

from sayso.errors import SaysoError


def default_home() -> Path:
    chosen = os.environ.get("SAYSO_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("Sayso", False)


def private_folder(path: Path) -> Path:
    """Make `path` a folder that only its owner can enter."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.chmod(0o700)
    except OSError as error:
        raise SaysoError(
            f"Sayso cannot keep its data in {path}: {error.strerror}. "
            "Set SAYSO_HOME to a folder that you can write to."
        ) from error
    return path
