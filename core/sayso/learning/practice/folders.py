"""Folders as values: a bounded copy of one, its state at a moment, and what changed in it."""

import difflib
import hashlib
import os
import re
import stat
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath

from sayso.errors import InputError, SaysoError
from sayso.events.forks import Change
from sayso.learning.practice.exercises import Origin, Prop
from sayso.paths import expanded
from sayso.tools import disk
from sayso.tools.documents import READABLE, parse_document
from sayso.tools.names import is_bundle, is_hidden, printable

Snapshot = Mapping[str, bytes | None]
"""The bytes of each file by its relative path. A folder has None."""

MOST_FILES = 200
MOST_BYTES = 20_000_000
LARGEST_FILE = 2_000_000
_MOST_FOLDERS = 60
_DEEPEST = 4
_FROM_ONE_FOLDER = 40
LIST_MARK = re.compile(r"(?m)^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+(?:\[[ xX]\][ \t]*)?")


@dataclass(frozen=True, eq=False)
class Folder:
    """A copy, held in memory. The original is read once, and never again."""

    place: str
    origin: Origin
    name: str
    content: Snapshot
    times: Mapping[str, int]

    @cached_property
    def files(self) -> list[str]:
        return sorted(path for path, content in self.content.items() if content is not None)

    def with_props(self, props: Iterable[Prop]) -> Snapshot:
        content = dict(self.content)
        for prop in props:
            content |= dict.fromkeys(map(str, PurePosixPath(prop.path).parents[:-1]))
            content[prop.path] = self.content[prop.like] if prop.like else prop.text.encode()
        return content


def copy_of(path: Path, origin: Origin, skipped: Sequence[Path] = ()) -> Folder:
    """The shallowest files that fit the bounds.

    Links, hidden files, Sayso's own data and the `skipped` folders are left out.
    """
    root = Path(os.path.realpath(expanded(path)))
    if not root.is_dir():
        cause = f"{root} is a file, not a folder" if root.exists() else f"There is no folder {root}"
        raise InputError(f"{cause}. Check its name and try again.")
    if root in skipped or _is_a_home(root):
        raise InputError(f"{root} holds Sayso's own data. Pick another folder to practise on.")
    content: dict[str, bytes | None] = {}
    times, room = dict[str, int](), MOST_BYTES
    for file in _files_in(root, skipped):
        with suppress(OSError):
            status = file.lstat()
            if stat.S_ISREG(status.st_mode) and status.st_size <= min(LARGEST_FILE, room):
                name = PurePosixPath(file.relative_to(root).as_posix())
                content[str(name)] = read = _bytes_of(file)
                content |= dict.fromkeys(map(str, name.parents[:-1]))
                times[str(name)], room = status.st_mtime_ns, room - len(read)
        if len(times) == MOST_FILES:
            break
    if not times:
        raise InputError(
            f"{root} has no file to practise on. Practice leaves out links, hidden files, files "
            f"that it may not read and those over {LARGEST_FILE // 10**6} MB. Pick another folder."
        )
    if origin == "sample":
        return Folder("sample", origin, "Sample", content, times)
    place = f"folder:{hashlib.sha256(os.fsencode(root)).hexdigest()[:12]}"
    return Folder(place, origin, printable(root.name) or "Folder", content, times)


def snapshot(folder: Path) -> Snapshot:
    """Every byte of a folder, and so only for one that is known to be small."""
    found: dict[str, bytes | None] = {}
    pending = [(str(folder), "")]
    while pending:
        place, prefix = pending.pop()
        with os.scandir(place) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    found[prefix + entry.name] = None
                    pending.append((entry.path, f"{prefix}{entry.name}/"))
                elif entry.is_file(follow_symlinks=False):
                    found[prefix + entry.name] = Path(entry.path).read_bytes()
    return found


