"""Plans that change the rows of a table."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.errors import InputError
from sayso.tools.changes import Change, Words, content_or_none
from sayso.tools.content import read_bytes
from sayso.tools.editing import delimited, records
from sayso.tools.editing.cells import Entry, entry
from sayso.tools.editing.phrases import find_pattern
from sayso.tools.editing.text import bare, replace_text
from sayso.tools.edits import Edit, typed
from sayso.tools.encoding import decode
from sayso.tools.tables import RECORDS, NoTable, Table, parse_table
from sayso.tools.tables.delimited import as_field
from sayso.tools.wording import counted, quoted
from sayso.tools.workspace import Workspace

if TYPE_CHECKING:
    from sayso.tools.editing.workbook import Book

Rows = Mapping[int, Sequence[Entry] | None]


def plan_append_row(
    ws: Workspace, path: str | Path, cells: Mapping[str, str], sheet: str | None = None
) -> Change:
    """The row goes below the last one and above any total. A missing table is made."""
    place = ws.resolve(path, writing=True)
    edit = Edit(ws, place, content_or_none(place))
    cells = {typed(name): typed(text) for name, text in cells.items()}
    if not any(map(str.strip, cells.values())):
        raise InputError(f"The new row for {edit.name} is empty. Give at least one value.")
    try:
        return _appended(edit, [cells], sheet)
    except NoTable:
        if (
            edit.old
            and edit.suffix != ".xlsx"
            and decode(edit.name, edit.old).text.strip("[] \r\n")
        ):
            raise
    verbs = ("Create", "Created") if edit.old is None else ("Start", "Started")
    words = f"{verbs[0]} {edit.name} with 1 row", f"{verbs[1]} {edit.name} with 1 row"
    return edit.to_bytes(_new_table(edit, cells), words)


def plan_set_cell(
    ws: Workspace,
    path: str | Path,
    row_number: int,
    column: str,
    value: str,
    sheet: str | None = None,
) -> Change:
    edit, table = _holding_row(ws, path, row_number, sheet)
    new = entry(table, table.column(column), typed(value))
    what = f"{new.column.name} to {quoted(new.text)} in row {row_number} of {edit.name}"
    return _with_cells(edit, [(table, {row_number: [new]})], (f"Set {what}", f"Set {what}"))


def plan_remove_row(
    ws: Workspace, path: str | Path, row_number: int, sheet: str | None = None
) -> Change:
    """The rows below move up."""
    edit, table = _holding_row(ws, path, row_number, sheet)
    what = f"row {row_number} from {edit.name}"
    words = f"Remove {what}", f"Removed {what}"
    if edit.suffix != ".xlsx":
        return _with_cells(edit, [(table, {row_number: None})], words)
    from sayso.tools.editing.references import Dangling
    from sayso.tools.editing.workbook import opened

    try:
        with opened(edit.name, edit.old or b"") as book:
            book.remove_row(table, row_number)
            return _with_book(edit, book, words, [])
    except Dangling as reference:
        with opened(edit.name, edit.old or b"") as book:
            book.set_cells(table, {row_number: None})
            book.obstacle = (
                f"Something in {edit.name} refers to {reference}, and would break if row "
                f"{row_number} went. In a copy, the row can be emptied instead."
            )
            return _with_book(edit, book, words, [])


def append_lines(edit: Edit, lines: Sequence[str]) -> Change:
    """A line with one value for each column fills the row. Any other names a new item."""
    columns = parse_table(edit.path, edit.old or b"").columns
    first_text = next((column for column in columns if column.kind == "text"), columns[0])
    rows = []
    for line in map(bare, lines):
        splits = (line.split(separator) for separator in "\t;|,")
        values = next((split for split in splits if len(split) == len(columns) > 1), None)
        names = [column.name for column in columns] if values else [first_text.name]
        rows.append(dict(zip(names, values or [line], strict=True)))
    return _appended(edit, rows, None)


def replace_in_cells(edit: Edit, old: str, new: str, words: Callable[[int], Words]) -> Change:
    """A row that is left with nothing in it goes."""
    first = parse_table(edit.path, edit.old or b"")
    tables = [parse_table(edit.path, edit.old or b"", name) for name in first.sheets] or [first]
    texts = (text for table in tables for row in table.rows for text in row.text.values())
    pattern, count = find_pattern(edit.name, old, texts), 0
    edits: list[tuple[Table, Rows]] = []
    for table in tables:
        rows: dict[int, list[Entry] | None] = {}
        for row in table.rows:
            if found := [name for name, text in row.text.items() if pattern.search(text)]:
                count += sum(len(pattern.findall(row.text[name])) for name in found)
                edited = {name: replace_text(row.text[name], pattern, new) for name in found}
                entries = [entry(table, table.column(n), text) for n, text in edited.items()]
                rows[row.number] = entries if any((row.text | edited).values()) else None
        edits += [(table, rows)] if rows else []
    return _with_cells(edit, edits, words(count))


def is_harmless(text: str) -> bool:
    """Whether `text` can go anywhere in a table's file without splitting a cell or running."""
    return not re.search(r'[",;|\t\n\\]|^\s*[-=+@]', text)


