"""Filters and sums over a table. An empty cell is unknown: it is never taken for zero."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from sayso.errors import InputError
from sayso.tools.names import fold, match_name
from sayso.tools.tables import Column, Row, Table, Value
from sayso.tools.tables.values import parse_amount, parse_date, parse_truth
from sayso.tools.wording import listed, quoted

Op = Literal["=", "!=", "<", "<=", ">", ">=", "contains", "lacks"]
Aggregate = Literal["sum", "mean", "min", "max", "count"]

_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPPOSITES: dict[str, Op] = {"!=": "=", "lacks": "contains"}
_EXAMPLES = {"number": "a number", "date": "a date such as 2025-12-31", "boolean": "yes or no"}


@dataclass(frozen=True)
class Condition:
    column: str
    op: Op
    value: Value | int | float
    """Text is read as the column's kind. With "=" and "!=", None stands for an empty cell."""


def select(table: Table, conditions: Iterable[Condition]) -> list[Row]:
    """The rows that meet every condition. An empty cell meets only "!=" and "lacks"."""
    tests = [_test(table.column(each.column), each.op, each.value) for each in conditions]
    return [row for row in table.rows if all(test(row) for test in tests)]


def aggregate(rows: Sequence[Row], column: str | None, how: Aggregate) -> Decimal | date | None:
    """Over the cells that have a value, and None if none has. With no column, counts the rows."""
    if not rows or column is None:
        return Decimal(len(rows)) if how == "count" else None
    if (name := match_name(column, rows[0].values)) is None:
        raise InputError(
            f"There is no column {quoted(column)}. There are {listed(list(rows[0].values), 20)}."
        )
    values = [value for row in rows if (value := row.values[name]) is not None]
    if how == "count":
        return Decimal(len(values))
    if not values:
        return None
    if how in ("min", "max") and (dates := [v for v in values if isinstance(v, date)]):
        return min(dates) if how == "min" else max(dates)
    numbers = [value for value in values if isinstance(value, Decimal)]
    if not numbers:
        raise InputError(
            f"The column {quoted(name)} holds values such as {quoted(str(values[0]))}, which "
            f"Sayso cannot be sure are numbers, so it has no {how}. Choose another column."
        )
    total = sum(numbers, Decimal(0))
    return {"sum": total, "mean": total / len(numbers), "min": min(numbers), "max": max(numbers)}[
        how
    ]


def interpret(column: Column, text: str) -> Value:
    """What the user means by `text` in this column, or None if it is not of the column's kind."""
    text = text.strip()
    if column.kind == "number":
        readings = amount.readings if (amount := parse_amount(text)) else {}
        return readings.get(column.decimal_mark, next(iter(readings.values()), None))
    if column.kind == "date":
        days = parse_date(text)
        if len(set(days.values())) < 2:
            return next(iter(days.values()), None)
        if column.day_first is None:
            raise InputError(
                f"{quoted(text)} could have the day or the month first. Write it as 2025-12-31."
            )
        return days[column.day_first]
    return parse_truth(text) if column.kind == "boolean" else text


def _test(column: Column, op: Op, value: Value | int | float) -> Callable[[Row], bool]:
    name = column.name
    if op in _OPPOSITES:
        opposite: Callable[[Row], bool] = _test(column, _OPPOSITES[op], value)
        return lambda row: not opposite(row)
    text = "" if value is None else str(value)
    if op == "contains":
        part = fold(text)
        return lambda row: part in fold(row.text[name])
    if op != "=" and op not in _ORDERINGS:
        raise InputError(f"{quoted(op)} is no comparison. Use = != < <= > >=, contains or lacks.")
    if op == "=" and not text.strip():
        return lambda row: row.values[name] is None
    if op != "=" and column.kind in ("text", "boolean"):
        raise InputError(
            column.doubt or f"The column {quoted(name)} holds no numbers or dates to compare."
        )
    if column.kind == "text":
        whole = fold(text).rstrip(".")
        return lambda row: fold(row.text[name]).rstrip(".") == whole
    is_number = isinstance(value, Decimal | int | float) and not isinstance(value, bool)
    wanted = Decimal(text) if is_number and column.kind == "number" else interpret(column, text)
    if wanted is None:
        raise InputError(
            f"The column {quoted(name)} needs {_EXAMPLES[column.kind]}, not {quoted(text)}."
        )
    compare: Callable[[Any, Any], bool] = _ORDERINGS.get(op, operator.eq)
    return lambda row: row.values[name] is not None and compare(row.values[name], wanted)
