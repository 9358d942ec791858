"""A user's words as a value of a table's column."""

from sayso.errors import InputError
from sayso.tools.tables import Column, Value
from sayso.tools.tables.values import parse_amount, parse_date, parse_truth
from sayso.tools.wording import quoted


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
