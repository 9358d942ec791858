"""Which cell of a table some words mean, and which columns some values belong in."""

import re

from openpyxl.utils import column_index_from_string

from sayso.agent.pauses import insist, numbered
from sayso.agent.wording import is_among, terms
from sayso.agent.work import Work
from sayso.errors import InputError
from sayso.events import Decision
from sayso.tools.names import fold
from sayso.tools.queries import interpret
from sayso.tools.tables import Column, Row, Table
from sayso.tools.wording import listed

_MOST_OPTIONS = 8
_BETWEEN_VALUES = re.compile(r"[;\t]\s*|,\s+|,(?!\d{3}\b)|\s+and\s+| \((?=[^(]+\)$)|\)$")


def find_cell(work: Work, table: Table, said: str, new: str) -> tuple[Row, str] | None:
    """The cell in "B4", "the price of the kettle", "Ana's phone", or a cell's own text."""
    if address := re.fullmatch(r"(?:cell\s+)?([A-Z]{1,2})(\d+)", said, re.IGNORECASE):
        position = column_index_from_string(address[1]) - 1
        rows = [row for row in table.rows if row.number == int(address[2])]
        columns = [column for column in table.columns if column.position == position]
        if rows and columns:
            return rows[0], columns[0].name
    words = terms(said)
    named = max(table.columns, key=lambda column: _share_named(column, words))
    column = named if _share_named(named, words) else None
    rest = [word for word in words if not (column and is_among(word, terms(column.name)))]
    if rest[:1] == ["row"]:
        rows = [row for row in table.rows if [str(row.number)] == rest[1:]]
    else:
        rows = [
            r for r in table.rows if rest and set(rest) <= set(terms(" ".join(r.text.values())))
        ]
        rows = [r for r in rows if rest in map(terms, r.text.values())] or rows
    if not rows:
        return None
    row = rows[0] if len(rows) == 1 else rows[_choose(work, "row", [_brief(r) for r in rows])]
    # "Mark invoice 7 as paid" means the column in which "paid" already stands.
    using = [c for c in table.columns if any(fold(r.text[c.name]) == fold(new) for r in table.rows)]
    holding = [c for c in table.columns if terms(row.text[c.name]) == words]
    if len(using) == 1 and using[0].kind != "number" and not holding[:1] == using:
        column = (
            using[0] if column is None or str(rest[0]) in terms(row.text[column.name]) else column
        )
    if column is None and len(holding) == 1:
        column = holding[0]
    names = [each.name for each in table.columns]
    return row, column.name if column else names[_choose(work, "column", names)]


def new_row(table: Table, text: str) -> dict[str, str]:
    """Values go under the column that they name, or else the next one of their kind."""
    free = list(table.columns)
    cells: dict[str, str] = {}
    for part in filter(None, _BETWEEN_VALUES.split(text)) if len(free) > 1 else [text]:
        labelled = [
            (column, match[1])
            for column in free
            if (match := re.fullmatch(rf"{_pattern(column)}\s*(?:[:=]|is|of)?\s+(.+)", part, re.I))
        ]
        fitting = [c for c in free if c.kind != "text" and interpret(c, part) is not None]
        fitting = (
            [c for c in free[:1] if c in fitting]
            or fitting
            or [c for c in free if c.kind == "text"]
        )
        if not (labelled or fitting):
            names = listed([column.name for column in table.columns], 20)
            raise InputError(f"I can't tell where “{part}” goes. {table.path.name} has {names}.")
        column, value = labelled[0] if labelled else (fitting[0], part)
        cells[column.name] = value.strip()
        free.remove(column)
    return cells


def _pattern(column: Column) -> str:
    return "[ _-]".join(map(re.escape, re.split(r"[ _-]+", column.name)))


def _share_named(column: Column, words: list[str]) -> float:
    own = terms(column.name)
    return sum(is_among(word, words) for word in own) / len(own) if own else 0


def _brief(row: Row) -> str:
    return f"Row {row.number}: " + ", ".join([text for text in row.text.values() if text][:4])


def _choose(work: Work, noun: str, labels: list[str]) -> int:
    question = Decision(
        kind="choice",
        prompt=f"Which {noun} should change?",
        why=f"{len(labels)} could be meant.",
        options=numbered(labels[: _MOST_OPTIONS * 2]),
    )
    return int(insist(work, question).id) - 1
