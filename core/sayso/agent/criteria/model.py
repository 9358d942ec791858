from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal

from sayso.agent.criteria.lexicon import spoken
from sayso.agent.criteria.times import CLOCK
from sayso.tools.tables import Column, Row, Value


@dataclass(frozen=True)
class Filter:
    column: Column
    wanted: str
    """In words, as "under 300"."""
    holds: Callable[[Row], bool]
    shortfall: Callable[[Row], Decimal] | None = None
    """For a number: how far a row that has one is from it."""

    def __str__(self) -> str:
        name = spoken(self.column)
        return f"{name}: {self.wanted}" if self.wanted in ("yes", "no") else f"{name} {self.wanted}"

    def negated(self) -> "Filter":
        return Filter(self.column, f"not {self.wanted}", lambda row: not self.holds(row))


@dataclass(frozen=True)
class Goal:
    column: Column
    highest: bool

    def __str__(self) -> str:
        is_time = self.column.kind == "date" or self.column.unit == CLOCK
        ends = ("earliest", "latest") if is_time else ("lowest", "highest")
        return f"the {ends[self.highest]} {spoken(self.column)}"

    def gain(self, row: Row) -> float | None:
        """More is better. An empty cell is unknown."""
        size = magnitude(row.values[self.column.name])
        return size if self.highest or size is None else -size


def magnitude(value: Value) -> float | None:
    """A date counts in days."""
    if isinstance(value, datetime):
        return (value.replace(tzinfo=None) - datetime.min) / timedelta(days=1) + 1
    if isinstance(value, date):
        return value.toordinal()
    return float(value) if isinstance(value, Decimal) else None


def is_comparable(row: Row, goals: Iterable[Goal]) -> bool:
    return all(goal.gain(row) is not None for goal in goals)


@dataclass(frozen=True)
class Criteria:
    filters: tuple[Filter, ...]
    goals: tuple[Goal, ...]
    then_by: tuple[tuple[Goal, ...], ...]
    """The goals of later words, each set to be applied to those that the one before left."""
    mentioned: tuple[Column, ...]
    """Columns that are named outside any filter or goal."""
    count: int | None
    """How many rows are asked for, as in "the 3 cheapest"."""
    unused: tuple[str, ...]
    """Telling words for which the table has nothing."""
    unchecked: tuple[str, ...]
    """Those of them that name a quality of the thing wanted, as "waterproof" does."""

    def select(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if all(each.holds(row) for each in self.filters)]
