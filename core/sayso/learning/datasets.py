"""The log as a dataset that is fit to leave Sayso: to a file, or into an adapter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from sayso.events import Answer, Erased, ModelCall
from sayso.learning.formats import Json
from sayso.learning.harvest import FROM_A_PROVIDER, Scope, Selection
from sayso.learning.replies import ERASED
from sayso.learning.scrubbing import Scrub, scrub_events, scrub_row
from sayso.models.downloads import Report
from sayso.privacy.secrets import find_secrets, without_secrets
from sayso.store import Store

if TYPE_CHECKING:
    from sayso.privacy.shield import Shield

T = TypeVar("T")


def scrubbed_rows(store: Store, selection: Selection, report: Report, *, raw: bool) -> Selection:
    scrub_for = scrubber(store, report, raw)
    reported = _reported(selection.rows, "row", report, raw)
    rows = [scrub_row(row, scrub_for(row.task)) for row in reported]
    alike = [row for row in rows if row.example.good == row.example.bad]
    scrubbed = Selection(rows, selection.unused)
    return scrubbed.without(alike, "the two answers differ only in hidden details")


def scrubbed_events(
    store: Store, scope: Scope, report: Report, *, raw: bool, most: int | None = None
) -> tuple[list[Json], dict[str, int]]:
    """The events of at `most` so many tasks, in order, and a count of those left out."""
    scrub_for = scrubber(store, report, raw)
    records: list[Json] = []
    skipped: Counter[str] = Counter()
    recent = (t for t in store.log.tasks() if scope.since is None or t.updated >= scope.since)
    for task in _reported([t.id for t in recent if not t.private][:most], "task", report, raw):
        kept = []
        for event in filter(scope.covers, store.log.events(task)):
            if isinstance(event, Erased):
                skipped[ERASED] += 1
            else:
                kept.append(event)
        # A provider's words spread into later prompts and drafts, so its whole task goes.
        if not scope.remote and any(call.remote for _, call in store.log.of_type(ModelCall, task)):
            skipped[FROM_A_PROVIDER] += len(kept)
        elif kept:
            records += ({"task": task} | each for each in scrub_events(kept, scrub_for(task)))
    return sorted(records, key=lambda record: record["id"]), dict(skipped.most_common())


def scrubber(store: Store, report: Report, raw: bool) -> Callable[[str], Scrub]:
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
