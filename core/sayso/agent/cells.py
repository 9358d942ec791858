"""Which cell of a table some words mean."""

import re

from openpyxl.utils import column_index_from_string

from sayso.agent.pauses import insist, numbered
from sayso.agent.wording import is_among, terms
from sayso.agent.work import Work
from sayso.events import Decision
from sayso.tools.names import fold
from sayso.tools.tables import Column, Row, Table

_MOST_OPTIONS = 8


def find_cell(work: Work, table: Table, said: str, new: str, around: str) -> tuple[Row, str] | None:
    """The cell in "B4", "the price of the kettle", "Ana's phone", or a cell's own text.

    The row or the column may instead be named in `around`, the rest of the request.
    """
    if address := re.fullmatch(r"(?:cell\s+)?([A-Z]{1,2})(\d+)", said, re.IGNORECASE):
        position = column_index_from_string(address[1]) - 1
        rows = [row for row in table.rows if row.number == int(address[2])]
        columns = [column for column in table.columns if column.position == position]
        if rows and columns:
            return rows[0], columns[0].name
    words = terms(said)
    column = _column_named(table, words) or _column_named(table, terms(around))
    rest = [word for word in words if not (column and is_among(word, terms(column.name)))]
    row = find_row(work, table, rest) or _row_within(work, table, f"{said} {around}")
    if row is None:
        return None
    # "Mark invoice 7 as paid" means the column in which "paid" already stands.
    using = [c for c in table.columns if any(fold(r.text[c.name]) == fold(new) for r in table.rows)]
    holding = [c for c in table.columns if rest and terms(row.text[c.name]) == rest]
    if len(using) == 1 and using[0].kind != "number" and (column is None or column in holding):
        column = using[0]
    elif column is None and len(holding) == 1:
        is_new_figure = holding[0].kind == "text" and re.fullmatch(r"[$£€]?[\d.,]+", new)
        column = None if is_new_figure else holding[0]
    names = [each.name for each in table.columns]
    return row, column.name if column else names[_choose(work, "column", names)]


def find_row(work: Work, table: Table, words: list[str]) -> Row | None:
    """The row that holds all of `words`, or "row 4"."""
    if words[:1] == ["row"]:
        return next((row for row in table.rows if [str(row.number)] == words[1:]), None)
    rows = [r for r in table.rows if words and set(words) <= set(terms(" ".join(r.text.values())))]
    return _one(work, [row for row in rows if words in map(terms, row.text.values())] or rows)


def _row_within(work: Work, table: Table, text: str) -> Row | None:
    """The row with the most words of whole text cells standing in `text`."""
    words = set(terms(text))
    names = [column.name for column in table.columns if column.kind == "text"]
    found = [
        sum(len(c) for n in names if set(c := terms(row.text[n])) <= words) for row in table.rows
    ]
    best = max(found, default=0)
    return _one(
        work, [row for row, count in zip(table.rows, found, strict=True) if count == best > 0]
    )


def _one(work: Work, rows: list[Row]) -> Row | None:
    if len(rows) > 1:
        return rows[_choose(work, "row", [_brief(row) for row in rows])]
    return next(iter(rows), None)


def _column_named(table: Table, words: list[str]) -> Column | None:
    best = max(table.columns, key=lambda column: _share_named(column, words))
    return best if _share_named(best, words) else None


def _share_named(column: Column, words: list[str]) -> float:
    own = terms(column.name)
    return sum(is_among(word, words) for word in own) / len(own) if own else 0


def _brief(row: Row) -> str:
    return f"Row {row.number}: " + ", ".join([text for text in row.text.values() if text][:4])


def _choose(work: Work, noun: str, labels: list[str]) -> int:
    question = Decision(
        kind="choice",
        prompt=f"Which {noun} do you mean?",
        why=f"{len(labels)} could be meant.",
        options=numbered(labels[: _MOST_OPTIONS * 2]),
    )
    return int(insist(work, question).id) - 1
