"""The log as a dataset that is fit to leave Sayso: to a file, or into an adapter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from sayso.events import Answer, Erased
from sayso.learning.formats import Json
from sayso.learning.harvest import Selection, harvest
from sayso.learning.replies import ERASED
from sayso.learning.rows import Kind
from sayso.learning.scrubbing import Scrub, scrub_events, scrub_row
from sayso.models.downloads import Report
from sayso.privacy.secrets import find_secrets, without_secrets
from sayso.store import Store

if TYPE_CHECKING:
    from sayso.privacy.shield import Shield

T = TypeVar("T")


def scrubbed_rows(
    store: Store, kind: Kind, report: Report, *, since: datetime | None = None, raw: bool = False
) -> Selection:
    selection = harvest(store.log).select(kind, since)
    scrub_for = _scrubber(store, report, raw)
    rows, skipped = [], selection.skipped
    for row in _reported(selection.rows, "row", report, raw):
        scrubbed = scrub_row(row, scrub_for(row.task))
        if scrubbed.example.good == scrubbed.example.bad:
            skipped["the two answers differ only in hidden details"] += 1
        else:
            rows.append(scrubbed)
    return Selection(rows, skipped)


def scrubbed_events(
    store: Store, report: Report, *, since: datetime | None = None, raw: bool = False
) -> tuple[list[Json], Counter[str]]:
    """Each task's events in order, and a count of those left out."""
    scrub_for = _scrubber(store, report, raw)
    records: list[Json] = []
    skipped: Counter[str] = Counter()
    tasks = [task.id for task in store.log.tasks() if since is None or task.updated >= since]
    for task in _reported(tasks, "task", report, raw):
        events = [each for each in store.log.events(task) if since is None or each.time >= since]
        skipped.update(ERASED for each in events if isinstance(each, Erased))
        if kept := [each for each in events if not isinstance(each, Erased)]:
            records += ({"task": task} | each for each in scrub_events(kept, scrub_for(task)))
    return sorted(records, key=lambda record: record["id"]), skipped


def _scrubber(store: Store, report: Report, raw: bool) -> Callable[[str], Scrub]:
    """The shield is loaded on first need, since that takes a while."""
    if raw:
        return lambda _: _without_secrets

    @cache
    def shield() -> "Shield":
        from sayso.privacy.shield import Shield

        report("Loading the shield", None)
        return Shield.load(store, report)

    def scrub_for(task: str) -> Scrub:
        marks = [mark for _, answer in store.log.of_type(Answer, task) for mark in answer.marks]
        return partial(shield().anonymise, marks=marks)

    return scrub_for


def _without_secrets(texts: Sequence[str]) -> list[str]:
    """A password that one text names as such may stand bare in the next."""
    found = {span.of(text) for text in texts for span in find_secrets(text)}
    return [without_secrets(text, found) for text in texts]


def _reported(items: Sequence[T], noun: str, report: Report, raw: bool) -> Iterator[T]:
    doing = "Dropping secrets" if raw else "Replacing personal details"
    for done, item in enumerate(items):
        report(f"{doing} in {noun} {done + 1} of {len(items)}", done / len(items))
        yield item
