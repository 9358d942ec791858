"""Keeps the index true to the disk, in pieces of work that are short enough to stop between."""

import contextlib
import hashlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sayso.errors import SaysoError
from sayso.store.index import Entry, Index, Need, Row, key_of
from sayso.tools.content import Unreadable, parsing
from sayso.tools.documents import (
    DOCUMENTS,
    PICTURES,
    Document,
    Page,
    Passage,
    document_bytes,
    is_never_text,
    parse_document,
    passages,
    recognise_next,
)
from sayso.tools.tables import TABLES

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

VECTOR_SCALE = 256
"""Vectors are kept in bytes. No part of a sentence's unit vector comes near a half."""
_PASSAGES_AT_ONCE = 48
_ROWS_BY_MEANING = 200
_TITLE_WORDS = 12
_HEAVY = 4_000_000
_STAGES: tuple[Need, ...] = ("text", "vectors", "pictures", "vectors")
_ACTIVITIES: dict[Need, str] = {
    "text": "Reading your files",
    "pictures": "Reading scans and photos",
    "vectors": "Indexing your files by meaning",
}


def rescan(index: Index, paths: Sequence[Path], check: Callable[[], None]) -> list[Entry]:
    """The entries of `paths`, in their order. Files that are gone, from anywhere, are erased."""
    known = {entry.path: entry for entry in index.entries()}
    stamps = {path: stamp for path in map(str, paths) if (stamp := stamp_of(path))}
    erase_gone(index, [path for path in known if path not in stamps])
    changed = {
        path: stamp
        for path, stamp in stamps.items()
        if path not in known or known[path].stamp != stamp
    }
    if changed:
        index.enrol(changed, check)
        known = {entry.path: entry for entry in index.entries()}
    return [known[path] for path in stamps if path in known]


def erase_gone(index: Index, paths: Sequence[str]) -> None:
    if gone := {path for path in paths if not stamp_of(path)}:
        with contextlib.suppress(SaysoError):  # A journal in use is emptied when it is let go.
            index.erase(lambda path: str(path) in gone)


def stamp_of(path: str | Path) -> str:
    """Changes when the file does, even if its time is set back. Empty if there is no file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path takes longer to make than the call)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def size_of(entry: Entry) -> int:
    return int(entry.stamp.partition(" ")[0])


def advance(index: Index, entry: Entry, embed: Embed) -> Entry:
    """Do the next thing that a file needs: read it, read one picture, or embed some passages."""
    path = Path(entry.path)
    if index.entry(path) != entry:  # It was erased, or another worker has been at it.
        pass
    elif entry.need == "vectors":
        _embed_next(index, entry, embed)
    else:
        _read_next(index, entry)
    if (now := index.entry(path)) and now.id == entry.id:
        return now
    return replace(entry, need="", passages=0, problem=f"{path.name} changed while it was read.")


def keep_up(
    index: Index, embed: Embed, is_wanted: Callable[[Entry], bool]
) -> Iterator[tuple[str, float]]:
    """Do all that is left undone. Ahead of each piece, yields what it is and how far along."""
    erase_gone(index, [entry.path for entry in index.entries()])
    for stage in _STAGES:
        waiting = sorted((each for each in index.entries() if each.need == stage), key=size_of)
        for done, entry in enumerate(waiting):
            while entry.need == stage and is_wanted(entry):
                yield activity(stage, done, len(waiting)), done / len(waiting)
                entry = advance(index, entry, embed)


def activity(stage: Need, done: int, total: int) -> str:
    return f"{_ACTIVITIES[stage]}: {done:,} of {total:,}"


def is_heavy(entry: Entry) -> bool:
    """Whether reading it may take many seconds in one piece. Pictures are what make a PDF large."""
    path = Path(entry.path)
    suffix = path.suffix.lower()
    is_text = suffix not in {".pdf", ".docx", *PICTURES} and not is_never_text(path)
    unpacked = size_of(entry) * (8 if suffix == ".xlsx" else 1)
    return entry.need == "text" and is_text and unpacked > _HEAVY


def is_no_document(path: Path) -> bool:
    return path.suffix.lower() not in DOCUMENTS


def stored_document(index: Index, entry: Entry, content: bytes) -> Document | None:
    """The file's text as the index has it, if that was read from exactly these bytes."""
    digest, pages = index.text(entry.id) or ("", [])
    if digest != hashlib.sha256(content).hexdigest():
        return None
    return Document(
        Path(entry.path),
        tuple(Page(**page | {"headings": frozenset(page["headings"])}) for page in pages),
    )


def stored_passages(index: Index, entry: Entry, first: int = 0, most: int = 0) -> list[Passage]:
    path = Path(entry.path)
    rows = index.rows(key_of(entry.id, first), most or entry.passages)
    return [Passage(path, *row) for row in rows]


def title_of(opening: Passage) -> str:
    """What a file is called, and what it calls itself. Its passages often take that as read."""
    name = re.sub(r"[\W_]+", " ", opening.path.stem).strip()
    if opening.path.suffix.lower() in TABLES:
        return name
    subject = re.search(r"^Subject: (.+)", opening.text, re.MULTILINE)
    first = subject[1] if subject else opening.heading or opening.text.partition("\n")[0]
    return f"{name}. {first}" if len(first.split()) <= _TITLE_WORDS else name


def in_context(title: str, passage: Passage) -> str:
    heading = "" if passage.heading in title else passage.heading
    return ". ".join(filter(None, [title, heading, passage.text]))


def _read_next(index: Index, entry: Entry) -> None:
    path = Path(entry.path)
    fault: Need = "retry"  # A lock may be let go, and a broken installation mended.
    try:
        content = document_bytes(path)
        if begun := stored_document(index, entry, content):
            document = recognise_next(begun, content)
        else:
            fault = ""
            with parsing(path.name, "a document"):  # No one file may stop all look-ups.
                document = parse_document(path, content)
    except SaysoError as error:
        is_lasting = isinstance(error, Unreadable) and entry.need == "pictures"
        if (entry.need, entry.problem) != (fault, str(error)):
            index.mark(entry.id, "" if is_lasting else fault, str(error))
        return
    found = passages(document)
    has_pictures = any(page.unread for page in document.pages)
    index.put_text(
        entry.id,
        hashlib.sha256(content).hexdigest(),
        [vars(page) | {"headings": sorted(page.headings)} for page in document.pages],
        f"{path.parent.name} {title_of(found[0])}" if found else "",
        [Row(each.page, each.text, each.heading, each.scanned) for each in found],
        "pictures" if has_pictures else "vectors" if found else "",
    )
    if not (found or has_pictures):
        index.mark(entry.id, "", f"Sayso found no text in {path.name}.")


def _embed_next(index: Index, entry: Entry, embed: Embed) -> None:
    """The rows of a long table differ by names and figures, which are found by their words."""
    is_table = Path(entry.path).suffix.lower() in TABLES
    left = min(entry.passages, _ROWS_BY_MEANING if is_table else entry.passages) - entry.embedded
    opening = stored_passages(index, entry, 0, 1)
    found = stored_passages(index, entry, entry.embedded, min(left, _PASSAGES_AT_ONCE))
    if opening:
        vectors = embed([in_context(title_of(opening[0]), each) for each in found])
        data = (vectors * VECTOR_SCALE).round().clip(-127, 127).astype(np.int8).tobytes()
        index.put_vectors(entry, len(found), data, "vectors" if left > len(found) else "")