def _holding_row(
    ws: Workspace, path: str | Path, row_number: int, sheet: str | None
) -> tuple[Edit, Table]:
    place = ws.resolve(path, writing=True)
    edit = Edit(ws, place, read_bytes(place))
    table = parse_table(place, edit.old or b"", sheet)
    if all(row.number != row_number for row in table.rows):
        raise InputError(f"{edit.name} has no row {row_number} among its rows of data.")
    return edit, table


def _with_book(edit: Edit, book: "Book", words: Words, warnings: Sequence[str]) -> Change:
    if book.obstacle:
        edit.offer_copy(book.obstacle, book.saved())
    return edit.to_bytes(book.saved(), words, warnings)


def _with_cells(edit: Edit, edits: Sequence[tuple[Table, Rows]], words: Words) -> Change:
    entries = (each for _, rows in edits for row in rows.values() for each in row or ())
    warnings = list(dict.fromkeys(each.warning for each in entries))
    if edit.suffix == ".xlsx":
        from sayso.tools.editing.workbook import opened

        with opened(edit.name, edit.old or b"") as book:
            for table, rows in edits:
                book.set_cells(table, rows)
            return _with_book(edit, book, words, [*warnings, *book.warnings])
    file = edited = decode(edit.name, edit.old or b"")
    set_cells = records.set_cells if edit.suffix in RECORDS else delimited.set_cells
    for table, rows in edits:
        edited = replace(edited, text=set_cells(table, edited, rows))
    return edit.to_text(file, edited.text, words, warnings)


def _appended(edit: Edit, rows: Sequence[Mapping[str, str]], sheet: str | None) -> Change:
    table = parse_table(edit.path, edit.old or b"", sheet)
    new = [[entry(table, table.column(name), text) for name, text in r.items()] for r in rows]
    warnings = list(dict.fromkeys(each.warning for row in new for each in row))
    what = f"{counted(len(rows), 'row')} to {edit.name}"
    words = f"Add {what}", f"Added {what}"
    if edit.suffix == ".xlsx":
        from sayso.tools.editing.workbook import opened

        with opened(edit.name, edit.old or b"") as book:
            for offset, entries in enumerate(new):
                book.append_row(replace(table, end=table.end + offset), entries)
            return _with_book(edit, book, words, warnings)
    file = edited = decode(edit.name, edit.old or b"")
    append_row = records.append_row if edit.suffix in RECORDS else delimited.append_row
    for offset, entries in enumerate(new):
        text = append_row(replace(table, end=table.end + offset), edited, entries)
        edited = replace(edited, text=text)
    if table.below:
        warnings.append("The total or remark below the rows is plain text, and stays as it is.")
    return edit.to_text(file, edited.text, words, warnings)


def _new_table(edit: Edit, cells: Mapping[str, str]) -> bytes:
    if edit.suffix == ".xlsx":
        from sayso.tools.rendering.sheets import render_workbook

        return render_workbook([list(cells), list(cells.values())])
    if edit.suffix in RECORDS:
        record = json.dumps(cells, ensure_ascii=False)
        return (f"[\n  {record}\n]\n" if edit.suffix == ".json" else f"{record}\n").encode()
    separator = "\t" if edit.suffix == ".tsv" else ","
    lines = (separator.join(as_field(t, separator) for t in row) for row in (cells, cells.values()))
    text = "\n".join(lines) + "\n"
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
