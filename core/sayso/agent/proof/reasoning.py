"""Turns what the user asked for, and what they answered on the way, into claims."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sayso.agent.matching import FILE_NAME, KINDS, fitting, telling
from sayso.agent.plans.listing import as_lines
from sayso.agent.proof import pages
from sayso.agent.proof.deeds import Deed, Wait, followed
from sayso.agent.proof.places import Absent, AsNamed, Copied, NoneLeft, Present
from sayso.agent.proof.probes import Claim, File, Unprovable
from sayso.agent.proof.rows import CellSet, IsBest, RowAdded, RowRemoved
from sayso.agent.proof.texts import AsApproved, Removed, Replaced, Says, words_of
from sayso.agent.skills.choosing import what_is_wanted
from sayso.agent.wording import is_pointing, terms
from sayso.agent.work import Work
from sayso.events import Acting, Operation, Paused, Recalled
from sayso.tools.content import read_bytes
from sayso.tools.tables import TABLES
from sayso.tools.wording import quoted

_CHANGES = ("append", "replace", "remove_text", "create", "move", "copy", "rename", "delete")
_NO_FOLDERS_NAME = re.compile(r"(?i)\b(?:here|there|root|top|main|up|parent|back|out|same|new)\b")
_EVERY = re.compile(r"(?i)\b(?:all|every|each)\b")
_EXCEPTING = re.compile(
    r"(?i)\b(?:except|but|leave|skip|exclude|not|\w+n['’]t|other|older|newer)\b"
)
_SURE = 0.9
_CLOCK_SLACK = timedelta(milliseconds=20)


def claims_about(deed: Deed, later: Sequence[Deed], waits: Sequence[Wait]) -> list[Claim]:
    """What must be true now if `deed` met its request, given the steps that came after it."""
    after = [each for other in later for each in other.operations]
    if deed.started.tool == "choose":
        return list(_on_a_choice(deed, after))
    if deed.started.tool == "use_tool":
        why = "Only the server knows, and none of its tools can be trusted just to read."
        return [
            Unprovable(f"{each.summary}: it did as asked", why) for each in deed.all(Acting)[-1:]
        ]
    claims = list(pages.claims_about(deed, later))
    if deed.written:
        claims += _on_a_write(deed, deed.written, after, waits)
    elif deed.started.tool == "replace" and not after:
        claims += _on_an_untouched_table(deed)
    return [*claims, *_on_places(deed, after)]


def claims_unmet(work: Work, deeds: Sequence[Deed]) -> list[Claim]:
    """For a task that a model led, and ended with no change though the user asked for one."""
    has_acted = any(deed.operations or deed.all(Acting) for deed in deeds)
    if has_acted or not deeds or (deeds[-1].started.tool != "lead"):
        return []
    reader, workspace, claims = work.resources.reader, work.workspace, list[Claim]()
    for reading in map(reader.read, reader.clauses(work.request.text)):
        if reading.tool not in _CHANGES or reading.confidence < _SURE:
            continue
        text, place = reading.slots.get("text", ""), reading.slots.get("target", "")
        files = fitting(place, workspace.files(), workspace.folders) if telling(place) else []
        if reading.tool == "append" and words_of(text) and len(files) == 1:
            work.note_sources(files)
            claims.append(Says(File(files[0]), text))
        else:
            claims.append(Unprovable(f"{quoted(reading.text)} is done", "No change was made."))
    return claims


def _on_a_write(
    deed: Deed, write: Operation, after: Sequence[Operation], waits: Sequence[Wait]
) -> Iterator[Claim]:
    if write.after is None or write.packed or not (file := _file(deed, Path(write.path), after)):
        return
    if file.content is None and _was_written_during(file.path, waits, deed.finished.time):
        why = "It was changed from outside while the task waited for you."
        yield Unprovable(f"{file.path.name} holds what was approved", why)
        return
    work, tool = deed.work, deed.started.tool
    before = _version(deed, write.before)
    is_table = file.path.suffix.lower() in TABLES
    said = iter(reply for prompt, reply in deed.replies if prompt.startswith("What"))
    picked = " ".join(
        reply for prompt, reply in deed.replies if re.match("Which (row|col|line)", prompt)
    )
    text = work.argument("text")
    if tool == "append":
        text = (as_lines(work.last_value) if is_pointing(text) else text) or next(said, "")
        text = text if deed.edited is None else deed.edited
        if words_of(text):
            yield RowAdded(file, text, before) if is_table else Says(file, text, before)
    elif tool == "replace" and before:
        old, new = text or next(said, ""), work.argument("new") or next(said, "")
        words = f"{old}\n{_around(work, new, file.path)}\n{picked}"
        yield CellSet(file, words, new, before) if is_table else Replaced(file, old, new, before)
    elif tool == "remove_text" and before:
        text = text or next(said, "")
        yield (
            RowRemoved(file, f"{text}\n{picked}", before)
            if is_table
            else Removed(file, picked or text, before)
        )
    elif tool == "create" and words_of(text) and not is_pointing(text) and deed.edited is None:
        yield from [] if is_table else [Says(file, text)]
    # Only the bytes show that all the rest, and the formatting, have been kept.
    yield AsApproved(file, write.after)
    phrase = work.argument(
        {"append": "target", "create": "name", "save": "name"}.get(tool, "source")
    )
    if tool != "convert":
        yield from _named(deed, [Path(write.path)], phrase, "file")


def _on_an_untouched_table(deed: Deed) -> Iterator[Claim]:
    """The step found nothing to change, which is right only if the value was there already."""
    work, phrase, new = deed.work, deed.work.argument("source"), deed.work.argument("new")
    tables = [path for path in work.workspace.files() if path.suffix.lower() in TABLES]
    named = fitting(phrase, tables, work.workspace.folders) if telling(phrase) else []
    if len(named) == 1 and new and not deed.replies:
        words = f"{work.argument('text')}\n{_around(work, new, named[0])}"
        yield CellSet(File(named[0]), words, new, read_bytes(named[0]))


def _was_written_during(path: Path, waits: Sequence[Wait], since: datetime) -> bool:
    try:
        written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except OSError:
        return False
    # A file's clock may lag, so that one written just after a wait seems to lie within it.
    return any(since < start < written < end - _CLOCK_SLACK for start, end in waits)


def _on_places(deed: Deed, after: Sequence[Operation]) -> Iterator[Claim]:
    own, work = deed.operations, deed.work
    moved = [each for each in own if each.action in ("move", "copy")]
    made = [
        each.path
        for each in own
        if each.action == "make_folder" and len(own) == own.index(each) + 1
    ]
    arrived = [followed(Path(path), after) for path in (*made, *(e.target or "" for e in moved))]
    if present := [path for path in arrived if path]:
        yield Present(present)
    refilled = {each.target or each.path for each in (*moved, *after)}
    removed = [
        e.path
        for e in own
        if e.action in ("move", "trash") or (e.action == "write" and not e.after)
    ]
    if absent := [Path(path) for path in removed if path not in refilled]:
        yield Absent(absent)
    copies = [(Path(e.target), e.after) for e in moved if e.target and e.after and not after]
    if copies:
        yield Copied(copies)
    if deed.started.tool not in ("move", "copy", "rename", "delete"):
        return
    sources = [Path(each.path) for each in own if each.action in ("move", "copy", "trash")]
    targets = [Path(each.target or "") for each in moved]
    yield from _named(deed, sources, work.argument("source"), "file")
    place, name = work.argument("target"), work.argument("name")
    if deed.started.tool == "rename":
        yield from _named(deed, targets, name or place, "new name")
    elif not (FILE_NAME.search(place) or _NO_FOLDERS_NAME.search(place)):
        yield from _named(deed, list(dict.fromkeys(p.parent for p in targets)), place, "folder")
    if deed.started.tool != "copy" and not after:
        yield from _on_a_whole_kind(deed, sources, targets)


def _on_a_whole_kind(
    deed: Deed, sources: Sequence[Path], targets: Sequence[Path]
) -> Iterator[Claim]:
    """ "All the PDFs" leaves none behind."""
    words, folders = deed.work.words, {path.parent for path in sources}
    if not _EVERY.search(words) or _EXCEPTING.search(words) or deed.replies or len(folders) != 1:
        return
    (folder,) = folders
    said = set(telling(deed.work.argument("source"))) - {"each", *terms(folder.name)}
    if len(said) != 1 or any(path.parent == folder for path in targets):
        return
    (kind,) = said
    suffixes = KINDS.get(kind, (f".{kind}",))
    if all(path.suffix.lower() in suffixes for path in sources):
        yield NoneLeft(folder, f"{kind} file", suffixes)


def _on_a_choice(deed: Deed, after: Sequence[Operation]) -> Iterator[Claim]:
    """A pick that the user made, or that their memory steered, is theirs and not to be judged."""
    end, is_theirs = deed.finished, any(isinstance(e, Paused | Recalled) for e in deed.events)
    if is_theirs or not (end.value and end.summary.startswith("Chose ")):
        return
    path = Path(end.files[0])
    if path.suffix.lower() in TABLES and (file := _file(deed, path, after)):
        yield IsBest(file, end.summary.removeprefix("Chose "), what_is_wanted(deed.work))


def _named(deed: Deed, paths: Sequence[Path], phrase: str, role: str) -> Iterator[Claim]:
    """A file is held to its name only where that was spelt out, and the user picked no other."""
    is_spelt = role != "file" or FILE_NAME.search(phrase)
    is_telling = telling(Path(phrase).stem) and not is_pointing(phrase) and "*" not in phrase
    if paths and is_spelt and is_telling and not (deed.replies or deed.all(Recalled)):
        yield AsNamed(paths, phrase, role)


def _around(work: Work, new: str, path: Path) -> str:
    """The request, less the new value and the file's name, which point to no row."""
    words = work.words
    for phrase in filter(None, (new, path.name)):
        words = " ".join(words.rsplit(phrase, 1))
    source = work.argument("source")
    return words.replace(source, " ") if set(terms(source)) & set(terms(path.stem)) else words


def _file(deed: Deed, path: Path, after: Sequence[Operation]) -> File | None:
    """Where a later step wrote to the file again, the version that it found on the disk."""
    place: Path | None = path
    for each in after:
        if place and each.action == "write" and Path(each.path) == place:
            return File(place, _version(deed, each.before))
        place = place and followed(place, [each])
    return File(place) if place else None


def _version(deed: Deed, digest: str | None) -> bytes:
    step = deed.work.step
    return step.store.versions.load(step.task, digest) if digest else b""
