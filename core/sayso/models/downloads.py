"""Finds models on disk, and fetches those that are not. Only `fetch` uses the network."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sayso.errors import Cancelled, InputError, SaysoError
from sayso.models.engine import never
from sayso.models.files import Damaged, fault, size_text
from sayso.paths import expanded
from sayso.turns import aside

Report = Callable[[str, float | None], None]
"""Takes a line for the user, and the fraction done where that is known."""

_HUB_NAME = re.compile(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)


def local_folder(name: str) -> Path | None:
    """The folder of a model, by hub name or path. None if it is absent or incomplete."""
    folder = _folder(name)
    return folder if folder and not fault(folder) else None


def require_folder(name: str) -> Path:
    """As `local_folder`, but says what is wrong."""
    folder = _folder(name)
    if folder is None:
        _check_hub_name(name)
        raise SaysoError(f"{name} has not been downloaded. Get it with `sayso models get`.")
    if cause := fault(folder):
        raise unusable(name, Damaged(cause))
    return folder


def unusable(name: str, cause: SaysoError) -> SaysoError:
    """Make a whole message of a clause that says what is wrong with a model."""
    if is_folder(name):
        return InputError(f"The model in {name} cannot be used: {cause}. Choose another folder.")
    if isinstance(cause, Damaged):
        return Damaged(f"{name} cannot be used: {cause}. `sayso models get {name}` mends it.")
    return SaysoError(f"{name} cannot be used: {cause}. Choose another with `sayso models use`.")


def is_folder(name: str) -> bool:
    try:
        return bool(name) and expanded(name).is_dir()
    except (OSError, RuntimeError):
        return False


def fetch(
    names: Sequence[str],
    report: Report,
    cancelled: Callable[[], bool] = never,
    *,
    verify: bool = False,
) -> None:
    """Download what is lacking, as one step that goes on from wherever it was cut off.

    With `verify`, models that seem whole are checked against the hub's digests too, and mended.
    """
    wanted = []
    for name in dict.fromkeys(names):
        if is_folder(name):
            require_folder(name)
        elif verify or not local_folder(name):
            _check_hub_name(name)
            wanted.append(name)
    if wanted:
        with aside():
            _download(wanted, report, cancelled)


def first_available(
    candidates: Sequence[str], report: Report, cancelled: Callable[[], bool] = never
) -> str:
    """Fetch the first of `candidates` that can be had, and return its name."""
    *preferred, last = candidates
    for name, following in zip(preferred, candidates[1:], strict=True):
        try:
            fetch([name], report, cancelled)
        except SaysoError:
            report(f"{name} cannot be downloaded, so Sayso turns to {following}.", None)
        else:
            return name
    fetch([last], report, cancelled)
    return last


def _download(names: list[str], report: Report, cancelled: Callable[[], bool]) -> None:
    from sayso.models import hub

    listings = [hub.listing(name) for name in names]
    sizes = [sum(file.size for file in listing.files) for listing in listings]
    total, before, shown = max(sum(sizes), 1), 0, -1
    for listing, size in zip(listings, sizes, strict=True):

        def progress(done: int, name: str = listing.name, before: int = before) -> None:
            nonlocal shown
            if cancelled():
                raise Cancelled
            if (step := 500 * (before + done) // total) != shown:
                shown = step
                sofar = f"{size_text(before + done)} of {size_text(total)} in all"
                report(f"Downloading {name}: {sofar}", min((before + done) / total, 1.0))

        progress(0)
        hub.download(listing, _repository(listing.name), progress)
        if cause := fault(_repository(listing.name) / "snapshots" / listing.commit):
            raise SaysoError(f"{listing.name} cannot be used: {cause}. Choose another model.")
        before += size


def _folder(name: str) -> Path | None:
    if is_folder(name):
        return expanded(name).resolve()
    if not _HUB_NAME.fullmatch(name):
        return None
    try:
        commit = (_repository(name) / "refs" / "main").read_text().strip()
    except OSError:
        return None
    return _repository(name) / "snapshots" / commit


def _repository(name: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE) / f"models--{name.replace('/', '--')}"


def _check_hub_name(name: str) -> None:
    if not _HUB_NAME.fullmatch(name) or re.search(r"--|\.\.|[.-](/|$)|\.git$", name):
        raise InputError(
            f"“{name}” is neither a folder nor a hub name such as Qwen/Qwen3-1.7B. Check it."
        )
