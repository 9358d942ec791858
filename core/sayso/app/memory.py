"""What Sayso remembers of the user, and how often it has interrupted them."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

from sayso.app.privacy import Privacy
from sayso.errors import InputError
from sayso.events import Passage, Paused
from sayso.memory import statements
from sayso.memory.notebook import Notebook
from sayso.store import Store, erasing
from sayso.store.memories import Item, Kind
from sayso.store.settings import Asking
from sayso.tools.wording import counted, listed

_SETTLED = 1.0
_MOST_LEANINGS = 4


@dataclass(frozen=True)
class Remembered:
    id: str
    kind: Kind | Literal["taste"]
    text: str
    task: str
    """The task that taught it, or for a taste the latest that did."""
    title: str
    """That task's."""
    pinned: bool = False

    @property
    def is_editable(self) -> bool:
        """Whether it can be edited and pinned. The others can only be forgotten."""
        return self.kind not in ("taste", "permission")


@dataclass(frozen=True)
class Interruptions:
    task: str
    time: datetime
    count: int


class Memory:
    def __init__(self, store: Store, privacy: Privacy) -> None:
        self._store = store
        self._privacy = privacy

    def all(self) -> list[Remembered]:
        """Tastes, then the pinned, then the newest."""
        titles = {task.id: task.title for task in self._store.log.tasks()}
        items = sorted(self._store.memories.find(), key=lambda item: (not item.pinned, -item.id))
        found = [Remembered(str(i.id), i.kind, i.text, i.task, "", i.pinned) for i in items]
        return [
            dataclasses.replace(each, title=titles.get(each.task, ""))
            for each in (*self._tastes(), *found)
        ]

    def edit(self, memory: str, text: str) -> None:
        """The new words count as the user's own. It loads the shield, so it can take a moment."""
        item, text = self._editable(memory), " ".join(text.split())
        if not text:
            raise InputError("A memory cannot be empty. Forget it instead.")
        if item.kind == "procedure":
            changed = dataclasses.replace(item, text=text)
        else:
            found = self._privacy.shield(text).wait()["passage"]
            statements.check(text, Passage.model_validate(found))
            topic, data = statements.classified(text)
            changed = dataclasses.replace(
                item, kind="preference", topic=topic, text=text, data=data
            )
        if changed.text != item.text:
            erasing.reword_memory(self._store, item, changed)

    def pin(self, memory: str, pinned: bool = True) -> None:
        """A pinned memory is always recalled, and only the user's own words replace it."""
        self._store.memories.rewrite(dataclasses.replace(self._editable(memory), pinned=pinned))

    def forget(self, memory: str) -> None:
        """Erase it, also from the tasks that used it. For a permission, this revokes it."""
        if memory in self._store.lessons.topics("pick"):
            erasing.erase_taste(self._store, memory)
        else:
            erasing.erase_memory(self._store, self._item(memory))

    def set_enabled(self, enabled: bool) -> None:
        self._store.settings.update(memory=enabled)

    def set_asking(self, asking: str) -> None:
        if asking not in get_args(Asking):
            raise InputError(f"Sayso cannot ask “{asking}”. Choose rarely, balanced or often.")
        self._store.settings.update(asking=asking)

    def interruptions(self) -> list[Interruptions]:
        """For each task, oldest first, how many decisions it raised."""
        counts = Counter(self._store.log.tasks_of(Paused))
        tasks = sorted(self._store.log.tasks(), key=lambda task: task.created)
        return [Interruptions(t.id, t.created, counts[t.id]) for t in tasks if not t.private]

    def _tastes(self) -> list[Remembered]:
        topics = self._store.lessons.topics("pick")
        if not topics:
            return []
        from sayso.memory.tastes import Taste, in_words  # With numpy, it is slow to import.

        found = []
        for topic in topics:
            kind = topic.partition(":")[2]
            taste = Taste(Notebook.whole(self._store), kind)
            leanings = sorted(taste.leanings().items(), key=lambda each: -abs(each[1]))
            words = [w for name, by in leanings if abs(by) > _SETTLED and (w := in_words(name, by))]
            liked = (
                f"you go for {listed(words[:_MOST_LEANINGS])}"
                if words
                else "no one feature stands out"
            )
            text = f"When choosing a {kind}: {liked}, from {counted(len(taste.picks), 'pick')}"
            found += [Remembered(topic, "taste", text, each.task, "") for each in taste.picks[-1:]]
        return found

    def _item(self, memory: str) -> Item:
        for item in self._store.memories.with_ids([int(memory)] if memory.isdecimal() else []):
            return item
        raise InputError(f"There is no memory {memory}. `sayso memory list` shows them.")

    def _editable(self, memory: str) -> Item:
        is_taste = memory in self._store.lessons.topics("pick")
        if is_taste or (item := self._item(memory)).kind == "permission":
            raise InputError("A taste or a permission can only be forgotten.")
        return item
