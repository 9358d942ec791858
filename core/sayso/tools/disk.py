"""File operations that happen wholly or not at all, and never replace a name unasked."""

import contextlib
import ctypes
import errno
import hashlib
import io
import os
import shutil
import stat
import sys
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path

from sayso.store.versions import digest
from sayso.tools import limits

ABSENT = "absent"


def tree(root: Path) -> list[Path]:
    """`root` and all that is in it, hidden or not. Links are not followed."""
    found, pending = [], [(root, 0)]
    while pending:
        path, depth = pending.pop()
        found.append(path)
        limits.check_depth(depth, root.name)
        limits.check_files(len(found) - 1, root.name)
        if not path.is_symlink() and path.is_dir():
            pending.extend((entry, depth + 1) for entry in path.iterdir())
    return sorted(found)


def stamp(path: Path, *, deep: bool = False) -> str:
    """A cheap sign of a path's state, from sizes and times. `deep` looks inside a folder too."""
    if not os.path.lexists(path):
        return ABSENT
    marks = []
    for entry in tree(path) if deep else [path]:
        status = entry.lstat()
        is_folder = stat.S_ISDIR(status.st_mode)
        marks.append((str(entry), None if is_folder else (status.st_size, status.st_mtime_ns)))
    return f"{'deep' if deep else 'stamp'}:{digest(ascii(marks).encode())}"


def content_digest(path: Path) -> str:
    """For a file, the SHA-256 of its bytes. For a folder, of all the names and bytes in it."""
    if not os.path.lexists(path):
        return ABSENT
    if path.is_symlink():
        return digest(b"link " + os.fsencode(path.readlink()))
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    inside = [entry for entry in tree(path) if entry.is_symlink() or entry.is_file()]
    return digest(ascii([(e.relative_to(path).parts, content_digest(e)) for e in inside]).encode())


def is_still(path: Path, state: str) -> bool:
    """Whether `path` has the state that `stamp` or `content_digest` once gave."""
    if state == ABSENT:
        return not os.path.lexists(path)
    if state.startswith(("stamp:", "deep:")):
        return stamp(path, deep=state.startswith("deep:")) == state
    return content_digest(path) == state


def archive(path: Path) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.add(path, arcname="item")
    return packed.getvalue()


@contextlib.contextmanager
def _scratch(place: Path) -> Iterator[Path]:
    try:
        yield place
    finally:
        with contextlib.suppress(OSError):
            erase(place)


def write(
    path: Path,
    content: bytes,
    scratch: Path,
    *,
    replacing: bool,
    last_look: Callable[[], None] = lambda: None,
) -> None:
    """`scratch` is a free name on the same disk, where the work is done out of sight.

    `last_look` is called when nothing remains but to replace the file, and may raise.
    """
    with _scratch(scratch):
        mode = 0o600 if replacing else 0o666
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replacing:
            _take_over_attributes(path, scratch)
            last_look()
            scratch.replace(path)
        else:
            rename(scratch, path)


def sync(path: Path) -> None:
    """Have a file's bytes, or a folder's names, outlast a power cut, where the system can."""
    with contextlib.suppress(OSError):
        descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _sync_tree(root: Path) -> None:
    for entry in tree(root):
        if not entry.is_symlink() and (entry.is_file() or entry.is_dir()):
            sync(entry)


def restore(path: Path, packed: bytes, scratch: Path) -> None:
    with _scratch(scratch), tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        scratch.mkdir(mode=0o700)
        tar.extraction_filter = lambda member, _: member  # Made by `archive`: keep it exact.
        tar.extractall(scratch)
        _sync_tree(scratch / "item")
        rename(scratch / "item", path)


def copy(source: Path, target: Path, scratch: Path) -> None:
    with _scratch(scratch):
        if source.is_dir() and not source.is_symlink():
            shutil.copytree(source, scratch, symlinks=True)
        else:
            shutil.copy2(source, scratch, follow_symlinks=False)
        _sync_tree(scratch)
        rename(scratch, target)


def move(source: Path, target: Path, scratch: Path) -> None:
    if is_same_entry(source, target):
        source.rename(target)
        return
    try:
        rename(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy(source, target, scratch)
        sync(target.parent)
        try:  # Out of sight in one step, so that the source is never left half removed.
            leaving = source.rename(source.with_name(scratch.name))
        except OSError:
            erase(target)
            raise
        with contextlib.suppress(OSError):
            erase(leaving)


def is_same_entry(source: Path, target: Path) -> bool:
    """True for a change of letter case on a disk that ignores it."""
    if source.parent != target.parent or source.name.casefold() != target.name.casefold():
        return False
    return os.path.lexists(target) and all(e.name != target.name for e in target.parent.iterdir())


def rename(source: Path, target: Path) -> None:
    """Fails if `target` exists. Where the system can, no other program can slip in between."""
    if sys.platform != "win32":
        libc = ctypes.CDLL(None, use_errno=True)
        old, new = os.fsencode(source), os.fsencode(target)
        if hasattr(libc, "renameat2") and libc.renameat2(-100, old, -100, new, 1) == 0:
            return  # AT_FDCWD and RENAME_NOREPLACE
        if hasattr(libc, "renamex_np") and libc.renamex_np(old, new, 4) == 0:
            return  # RENAME_EXCL
    # The disk may not know the flag. Any other failure comes up again here, as an OSError.
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, "That name is taken", str(target))
    source.rename(target)


def erase(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _take_over_attributes(original: Path, successor: Path) -> None:
    if sys.platform != "win32":
        status = original.stat()
        for owner in (status.st_uid, -1):  # Only root may give a file away; others keep the group.
            with contextlib.suppress(OSError):
                os.chown(successor, owner, status.st_gid)
                break
    shutil.copystat(original, successor)
    os.utime(successor)
