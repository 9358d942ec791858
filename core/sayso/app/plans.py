"""A task's plan as an outline, which can be changed before, during and after the run."""

from collections.abc import Callable, Sequence

from sayso.agent.plans import editing
from sayso.agent.plans.editing import Change
from sayso.agent.plans.outline import Item, as_text, outline
from sayso.app.private import PrivateTasks
from sayso.errors import InputError
from sayso.events import BaseEvent, Event
from sayso.events.plans import Policy, StepsEdited
from sayso.privacy.destinations import remote_named
from sayso.store import Store
from sayso.workers.runner import Runner

__all__ = ["Item", "Plans", "as_text"]


class Plans:
    """Each change names an `Item` by its id, and returns at once. A stopped task stays stopped."""

    def __init__(self, store: Store, runner: Runner, private: PrivateTasks) -> None:
        self._store = store
        self._runner = runner
        self._private = private

    def outline(self, task: str) -> tuple[Item, ...]:
        """The steps of the latest request, and of the latest long job, with their nodes."""
        self._store.log.task(task)
        return outline(self._store.log.events(task))

    def reword(self, task: str, item: str, text: str) -> None:
        """Have a step do something else, or a node look for something else."""
        self._change(task, Change("reword", item, text=_words(text)))

    def move(self, task: str, item: str, position: int) -> None:
        """Put an item at a place, from 1, among those beside it. No step goes before one begun."""
        self._change(task, Change("move", item, position=position))

    def drop(self, task: str, item: str) -> None:
        self._change(task, Change("drop", item))

    def redo(self, task: str, item: str, *, remote: str | None = None) -> None:
        """Do one item again, here or with a provider, or bring back one that was dropped."""
        if remote is not None:
            remote_named(self._store, remote)
        self._change(task, Change("redo", item, remote=remote))

    def add(self, task: str, text: str) -> None:
        """Add a step after the others."""
        self._record(task, lambda events: editing.events_for_adding(events, _words(text)))

    def use_policy(self, policy: Policy | None) -> None:
        """Who picks the moves of a long job. None leaves it to what was measured for the model."""
        self._store.settings.update(plan_policy=policy)

    def _change(self, task: str, change: Change) -> None:
        self._record(task, lambda events: editing.events_for(events, change))

    def _record(self, task: str, make: Callable[[Sequence[Event]], list[BaseEvent]]) -> None:
        log = self._store.log
        with self._store.db.transaction():
            row = log.task(task)
            written = [log.append(task, event) for event in make(log.events(task))]
            # A question about the step under way still stands when only later steps have changed.
            asked = log.decision(row.decision_id)[1] if row.decision_id else None
            is_later = all(isinstance(event, StepsEdited) for event in written)
            if row.state == "stopped" or (asked and asked.kind != "plan" and is_later):
                return
            self._private.hold(task)
            log.set_state(task, "running")
        self._runner.run(task)


def _words(text: str) -> str:
    if not text.strip():
        raise InputError("The step is empty. Say what it should do, or drop it.")
    return text.strip().encode("utf-8", "replace").decode()
