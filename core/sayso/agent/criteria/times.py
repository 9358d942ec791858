"""Durations and times of day, in a table's cells and in a request. Both count in minutes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from sayso.agent.wording import terms
from sayso.tools.tables import Column, Table

CLOCK = "o'clock"
_MINUTES = {
    unit: minutes
    for minutes, units in {
        1: "min mins minute minutes",
        60: "h hr hrs hour hours",
        1440: "day days night nights",
        10_080: "week weeks",
        43_830: "month months",
        525_960: "year years",
    }.items()
    for unit in units.split()
}
_DURATION = re.compile(r"(?:(\d+) ?h(?:rs?|ours?)?)? ?(?:(\d+) ?(?:m|mins?|minutes?)?)?", re.I)
_TIME = r"(\d\d?)(?::(\d\d)(?::\d\d)?|(?:\.(\d\d))?(?= ?[ap]m))(?: ?([ap])m)?"
_PARTS_OF_THE_DAY = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24)}
_SAID = re.compile(
    rf"\b(?:(?P<before>before|by|until|no later than)|(?P<after>after|from|no earlier than)|at) "
    rf"(?P<time>noon|midday|{_TIME})\b|\b(?:in the )?(?P<part>{'|'.join(_PARTS_OF_THE_DAY)})\b"
)


def with_times(table: Table) -> Table:
    """Text columns that hold "2h 45m" or "09:30" become numbers, so that they can be compared."""
    for column in (each for each in table.columns if each.kind == "text"):
        texts = {row.text[column.name] for row in table.rows if row.values[column.name]}
        is_length = bool({"duration", "length"} & set(terms(column.name)))
        for unit, read in (("min", _duration), ("min" if is_length else CLOCK, _time_of_day)):
            if texts and all(read(text) is not None for text in texts):
                typed = replace(column, kind="number", unit=unit)
                table = _retyped(table, typed, {text: read(text) for text in texts})
                break
    return table


def minutes_in(unit: str) -> int | None:
    return _MINUTES.get(unit)


def minutes_a_unit(column: Column) -> int | None:
    """None for a column that does not count time."""
    words = [column.unit.lower(), *reversed(terms(column.name))]
    return next(filter(None, map(minutes_in, words)), None)


def times_of_day(text: str) -> Iterator[tuple[re.Match[str], Callable[[Decimal], bool]]]:
    for match in _SAID.finditer(text):
        if match["part"]:
            start, end = (60 * hour for hour in _PARTS_OF_THE_DAY[match["part"]])
        else:
            at = int(_time_of_day(re.sub("noon|midday", "12:00", match["time"])) or 0)
            start, end = 0 if match["before"] else at, 1440 if match["after"] else at + 1
        yield match, range(start, end).__contains__


def _duration(text: str) -> Decimal | None:
    match = None if text.isdecimal() else _DURATION.fullmatch(text)
    return Decimal(60 * int(match[1] or 0) + int(match[2] or 0)) if match else None


def _time_of_day(text: str) -> Decimal | None:
    if not (match := re.fullmatch(_TIME, text.lower())):
        return None
    hour, minute = int(match[1]), int(match[2] or match[3] or 0)
    if match[4]:
        hour = hour % 12 + 12 * (match[4] == "p")
    return Decimal(60 * hour + minute) if hour < 24 and minute < 60 else None


def _retyped(table: Table, column: Column, values: dict[str, Decimal | None]) -> Table:
    name = column.name
    return replace(
        table,
        columns=tuple(column if each.name == name else each for each in table.columns),
        rows=tuple(
            replace(row, values=row.values | {name: values.get(row.text[name])})
            for row in table.rows
        ),
    )
