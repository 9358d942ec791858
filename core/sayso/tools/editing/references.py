"""Cell references in a workbook's formulas and ranges, and how rows that come or go move them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from openpyxl.utils import range_boundaries

_TOKEN = re.compile(
    r'"(?:[^"]|"")*"'
    r"|(?<![\w.$\]])(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?"
    r"(?P<area>\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}"
    r"|\$?\d+:\$?\d+)(?![\w(\[!])"
)
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_HIDDEN_INPUTS = re.compile(r"\b(?!TRUE\b|FALSE\b)[^\W\d][\w.]*+(?!\()|INDIRECT|OFFSET")


class Area(NamedTuple):
    sheet: str
    columns: range
    rows: range


def areas(formula: str, home: str) -> Iterator[Area]:
    """The cells that a formula on the sheet `home` names."""
    for token in _TOKEN.finditer(formula):
        if token["area"]:
            left, top, right, bottom = range_boundaries(token["area"])
            yield Area(
                _sheet(token, home),
                range(left or 1, (right or _LAST_COLUMN) + 1),
                range(top or 1, (bottom or _LAST_ROW) + 1),
            )


def has_hidden_inputs(formula: str) -> bool:
    """Whether it reads cells by a name, or by an address that it works out."""
    return bool(_HIDDEN_INPUTS.search(_TOKEN.sub("", formula)))


class Dangling(Exception):
    """A reference would be left with nothing to point at."""


class Shift(NamedTuple):
    """A row is added below `row` of `sheet` (by 1), or `row` is removed (by -1)."""

    sheet: str
    row: int
    by: Literal[1, -1]

    def applied(self, text: str, home: str, *, grows: bool = True) -> str:
        """With `grows`, a range that ended on `row` takes a new row in, as a total should."""

        def moved(token: re.Match[str]) -> str:
            if not token["area"] or _sheet(token, home) != self.sheet:
                return token[0]
            if self.by < 0 and set(re.findall(r"\d+", token["area"])) == {str(self.row)}:
                raise Dangling(token[0])
            first, colon, last = token["area"].partition(":")
            last = self._moved(last, self.row if grows or self.by < 0 else self.row + 1)
            sheet = token[0].removesuffix(token["area"])
            return sheet + self._moved(first, self.row + 1) + colon + last

        return _TOKEN.sub(moved, text)

    def _moved(self, cell: str, from_row: int) -> str:
        def number(found: re.Match[str]) -> str:
            row = int(found[0])
            return str(row + self.by if from_row <= row < _LAST_ROW else row)

        return re.sub(r"\d+", number, cell)


def _sheet(token: re.Match[str], home: str) -> str:
    name = token["sheet"] or ""
    return name[1:-1].replace("''", "'") if name.startswith("'") else name or home
