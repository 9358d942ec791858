"""What a name says about the thing that bears it, and when two names are the same."""

import os
import re
import stat
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

_BUNDLES = frozenset(
    """.app .appex .band .bundle .fcpbundle .framework .graffle .imovielibrary .kext .key .logicx
    .lrdata .mbox .musiclibrary .numbers .pages .photoslibrary .pkg .playground .plugin .rtfd
    .scriv .sparsebundle .textbundle .workflow .xcodeproj .xcworkspace""".split()  # noqa: SIM905
)
_UNFINISHED = frozenset(
    {".crdownload", ".download", ".opdownload", ".part", ".partial", ".aria2", ".!ut", ".!qb"}
)
_SYSTEM = frozenset({"desktop.ini", "thumbs.db", "icon\r", "$recycle.bin", "__macosx"})
_DOUBLE_SUFFIX = re.compile(r"(.+?)((?:\.tar)?\.[^.\s]+)?", re.IGNORECASE | re.DOTALL)


def fold(text: str) -> str:
    """Equal for texts that differ only in letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def match_name(wanted: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is meant by `wanted`, however it was typed."""
    names = list(names)
    if wanted in names:
        return wanted
    for key in (fold, lambda name: re.sub(r"[\W_]+", "", fold(name))):
        if len(alike := [name for name in names if key(name) == key(wanted)]) == 1:
            return alike[0]
    return None


def is_hidden(path: Path) -> bool:
    if path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM:
        return True
    if sys.platform == "win32":
        return bool(path.lstat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    if sys.platform == "darwin":
        return bool(path.lstat().st_flags & stat.UF_HIDDEN)
    return False


def printable(name: str) -> str:
    """A name from an old disk may not be Unicode, and then cannot be shown or stored as it is."""
    return name.encode(errors="replace").decode()


def is_bundle(path: Path) -> bool:
    """A folder that its owner sees as one document or program."""
    return path.suffix.lower() in _BUNDLES and path.is_dir()


def is_repository(path: Path) -> bool:
    return any(os.path.lexists(path / marker) for marker in (".git", ".hg", ".svn", ".jj"))


def is_unfinished(path: Path) -> bool:
    """A download in progress, or the placeholder that a browser keeps beside one."""
    return path.suffix.lower() in _UNFINISHED or any(
        os.path.lexists(f"{path}{suffix}") for suffix in (".part", ".aria2")
    )


class FreeNames:
    """Hands out names that nothing has yet, on disks that ignore letter case too."""

    def __init__(self) -> None:
        self._taken: dict[Path, set[str]] = {}

    def claim(self, wanted: Path) -> Path:
        """`wanted`, or the first of "name (2).pdf", "name (3).pdf"… that is free."""
        folder = wanted.parent
        if folder not in self._taken:
            present = folder.iterdir() if os.access(folder, os.R_OK) and folder.is_dir() else ()
            self._taken[folder] = {fold(entry.name) for entry in present}
        parts = _DOUBLE_SUFFIX.fullmatch(wanted.name)
        stem, suffix = parts.groups("") if parts else (wanted.name, "")
        name, number = wanted.name, 1
        while fold(name) in self._taken[folder]:
            number += 1
            name = f"{re.sub(r' [(][0-9]{1,2}[)]$', '', stem)} ({number}){suffix}"
        self._taken[folder].add(fold(name))
        return folder / name
