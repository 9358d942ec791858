"""A change to the user's files, as data: shown first, and carried out only by `Effects`."""

import difflib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sayso.errors import InputError, SaysoError
from sayso.events import Operation
from sayso.store.versions import digest
from sayso.tools.content import Missing, Unreadable, read_bytes
from sayso.tools.disk import ABSENT
from sayso.tools.documents import parse_document
from sayso.tools.encoding import decode, plain
from sayso.tools.workspace import Workspace

Words = tuple[str, str]
"""A change's summary, and the same in the past tense."""

_NOT_PLAIN = frozenset({".docx", ".pdf", ".eml", ".xlsx"})


@dataclass(frozen=True)
class Change:
    """With no operations, there is nothing to do."""

    summary: str
    done: str
    operations: tuple[Operation, ...] = ()
    preview: str = ""
    preview_format: Literal["text", "diff", "moves"] = "text"
    warnings: tuple[str, ...] = ()
    skipped: tuple[tuple[Path, str], ...] = ()
    expects: Mapping[Path, str] = field(default_factory=dict)
    """The state of each path when the change was planned."""
    contents: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """The bytes to be written, by digest."""

    @property
    def binds(self) -> str:
        """Equal only for the same action on targets in the same state."""
        steps = [tuple(operation) for operation in self.operations]
        return digest(ascii((steps, sorted((str(p), s) for p, s in self.expects.items()))).encode())


class CannotEdit(SaysoError):
    """The edit would not keep the rest of the file. `copy` makes it in a new file instead."""

    def __init__(self, why: str, copy: Change | None = None) -> None:
        super().__init__(why)
        self.copy = copy


def content_or_none(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except Missing:
        return None


def folders_to_make(ws: Workspace, folder: Path) -> list[Path]:
    """`folder` and those of its parents that do not exist, outermost first."""
    missing = []
    for place in (folder, *folder.parents):
        if os.path.lexists(place):
            if not place.is_dir():
                raise InputError(f"{ws.display(place)} is a file, not a folder. Use another name.")
            break
        missing.append(ws.resolve(place, writing=True))
    return missing[::-1]


def writing(
    ws: Workspace,
    path: Path,
    old: bytes | None,
    new: bytes,
    words: Words,
    warnings: tuple[str, ...] = (),
) -> Change:
    """The change that takes one file from `old` to `new`."""
    name = ws.display(path)
    if old == new:
        return Change(words[0], f"{name} is already as asked")
    folders = folders_to_make(ws, path.parent)
    before = None if old is None else digest(old)
    return Change(
        *words,
        operations=(
            *(Operation(action="make_folder", path=str(folder)) for folder in folders),
            Operation(action="write", path=str(path), before=before, after=digest(new)),
        ),
        preview=diff(name, old, new),
        preview_format="diff",
        warnings=(*warnings, *_open_elsewhere(path)),
        expects={**dict.fromkeys(folders, ABSENT), path: before or ABSENT},
        contents={digest(new): new},
    )


def diff(name: str, old: bytes | None, new: bytes | None) -> str:
    """A unified diff of what a reader of the file would see."""
    before, after = (_readable(Path(name), content) for content in (old, new))
    names = ("/dev/null" if content is None else name for content in (old, new))
    lines = difflib.unified_diff(before, after, next(names), next(names), lineterm="", n=2)
    return "\n".join(lines) or f"The words in {name} stay the same."


def _readable(path: Path, content: bytes | None) -> list[str]:
    if not content:
        return []
    try:
        if path.suffix.lower() in _NOT_PLAIN:
            return parse_document(path, content).text.splitlines()
        return plain(decode(path.name, content).text).splitlines()
    except Unreadable:
        return [f"({len(content):,} bytes that cannot be shown as text)"]


def _open_elsewhere(path: Path) -> tuple[str, ...]:
    """Word, Excel and LibreOffice keep a lock file beside what they have open."""
    name = path.name
    locks = (f"~${name}", f"~${name[1:]}", f"~${name[2:]}", f".~lock.{name}#")
    if any(os.path.lexists(path.with_name(lock)) for lock in locks):
        return (f"{name} seems to be open in another program. Close it there first.",)
    return ()
