"""Real deletion: the one exception to an append-only log."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sayso.errors import DamagedData
from sayso.events import (
    Curated,
    Erased,
    Feedback,
    Notice,
    Recalled,
    RedoRequest,
    Request,
    StateChanged,
    UndoRequest,
)
from sayso.events.views import without_notes
from sayso.store import Store
from sayso.store.aside import Aside, asides
from sayso.store.home import remove
from sayso.store.log import encode, type_name
from sayso.store.memories import Item
from sayso.store.scratch import sweep

_HOLD_NO_COPIES = (Request, RedoRequest, UndoRequest, StateChanged, Erased)
_FORGOTTEN = "[forgotten]"
_EVER = datetime.min.replace(tzinfo=UTC)
_AMONG = "(SELECT value FROM json_each(?))"
_NOT_PROSE = frozenset(
    """verdict paths
    type kind id role tool job model adapter key result state level action decision option binds
    node move edit policy allows stamp
    preview_format recommended remote source was folder path target before after files by purpose
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Loss:
    """What erasing would cost, to be shown before it is done."""

    tasks: tuple[str, ...]
    versions: tuple[Path, ...]
    """Files whose saved versions go, so that changes to them can no longer be undone."""
    adapters: tuple[str, ...]
    """Adapters trained on the text. They are kept, and may repeat it."""
    rules: tuple[str, ...] = ()
    """Rules that go, because they were typed in the task or read from the folder."""
    damaged: bool = False
    """A damaged database that was kept aside may hold the text. It cannot be edited, so it goes."""


def loss_from_task(store: Store, task: str) -> Loss:
    damaged = bool(_damaged_since(store, store.log.task(task).created))
    return replace(_loss(store, [task]), rules=store.rules.texts_from([task], []), damaged=damaged)


def loss_from_folder(store: Store, folder: Path) -> Loss:
    rules = store.rules.texts_from([], store.rules.policies_in(folder))
    loss = _loss(store, list(_copied_from(store, folder)))
    return replace(loss, rules=rules, damaged=bool(_damaged_since(store, _EVER)))


def erase_task(store: Store, task: str) -> None:
    _erase_tasks(store, {task})


def overdue(store: Store, days: int) -> list[str]:
    """The tasks that a retention period would erase now.

    One that waits or runs stays, and so does one that holds a rule in force or a pinned memory.
    """
    rows = store.db.rows(
        """SELECT id FROM tasks WHERE updated < ? AND state NOT IN ('running', 'waiting')
        AND id NOT IN (SELECT task FROM memories WHERE pinned UNION
            SELECT task FROM rules WHERE task IS NOT NULL AND state IN ('on', 'withdrawn'))""",
        (datetime.now(UTC) - timedelta(days)).isoformat(),
    )
    return [task for (task,) in rows]


def expire(store: Store) -> int:
    """Erase what has outlived the retention period. Returns how many tasks went."""
    if (days := store.settings.get().keep_days) is None:
        return 0
    for aside in asides(store.home):
        if datetime.now(UTC) - aside.time > timedelta(days):
            aside.discard()
    if tasks := overdue(store, days):
        _erase_tasks(store, set(tasks))
    return len(tasks)


def erase_memory(store: Store, item: Item) -> None:
    """Take its words out of the task that taught it, and out of every prompt that held them."""
    with store.db.transaction():
        _erase_memory_aside(store, item)
        store.memories.remove([item])
        _erase_memory_words(store, item)
    store.db.scrub()


def reword_memory(store: Store, old: Item, new: Item) -> None:
    """The old words go as if forgotten, since forgetting the new would not find them."""
    with store.db.transaction():
        _erase_memory_aside(store, old)
        store.memories.rewrite(new)
        _erase_memory_words(store, old)
    store.db.scrub()


def erase_taste(store: Store, topic: str) -> None:
    with store.db.transaction():
        for copy in _kept_aside(store, since=None):
            erase_taste(copy, topic)
        store.db.execute("DELETE FROM lessons WHERE topic = ?", topic)
        store.memories.remove(store.memories.find("permission", topic))
    store.db.scrub()


def erase_folder(store: Store, folder: Path) -> None:
    """Blank all that tasks did after they first read from `folder`. The user's words stay.

    Text spreads from a file into prompts, replies and edits of replies in ways that cannot be
    traced, so everything later in the task goes.
    """
    db, gone = store.db, set[int]()
    with db.transaction():
        for copy in _kept_aside(store, since=_EVER):
            erase_folder(copy, folder)
        for task, since in _copied_from(store, folder).items():
            for event in store.log.events(task, after=since):
                is_note = isinstance(event, Feedback) and event.kind == "note"
                is_drop = isinstance(event, Curated) and event.dropped  # It holds no text.
                if not (isinstance(event, _HOLD_NO_COPIES) or is_note or is_drop):
                    blank = Erased(was=type_name(type(event)))
                    db.execute(
                        "UPDATE events SET type = ?, data = ? WHERE id = ?",
                        blank.type,
                        encode(blank),
                        event.id,
                    )
            db.execute("DELETE FROM sources WHERE task = ? AND since >= ?", task, since)
            db.execute("DELETE FROM lessons WHERE task = ? AND event > ?", task, since)
            learnt = {
                item.id: item
                for item in store.memories.find()
                if item.task == task and item.event > since and item.kind != "preference"
            }
            store.memories.remove(learnt.values())
            gone |= learnt.keys()
            db.execute("DELETE FROM versions WHERE task = ?", task)
            db.execute("DELETE FROM tabs WHERE task = ?", task)
            store.live.clear(task)
            store.log.append(task, Notice(text="Text from a revoked folder was erased here."))
            store.log.set_state(task, "done")
        _erase_uses(store, lambda use: use.memory in gone)
        for policy in store.rules.policies_in(folder):
            store.rules.remove_policy(policy)
    store.index.erase(lambda path: path.is_relative_to(folder))
    try:
        remove(store.home / "practice")
    finally:
        erase_leftovers(store)


