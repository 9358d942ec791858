"""Which rows win, and which of several to recommend. The order of the rows plays no part."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from sayso.agent.criteria.lexicon import measuring, more_is_better
from sayso.agent.criteria.model import Goal
from sayso.tools.tables import Row, Table


def distinct(rows: Sequence[Row]) -> list[Row]:
    return list({tuple(row.text.values()): row for row in rows}.values())


def comparable(rows: Sequence[Row], goals: Sequence[Goal]) -> list[Row]:
    return [row for row in rows if all(goal.gain(row) is not None for goal in goals)]


def unbeaten(rows: Sequence[Row], goals: Sequence[Goal]) -> list[Row]:
    """The rows that no other matches on every goal and beats on one."""
    gains = {row.number: tuple(goal.gain(row) or 0 for goal in goals) for row in rows}
    front: list[tuple[float, ...]] = []
    for gain in sorted(set(gains.values()), reverse=True):
        if not any(all(a >= b for a, b in zip(other, gain, strict=True)) for other in front):
            front.append(gain)
    return [row for row in rows if gains[row.number] in front]


def merits(table: Table) -> list[Goal]:
    """The columns on which everyone would agree which way is better."""
    numeric = [column for column in table.columns if column.kind == "number"]
    return [Goal(c, better) for c in numeric if (better := more_is_better(c)) is not None]


def by_merit(rows: Sequence[Row], goals: Sequence[Goal]) -> list[Row]:
    """Best first, by mean rank. An unknown value ranks in the middle, and an unknown price last."""
    totals = dict.fromkeys((row.number for row in rows), 0.0)
    for goal in goals:
        gains = {row.number: goal.gain(row) for row in rows}
        known = sorted(gain for gain in gains.values() if gain is not None)
        is_price = bool(measuring("money", [goal.column]))
        for number, gain in gains.items():
            if gain is None:
                totals[number] += -len(goals) if is_price else 0.5
            else:
                rank = (bisect_left(known, gain) + bisect_right(known, gain)) / (2 * len(known))
                totals[number] += rank * (2 if is_price else 1)
    return sorted(rows, key=lambda row: (-round(totals[row.number], 9), tuple(row.text.values())))


def strengths(row: Row, rows: Sequence[Row], goals: Sequence[Goal]) -> list[Goal]:
    """The goals on which `row` is unbeaten, and some other row is worse."""

    def leads(goal: Goal) -> bool:
        known = [gain for other in rows if (gain := goal.gain(other)) is not None]
        return bool(known) and goal.gain(row) == max(known) > min(known)

    return list(filter(leads, goals))
