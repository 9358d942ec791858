"""Seeing what is there: listing, finding and showing files."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from sayso.agent.locating import all_of_kind, need_folder, one_file, one_folder, sure_folder
from sayso.agent.matching import best_matches, telling
from sayso.agent.pauses import ask
from sayso.agent.wording import block_quote, bullets, escaped, table, terms
from sayso.agent.work import Result, Work, miss
from sayso.events import Citation
from sayso.tools.documents import READABLE
from sayso.tools.search import rank, search
from sayso.tools.tables import TABLES, NoTable, read_table
from sayso.tools.wording import counted, quoted

_MOST_CHARACTERS = 6000
_MOST_ROWS = 25
_EXTREMES: dict[str, Callable[[Path], float]] = {
    "biggest|largest": lambda path: -path.stat().st_size,
    "smallest": lambda path: path.stat().st_size,
    "newest|latest|most recent": lambda path: -path.stat().st_mtime,
    "oldest": lambda path: path.stat().st_mtime,
}


def list_files(work: Work) -> Result:
    phrase, order = work.argument("source"), None
    for pattern, key in _EXTREMES.items():
        if re.search(rf"\b(?:{pattern})\b", phrase, re.IGNORECASE):
            phrase, order = re.sub(pattern, "", phrase, flags=re.IGNORECASE), key
    if not phrase and not work.workspace.attachments:
        need_folder(work)
    folder = sure_folder(work, phrase)
    files = work.workspace.files(folder) if folder else all_of_kind(work, phrase)
    if not files and not folder and "folder" in terms(phrase):
        files = work.workspace.files(one_folder(work, phrase))
    if not files:
        return Result("Found no files", "I found no files like that.")
    if order:
        files = sorted(files, key=order)[:5]
    work.note_sources(files)
    workspace = work.workspace
    lines = [escaped(f"{workspace.display(path)} ({_facts(path)})") for path in files[:60]]
    count = counted(len(files), "file")
    heading = (
        "In that order:" if order else f"{count}{f' in {work.name(folder)}' if folder else ''}:"
    )
    more = f"\n- and {len(files) - len(lines):,} more" if len(files) > len(lines) else ""
    return Result(
        f"Listed {count}",
        f"{escaped(heading)}\n\n{bullets(lines, 60)}{more}",
        files=tuple(files[: 1 if order else 500]),
    )


def find(work: Work) -> Result:
    wanted = (
        work.argument("text") or work.argument("source") or ask(work, "What should I look for?")
    )
    if not work.workspace.attachments:
        need_folder(work)
    workspace = work.workspace
    files = workspace.files(sure_folder(work, work.argument("source")))
    by_name = best_matches(wanted, files, workspace.folders, work.resources.embedder)
    found = search([path for path in files if path.suffix.lower() in READABLE], wanted, 300)
    places = {path: "" for path in by_name.paths if by_name.sure}
    words = telling(wanted)
    for hit in found.hits:
        if all(rank([hit], word, 1) for word in words):
            places.setdefault(hit.path, f": {quoted(hit.text, 140)}")
    if not places and not by_name.paths:
        return miss(
            escaped(f"I found nothing like {quoted(wanted)} in {counted(len(files), 'file')}.")
        )
    opening = (
        f"I found {counted(len(places), 'file')}:" if places else "Nothing matches. The nearest:"
    )
    places = places or dict.fromkeys(by_name.paths, "")
    lines = [f"**{escaped(work.name(path))}**{escaped(quote)}" for path, quote in places.items()]
    return Result(
        f"Searched {counted(len(files), 'file')}",
        f"{opening}\n\n{bullets(lines, 15)}",
        files=tuple(by_name.paths if by_name.sure else places),
        citations=tuple(Citation(path=str(path)) for path in list(places)[:5]),
    )


def read(work: Work) -> Result:
    phrase = work.argument("source")
    if sure_folder(work, phrase) and "folder" in terms(phrase):
        return list_files(work)
    path = one_file(work, phrase, guess=True)
    if path.is_dir():
        return list_files(work)
    document = work.read(path)
    text, rest = document.text[:_MOST_CHARACTERS], len(document.text) - _MOST_CHARACTERS
    body = _as_table(path) or block_quote(text) + (
        f"\n\n{rest:,} more characters are not shown." if rest > 0 else ""
    )
    name = work.name(path)
    return Result(
        f"Read {name}",
        f"**{escaped(name)}**\n\n{body}",
        files=(path,),
        citations=(Citation(path=str(path)),),
        notes=document.notes,
    )


def _as_table(path: Path) -> str:
    try:
        if path.suffix.lower() not in TABLES or not (rows := read_table(path).rows):
            return ""
    except NoTable:
        return ""
    shown = table(list(rows[0].text), (list(row.text.values()) for row in rows[:_MOST_ROWS]))
    hidden = len(rows) - _MOST_ROWS
    return shown + (f"\n\n{counted(hidden, 'more row')} not shown." if hidden > 0 else "")


def _facts(path: Path) -> str:
    facts = path.stat()
    size = (
        f"{facts.st_size / 1e6:.1f} MB"
        if facts.st_size >= 1e6
        else f"{-(-facts.st_size // 1000)} KB"
    )
    return f"{size}, {datetime.fromtimestamp(facts.st_mtime):%d %b %Y}"