def lay_out(root: Path, wanted: Snapshot, times: Mapping[str, int]) -> None:
    """Make `root` hold `wanted`, touching only what differs, so that its index stays warm."""
    root.mkdir(parents=True, exist_ok=True)
    now = snapshot(root)
    stale = {path for path in now if path not in wanted or wanted[path] != now[path]}
    for path in sorted(stale, reverse=True):
        disk.erase(root / path)
    for path in sorted(stale & wanted.keys() | wanted.keys() - now.keys()):
        if (content := wanted[path]) is None:
            (root / path).mkdir()
            continue
        (root / path).write_bytes(content)
        if path in times:
            os.utime(root / path, ns=(times[path], times[path]))


def folder_changes(before: Snapshot, after: Snapshot) -> tuple[Change, ...]:
    """A file that went, and whose bytes turned up elsewhere, has moved."""
    gone = sorted(before.keys() - after.keys())
    new = sorted(after.keys() - before.keys())
    moves = []
    for path in [each for each in gone if before[each] is not None]:
        alike = [each for each in new if after[each] == before[path]]
        alike.sort(key=lambda each: PurePosixPath(each).name != PurePosixPath(path).name)
        if alike:
            moves.append(Change(kind="move", target=path, value=alike[0]))
            gone.remove(path)
            new.remove(alike[0])
    made = [
        Change(kind="create", target=path, value="" if is_copy else text_of(path, after[path]))
        for path in new
        for is_copy in [after[path] in before.values()]
    ]
    edits = [
        Change(kind="edit", target=path, value=came or went)
        for path in sorted(before.keys() & after.keys())
        if before[path] != after[path]
        for went, came in [_difference(text_of(path, before[path]), text_of(path, after[path]))]
    ]
    topmost = [path for path in gone if str(PurePosixPath(path).parent) not in gone]
    return (*made, *moves, *edits, *(Change(kind="remove", target=path) for path in topmost))


def text_of(path: str, content: bytes | None) -> str:
    """Empty for what cannot be read as text."""
    if content and PurePosixPath(path).suffix.lower() in READABLE:
        with suppress(SaysoError):
            return parse_document(Path(path), content).text.strip()
    return ""


def _difference(before: str, after: str) -> tuple[str, str]:
    """The words that went, and those that came."""
    old, new = (LIST_MARK.sub("", text).split() for text in (before, after))
    start = sum(1 for _ in takewhile(bool, map(str.__eq__, old, new)))
    steps = difflib.SequenceMatcher(None, old[start:], new[start:]).get_opcodes()
    differing = [step for step in steps if step[0] != "equal"]
    went = [word for _, a, b, _, _ in differing for word in old[start + a : start + b]]
    came = [word for _, _, _, a, b in differing for word in new[start + a : start + b]]
    return " ".join(went), " ".join(came)


def _files_in(root: Path, skipped: Sequence[Path]) -> Iterator[Path]:
    """Breadth first. No one subfolder may use up the bounds."""
    pending, seen = deque([(root, 0)]), 0
    while pending and (seen := seen + 1) <= _MOST_FOLDERS:
        folder, depth = pending.popleft()
        files = []
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if path.is_symlink() or is_hidden(path) or path.name != printable(path.name):
                    continue
                if not path.is_dir():
                    files.append(path)
                elif depth < _DEEPEST and path not in skipped and not _is_sealed(path):
                    pending.append((path, depth + 1))
        yield from files if depth == 0 and not pending else files[:_FROM_ONE_FOLDER]


def _is_sealed(folder: Path) -> bool:
    is_junction = Path(os.path.realpath(folder)) != folder  # A link, by Windows' other name.
    return is_junction or is_bundle(folder) or _is_a_home(folder)


def _is_a_home(folder: Path) -> bool:
    """Whichever home is in use, any other one is as private."""
    return os.path.lexists(folder / "sayso.db")


def _bytes_of(file: Path) -> bytes:
    """Even if the file has just become a link or has grown, this follows none and stays small."""
    flags = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    with open(file, "rb", opener=lambda name, usual: os.open(name, usual | flags)) as opened:
        return opened.read(LARGEST_FILE)
