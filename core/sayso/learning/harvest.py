"""Reads the whole log into rows, and accounts for each piece of feedback that gives none."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from sayso.events import Answer, BaseEvent, Erased, Feedback, StepFinished, Verdict
from sayso.learning.curating import Entry, curated
from sayso.learning.decisions import from_decisions
from sayso.learning.history import History
from sayso.learning.replies import ERASED, from_replies
from sayso.learning.rows import Kind, Row, Skip
from sayso.learning.verdicts import from_verdicts
from sayso.store.log import Log, type_name

FROM_A_PROVIDER = "a remote model wrote it"
_OF_ANOTHER_KIND: dict[Kind, str] = {
    "demonstration": "it accepts no work",
    "pair": "it compares no two answers",
    "label": "it is a comparison, not a rating",
}


@dataclass(frozen=True)
class Scope:
    """Which feedback is wanted."""

    since: datetime | None = None
    remote: bool = True
    """Whether rows that hold a provider's text are."""
    only: Collection[int] | None = None

    def covers(self, event: BaseEvent) -> bool:
        is_recent = self.since is None or event.time >= self.since
        return is_recent and (self.only is None or event.id in self.only)


EVERYTHING = Scope()


@dataclass(frozen=True)
class Selection:
    rows: list[Row]
    unused: dict[int, str]
    """Why each piece of feedback that gave no row gave none."""

    @property
    def skipped(self) -> dict[str, int]:
        return dict(Counter(self.unused.values()).most_common())

    def without(self, rows: Collection[Row], reason: str) -> "Selection":
        left_out = {row.id for row in rows}
        kept = [row for row in self.rows if row.id not in left_out]
        lost = {row.event for row in rows} - {row.event for row in kept}
        return Selection(kept, self.unused | dict.fromkeys(lost, reason))


@dataclass
class Harvest:
    feedback: list[Feedback | Answer | StepFinished | Erased] = field(default_factory=list)
    found: list[Row | Skip] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def select(self, kind: Kind, scope: Scope = EVERYTHING) -> Selection:
        """The rows of one kind, oldest first."""
        wanted = {event.id for event in self.feedback if scope.covers(event)}
        rows: dict[tuple[str, str], Row] = {}
        reasons: dict[int, str] = {}
        for each in sorted(self.found, key=lambda each: each.event):
            if each.event not in wanted or each.kind not in (kind, None):
                continue
            if isinstance(each, Skip):
                reasons[each.event] = each.reason
            elif each.remote and not scope.remote:
                reasons[each.event] = FROM_A_PROVIDER
            elif fault := _fault(each):
                reasons[each.event] = fault
            elif rows.setdefault((each.task, repr(each.example)), each) is not each:
                reasons[each.event] = "it repeats another row of its task"
        unused = sorted(wanted - {row.event for row in rows.values()})
        unused_for = {event: reasons.get(event, _OF_ANOTHER_KIND[kind]) for event in unused}
        return Selection(list(rows.values()), unused_for)


def harvest(log: Log) -> Harvest:
    """A private task is passed over, and not even counted."""
    result, private = Harvest(), {task.id for task in log.tasks() if task.private}
    kinds = Feedback, Answer, Verdict
    for task in dict.fromkeys(task for kind in kinds for task in log.tasks_of(kind)):
        if task not in private:
            history = History(task, log.events(task))
            unasked = {row.event: row for row in from_verdicts(history)}
            rows = [*from_replies(history), *from_decisions(history), *unasked.values()]
            found, entries = curated(history, rows)
            result.feedback += [*history.all(Feedback), *history.all(Answer)]
            result.feedback += [end for end in history.all(StepFinished) if end.id in unasked]
            result.found += found
            result.entries += entries
    for task, erased in log.of_type(Erased):
        if task not in private and erased.was in (type_name(Feedback), type_name(Answer)):
            result.feedback.append(erased)
            result.found.append(Skip(erased.id, ERASED))
    return result


def _fault(row: Row) -> str | None:
    if "" in (row.example.good, row.example.bad):
        return "an answer is empty"
    if row.example.good == row.example.bad:
        return "the two answers are the same"
    return None
