"""Copies files from the model hub into its usual cache.

The hub's own downloader throws a partial file away when its process ends. This one keeps it, goes
on from there next time, and checks the whole against the hub's digest.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
import huggingface_hub as hf
from filelock import FileLock, Timeout
from huggingface_hub import errors
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from sayso.errors import SaysoError
from sayso.models.files import ONLY_PICKLES, SHARD_INDEX, WEIGHTS

_PATIENCE_SECONDS = 15
_STALL_SECONDS = 120
_TRIES = 3
_SMALL_FILES = re.compile(
    r"(generation_|tokenizer_)?config\.json|tokenizer\.(json|model)|vocab\.(json|txt)|merges\.txt"
    r"|special_tokens_map\.json|added_tokens\.json|chat_template\.jinja|(spm|sentencepiece.*)\.model"
)
_SHARD = re.compile(r"model[\w.-]*-\d+-of-\d+\.safetensors")


@dataclass(frozen=True)
class HubFile:
    name: str
    url: str
    size: int
    digest: str
    """SHA-256 for a large file, and git's SHA-1 for a small one."""


@dataclass(frozen=True)
class Listing:
    name: str
    commit: str
    files: tuple[HubFile, ...]


def listing(name: str) -> Listing:
    """The files that running a model takes: never code, and never a pickle."""
    with _explained(name):
        info = hf.HfApi().model_info(name, timeout=_PATIENCE_SECONDS)
        names = [sibling.rfilename for sibling in info.siblings or ()]
        shards = [each for each in names if _SHARD.fullmatch(each) or each == SHARD_INDEX]
        weights = [WEIGHTS] if WEIGHTS in names else shards
        if not weights:
            cause = (
                ONLY_PICKLES if "pytorch_model.bin" in names else "it has no safetensors weights"
            )
            raise SaysoError(f"{name} cannot be used: {cause}. Choose another model.")
        commit = Path(info.sha or "main").name
        files = []
        for file in [*filter(_SMALL_FILES.fullmatch, names), *weights]:
            url = hf.hf_hub_url(name, file, revision=commit)
            about = hf.get_hf_file_metadata(url, timeout=_PATIENCE_SECONDS)
            files.append(HubFile(file, url, about.size or 0, about.etag or ""))
        return Listing(name, commit, tuple(files))


def download(model: Listing, repository: Path, progress: Callable[[int], None]) -> None:
    """Fill the model's folder in the cache. `progress` gets the bytes so far, and may raise."""
    snapshot = repository / "snapshots" / model.commit
    with _explained(model.name):
        for folder in (snapshot, repository / "blobs", repository / "refs"):
            folder.mkdir(parents=True, exist_ok=True)
        with _alone(repository, waiting=lambda: progress(0)):
            done = 0
            for file in model.files:
                target = snapshot / file.name
                if not _is_whole(target, file):
                    partial = repository / "blobs" / f"{model.commit}-{file.name}.partial"
                    for size in _transfer(file, partial):
                        progress(done + size)
                    _place(partial, target, file)
                done += file.size
                progress(done)
            (repository / "refs" / "main").write_text(model.commit)


def _transfer(file: HubFile, partial: Path) -> Iterator[int]:
    partial.touch()
    tries = _TRIES
    while (before := partial.stat().st_size) < file.size or not file.size:
        try:
            yield from _append(file, partial)
            break
        except httpx2.TransportError:
            tries = _TRIES if partial.stat().st_size > before else tries - 1
            if not tries:
                raise
    if not _is_whole(partial, file):
        partial.unlink()
        raise SaysoError(
            f"{file.name} was damaged on its way here, and was thrown away. Try again."
        )


def _append(file: HubFile, partial: Path) -> Iterator[int]:
    start = partial.stat().st_size
    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    timeout = httpx2.Timeout(_STALL_SECONDS, connect=_PATIENCE_SECONDS)
    with hf.get_session().stream(
        "GET", file.url, headers=headers, timeout=timeout, follow_redirects=True
    ) as response:
        hf.hf_raise_for_status(response)
        with partial.open("ab" if response.status_code == 206 else "wb") as out:
            for chunk in response.iter_bytes():
                out.write(chunk)
                yield out.tell()


def _place(partial: Path, target: Path, file: HubFile) -> None:
    """As the hub's library does: under its digest, with a link, where links can be made."""
    if not file.digest.isalnum():
        partial.replace(target)
        return
    blob = partial.replace(partial.with_name(file.digest))
    target.unlink(missing_ok=True)
    try:
        target.symlink_to(Path("..", "..", "blobs", blob.name))
    except OSError:
        blob.replace(target)


def _is_whole(path: Path, file: HubFile) -> bool:
    if not path.is_file() or (file.size and path.stat().st_size != file.size):
        return False
    if re.fullmatch("[0-9a-f]{64}", file.digest):
        digest = hashlib.sha256()
    elif re.fullmatch("[0-9a-f]{40}", file.digest):
        digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    else:
        return True
    with path.open("rb") as content:
        return hashlib.file_digest(content, lambda: digest).hexdigest() == file.digest


@contextmanager
def _alone(repository: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """The window and the command line may both want one model. The second waits for the first."""
    lock = FileLock(repository.parent / ".locks" / repository.name / "sayso.lock")
    while True:
        try:
            lock.acquire(timeout=0.2)
            break
        except Timeout:
            waiting()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except errors.OfflineModeIsEnabled as error:
        raise SaysoError(
            f"{name} is not on this computer, and HF_HUB_OFFLINE forbids downloading it. "
            "Unset that, or choose a model that is here."
        ) from error
    except errors.HfHubHTTPError as error:
        raise SaysoError(_refusal(name, error)) from error
    except httpx2.HTTPError as error:
        raise SaysoError(
            f"{name} could not be downloaded, because the model hub cannot be reached. "
            "Check your connection and try again: what has arrived is kept."
        ) from error
    except OSError as error:
        raise SaysoError(
            f"{name} could not be saved: {error.strerror or error}. "
            "Free some space, or set HF_HOME to another folder, and try again."
        ) from error


def _refusal(name: str, error: errors.HfHubHTTPError) -> str:
    status = error.response.status_code
    if isinstance(error, errors.GatedRepoError):
        return f"{name} is gated. Accept its terms on the hub and set HF_TOKEN, or choose another."
    if status in (401, 404):
        return f"The model hub has no model called {name}. Check its name."
    if status == 403:
        return f"The model hub refused to send {name} (403). Check its name, or choose another."
    return f"The model hub could not send {name} (status {status}). Try again later."
