"""Putting text into a new file."""

import re
from pathlib import Path

from sayso.agent.changes import make_with_text
from sayso.agent.locating import bare_name, need_folder, one_file, one_folder
from sayso.agent.matching import FILE_NAME
from sayso.agent.pauses import ask, granted
from sayso.agent.wording import is_pointing, terms
from sayso.agent.work import Result, Work
from sayso.events import ModelCall, Reply, StepStarted
from sayso.tools import plan_write
from sayso.tools.documents import READABLE
from sayso.tools.names import FreeNames

_FORMATS = {
    r"pdf": ".pdf",
    r"docx|word": ".docx",
    r"markdown|md": ".md",
    r"(?:plain )?text file|plain text|txt": ".txt",
    r"eml|(?:as|into) an? (?:unsent |draft )?e-?mail": ".eml",
}
_NO_PART_OF_A_NAME = frozenset(
    "write draft compose prepare create make give need want save short quick up help".split()  # noqa: SIM905
)


def save(work: Work) -> Result:
    text = work.last_value or ask(
        work, "What should the file say?", "Nothing has been written yet."
    )
    written = work.last_written if work.last_written and work.last_written.text == text else None
    call = work.step.store.log.event(work.step.task, written.call or 0) if written else None
    path = _destination(work, _name_from_request(work, written), ".md")
    return make_with_text(
        work,
        lambda workspace, final: plan_write(workspace, path, final),
        text,
        call=call.id if call else None,
        warnings=call.warnings if isinstance(call, ModelCall) else (),
    )


def create(work: Work) -> Result:
    text = work.last_value if is_pointing(work.argument("text")) else work.argument("text")
    path = _destination(work, None, ".md")
    return make_with_text(work, lambda workspace, final: plan_write(workspace, path, final), text)


def convert(work: Work) -> Result:
    phrase = work.argument("source")
    source = one_file(work, phrase, suffixes=READABLE)
    words = work.words.replace(phrase, " ")
    suffix = _suffix_in(words) or _suffix_in(
        ask(work, "Which format?", suggestions=["PDF", "Word", "Markdown", "Plain text"])
    )
    path = FreeNames().claim(source.with_suffix(suffix or ".txt"))
    return make_with_text(
        work,
        lambda workspace, final: plan_write(workspace, path, final),
        work.read(source).text,
        warnings=["The new file gets the text alone, without pictures or layout."],
    )


def _destination(work: Work, suggestion: str | None, usual_suffix: str) -> Path:
    """A name that the user gave may replace a file, with a diff. One that Sayso made never does."""
    name, place = work.argument("name"), work.argument("target")
    if FILE_NAME.search(place):
        name, place = place, ""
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
    elif not (work.attachments or Path(name).expanduser().is_absolute()):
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


def _name_from_request(work: Work, written: Reply | None) -> str:
    asked = [
        event
        for event in work.history
        if isinstance(event, StepStarted) and event.tool not in ("revise", "save", "redo", "drop")
    ]
    if not asked:
        return "Note"
    if written and written.citations:
        stem = Path(written.citations[0].path).stem
        return (
            f"Summary of {stem}"
            if asked[-1].tool == "summarise"
            else f"{_kind(asked[-1].request)} - {stem}"
        )
    return _kind(asked[-1].request, most=4)


def _kind(request: str, most: int = 1) -> str:
    """The first telling words of a request, as "Birthday message" in "Write a birthday message"."""
    words = [
        w
        for w in re.findall(r"[^\W_]+", request)
        if terms(w) and w.lower() not in _NO_PART_OF_A_NAME
    ]
    name = " ".join(words[:most]) or "Draft"
    return name[0].upper() + name[1:]
