"""A table, whatever its format."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from sayso.errors import InputError
from sayso.tools.content import Unreadable
from sayso.tools.names import match_name
from sayso.tools.wording import listed, quoted

Value = Decimal | str | bool | date | None
Kind = Literal["number", "text", "boolean", "date"]
Mark = Literal[".", ","]


class NoTable(Unreadable):
    """The file is sound, but holds no rows and columns."""


class Typed(NamedTuple):
    """A cell whose format says what it is, so that nothing has to be guessed."""

    text: str
    value: Decimal | bool | date
    unit: str = ""


Cell = str | Typed


@dataclass
class Grid:
    """Cells as the file holds them, before the header and the kinds are known."""

    rows: list[tuple[int, list[Cell]]]
    header: list[str] | None = None
    """Set by formats that name their columns themselves."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    usual_marks: tuple[Mark, ...] = (".",)
    """The decimal marks that this form of file leaves plausible for a number like 1,234."""
    notes: list[str] = field(default_factory=list)
    above: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    unit: str = ""
    doubt: str = ""
    """Why cells that look like numbers or dates were left as text."""
    position: int = 0
    """Its place in the file, from 0."""
    decimal_mark: Mark = "."
    day_first: bool | None = None


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet would number it. In JSON, the record's place; in JSON Lines, its line."""
    text: dict[str, str]
    values: dict[str, Value]


@dataclass(frozen=True, eq=False)
class Table:
    path: Path
    sheet: str | None
    sheets: tuple[str, ...]
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    """What could bear on an answer: cells and rows that were left out, columns in doubt."""
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    """The lines around the rows: a title above, totals and remarks below."""
    end: int = 0
    """The number of the row after which a new one belongs."""

    def column(self, name: str) -> Column:
        names = [column.name for column in self.columns]
        if (found := match_name(name, names)) is None:
            raise InputError(
                f"{self.path.name} has no column {quoted(name)}. It has {listed(names, 20)}."
            )
        return self.columns[names.index(found)]


def shown(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


def choose_sheet(name: str, wanted: str, sheets: tuple[str, ...]) -> str:
    if (found := match_name(wanted, sheets)) is None:
        raise InputError(f"{name} has no sheet {quoted(wanted)}. It has {listed(sheets, 20)}.")
    return found
