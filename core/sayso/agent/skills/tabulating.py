"""Counting, adding up and listing the rows of a table."""

import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal

from sayso.agent import wording
from sayso.agent.choices.cards import caveats
from sayso.agent.criteria import Criteria, is_comparable, read_criteria
from sayso.agent.criteria.lexicon import UNITS, measuring, named_by, spoken
from sayso.agent.criteria.sources import table_for
from sayso.agent.pauses import insist, numbered
from sayso.agent.skills.choosing import what_is_wanted
from sayso.agent.skills.lookup import look_up
from sayso.agent.wording import escaped, terms
from sayso.agent.work import Result, Work
from sayso.events import Citation, Decision
from sayso.tools.calculate import format_number
from sayso.tools.names import fold
from sayso.tools.tables import Column, Row, Table
from sayso.tools.wording import counted, listed

_MOST_ROWS = 20
_OPERATIONS = {
    "average": r"average|mean|avg",
    "median": r"median",
    "count": r"how many|count|tally|number of",
    "total": r"total|sum|add up|adds? up to|comes? to|how much|combined|altogether|spen[dt]",
}
_FOR_ONE = {"unit", "each", "per", "hourly"}
_REDUCERS: dict[str, Callable[[list[Decimal]], Decimal | int]] = {
    "total": sum,
    "average": statistics.mean,
    "median": statistics.median,
}


def query_table(work: Work) -> Result:
    wanted = what_is_wanted(work)
    table = table_for(work, wanted)
    if table is None:
        return look_up(work)
    criteria = read_criteria(wanted, table)
    rows = criteria.select(table.rows)
    named = (
        name
        for line in reversed(wanted.splitlines())
        for name, words in _OPERATIONS.items()
        if re.search(rf"\b(?:{words})\b", line, re.IGNORECASE)
    )
    operation = next(named, None)
    numeric = [column for column in criteria.mentioned if column.kind == "number"]
    if (
        operation == "count"
        and numeric
        and re.search(rf"(?i)how many {spoken(numeric[0])}", wanted)
    ):
        operation = "total"  # "How many hours" asks for a sum.
    meeting = f" with {listed(list(map(str, criteria.filters)))}" if criteria.filters else ""
    scope = escaped(f"{counted(len(rows), 'row')} in {work.name(table.path)}{meeting}")
    value = ""
    if "column" in terms(wanted) and not (operation or criteria.filters):
        reply = escaped(f"{table.path.name} has {listed([c.name for c in table.columns], 40)}.")
    elif not rows or operation is None:
        reply = _listing(table, criteria, rows, scope)
    else:
        column = None if operation == "count" else _column(work, table, numeric)
        value = _figure(rows, column, operation)
        reply = _sentence(rows, column, operation, value, scope)
        if column and operation == "total" and _FOR_ONE & set(column.name.lower().split()):
            reply += " That counts each row once, whatever its quantity."
        reply += _by_group(table, rows, column, operation, wanted)
    return Result(
        f"Read {counted(len(table.rows), 'row')} of {work.name(table.path)}",
        "\n\n".join([reply, *map(escaped, caveats(table, criteria))]),
        files=(table.path,),
        value=value or reply,
        citations=(Citation(path=str(table.path)),),
    )


def _column(work: Work, table: Table, mentioned: Sequence[Column]) -> Column | None:
    numeric = [column for column in table.columns if column.kind == "number"]
    likely = next(iter(mentioned), None) or _line_total(table, numeric)
    if likely := likely or measuring("money", numeric):
        return likely
    if len(numeric) < 2:
        return next(iter(numeric), None)
    question = Decision(
        kind="question",
        prompt="Which column do you mean?",
        why=f"{table.path.name} has several that hold numbers.",
        options=numbered([column.name for column in numeric]),
    )
    return numeric[int(insist(work, question).id) - 1]


