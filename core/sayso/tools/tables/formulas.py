"""Works out plain spreadsheet formulas, for files that were saved without their results."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from openpyxl.utils import range_boundaries

from sayso.errors import InputError
from sayso.tools.calculate import calculate

Place = tuple[int, int]
"""Row and column, from 1."""

_CELL = r"[A-Z]{1,3}\d+"
_AREA = rf"{_CELL}(?::{_CELL})?|[A-Z]{{1,3}}:[A-Z]{{1,3}}"
_OVER_AREAS = re.compile(rf"\b(SUM|AVERAGE|MIN|MAX|COUNT)\(((?:{_AREA})(?:,(?:{_AREA}))*)\)")
_SUMMARIES: dict[str, Callable[[list[Decimal]], Decimal]] = {
    "SUM": lambda values: sum(values, Decimal(0)),
    "AVERAGE": lambda values: sum(values, Decimal(0)) / len(values),
    "MIN": min,
    "MAX": max,
    "COUNT": lambda values: Decimal(len(values)),
}


class Formulas:
    """Arithmetic, ROUND, ABS, SQRT, SUM, AVERAGE, MIN, MAX and COUNT, within one sheet."""

    def __init__(self, values: Mapping[Place, object], formulas: Mapping[Place, str]) -> None:
        self._values = dict(values)
        self._formulas = dict(formulas)
        self._last_row = max((row for row, _ in (*values, *formulas)), default=0)

    def result(self, place: Place) -> Decimal | None:
        """None for a formula that takes more than this class knows."""
        try:
            value = self._value(place)
        except (InputError, ValueError, ArithmeticError, RecursionError):
            return None
        return value if isinstance(value, Decimal) else None

    def _value(self, place: Place) -> object:
        if place in self._formulas:
            self._values[place] = None  # Stays so if the formula fails, or refers to itself.
            text = self._formulas.pop(place).upper().replace("$", "").replace(" ", "")
            text = _OVER_AREAS.sub(self._summary, text)
            text = re.sub(rf"\b{_CELL}\b", self._operand, text)
            # Spreadsheets read "-2^2" and "5+10%" in their own way.
            text = re.sub(r"([\d.]+)%", r"(\1/100)", text)
            if re.search(r"-[\d.(][^*/+]*\^", text):
                raise ValueError(text)
            self._values[place] = calculate(text.replace(",", ", "))
        if (value := self._values.get(place, Decimal(0))) is None:
            raise ValueError(place)
        return value

    def _cells(self, area: str) -> list[object]:
        left, top, right, bottom = range_boundaries(area)
        places = (
            (row, column)
            for row in range(top or 1, min(bottom or self._last_row, self._last_row) + 1)
            for column in range(left or 1, (right or 1) + 1)
        )
        return [self._value(p) for p in places if p in self._values or p in self._formulas]

    def _summary(self, call: re.Match[str]) -> str:
        cells = [value for area in call[2].split(",") for value in self._cells(area)]
        return f"({_SUMMARIES[call[1]]([v for v in cells if isinstance(v, Decimal)]):f})"

    def _operand(self, reference: re.Match[str]) -> str:
        (value,) = self._cells(reference[0]) or [Decimal(0)]
        if not isinstance(value, Decimal):
            raise ValueError(reference[0])
        return f"({value:f})"
