"""Changing what a file says: adding to it, replacing a passage or a cell, taking a line out."""

import re
from pathlib import Path

from sayso.agent.cells import find_cell, find_row
from sayso.agent.changes import make, make_with_text
from sayso.agent.locating import NotFound, loose_words, need_folder, one_file
from sayso.agent.matching import FILE_NAME, mentioned
from sayso.agent.pauses import ask, insist, numbered
from sayso.agent.plans.listing import as_lines
from sayso.agent.records import new_row
from sayso.agent.routines import Routine
from sayso.agent.shelf import shelve
from sayso.agent.wording import escaped, is_form_among, is_pointing, terms
from sayso.agent.work import Result, Work, miss
from sayso.events import Decision, Paused
from sayso.tools import plan_append, plan_append_row, plan_remove_row, plan_replace, plan_set_cell
from sayso.tools.documents import READABLE
from sayso.tools.tables import TABLES, read_table
from sayso.tools.wording import quoted

_LIST_MARK = re.compile(r"^\s*(?:[-*+•]|\d+[.)])?\s*(?:\[[ xX]\]\s*)?")
_LONGEST_ITEM = 3


def append(work: Work) -> Result:
    """Which file "my list" means is asked once. "The letter" may be another next time."""
    phrase = work.argument("target")
    is_at_hand = any(set(terms(phrase)) <= set(terms(path.stem)) for path in work.focus)
    if not re.match(r"(?i)(?:my|our) ", phrase) or is_at_hand:
        return _append(work, one_file(work, phrase, suffixes=READABLE, may_be_new=True))
    routine = Routine(work, f"append:{' '.join(terms(phrase))}", f"To add to {quoted(phrase)}")

    def file_named(how: str) -> Path | None:
        name = how.removeprefix("use ")
        return next((p for p in work.workspace.files() if work.workspace.display(p) == name), None)

    if path := routine.recall(file_named):
        return _append(work, path)
    path = one_file(work, phrase, suffixes=READABLE, may_be_new=True)
    was_asked = any(
        isinstance(e, Paused) and e.decision.kind == "choice" for e in work.step.events()
    )
    result = _append(work, path)
    return routine.learnt(result, f"use {work.name(path)}") if was_asked else result


def _append(work: Work, path: Path) -> Result:
    phrase = work.argument("target")
    text = work.argument("text")
    is_own = bool(text) and not is_pointing(text)
    if source := not text and work.argument("source"):
        text = work.read(one_file(work, source, suffixes=READABLE)).text
    elif not is_own:
        text = work.last_value if text or re.search(r"\b(?:it|that|this)\b", work.words) else ""
    if path.suffix.lower() in TABLES and path.exists():
        around = loose_words(work) if is_own or not text else ""
        if not (text or re.search(r"\d", around)):
            text = ask(work, f"What should the new row of {work.name(path)} hold?")
        return _append_row(work, path, text, around)
    text = as_lines(text) or ask(work, f"What should I add to {work.name(path)}?")
    if is_own and "list" in terms(f"{phrase} {path.stem}") and f'"{text}"' not in work.words:
        text = _one_a_line(text)
    return make_with_text(work, lambda workspace, final: plan_append(workspace, path, final), text)


def replace(work: Work) -> Result:
    old = work.argument("text") or ask(work, "What should I replace?")
    new = work.argument("new") or ask(work, f"What should {quoted(old)} become?")
    try:
        path = _file_holding(work, old, work.argument("source"))
    except NotFound:  # In "the price of the kettle", the kettle is a row and not a file.
        if FILE_NAME.search(work.argument("source")):
            raise
        path = _file_holding(work, work.argument("source"), "")
        old = f"{old} {work.argument('source')}"
    if path.suffix.lower() in TABLES:
        work.note_sources([path])
        table = read_table(path)
        if cell := find_cell(work, table, old, new, loose_words(work)):
            row, column = cell
            figures = re.findall(r"(?<![\w.])\d+(?:\.\d+)?\b", work.words)
            is_numeric = table.column(column).kind == "number"
            if is_numeric and len(figures) == 1 and not re.search(r"\d", new):
                new = figures[0]
            return make(
                work, lambda ws: plan_set_cell(ws, path, row.number, column, new, table.sheet)
            )
    text = work.read(path).text
    if found := _as_written(old, text):
        return make(work, lambda workspace: plan_replace(workspace, path, found, new))
    return _absent(work, old, path)


def remove_text(work: Work) -> Result:
    said = work.argument("text") or ask(work, "What should I take out?")
    path = _file_holding(work, said, work.argument("source"))
    text = work.read(path).text
    if path.suffix.lower() in TABLES:
        table = read_table(path)
        if row := find_row(work, table, terms(said)):
            return make(work, lambda ws: plan_remove_row(ws, path, row.number, table.sheet))
        return _absent(work, said, path)
    wanted = terms(said)
    lines = [_LIST_MARK.sub("", line).strip() for line in text.splitlines()]
    alike = [
        line for line in lines if wanted and all(is_form_among(w, terms(line)) for w in wanted)
    ]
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


def _append_row(work: Work, path: Path, text: str, around: str) -> Result:
    work.note_sources([path])
    cells = new_row(read_table(path), text, around)
    return make(work, lambda workspace: plan_append_row(workspace, path, cells))


def _file_holding(work: Work, text: str, phrase: str) -> Path:
    """The file that was named, or else the only one with a passage that holds these words."""
    if not phrase and not work.focus:
        need_folder(work)
        files = [path for path in work.workspace.files() if path.suffix.lower() in READABLE]
        wanted = set(terms(text))
        hits = shelve(work, files).matching(text, 50)
        holding = {hit.path for hit in hits if wanted <= set(terms(hit.text))}
        if len(holding) == 1 and not mentioned(loose_words(work), files):
            return holding.pop()
    return one_file(work, phrase, suffixes=READABLE)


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
