"""What is to be written into a table, in the manner of the cells that are there."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sayso.tools.queries import interpret
from sayso.tools.tables import Column, Table, Value
from sayso.tools.tables.values import looks_like_code, parse_amount
from sayso.tools.wording import quoted


@dataclass(frozen=True)
class Entry:
    column: Column
    text: str
    value: Value
    warning: str = ""


def entry(table: Table, column: Column, typed: str) -> Entry:
    typed = typed.strip()
    if not typed:
        return Entry(column, "", None)
    filled = (row for row in reversed(table.rows) if row.values[column.name] is not None)
    model = next((row.text[column.name] for row in filled), "")
    value = interpret(column, typed)
    amount = None if looks_like_code(typed) else parse_amount(typed)
    if not model and amount and not amount.unit and "." in amount.readings:
        value = amount.readings["."]  # The column's first value.
    elif value is None:
        kinds = "yes or no" if column.kind == "boolean" else f"{column.kind}s"
        warning = f"The column {quoted(column.name)} holds {kinds}, but gets {quoted(typed)}."
        return Entry(column, typed, typed, warning)
    elif amount and column.unit and amount.unit.lower() not in ("", column.unit.lower()):
        warning = f"The column {quoted(column.name)} is in {column.unit}, not {amount.unit}."
        return Entry(column, typed, typed, warning)
    return Entry(column, _written_like(model, value, column) or typed, value)


def _written_like(model: str, value: Value, column: Column) -> str:
    if isinstance(value, bool):
        pairs = (("true", "false"), ("yes", "no"), ("y", "n"))
        word = next((pair for pair in pairs if model.lower() in pair), pairs[0])[not value]
        return word.upper() if model.isupper() else word.title() if model.istitle() else word
    if isinstance(value, Decimal):
        parts = re.fullmatch(r"[-−(]?(\D*?)-?\d(?:[\d.,'\s]*\d)?([^\d)-]*)[-)]?", model)
        before, after = parts.groups() if parts else ("", "")
        digits = f"{abs(value):f}".replace(".", column.decimal_mark)
        return f"{'-' if value < 0 else ''}{before}{digits}{after}"
    if isinstance(value, date):
        short = re.match(r"\d\d?([-/.])\d\d?\1\d+", model)
        if not short or (column.day_first is None and short[1] != "."):
            return value.isoformat()
        order = "%m %d %Y" if column.day_first is False else "%d %m %Y"
        return value.strftime(order.replace(" ", short[1]))
    return ""