def erase_leftovers(store: Store) -> None:
    """After rows have gone: the files that only they granted, and every trace on the disk."""
    places = {*store.settings.get().folders, *(place for _, place in places_granted(store))}
    granted = {Path(place).resolve() for place in places}
    store.index.erase(lambda path: granted.isdisjoint([path, *path.parents]))
    sweep(store.home)
    store.db.scrub()


def places_granted(store: Store) -> list[tuple[str, str]]:
    """Each folder or attachment that a task was given for itself, after that task."""
    return store.db.rows(
        "SELECT task, json_extract(data, '$.folder') FROM events WHERE type = 'granted' UNION "
        "SELECT task, value FROM events, json_each(data, '$.attachments') "
        "WHERE events.type = 'request'"
    )


def _erase_tasks(store: Store, tasks: Collection[str]) -> None:
    db, ids = store.db, json.dumps(list(tasks))
    with db.transaction():
        if not (first := db.value(f"SELECT min(created) FROM tasks WHERE id IN {_AMONG}", ids)):
            return
        for copy in _kept_aside(store, since=datetime.fromisoformat(first)):
            _erase_tasks(copy, tasks)
        _erase_uses(store, lambda use: use.source in tasks)
        db.execute(f"DELETE FROM tasks WHERE id IN {_AMONG}", ids)
    erase_leftovers(store)


def _kept_aside(store: Store, since: datetime | None) -> Iterator[Store]:
    """The data that restores replaced, to be erased from in the same way.

    A damaged database cannot be, so one that may hold text written at `since` is discarded. Call
    this in a transaction, which keeps a restore from setting more aside meanwhile.
    """
    for aside in _damaged_since(store, since) if since else ():
        aside.discard()
    for aside in asides(store.home):
        if aside.cause == "replaced":
            try:
                copy = Store(aside.path)
                copy.db.check()
            except DamagedData:
                aside.discard()
                continue
            with closing(copy):
                yield copy


def _damaged_since(store: Store, time: datetime) -> list[Aside]:
    return [each for each in asides(store.home) if each.cause == "damaged" and each.time >= time]


def _erase_memory_aside(store: Store, item: Item) -> None:
    for copy in _kept_aside(store, since=store.log.task(item.task).created):
        for twin in copy.memories.find():
            if (twin.task, twin.event, twin.topic) == (item.task, item.event, item.topic):
                erase_memory(copy, twin)


def _erase_memory_words(store: Store, item: Item) -> None:
    _erase_uses(store, lambda use: use.memory == item.id)
    for words in filter(None, (item.text, item.data.get("said"))):
        _erase_words(store, item.task, words)


def _erase_uses(store: Store, is_meant: Callable[[Recalled], bool]) -> None:
    uses = {(task, use.text) for task, use in store.log.of_type(Recalled) if is_meant(use)}
    for task, words in uses:
        _erase_words(store, task, words)


def _erase_words(store: Store, task: str, words: str) -> None:
    """A prompt's notes go whole, since the shield may have reworded the copy that left."""
    pattern = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE)

    def without(value: Any) -> Any:
        match value:
            case str():
                return pattern.sub(_FORGOTTEN, without_notes(value))
            case list():
                return list(map(without, value))
            case dict():
                fields = {
                    key: each if key in _NOT_PROSE and not isinstance(each, dict) else without(each)
                    for key, each in value.items()
                }
                has_moved = fields.get("original") != value.get("original")
                return fields | ({"details": []} if has_moved else {})
        return value

    db = store.db
    for number, data in db.rows("SELECT id, data FROM events WHERE task = ?", task):
        if (after := without(before := json.loads(data))) != before:
            db.execute("UPDATE events SET data = ? WHERE id = ?", json.dumps(after), number)
    title = without(store.log.task(task).title)
    is_cut_in_them = title.endswith("…") and _FORGOTTEN not in title and words[:12] in title
    db.execute(
        "UPDATE tasks SET title = ? WHERE id = ?", _FORGOTTEN if is_cut_in_them else title, task
    )


def _copied_from(store: Store, folder: Path) -> dict[str, int]:
    """For each task that read inside `folder`, its last event before it did."""
    rows = store.db.rows("SELECT task, source, since FROM sources ORDER BY since DESC")
    return {task: since for task, source, since in rows if Path(source).is_relative_to(folder)}


def _loss(store: Store, tasks: list[str]) -> Loss:
    return Loss(
        tasks=tuple(tasks),
        versions=tuple(sorted({path for task in tasks for path in store.versions.paths(task)})),
        adapters=tuple(
            sorted({name for task in tasks for name in store.adapters.trained_on(task)})
        ),
    )
