"""Putting text into a new file."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from sayso.agent.changes import make_with_text
from sayso.agent.file_actions import allowed_place
from sayso.agent.locating import bare_name, folder_in_passing, need_folder, one_file, one_folder
from sayso.agent.matching import FILE_NAME
from sayso.agent.oversight import Blocked
from sayso.agent.pauses import ask, granted
from sayso.agent.routines import Routine
from sayso.agent.wording import is_pointing, terms
from sayso.agent.work import Result, Work
from sayso.events import Notice, Reply, StepFinished, StepStarted
from sayso.paths import expanded
from sayso.tools import plan_write
from sayso.tools.documents import READABLE
from sayso.tools.names import FreeNames

_BEGINNINGS = ("talk", "write", "summarise", "look_up", "choose", "query_table")
_FORMATS = {
    r"pdf": ".pdf",
    r"docx|word": ".docx",
    r"markdown|md": ".md",
    r"(?:plain )?text file|plain text|txt": ".txt",
    r"eml|(?:as|into) an? (?:unsent |draft )?e-?mail": ".eml",
}
_IN_WORDS = {".pdf": "a PDF", ".docx": "a Word file", ".md": "Markdown", ".txt": "plain text"}
_NO_PART_OF_A_NAME = frozenset(
    "write draft compose prepare create make give need want save short quick up help".split()  # noqa: SIM905
)


def save(work: Work) -> Result:
    text = work.last_value or ask(
        work, "What should the file say?", "Nothing has been written yet."
    )
    written = work.last_written if work.last_written and work.last_written.text == text else None
    routine = Routine(work, "save", "To save a draft", agreeing=2)
    is_named = _suffix_in(work.words) or FILE_NAME.search(work.argument("name"))
    usual = None if is_named else routine.recall(_suffix_in)
    path = _destination(work, _name_from_request(work), usual or ".md")
    result = _write(
        work,
        path,
        text,
        call=written.call if written else None,
        warnings=_caveats(work, written) if written else (),
    )
    how = _IN_WORDS.get(path.suffix.lower())
    return routine.learnt(result, f"make it {how}") if how and is_named else result


def create(work: Work) -> Result:
    text = work.last_value if is_pointing(work.argument("text")) else work.argument("text")
    path = _destination(work, None, ".md")
    return _write(work, path, text)


def convert(work: Work) -> Result:
    phrase = work.argument("source")
    source = one_file(work, phrase, suffixes=READABLE)
    words = work.words.replace(phrase, " ")
    suffix = _suffix_in(words) or _suffix_in(
        ask(work, "Which format?", suggestions=["PDF", "Word", "Markdown", "Plain text"])
    )
    path = FreeNames().claim(source.with_suffix(suffix or ".txt"))
    return _write(
        work,
        path,
        work.read(source).text,
        warnings=["The new file gets the text alone, without pictures or layout."],
    )


def _write(
    work: Work, path: Path, text: str, call: int | None = None, warnings: Sequence[str] = ()
) -> Result:
    """Where a rule allows only another folder or format, the file is offered there instead."""

    def at(place: Path, *more: str) -> Result:
        return make_with_text(
            work,
            lambda workspace, final: plan_write(workspace, place, final),
            text,
            call=call,
            warnings=(*more, *warnings),
        )

    try:
        return at(path)
    except Blocked as blocked:
        if not (other := allowed_place(work.workspace, path, blocked)):
            raise
        return at(other, f"{blocked} So it would be saved as {work.name(other)}.")


def _caveats(work: Work, reply: Reply) -> list[str]:
    """The notices that came with a reply, which bear repeating before it is saved."""
    later = (event for event in work.history if event.id > reply.id)
    return [
        e.text for e in takewhile(lambda e: isinstance(e, Notice), later) if isinstance(e, Notice)
    ]


def _destination(work: Work, suggestion: str | None, usual_suffix: str) -> Path:
    """A name that the user gave may replace a file, with a diff. One that Sayso made never does."""
    name, place = work.argument("name"), work.argument("target")
    if FILE_NAME.search(place):
        name, place = place, ""
    place = place or ("" if "/" in name else folder_in_passing(work))
    if _suffix_in(name) and not set(terms(name)) - {
        "pdf",
        "word",
        "docx",
        "document",
        "file",
        "text",
    }:
        name = name if FILE_NAME.search(name) else ""  # "as PDF" gives a format, not a name.
    given = bare_name(name or ("" if suggestion else ask(work, "What should the file be called?")))
    name = given or suggestion or "Untitled"
    if not FILE_NAME.search(name):
        name += _suffix_in(work.words.replace(given, " ") if given else work.words) or usual_suffix
    if place:
        name = str(one_folder(work, place, may_be_new=True) / name)
    elif not (work.attachments or expanded(name).is_absolute()):
        need_folder(work)
    path = granted(work, lambda: work.workspace.resolve(name, writing=True))
    return path if given else FreeNames().claim(path)


def _suffix_in(words: str) -> str | None:
    """The format that is named last, so that a correction wins."""
    found = [
        (match.start(), suffix)
        for pattern, suffix in _FORMATS.items()
        for match in re.finditer(rf"(?<![.\w])(?:{pattern})\b", words, re.IGNORECASE)
    ]
    return max(found)[1] if found else None


def _name_from_request(work: Work) -> str:
    """A name from the request that began the text, and from the document that it answers."""
    began = [e for e in work.history if isinstance(e, StepStarted) and e.tool in _BEGINNINGS]
    if not began:
        return "Note"
    step = began[-1]
    read = [
        f
        for e in work.history
        if isinstance(e, StepFinished) and e.step == step.id
        for f in e.files
    ]
    if not read or step.tool not in ("write", "summarise"):
        return _kind(step.request, most=3)
    return (
        f"{'Summary' if step.tool == 'summarise' else _kind(step.request)} - {Path(read[0]).stem}"
    )


def _kind(request: str, most: int = 1) -> str:
    """The first telling words of a request, as "Birthday message" in "Write a birthday message"."""
    words = [
        w
        for w in re.findall(r"[^\W_]+", request)
        if terms(w) and w.lower() not in _NO_PART_OF_A_NAME
    ]
    name = " ".join(words[:most]) or "Draft"
    return name[0].upper() + name[1:]
