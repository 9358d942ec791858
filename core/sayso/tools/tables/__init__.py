"""Reads CSV, TSV, XLSX, JSON and JSON Lines into typed columns and rows."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from sayso.tools import limits
from sayso.tools.content import Unreadable, read_bytes
from sayso.tools.encoding import decode
from sayso.tools.tables.columns import Survey, value_of
from sayso.tools.tables.delimited import read_delimited
from sayso.tools.tables.layout import Layout, Line, find_layout
from sayso.tools.tables.model import Cell, Column, Grid, Mark, NoTable, Row, Table, Value, shown
from sayso.tools.tables.records import read_records
from sayso.tools.tables.values import is_nothing
from sayso.tools.wording import listed, quoted

__all__ = [
    "TABLES",
    "Column",
    "NoTable",
    "Row",
    "Table",
    "Value",
    "parse_table",
    "read_table",
    "table_in",
]

DELIMITED = frozenset({".csv", ".tsv"})
RECORDS = frozenset({".json", ".jsonl"})
TABLES = DELIMITED | RECORDS | {".xlsx"}


def read_table(
    path: Path,
    sheet: str | None = None,
    *,
    decimal_mark: Mark | None = None,
    day_first: bool | None = None,
) -> Table:
    """The keywords settle a column's `doubt`. They never overrule what its cells prove."""
    return parse_table(path, read_bytes(path), sheet, decimal_mark, day_first)


def parse_table(
    path: Path,
    content: bytes,
    sheet: str | None = None,
    decimal_mark: Mark | None = None,
    day_first: bool | None = None,
) -> Table:
    return table_in(path, _grid(path, content, sheet), decimal_mark, day_first)


def table_in(
    path: Path, grid: Grid, decimal_mark: Mark | None = None, day_first: bool | None = None
) -> Table:
    if grid.header is None:
        layout = find_layout(grid.rows)
    else:
        layout = Layout([], grid.header, [], grid.rows, [], grid.rows[-1][0] if grid.rows else 0)
    limits.check_rows(len(layout.body), path.name)
    cells = _cells_by_column(layout)
    if not cells:
        raise NoTable(f"{path.name} is empty: it has no rows or columns.")

    surveys = [Survey(column, its_cells) for column, its_cells in cells.items()]
    marks = sorted({mark for survey in surveys for mark in survey.marks}) or grid.usual_marks
    orders = sorted({order for survey in surveys for order in survey.orders}) or [True, False]
    readings = [
        survey.read(
            [decimal_mark] if decimal_mark else marks, orders if day_first is None else [day_first]
        )
        for survey in surveys
    ]
    values = [
        [value_of(cell, *reading) for cell in its_cells]
        for reading, its_cells in zip(readings, cells.values(), strict=True)
    ]
    names = [column.name for column in cells]
    rows = tuple(
        Row(
            number,
            dict(zip(names, map(shown, text), strict=True)),
            dict(zip(names, parsed, strict=True)),
        )
        for (number, _), text, parsed in zip(
            layout.body, zip(*cells.values(), strict=True), zip(*values, strict=True), strict=True
        )
    )
    columns = tuple(column for column, _ in readings)
    notes = (*grid.notes, *filter(None, (_note(column, rows) for column in columns)))
    if inside := [str(number) for number, _ in layout.below if number < layout.end]:
        notes = (*notes, f"Row {listed(inside, 3)} looks like a subtotal, and was left out.")
    above, below = (*grid.above, *_as_text(layout.above)), _as_text(layout.below)
    return Table(path, grid.sheet, grid.sheets, columns, rows, notes, above, below, layout.end)


def _grid(path: Path, content: bytes, sheet: str | None) -> Grid:
    suffix = path.suffix.lower()
    if suffix not in TABLES:
        raise Unreadable(f"{path.name} is not a table. Use a CSV, TSV, XLSX or JSON file.")
    if not content:
        return Grid([])
    if suffix == ".xlsx":
        from sayso.tools.tables.workbook import read_workbook

        return read_workbook(path.name, content, sheet)
    text = decode(path.name, content).text
    return read_records(path.name, text, sheet) if suffix in RECORDS else read_delimited(path, text)


def _cells_by_column(layout: Layout) -> dict[Column, Sequence[Cell]]:
    """Every column that has a name or a value, each under a name of its own."""
    found: dict[Column, Sequence[Cell]] = {}
    taken: set[str] = set()
    lines: list[Sequence[Cell]] = [
        layout.header,
        layout.units,
        *(cells for _, cells in layout.body),
    ]
    for position, (title, unit, *cells) in enumerate(zip_longest(*lines, fillvalue="")):
        if title or any(cells):
            name = wanted = " ".join(shown(title).split()) or f"Column {position + 1}"
            repeat = 1
            while name in taken:
                repeat += 1
                name = f"{wanted} ({repeat})"
            taken.add(name)
            found[Column(name, "text", shown(unit), position=position)] = cells
    return found


def _note(column: Column, rows: Sequence[Row]) -> str:
    name = column.name
    strays = [
        f"{quoted(row.text[name], 30)} in row {row.number}"
        for row in rows
        if row.values[name] is None and not is_nothing(row.text[name])
    ]
    if not strays:
        return column.doubt
    return f"The column {quoted(name)} holds {column.kind}s, so {listed(strays, 3)} was left out."


def _as_text(lines: Sequence[Line]) -> tuple[str, ...]:
    return tuple(" ".join(filter(None, map(shown, cells))) for _, cells in lines)
