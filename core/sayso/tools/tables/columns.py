"""Works out what each column holds. What could be read two ways is left as text, saying why."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import TypeVar

from sayso.tools.tables.model import Cell, Column, Kind, Mark, Typed, Value, shown
from sayso.tools.tables.values import (
    CURRENCY,
    Amount,
    is_nothing,
    looks_like_code,
    parse_amount,
    parse_date,
    parse_truth,
)
from sayso.tools.wording import listed, quoted

Way = TypeVar("Way", Mark, bool)
Reading = tuple[Column, Mapping[str, Value]]
_PAIR = re.compile(r"\d{3,},\d{3,}")
_DATE_NAME = re.compile(r"(?<![a-z])(?<!to.)(date|datum|dob|deadline)(?![a-z])", re.IGNORECASE)


class Survey:
    """The distinct texts of one column, and every way in which they can be read."""

    def __init__(self, column: Column, cells: Iterable[Cell]) -> None:
        self._column = column
        counts = Counter(cells)
        self._typed = [(cell, n) for cell, n in counts.items() if isinstance(cell, Typed)]
        self._texts = {c: n for c, n in counts.items() if isinstance(c, str) and not is_nothing(c)}
        self._size = sum(self._texts.values()) + sum(n for _, n in self._typed)
        self._amounts = _amounts(self._texts)
        self._dates = {
            text: ways
            for text in self._texts
            if text not in self._amounts and text[-1].isalnum() and (ways := parse_date(text))
        }
        self.kind = self._kind()
        if self.kind == "number" and (days := self._serial_days()):
            self.kind, self._dates = "date", {text: {True: d, False: d} for text, d in days.items()}
        amounts = self._amounts.values() if self.kind == "number" else ()
        self.marks: set[Mark] = _proven(amount.readings for amount in amounts)
        self.orders: set[bool] = _proven(self._dates.values() if self.kind == "date" else ())

    def read(self, marks: Sequence[Mark], orders: Sequence[bool]) -> Reading:
        """The column and the value of each text. The arguments settle what its cells do not."""
        column = replace(self._column, kind=self.kind)
        if self.kind == "number":
            return self._numbers(column, sorted(self.marks) or marks)
        if self.kind == "date":
            ways = sorted(self.orders) or orders
            if unclear := _unclear(self._dates, ways):
                return self._doubted(
                    f"{quoted(unclear)} could have the day or the month first. "
                    "Say which, or write the dates as 2025-12-31."
                )
            first = ways[0] if len(ways) == 1 else None
            return replace(column, day_first=first), _chosen(self._dates, ways)
        if self.kind == "boolean":
            return column, {text: parse_truth(text) for text in self._texts}
        return column, {}

    def _kind(self) -> Kind:
        votes: Counter[Kind] = Counter()
        for cell, count in self._typed:
            votes[kind_of_value(cell.value)] += count
        for text, count in self._texts.items():
            if text in self._amounts:
                votes["number"] += count
            elif text in self._dates:
                votes["date"] += count
            elif parse_truth(text) is not None:
                votes["boolean"] += count
        kind, count = votes.most_common(1)[0] if votes else ("text", 0)
        # A stray remark does not make prices text, but "maybe" is an answer beside yes and no.
        enough = count == self._size if kind == "boolean" else count >= self._size * 0.6
        return kind if enough else "text"

    def _serial_days(self) -> dict[str, date]:
        """Dates that lost their format and show as a spreadsheet's count of days, like 46037."""
        texts = [*self._texts, *(cell.text for cell, _ in self._typed)]
        is_named = _DATE_NAME.search(self._column.name)
        if not is_named or not all(re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text) for text in texts):
            return {}
        return {text: date(1899, 12, 30) + timedelta(int(text[:5])) for text in texts}

    def _numbers(self, column: Column, marks: Sequence[Mark]) -> Reading:
        units = {amount.unit for amount in self._amounts.values()}
        units = (units | {cell.unit for cell, _ in self._typed}) - {""}
        if len({unit.lower() for unit in units}) > 1:
            return self._doubted(f"the units differ ({listed(sorted(units))}). Use just one.")
        unit = min(units, default=column.unit)
        if len(marks) > 1 and not self.marks and unit in ("$", "£"):
            marks = (".",)
        readings = {text: amount.readings for text, amount in self._amounts.items()}
        if unclear := _unclear(readings, marks):
            return self._doubted(
                f"{quoted(unclear)} could have a decimal mark or a thousands mark. "
                "Say which, or write the numbers without thousands marks."
            )
        return replace(column, unit=unit, decimal_mark=marks[0]), _chosen(readings, marks)

    def _doubted(self, why: str) -> Reading:
        return replace(self._column, doubt=f"In the column {quoted(self._column.name)}, {why}"), {}


def kind_of_value(value: Value) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, str) or value is None:
        return "text"
    return "date" if isinstance(value, date) else "number"


def value_of(cell: Cell, column: Column, values: Mapping[str, Value]) -> Value:
    if column.kind == "text":
        return shown(cell) or None
    if isinstance(cell, Typed):
        return cell.value if kind_of_value(cell.value) == column.kind else values.get(cell.text)
    return values.get(cell)


def _amounts(texts: Mapping[str, int]) -> dict[str, Amount]:
    if any(map(looks_like_code, texts)):
        return {}
    # "1920,1080" is two numbers. Nobody measures in thousands to four decimal places.
    pairs = [text for text in texts if _PAIR.fullmatch(text)]
    if len(pairs) * 2 > len(texts) and any(text[-4] != "," for text in pairs):
        return {}
    amounts = {text: amount for text in texts if (amount := parse_amount(text))}
    # Letters after a few of the numbers, as in "12b" or "5k", are not the column's unit.
    lettered = {
        text
        for text, amount in amounts.items()
        if amount.unit.isalpha() and not CURRENCY.fullmatch(amount.unit)
    }
    is_unit = len(lettered) * 2 > len(amounts)
    if is_unit and len({amounts[text].unit.lower() for text in lettered}) > 3:
        return {}
    return {text: amount for text, amount in amounts.items() if is_unit or text not in lettered}


def _proven(readings: Iterable[Mapping[Way, object]]) -> set[Way]:
    """The ways that some cell leaves no choice about."""
    return {next(iter(ways)) for ways in readings if len(ways) == 1}


def _unclear(readings: Mapping[str, Mapping[Way, Value]], ways: Sequence[Way]) -> str | None:
    for text, values in readings.items():
        if len({values[way] for way in ways if way in values}) > 1:
            return text
    return None


def _chosen(readings: Mapping[str, Mapping[Way, Value]], ways: Sequence[Way]) -> dict[str, Value]:
    return {
        text: values.get(ways[0], next(iter(values.values()))) for text, values in readings.items()
    }
