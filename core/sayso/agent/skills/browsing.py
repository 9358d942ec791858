"""Seeing what is there: listing, finding and showing files."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from sayso.agent import which_file
from sayso.agent.locating import all_of_kind, need_folder, one_file, one_folder, sure_folder
from sayso.agent.matching import best_matches, telling
from sayso.agent.pauses import ask
from sayso.agent.shelf import cite, shelve
from sayso.agent.wording import block_quote, bullets, escaped, table, terms
from sayso.agent.work import Result, Work, miss
from sayso.events import Citation
from sayso.tools.documents import Passage
from sayso.tools.search import rank
from sayso.tools.tables import TABLES, NoTable, read_table
from sayso.tools.wording import counted, quoted

_MOST_CHARACTERS = 6000
_MOST_ROWS = 25
_MOST_HITS, _MOST_FOUND = 1000, 15


def list_files(work: Work) -> Result:
    phrase, order = which_file.order_in(work.argument("source"))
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
    shelf, words = shelve(work, files), telling(wanted)
    places: dict[Path, Passage | None] = dict.fromkeys(by_name.paths if by_name.sure else ())
    for hit in shelf.matching(wanted, _MOST_HITS):
        if hit.path not in places and all(rank([hit], word, 1) for word in words):
            places[hit.path] = hit
    if not places and not by_name.paths:
        nothing = miss(f"{escaped(f'I found nothing like {quoted(wanted)}.')} {shelf.coverage()}")
        return replace(nothing, detail=shelf.reasons())
    opening = (
        f"I found {counted(len(places), 'file')}:" if places else "Nothing matches. The nearest:"
    )
    # Beside what was found, how much was read is a caveat. Otherwise it is part of the answer.
    caveats, ending = ((shelf.coverage(),), "") if places else ((), f"\n\n{shelf.coverage()}")
    places = places or dict.fromkeys(by_name.paths)
    lines = [_found_line(work, number, *place) for number, place in enumerate(places.items(), 1)]
    return Result(
        f"Searched {counted(len(files), 'file')}",
        f"{opening}\n\n{bullets(lines, _MOST_FOUND)}{ending}",
        notes=tuple(each.replace("\\", "") for each in caveats),
        detail=shelf.reasons(),
        files=tuple(by_name.paths if by_name.sure else places),
        citations=tuple(
            cite(work, hit) if hit else Citation(path=str(path))
            for path, hit in list(places.items())[:_MOST_FOUND]
        ),
    )


def _found_line(work: Work, number: int, path: Path, hit: Passage | None) -> str:
    name = f"**{escaped(work.name(path))}**"
    if hit is None:
        return name
    return f"{name}{' (read by OCR)' * hit.scanned}: {escaped(quoted(hit.text, 140))} [{number}]"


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
