"""Which options a request leaves in the running, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.agent.choices.graph import Graph, Items
from sayso.agent.criteria import Criteria, Filter, Goal, is_comparable
from sayso.agent.criteria.lexicon import spoken
from sayso.errors import InputError
from sayso.tools.wording import counted, listed


class NothingFits(InputError):
    """No option even comes near. It is a reply to the user, not a failure."""


@dataclass(frozen=True)
class Field:
    items: Items
    why: str
    is_relaxed: bool = False
    """None fits, and each of these fails the request in as few ways as can be."""


def contenders(graph: Graph, criteria: Criteria, noun: str = "option") -> Field:
    goals, place = criteria.goals, graph.table.path.name
    matching = meeting(graph, criteria.filters, np.arange(len(graph.rows)))
    wanted = listed(list(map(str, criteria.filters)))
    scope = f"in {place}{f' with {wanted}' if wanted else ''}"
    among = f"{counted(len(matching), noun)} {scope}"
    if not len(matching):
        return _nearest(graph, criteria, f"Nothing in {place} has {wanted or 'any rows'}.")
    if len(matching) == 1:
        return Field(matching, f"It is the only {noun} {scope}.")
    known = _comparable(graph, matching, goals)
    if not (goals and len(known)):
        lacking = f", and none shows its {spoken(goals[0].column)}" if goals else ""
        return Field(matching, f"There are {among}{lacking}.")
    best, aims = _unbeaten(graph, known, goals), listed(list(map(str, goals)))
    if len(best) == 1:
        why = f"It has {aims} of the {among}."
    elif len(goals) == 1:
        figure = graph.rows[best[0]].text[goals[0].column.name]
        why = f"{len(best):,} tie for {aims} ({figure}) among the {among}."
    else:
        why = f"No single one of the {among} has {aims}."
    if unknown := len(matching) - len(known):
        why += f" I left out {unknown:,} with no {' or '.join(spoken(g.column) for g in goals)}."
    for later in criteria.then_by:
        if len(best) > 1 and len(known := _comparable(graph, best, later)):
            best = _unbeaten(graph, known, later)
            why += f" Of those, I kept {listed(list(map(str, later)))}."
    return Field(best, why)


def meeting(graph: Graph, filters: Sequence[Filter], items: Items) -> Items:
    kept: list[int] = items.tolist()
    for each in filters:
        kept = [item for item in kept if each.holds(graph.rows[item])]
    return np.array(kept, np.intp)


def _nearest(graph: Graph, criteria: Criteria, why: str) -> Field:
    """For each filter, the best of those that fail it alone, and by the least."""
    near: list[int] = []
    for dropped in criteria.filters:
        others = [each for each in criteria.filters if each is not dropped]
        items = meeting(graph, others, np.arange(len(graph.rows)))
        items = items[[graph.rows[item].values[dropped.column.name] is not None for item in items]]
        items = known if len(known := _comparable(graph, items, criteria.goals)) else items
        if len(items) and dropped.shortfall:
            gaps = np.array([dropped.shortfall(graph.rows[item]) for item in items])
            items = items[gaps == gaps.min()]
        items = _unbeaten(graph, items, criteria.goals)
        merit = (graph.features.values[items] @ graph.features.usual).round(6)
        near += items[np.argsort(-merit, kind="stable")[:2]].tolist()
    if not near:
        raise NothingFits(why)
    return Field(np.unique(near), f"{why} These come nearest.", is_relaxed=True)


def _comparable(graph: Graph, items: Items, goals: Sequence[Goal]) -> Items:
    return items[[is_comparable(graph.rows[item], goals) for item in items]]


def _unbeaten(graph: Graph, items: Items, goals: Sequence[Goal]) -> Items:
    """Those that no other matches on every goal and beats on one."""
    gains = [tuple(goal.gain(graph.rows[item]) or 0 for goal in goals) for item in items]
    front: set[tuple[float, ...]] = set()
    for gain in sorted(set(gains), reverse=True):
        if not any(all(a >= b for a, b in zip(other, gain, strict=True)) for other in front):
            front.add(gain)
    return items[[gain in front for gain in gains]]
