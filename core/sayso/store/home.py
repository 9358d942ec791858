"""Where user data lives."""

import contextlib
import os
import shutil
from pathlib import Path

import platformdirs

from sayso.errors import SaysoError
from sayso.paths import expanded


def default_home() -> Path:
    chosen = os.environ.get("SAYSO_HOME")
    return expanded(chosen) if chosen else platformdirs.user_data_path("Sayso", False)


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


def size_of(path: Path) -> int:
    """In bytes, of a file or of all that a folder holds."""
    total = 0
    for each in (path, *path.rglob("*")):
        with contextlib.suppress(OSError):  # It has just gone.
            total += 0 if each.is_dir() else each.lstat().st_size
    return total


def remove(path: Path) -> None:
    """A file or a folder, if it is there. A link goes, and not what it points to."""
    for _ in range(3):  # A worker that is being stopped may still add or remove a file.
        with contextlib.suppress(OSError):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        if not os.path.lexists(path):
            return
        with contextlib.suppress(OSError):  # A copy of a read-only file or folder is so too.
            for each in (path, *path.rglob("*")):
                if not each.is_symlink():
                    each.chmod(0o700)
    raise SaysoError(f"{path} could not be erased. Close what is using it, and delete it yourself.")
