"""Loads a model from disk, on the backend that suits it and this computer."""

from pathlib import Path

import torch

from sayso.errors import SaysoError
from sayso.models.chat import Chat
from sayso.models.downloads import require_folder, unusable
from sayso.models.engine import Engine
from sayso.models.files import Checkpoint
from sayso.models.local import LocalEngine


def load_engine(name: str, cache_dir: Path) -> Engine:
    from sayso.models.backends.general import GeneralBackend

    folder = require_folder(name)
    try:
        checkpoint = Checkpoint.read(folder)
        chat = Chat(folder)
        backend = GeneralBackend(checkpoint, "cpu", torch.float32)
    except SaysoError as cause:
        raise unusable(name, cause) from cause
    return LocalEngine(name, checkpoint, chat, backend, 2**28)