def _line_total(table: Table, numeric: Sequence[Column]) -> Column | None:
    """What each row came to, where the table also has the price of one."""
    money = [column for column in numeric if measuring("money", [column])]
    whole = [column for column in money if not _FOR_ONE & set(column.name.lower().split())]
    if named := [each for each in whole if {"total", "subtotal"} & set(terms(each.name))]:
        return named[-1]
    if whole and whole != money:
        return measuring("money", whole)
    price = measuring("money", money)
    counts = [column for column in numeric if column not in money]
    pairs = ((each, count) for each in money if each != price for count in counts)
    return next((a for a, b in pairs if price and _is_product(table, a, price, b)), None)


def _is_product(table: Table, *columns: Column) -> bool:
    """Whether the first is the other two multiplied, in every row that has all three."""
    rows = ([row.values[each.name] for each in columns] for row in table.rows)
    figures = ([value for value in row if isinstance(value, Decimal)] for row in rows)
    gaps = [abs(row[0] - row[1] * row[2]) for row in figures if len(row) == len(columns)]
    return bool(gaps) and max(gaps) < Decimal("0.01")


def _numbers(rows: Sequence[Row], column: Column) -> list[Decimal]:
    return [value for row in rows if isinstance(value := row.values[column.name], Decimal)]


def _figure(rows: Sequence[Row], column: Column | None, operation: str) -> str:
    if column is None:
        return f"{len(rows):,}"
    if not (numbers := _numbers(rows, column)):
        return "unknown"
    figure = Decimal(_REDUCERS[operation](numbers))
    if UNITS.get(column.unit.lower()) == "money" and not column.unit.isalpha():
        return f"{column.unit}{figure:,.2f}"
    text = f"{figure:,.2f}" if measuring("money", [column]) else format_number(round(figure, 4))
    return f"{text} {column.unit}".replace(" %", "%").strip()


def _sentence(
    rows: Sequence[Row], column: Column | None, operation: str, value: str, scope: str
) -> str:
    if column is None:
        return f"I count {scope.replace(value, f'**{value}**', 1)}."
    empty = len(rows) - len(_numbers(rows, column))
    left_out = f" I left out {empty:,} with no {spoken(column)}." if empty else ""
    return f"The {operation} {spoken(column)} of the {scope} is **{value}**.{left_out}"


def _by_group(
    table: Table, rows: Sequence[Row], column: Column | None, operation: str, wanted: str
) -> str:
    said = re.search(r"\b(?:by|per|each|every) (.+)", wanted, re.IGNORECASE)
    words = terms(said[1])[:2] if said else []
    key = named_by(words, [each for each in table.columns if each != column])
    dates = measuring("date", table.columns) if "month" in words else None
    groups: defaultdict[str, list[Row]] = defaultdict(list)
    spellings: dict[object, str] = {}
    for row in rows:
        if key:  # "Travel" and "TRAVEL." are one group, and so are "5" and "5.00".
            text, value = row.text[key.name], row.values[key.name]
            meaning = fold(text).rstrip(".") if key.kind == "text" or value is None else value
            groups[spellings.setdefault(meaning, text or "unknown")].append(row)
        elif dates:
            groups[str(row.values[dates.name] or "unknown")[:7]].append(row)
    lines = [(name, _figure(groups[name], column, operation)) for name in sorted(groups)]
    return (
        "\n\n" + wording.table((key.name if key else "Month", operation.capitalize()), lines)
        if lines
        else ""
    )


def _listing(table: Table, criteria: Criteria, rows: list[Row], scope: str) -> str:
    heading = f"I found {scope}."
    if goals := criteria.goals:
        rows = [row for row in rows if is_comparable(row, goals)]
        rows.sort(key=lambda row: [-(goal.gain(row) or 0) for goal in goals])
        heading += f" Those with {listed(list(map(str, goals)))} come first."
    shown = rows[: criteria.count or _MOST_ROWS]
    if not shown:
        return heading
    if len(shown) < len(rows):
        heading += f" Here are {len(shown)}."
    names = [column.name for column in table.columns]
    return f"{heading}\n\n{wording.table(names, (list(row.text.values()) for row in shown))}"
