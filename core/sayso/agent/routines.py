"""Procedures: how a step was done when it went well, for the next time that it comes up.

A procedure is kept as a sentence, and that sentence is what is read back, so the user can edit it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sayso.agent.recalling import note_use
from sayso.agent.work import Result, Work

T = TypeVar("T")


@dataclass(frozen=True)
class Routine:
    work: Work
    topic: str
    occasion: str
    """As in "To tidy Downloads"."""
    agreeing: int = 1
    """How many times running it must be done one way."""

    def recall(self, read: Callable[[str], T | None]) -> T | None:
        item = self.work.notebook.item("procedure", self.topic)
        if item and (found := read(item.text.rpartition(": ")[2].rstrip("."))):
            note_use(self.work, [item])
            return found
        return None

    def learnt(self, result: Result, how: str) -> Result:
        """An undo or a thumbs-down takes it back."""
        notebook, event = self.work.notebook, self.work.step.since
        if result.files and result.outcome == "ok":
            before = notebook.lessons("routine", self.topic, self.agreeing - 1)
            if self.agreeing > 1:
                notebook.note("routine", self.topic, event, how=how)
            if [each.data["how"] for each in before] == [how] * (self.agreeing - 1):
                notebook.keep("procedure", self.topic, f"{self.occasion}: {how}", event)
        return result
