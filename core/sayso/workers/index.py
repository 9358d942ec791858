"""Does the reading that questions have left undone: in a worker's idle time, or to order."""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sayso.agent.resources import Resources
from sayso.errors import Cancelled, InputError, SaysoError
from sayso.models import catalogue
from sayso.models.downloads import fetch
from sayso.rules.closing import closed_to
from sayso.store import Store
from sayso.store.index import Entry
from sayso.tools import Workspace, indexing
from sayso.workers.jobs import Report, telling

_SECONDS_BETWEEN_REPORTS = 0.25


def run(store: Store, report: Report) -> dict[str, Any]:
    """Index all of the folders that every task may use."""
    tell, folders = telling(report), store.settings.get().folders
    if not folders:
        raise InputError("No folder is granted. Grant one with `sayso folders grant`.")

    def check() -> None:
        if not set(folders) <= set(store.settings.get().folders):
            raise Cancelled

    fetch([catalogue.EMBEDDER], tell)
    is_closed = closed_to(store, "", "look_up", [])
    paths = Workspace(list(map(Path, folders)), (), store.home, is_closed=is_closed).files()
    files = {entry.id for entry in indexing.rescan(store.index, paths, check)}
    told = 0.0
    for activity, fraction in _keep_up(store, Resources(store), heavy_too=True):
        if time.monotonic() - told > _SECONDS_BETWEEN_REPORTS:
            tell(activity, fraction)
            told = time.monotonic()
    entries = [entry for entry in store.index.entries() if entry.id in files]
    return {
        "read": sum(entry.passages > 0 for entry in entries),
        "skipped": [entry.problem for entry in entries if entry.problem],
    }


def while_idle(store: Store, resources: Resources, is_idle: Callable[[], bool]) -> None:
    with contextlib.suppress(SaysoError):  # The next question will say what is wrong.
        pieces = _keep_up(store, resources, heavy_too=False)  # A new task must not wait for one.
        while is_idle() and next(pieces, None):
            pass


def _keep_up(store: Store, resources: Resources, *, heavy_too: bool) -> Iterator[tuple[str, float]]:
    def is_wanted(entry: Entry) -> bool:
        is_closed = closed_to(store, "", "look_up", [])  # A rule may have been added this moment.
        is_open = not (is_closed and is_closed(Path(entry.path)))
        return is_open and (heavy_too or not indexing.is_heavy(entry))

    return indexing.keep_up(store.index, lambda texts: resources.embedder.embed(texts), is_wanted)
