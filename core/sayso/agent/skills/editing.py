"""Changing what a file says: adding to it, replacing a passage or a cell, taking a line out."""

import re
from pathlib import Path

from sayso.agent.cells import find_cell, new_row
from sayso.agent.changes import make, make_with_text
from sayso.agent.locating import bare_name, need_folder, one_file
from sayso.agent.matching import FILE_NAME, telling
from sayso.agent.pauses import ask, insist, numbered
from sayso.agent.wording import escaped, is_among, is_pointing, terms
from sayso.agent.work import Result, Work, miss
from sayso.errors import SaysoError
from sayso.events import Decision
from sayso.tools import plan_append, plan_append_row, plan_replace, plan_set_cell
from sayso.tools.documents import READABLE, read_document
from sayso.tools.search import search
from sayso.tools.tables import TABLES, read_table
from sayso.tools.wording import quoted

_LIST_MARK = re.compile(r"^\s*(?:[-*+•]|\d+[.)])?\s*(?:\[[ xX]\]\s*)?")
_LONGEST_ITEM = 3


def append(work: Work) -> Result:
    phrase = work.argument("target")
    name = bare_name(phrase) if telling(phrase) else "Notes"
    path = one_file(
        work, phrase, suffixes=READABLE, or_new=name if FILE_NAME.search(name) else f"{name}.md"
    )
    text = work.argument("text")
    is_own = bool(text) and not is_pointing(text)
    if not is_own:
        text = (text and work.last_value) or ask(work, f"What should I add to {work.name(path)}?")
    if path.suffix.lower() in TABLES and path.exists():
        work.note_sources([path])
        cells = new_row(read_table(path), text)
        return make(work, lambda workspace: plan_append_row(workspace, path, cells))
    if is_own and "list" in terms(f"{phrase} {path.stem}") and f'"{text}"' not in work.words:
        text = _one_a_line(text)
    return make_with_text(work, lambda workspace, final: plan_append(workspace, path, final), text)


def replace(work: Work) -> Result:
    old = work.argument("text") or ask(work, "What should I replace?")
    new = work.argument("new") or ask(work, f"What should {quoted(old)} become?")
    path = _file_holding(work, old)
    if path.suffix.lower() in TABLES:
        work.note_sources([path])
        table = read_table(path)
        if cell := find_cell(work, table, old, new):
            row, column = cell
            return make(
                work, lambda ws: plan_set_cell(ws, path, row.number, column, new, table.sheet)
            )
    text = work.read(path).text
    if found := _as_written(old, text):
        return make(work, lambda workspace: plan_replace(workspace, path, found, new))
    return _absent(work, old, path)


def remove_text(work: Work) -> Result:
    said = work.argument("text") or ask(work, "What should I take out?")
    path = _file_holding(work, said)
    text = work.read(path).text
    wanted = terms(said)
    lines = [_LIST_MARK.sub("", line).strip() for line in text.splitlines()]
    alike = [line for line in lines if wanted and all(is_among(w, terms(line)) for w in wanted)]
    alike = list(dict.fromkeys([line for line in alike if terms(line) == wanted] or alike))
    whole_line = len(said.split()) > 1 or "word" not in terms(work.words)
    if alike and whole_line:
        found: str | None = _which_line(work, alike)
    else:
        found = _as_written(said, text)
    if not found:
        return _absent(work, said, path)
    return make(work, lambda workspace: plan_replace(workspace, path, found, ""))


def _which_line(work: Work, lines: list[str]) -> str:
    if len(lines) == 1:
        return lines[0]
    question = Decision(
        kind="choice", prompt="Which line?", why=f"{len(lines)} fit.", options=numbered(lines[:8])
    )
    chosen = insist(work, question)
    return chosen.label


def _file_holding(work: Work, text: str) -> Path:
    """The file that was named, or else the only one in which `text` stands."""
    phrase = work.argument("source")
    if not phrase and not work.focus:
        need_folder(work)
        files = [path for path in work.workspace.files() if path.suffix.lower() in READABLE]
        likely = dict.fromkeys(hit.path for hit in search(files, text, 20).hits)
        if len(holding := [path for path in likely if _holds(path, text)]) == 1:
            return holding[0]
    return one_file(work, phrase, suffixes=READABLE)


def _holds(path: Path, text: str) -> bool:
    try:
        return _as_written(text, read_document(path).text) is not None
    except SaysoError:
        return False


def _as_written(said: str, text: str) -> str | None:
    """`said` as the file spells it."""
    for wanted in (said, re.sub(r"^(?:the|a|an|my)\s+", "", said, flags=re.IGNORECASE)):
        pattern = r"\s+".join(map(re.escape, wanted.split()))
        if match := re.search(pattern, text) or re.search(pattern, text, re.IGNORECASE):
            return match[0]
    return None


def _absent(work: Work, text: str, path: Path) -> Result:
    return miss(escaped(f"{quoted(text)} is not in {work.name(path)}, so I changed nothing."))


def _one_a_line(text: str) -> str:
    """ "milk, eggs and rye bread" is three items. A longer phrase is left whole."""
    items = re.split(r",\s+(?:and\s+)?|\s+and\s+", text)
    return "\n".join(items) if all(len(item.split()) <= _LONGEST_ITEM for item in items) else text
