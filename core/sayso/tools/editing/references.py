"""Cell references in a workbook's formulas and ranges, and how a new row moves them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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


def with_row_added(text: str, home: str, sheet: str, after: int, *, grows: bool = True) -> str:
    """`text` once `sheet` has a new row below row `after`.

    With `grows`, a range that ended on that row takes the new one in, as a total should.
    """

    def moved(token: re.Match[str]) -> str:
        if not token["area"] or _sheet(token, home) != sheet:
            return token[0]
        first, colon, last = token["area"].partition(":")
        area = _lowered(first, after + 1) + colon + _lowered(last, after if grows else after + 1)
        return token[0].removesuffix(token["area"]) + area

    return _TOKEN.sub(moved, text)


def _lowered(cell: str, from_row: int) -> str:
    return re.sub(r"\d+", lambda n: str(min(int(n[0]) + (int(n[0]) >= from_row), _LAST_ROW)), cell)


def _sheet(token: re.Match[str], home: str) -> str:
    name = token["sheet"] or ""
    return name[1:-1].replace("''", "'") if name.startswith("'") else name or home
