"""Plans that move, copy, make and trash whole files and folders."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from sayso.errors import InputError
from sayso.events import Operation
from sayso.tools import disk, limits
from sayso.tools.changes import Change, folders_to_make
from sayso.tools.content import Missing, Unreadable
from sayso.tools.names import FreeNames, fold, is_bundle, is_hidden, is_unfinished, printable
from sayso.tools.wording import counted, listed
from sayso.tools.workspace import Workspace

Pair = tuple[str | Path, str | Path]
_VERBS = {"move": ("Move", "Moved"), "copy": ("Copy", "Copied"), "rename": ("Rename", "Renamed")}


def plan_moves(ws: Workspace, pairs: Sequence[Pair]) -> Change:
    """Each target is a full path. One that is taken becomes "name (2).pdf"."""
    return _transfers(ws, "move", [(ws.entry(old), _target(ws, new)) for old, new in pairs])


def plan_copies(ws: Workspace, pairs: Sequence[Pair]) -> Change:
    """Like `plan_moves`. A file that is its own target gets a numbered copy beside it."""
    return _transfers(ws, "copy", [(ws.resolve(old), _target(ws, new)) for old, new in pairs])


def plan_make_folder(ws: Workspace, path: str | Path) -> Change:
    folder = ws.resolve(path, writing=True)
    name, missing = ws.display(folder), folders_to_make(ws, folder)
    return Change(
        f"Make the folder {name}",
        f"Made the folder {name}" if missing else f"The folder {name} is there already",
        operations=tuple(Operation(action="make_folder", path=str(each)) for each in missing),
        preview="\n".join(f"New folder: {ws.display(each)}" for each in missing),
        expects=dict.fromkeys(missing, disk.ABSENT),
    )


def plan_trash(ws: Workspace, paths: Iterable[str | Path]) -> Change:
    chosen = dict.fromkeys(_existing(ws.entry(path)) for path in paths)
    entries = [path for path in chosen if not any(parent in chosen for parent in path.parents)]
    operations, lines, unsaved = [], [], []
    room = limits.UNPACKED_BYTES
    for path in entries:
        try:
            inside = disk.tree(path)
        except PermissionError:
            raise _locked(path) from None
        size = sum(each.lstat().st_size for each in inside)
        is_saved = size <= min(room, limits.FILE_BYTES)
        room -= size if is_saved else 0
        operations.append(Operation(action="trash", path=str(path), packed=is_saved))
        holding = f" (with {counted(len(inside) - 1, 'item')} in it)" if inside[1:] else ""
        lines.append(f"{ws.display(path)}{holding} → Trash")
        unsaved += [] if is_saved else [path.name]
    what = ws.display(entries[0]) if len(entries) == 1 else counted(len(entries), "item")
    warning = (
        f"Sayso cannot undo this for {listed(unsaved)}: it keeps no copy of so much. "
        "You can still restore it from the system's trash."
    )
    return Change(
        f"Move {what} to the trash",
        f"Moved {what} to the trash",
        operations=tuple(operations),
        preview="\n".join(lines),
        preview_format="moves",
        warnings=(warning,) if unsaved else (),
        expects={path: disk.stamp(path, deep=True) for path in entries},
    )


def reason_to_stay(path: Path) -> str:
    """Why a move passes over `path`, or "" if it does not."""
    if is_hidden(path):
        return "it is hidden"
    if is_unfinished(path):
        return "it is an unfinished download"
    if path.name != printable(path.name):
        return "its name is in an old encoding; rename it first"
    return ""


def _transfers(
    ws: Workspace, action: Literal["move", "copy"], pairs: Sequence[tuple[Path, Path]]
) -> Change:
    limits.check_files(len(pairs), "That batch")
    kept, skipped = _sorted_out(ws, action, pairs)
    names = FreeNames()
    folders: dict[Path, None] = {}
    for parent in dict.fromkeys(wanted.parent for _, wanted in kept):
        folders.update(dict.fromkeys(folders_to_make(ws, parent)))
    for folder in folders:
        names.claim(folder)
    operations = [Operation(action="make_folder", path=str(folder)) for folder in folders]
    expects = dict.fromkeys(folders, disk.ABSENT)
    placed, renamed = [], []
    for source, wanted in kept:
        is_same = action == "move" and disk.is_same_entry(source, wanted)
        is_recased = action == "move" and fold(str(source)) == fold(str(wanted))
        is_free = is_same or (is_recased and not os.path.lexists(wanted))
        target = wanted if is_free else names.claim(wanted)
        try:
            after = disk.content_digest(source) if action == "copy" else None
        except PermissionError:
            raise _locked(source) from None
        operations.append(
            Operation(action=action, path=str(source), target=str(target), after=after)
        )
        expects[source] = disk.stamp(source, deep=action == "copy")
        expects.update({} if is_same else {target: disk.ABSENT})
        placed.append((source, target))
        renamed += [target.name] if wanted not in (target, source) else []
    return Change(
        *_words(ws, action, placed),
        operations=tuple(operations),
        preview="\n".join(f"{ws.display(old)} → {ws.display(new)}" for old, new in placed),
        preview_format="moves",
        warnings=(f"Numbered, since the name is taken: {listed(renamed)}.",) if renamed else (),
        skipped=tuple(skipped),
        expects=expects,
    )


def _sorted_out(
    ws: Workspace, action: str, pairs: Sequence[tuple[Path, Path]]
) -> tuple[list[tuple[Path, Path]], list[tuple[Path, str]]]:
    """The pairs to carry out, and the sources to pass over."""
    is_move = action == "move"
    moving = {source: target for source, target in pairs if is_move and source != target}
    kept, skipped = [], []
    for source, target in moving.items() if is_move else pairs:
        _existing(source)
        if source in target.parents:
            raise InputError(
                f"{ws.display(source)} cannot go inside itself. Choose another folder."
            )
        if holder := next((parent for parent in target.parents if parent in moving), None):
            raise InputError(f"{ws.display(holder)} is being moved too. Do one move at a time.")
        if any(parent in moving for parent in source.parents):
            continue  # It travels with its folder.
        if is_move and any(map(is_bundle, source.parents)) and not _in_granted_bundle(ws, source):
            skipped.append((source, "it is part of a bundle, which only moves whole"))
        elif is_move and (reason := reason_to_stay(source)):
            skipped.append((source, reason))
        else:
            kept.append((source, target))
    return kept, skipped


def _in_granted_bundle(ws: Workspace, path: Path) -> bool:
    bundle = next(filter(is_bundle, path.parents))
    return any(folder.is_relative_to(bundle) for folder in ws.folders)


def _words(ws: Workspace, action: str, pairs: Sequence[tuple[Path, Path]]) -> tuple[str, str]:
    if not pairs:
        return f"{_VERBS[action][0]} nothing", f"There was nothing to {action}"
    folders = {target.parent for _, target in pairs}
    if action == "move" and all(source.parent == target.parent for source, target in pairs):
        action = "rename"
    what = counted(len(pairs), "item")
    if len(pairs) == 1:
        source, target = pairs[0]
        new = target.name if action == "rename" else ws.display(target)
        what = f"{ws.display(source)} to {new}"
    elif action != "rename":
        place = ws.display(min(folders)) if len(folders) == 1 else counted(len(folders), "folder")
        what += f" into {place}"
    present, past = _VERBS[action]
    return f"{present} {what}", f"{past} {what}"


def _target(ws: Workspace, path: str | Path) -> Path:
    """In the letter case that was asked for, which may be all that a renaming changes."""
    place, name = ws.entry(path), Path(path).name
    return place.with_name(name) if fold(name) == fold(place.name) else place


def _existing(path: Path) -> Path:
    if not os.path.lexists(path):
        raise Missing(path)
    return path


def _locked(path: Path) -> Unreadable:
    return Unreadable(f"{path.name} is locked, or holds something that is. Check its permissions.")
