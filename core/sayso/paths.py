"""Paths as a user types them."""

import os
from pathlib import Path


def expanded(path: str | os.PathLike[str]) -> Path:
    """With "~" as the home folder. `Path.expanduser` raises on a name such as "~$draft.docx"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
