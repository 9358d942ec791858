"""Real deletion: the one exception to an append-only log."""

from dataclasses import dataclass
from pathlib import Path

from sayso.events import Erased, Feedback, Notice, RedoRequest, Request, StateChanged, UndoRequest
from sayso.store import Store
from sayso.store.log import encode, type_name

_HOLD_NO_COPIES = (Request, RedoRequest, UndoRequest, StateChanged, Erased)


@dataclass(frozen=True)
class Loss:
    """What erasing would cost, to be shown before it is done."""

    tasks: tuple[str, ...]
    versions: tuple[Path, ...]
    """Files whose saved versions go, so that changes to them can no longer be undone."""
    adapters: tuple[str, ...]
    """Adapters trained on the text. They are kept, and may repeat it."""


def loss_from_task(store: Store, task: str) -> Loss:
    store.log.task(task)
    return _loss(store, [task])


def loss_from_folder(store: Store, folder: Path) -> Loss:
    return _loss(store, list(_copied_from(store, folder)))


def erase_task(store: Store, task: str) -> None:
    store.db.execute("DELETE FROM tasks WHERE id = ?", task)
    store.db.scrub()


def erase_folder(store: Store, folder: Path) -> None:
    """Blank all that tasks did after they first read from `folder`. The user's words stay.

    Text spreads from a file into prompts, replies and edits of replies in ways that cannot be
    traced, so everything later in the task goes.
    """
    db = store.db
    with db.transaction():
        for task, since in _copied_from(store, folder).items():
            for event in store.log.events(task, after=since):
                is_note = isinstance(event, Feedback) and event.kind == "note"
                if not (isinstance(event, _HOLD_NO_COPIES) or is_note):
                    blank = Erased(was=type_name(type(event)))
                    db.execute(
                        "UPDATE events SET type = ?, data = ? WHERE id = ?",
                        blank.type,
                        encode(blank),
                        event.id,
                    )
            db.execute("DELETE FROM sources WHERE task = ? AND since >= ?", task, since)
            db.execute("DELETE FROM versions WHERE task = ?", task)
            store.live.clear(task)
            store.log.append(task, Notice(text="Text from a revoked folder was erased here."))
            store.log.set_state(task, "done")
    db.scrub()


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
