"""Loads the shield's models. If one cannot load there is no shield, and so nothing is sent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from safetensors.torch import load_file
from torch import nn

from sayso.assets import asset
from sayso.errors import SaysoError
from sayso.models.catalogue import EMBEDDER
from sayso.models.downloads import Report, fetch, require_folder
from sayso.models.engine import never
from sayso.privacy.reader import Reader
from sayso.privacy.weights import DETECTORS

M = TypeVar("M", bound=nn.Module)


def load_reader(report: Report | None = None, cancelled: Callable[[], bool] = never) -> Reader:
    """Fetches the two frozen models if they are lacking."""
    names = (DETECTORS[-1], EMBEDDER)
    fetch(names, report or (lambda *_: None), cancelled)
    with _explained(f"`sayso models get {names[0]}` mends its download."):
        return Reader(*map(require_folder, names))


def shipped(model: M, name: str) -> M:
    """`model`, with the weights that ship with Sayso."""
    with _explained("Install Sayso again."):
        model.load_state_dict(load_file(asset("shield", f"{name}.safetensors")))
    return model.eval()


@contextmanager
def _explained(advice: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each library has errors of its own for a damaged file.
        raise SaysoError(
            f"The shield cannot load, so nothing was sent: {error}. {advice}"
        ) from error
