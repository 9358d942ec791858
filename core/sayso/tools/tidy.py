"""Sorts the loose files of one folder into folders inside it."""

import os
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from sayso.errors import InputError
from sayso.tools import limits
from sayso.tools.changes import Change
from sayso.tools.moves import plan_moves, reason_to_stay
from sayso.tools.names import fold, is_bundle, is_repository
from sayso.tools.wording import counted, listed
from sayso.tools.workspace import Workspace

SCHEMES = {
    "kind": "By kind of file",
    "month": "By month",
    "year": "By year",
    "extension": "By file extension",
}
_KINDS = {
    "Documents": "pdf doc docx odt rtf rtfd txt text md markdown pages tex html htm xps scriv",
    "Spreadsheets": "csv tsv xls xlsx xlsm ods numbers",
    "Presentations": "ppt pptx odp key",
    "Images": "jpg jpeg png gif webp heic heif avif bmp tif tiff svg ico psd raw cr2 nef dng",
    "Audio": "mp3 m4a wav flac aac ogg opus aiff wma",
    "Videos": "mp4 m4v mov mkv avi webm wmv mpg mpeg",
    "Archives": "zip rar 7z tar gz tgz bz2 xz zst",
    "Installers": "dmg pkg exe msi msix deb rpm appimage apk iso app",
    "Books": "epub mobi azw azw3",
    "Mail and calendar": "eml msg mbox ics vcf",
    "Data": "json jsonl xml yaml yml toml parquet sqlite db log",
    "Code": "py ipynb js ts css c h cpp rs go java rb sh ps1 sql r swift",
    "Fonts": "ttf otf woff woff2",
}
_KIND_OF = {f".{suffix}": kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}


def kind_of(path: Path) -> str:
    return _KIND_OF.get(path.suffix.lower(), "Other")


def _changed(path: Path) -> datetime:
    return datetime.fromtimestamp(path.lstat().st_mtime)


_FOLDER_FOR: dict[str, Callable[[Path], str]] = {
    "kind": kind_of,
    "month": lambda path: f"{_changed(path):%Y-%m}",
    "year": lambda path: f"{_changed(path):%Y}",
    "extension": lambda path: path.suffix[1:].upper() if path.suffix[1:].isalnum() else "Other",
}


def plan_tidy(
    ws: Workspace, folder: str | Path, scheme: str, keep: Collection[Path] = ()
) -> Change:
    """Bundles move whole. Other folders, and whatever is in `keep`, stay where they are."""
    root = ws.resolve(folder, writing=True)
    name = ws.display(root)
    if scheme not in SCHEMES:
        raise InputError(f"There is no way to sort by {scheme}. Choose from {listed([*SCHEMES])}.")
    if not (root.is_dir() and os.access(root, os.R_OK | os.X_OK)):
        raise InputError(f"{name} is not a folder that Sayso can open. Check the name.")
    if is_bundle(root) or is_repository(root):
        raise InputError(f"{name} is a bundle or a repository, and sorting would break it.")
    entries = sorted(root.iterdir(), key=lambda path: (fold(path.name), path.name))
    limits.check_files(len(entries), name)
    present, kept = {fold(entry.name): entry for entry in entries}, set(keep)
    pairs, skipped = [], []
    for entry in entries:
        if reason := "you asked to leave it" if entry in kept else _reason_to_leave(entry):
            skipped.append((entry, reason))
        elif entry.is_file() or is_bundle(entry):
            pairs.append((entry, _home(root, _FOLDER_FOR[scheme](entry), present) / entry.name))
    moves = plan_moves(ws, pairs)
    homes = counted(len({target.parent for _, target in pairs}), "folder")
    what = f"{counted(len(pairs), 'file')} in {name} into {homes}, {SCHEMES[scheme].lower()}"
    done = f"Sorted {what}" if pairs else f"{name} has no loose files to sort"
    return replace(moves, summary=f"Sort {what}", done=done, skipped=(*skipped, *moves.skipped))


def _reason_to_leave(entry: Path) -> str:
    if reason := reason_to_stay(entry):
        return reason
    if entry.is_symlink():
        return "it is a link, which moving could break"
    return "it is a repository" if entry.is_dir() and is_repository(entry) else ""


def _home(root: Path, label: str, present: dict[str, Path]) -> Path:
    """The folder of that name, in any letter case, unless something else has the name."""
    name, number = label, 1
    while found := present.get(fold(name)):
        if found.is_dir() and not _reason_to_leave(found):
            return found
        number += 1
        name = f"{label} ({number})"
    return root / name
