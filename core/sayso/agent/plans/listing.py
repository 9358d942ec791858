"""Sets out what was gathered: each fact with its passage, and what was and was not read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from sayso.agent.plans.bounds import size_of
from sayso.agent.plans.finding import is_doubtful
from sayso.agent.plans.graph import Graph
from sayso.agent.plans.library import Library
from sayso.agent.plans.running import coverage, reasons
from sayso.agent.plans.topics import Topic
from sayso.agent.shelf import cite
from sayso.agent.wording import escaped, table
from sayso.agent.work import Result, Work
from sayso.events import Citation
from sayso.events.plans import Finding
from sayso.tools.tables.values import CURRENCY
from sayso.tools.wording import counted, listed, quoted

_MOST_SHOWN = 1000
_MOST_NAMED = 12
_WEAK_FIT = 0.52
_ADDING = re.compile(r"(?i)\b(?:(?:total|sum) of all|in total|add (?:\w+ )?up|total them)\b")
_SORTING = re.compile(
    r"\b(?:sort\w*|chronolog\w+|timeline|(?:in|by) (?:date )?order|order(?:ed)? by|by (?:date|size)"
    r"|(?:earliest|soonest|smallest|(?P<down>latest|largest|biggest|highest)) first)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Row:
    fact: Finding
    file: str
    citation: Citation

    @property
    def quote(self) -> str:
        return " ".join(self.fact.quote.replace("**", "").split())


def listing(
    work: Work, library: Library, graph: Graph, topics: Sequence[Topic], *, is_each: bool
) -> Result:
    names = {node.part.path: node.part.title for node in graph.root.children}
    rows = [
        _Row(
            fact,
            names[fact.path],
            cite(work, library.whole(fact.path)[fact.sentence].passage, fact.quote),
        )
        for fact in graph.root.facts
    ]
    wanted = quoted(listed([topic.name for topic in topics]))
    if bounds := topics[0].bounds:
        wanted += (
            f", counting only {'dates' if bounds.form == 'date' else 'amounts'} {bounds.words}"
        )
    if not rows:
        reply = f"{escaped(f'I found nothing for {wanted}.')} {coverage(graph)}"
        return Result("Found nothing", reply, outcome="failed", detail=reasons(graph))
    has_facts = dict.fromkeys(row.fact.path for row in rows)
    found = f"{counted(len(rows), 'result')} in {counted(len(has_facts), 'file')}"
    order = _SORTING.search(work.words) if topics[0].form in ("date", "time", "money") else None
    if order:
        rows.sort(key=lambda row: _size(row, topics[0], descending=bool(order["down"])))
    empty = [
        n.part.title
        for n in graph.root.kept
        if n.stage == "solved" and n.part.path not in has_facts
    ]
    parts = [
        f"{escaped(f'For {wanted}, I found {found}.')} {coverage(graph)}",
        _sum([row.fact for row in rows])
        if topics[0].form == "money" and _ADDING.search(work.words)
        else "",
        *_lines(rows[:_MOST_SHOWN], by_file=not (order or is_each)),
        f"The first {_MOST_SHOWN:,} are shown. Save the list to get them all."
        * (len(rows) > _MOST_SHOWN),
        escaped(f"Nothing was found in {listed(empty, _MOST_NAMED)}.") if empty else "",
    ]
    return Result(
        f"Found {found}",
        "\n\n".join(filter(None, parts)),
        detail=reasons(graph),
        files=tuple(map(Path, has_facts)),
        value=_table(rows),
        citations=tuple(row.citation for row in rows[:_MOST_SHOWN]),
        notes=_cautions(graph.root.facts),
    )


def _lines(rows: Sequence[_Row], *, by_file: bool) -> list[str]:
    is_mixed = len({row.fact.topic for row in rows}) > 1

    def line(number: int, row: _Row) -> str:
        kind = f"{escaped(row.fact.topic.capitalize())}: " if is_mixed else ""
        value = f"**{escaped(row.fact.value)}**: " if row.fact.value else ""
        page = f"page {row.citation.page}" if row.citation.page else ""
        scan = "read from a scan" if row.citation.scanned else ""
        place = ", ".join(filter(None, ["" if by_file else escaped(row.file), page, scan]))
        return f"- {kind}{value}“{escaped(row.quote)}”{place and f' ({place})'} [{number}]"

    blocks = []
    for file, group in groupby(enumerate(rows, 1), lambda each: by_file and each[1].file):
        blocks += [f"**{escaped(file)}**"] if file else []
        blocks.append("\n".join(line(*each) for each in group))
    return blocks


def _table(rows: Sequence[_Row]) -> str:
    """What "save it" saves. As a table it suits a spreadsheet as well as a document."""
    columns = {
        "File": [row.file for row in rows],
        "Kind": [row.fact.topic for row in rows] if len({r.fact.topic for r in rows}) > 1 else [],
        "Value": [row.fact.value for row in rows],
        "Passage": [row.quote for row in rows],
        "Page": [str(row.citation.page or "") for row in rows],
    }
    kept = {name: cells for name, cells in columns.items() if any(cells)}
    return table(list(kept), zip(*kept.values(), strict=True))


def as_lines(value: str) -> str:
    """The passages of a listing's table, for a file that is no table. Other text is kept."""
    head, *rows = (re.split(r" ?(?<!\\)\| ?", line) for line in value.splitlines() or [""])
    if head[:2] != ["", "File"] or "Passage" not in head or any(len(r) != len(head) for r in rows):
        return value
    return "\n".join(re.sub(r"\\(\W)", r"\1", row[head.index("Passage")]) for row in rows[1:])


def _sum(facts: Sequence[Finding]) -> str:
    """One total for each way in which the currency is written."""
    totals: dict[str, Decimal] = {}
    for each in facts:
        unit, size = CURRENCY.search(each.value), size_of(each.value, "money")
        if not (unit and size):
            return "Some of these are not in figures, so I have not added them up."
        totals[unit[0]] = totals.get(unit[0], Decimal()) + size
    sums = [f"{unit}{' ' * unit.isalpha()}{total:,.2f}" for unit, total in totals.items()]
    return f"They add up to **{listed(sums)}**."


def _size(row: _Row, topic: Topic, *, descending: bool) -> tuple[bool, Decimal]:
    size = size_of(row.fact.value, topic.form or "")
    return size is None, (size or Decimal()) * (-1 if descending else 1)


def _cautions(facts: Sequence[Finding]) -> tuple[str, ...]:
    fits = [each.fit for each in facts if each.fit is not None]
    cautions = []
    if unchecked := sum(map(is_doubtful, facts)):
        cautions.append(f"The model did not check {unchecked:,} of these.")
    if len(fits) == len(facts) and max(fits) < _WEAK_FIT and not any(e.is_literal for e in facts):
        cautions.append("Nothing matched closely. These are the nearest passages.")
    elif any(each.fit is not None and not each.is_literal for each in facts):
        cautions.append("These were matched by meaning, so some may be missing or out of place.")
    return tuple(cautions)
