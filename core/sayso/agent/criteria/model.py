from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal

from sayso.agent.criteria.lexicon import spoken
from sayso.tools.tables import Column, Row


@dataclass(frozen=True)
class Filter:
    column: Column
    wanted: str
    """In words, as "under 300"."""
    holds: Callable[[Row], bool]
    shortfall: Callable[[Row], Decimal] | None = None
    """For a number: how far a row that has one is from it."""

    def __str__(self) -> str:
        return f"{spoken(self.column)} {self.wanted}"


@dataclass(frozen=True)
class Goal:
    column: Column
    highest: bool

    def __str__(self) -> str:
        ends = ("earliest", "latest") if self.column.kind == "date" else ("lowest", "highest")
        return f"the {ends[self.highest]} {spoken(self.column)}"

    def gain(self, row: Row) -> float | None:
        """More is better. An empty cell is unknown."""
        value = row.values[self.column.name]
        if value is None or isinstance(value, str):
            return None
        size = float(value.toordinal() if hasattr(value, "toordinal") else value)
        return size if self.highest else -size


@dataclass(frozen=True)
class Criteria:
    filters: tuple[Filter, ...]
    goals: tuple[Goal, ...]
    mentioned: tuple[Column, ...]
    """Columns that are named outside any filter or goal."""
    count: int | None
    """How many rows are asked for, as in "the 3 cheapest"."""
    unused: tuple[str, ...]
    """Telling words for which the table has nothing."""

    def select(self, rows: Iterable[Row], ignoring: Filter | None = None) -> list[Row]:
        tests = [each.holds for each in self.filters if each is not ignoring]
        return [row for row in rows if all(test(row) for test in tests)]
