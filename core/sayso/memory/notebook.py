"""Memory as one task may use it."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from sayso.events import Request
from sayso.store import Store
from sayso.store.memories import Item, Kind, Lesson


class Notebook:
    """Reads only what was known `before` an event, so that a step that is run again after a pause
    builds the same decisions. With memory off it is blank, and in a private task it takes no notes.
    """

    def __init__(self, store: Store, task: str, before: int = sys.maxsize) -> None:
        is_on = store.settings.get().memory
        self.store = store
        self.task = task
        self.before = before if is_on else 0
        self.is_writable = is_on and bool(task) and not store.log.task(task).private

    @classmethod
    def whole(cls, store: Store) -> "Notebook":
        """To read all that is stored, even with memory off."""
        notebook = cls(store, "")
        notebook.before = sys.maxsize
        return notebook

    def items(self, kind: Kind, topic: str | None = None) -> list[Item]:
        return self.store.memories.find(kind, topic, self.before)

    def item(self, kind: Kind, topic: str) -> Item | None:
        return next(reversed(self.items(kind, topic)), None)

    def lessons(self, kind: str, topic: str | None, most: int) -> list[Lesson]:
        return self.store.lessons.latest(kind, topic, most, self.before)

    def note(self, kind: str, topic: str, event: int, **data: Any) -> None:
        if self.is_writable:
            self.store.lessons.add(self.task, event, kind, topic, data)

    def keep(
        self,
        kind: Kind,
        topic: str,
        text: str,
        event: int,
        data: Mapping[str, Any] = {},
        *,
        replacing: list[Item] | None = None,
        vector: bytes | None = None,
    ) -> bool:
        """Remember `text` in place of what it contradicts: by default, its topic's other items.

        Only the user's own words displace a pinned item. Returns whether anything is new.
        """
        memories = self.store.memories
        with self.store.db.transaction():
            old = memories.find(kind, topic) if replacing is None else replacing
            is_held = kind != "preference" and any(each.pinned for each in old)
            if not self.is_writable or is_held or text in (each.text for each in old):
                return False
            memories.remove(old)
            memories.add(self.task, event, kind, topic, text, data, vector)
        return True

    def drop(self, items: Iterable[Item]) -> None:
        """The user has acted against them."""
        if self.is_writable:
            self.store.memories.remove(each for each in items if not each.pinned)

    def retract(self, event: int) -> None:
        """The user disliked the turn that holds `event`, so it is no example to follow."""
        store = self.store
        starts = [request.id for _, request in store.log.of_type(Request, self.task)]
        turn = range(
            max((start for start in starts if start <= event), default=0),
            min((start for start in starts if start > event), default=sys.maxsize),
        )
        with store.db.transaction():
            procedures = store.memories.find("procedure")
            self.drop(each for each in procedures if each.task == self.task and each.event in turn)
            for kind in ("approval", "routine"):
                store.lessons.withdraw(self.task, kind, turn)
            for topic in store.lessons.withdraw(self.task, "decided", turn):
                self.note("correction", topic, event)
