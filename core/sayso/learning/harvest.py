"""Reads the whole log into rows, and accounts for each piece of feedback that gives none."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from sayso.events import Answer, Erased, Feedback
from sayso.learning.decisions import from_decisions
from sayso.learning.history import History
from sayso.learning.replies import ERASED, from_replies
from sayso.learning.rows import Kind, Row, Skip
from sayso.store.log import Log, type_name

_OF_ANOTHER_KIND: dict[Kind, str] = {
    "demonstration": "it accepts no work",
    "pair": "it compares no two answers",
    "label": "it is a comparison, not a rating",
}


@dataclass(frozen=True)
class Selection:
    rows: list[Row]
    skipped: Counter[str]
    """Feedback that gave no row, by reason."""


@dataclass
class Harvest:
    feedback: list[Feedback | Answer | Erased] = field(default_factory=list)
    found: list[Row | Skip] = field(default_factory=list)

    def select(self, kind: Kind, since: datetime | None = None) -> Selection:
        """The rows of one kind, oldest first."""
        wanted = {event.id for event in self.feedback if since is None or event.time >= since}
        rows: dict[tuple[str, str], Row] = {}
        reasons: dict[int, str] = {}
        for each in sorted(self.found, key=lambda each: each.event):
            if each.event not in wanted or each.kind not in (kind, None):
                continue
            if isinstance(each, Skip):
                reasons[each.event] = each.reason
            elif fault := _fault(each):
                reasons[each.event] = fault
            elif rows.setdefault((each.task, repr(each.example)), each) is not each:
                reasons[each.event] = "it repeats another row of its task"
        unused = sorted(wanted - {row.event for row in rows.values()})
        skipped = Counter(reasons.get(event, _OF_ANOTHER_KIND[kind]) for event in unused)
        return Selection(list(rows.values()), skipped)


def harvest(log: Log) -> Harvest:
    result = Harvest()
    for task in dict.fromkeys(task for kind in (Feedback, Answer) for task, _ in log.of_type(kind)):
        history = History(task, log.events(task))
        result.feedback += [*history.all(Feedback), *history.all(Answer)]
        result.found += [*from_replies(history), *from_decisions(history)]
    for _, erased in log.of_type(Erased):
        if erased.was in (type_name(Feedback), type_name(Answer)):
            result.feedback.append(erased)
            result.found.append(Skip(erased.id, ERASED))
    return result


def _fault(row: Row) -> str | None:
    if "" in (row.example.good, row.example.bad):
        return "an answer is empty"
    if row.example.good == row.example.bad:
        return "the two answers are the same"
    return None
