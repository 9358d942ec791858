"""One task's events, read for what was asked, what was shown and what was taken back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from sayso.events import (
    BaseEvent,
    Command,
    Event,
    Feedback,
    Intent,
    Message,
    ModelCall,
    Paused,
    Request,
    StepStarted,
    UndoRequest,
    Verdict,
)
from sayso.events.views import is_mending
from sayso.learning.rows import Author, Example, Kind, Row, Source

E = TypeVar("E", bound=BaseEvent)


@dataclass(frozen=True)
class Work:
    """Something that the user judged: a prompt, and the whole turn that answered it."""

    prompt: tuple[Message, ...]
    text: str
    call: ModelCall | None = None
    rendered: bool = True
    unseen: str = ""
    """The opening of the turn, where the user was not shown it."""

    @classmethod
    def of(cls, call: ModelCall, shown: str) -> "Work":
        """What was `shown` counts, not the call's output: a draft may have been edited since."""
        prompt, prefill = call.prompt, ""
        if prompt and prompt[-1].role == "assistant":
            prompt, prefill = prompt[:-1], prompt[-1].content
        unseen = "" if shown.lstrip().startswith(prefill.strip()) else prefill
        return cls(prompt, (unseen + shown).strip(), call, rendered=False, unseen=unseen)

    @property
    def remote(self) -> str:
        return (self.call and self.call.remote) or ""

    def author_of(self, answer: str | None) -> Author:
        if answer != self.text:
            return "user"
        return "model" if self.call else "code"

    def corrected(self, edit: str) -> str:
        """The turn as it would have been, had it shown `edit`."""
        return (self.unseen + edit).strip()


class History:
    def __init__(self, task: str, events: Sequence[Event]) -> None:
        self.task = task
        self.events = events
        self._by_id = {event.id: event for event in events}
        self._commands = [event for event in events if isinstance(event, Command)]
        self._steps = self.all(StepStarted)
        # What a repair took back has failed its check, and says nothing of the user's wishes.
        undone = _undone([each for each in self.all(Intent) if not self.is_part_of_repair(each)])
        self._verdicts = {
            step: Verdict.of(each for each in verdict.findings if each.step == step)
            for verdict in self.all(Verdict)
            for step in {each.step for each in verdict.findings}
        }
        self.undone_decisions = {intent.decision for intent in undone}
        self._undone_turns = {self.command_before(intent).id for intent in undone}
        self._undone_calls = {
            pause.call for pause in self.all(Paused) if pause.decision.id in self.undone_decisions
        }

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def get(self, kind: type[E], number: int) -> E | None:
        """None when the event has been erased."""
        event = self._by_id.get(number)
        return event if isinstance(event, kind) else None

    def command_before(self, event: BaseEvent) -> BaseEvent:
        return next((each for each in reversed(self._commands) if each.id < event.id), event)

    def request_before(self, event: BaseEvent) -> str:
        earlier = (each for each in reversed(self._commands) if each.id < event.id)
        return next((each.text for each in earlier if isinstance(each, Request)), "")

    def is_part_of_undo(self, event: BaseEvent) -> bool:
        return isinstance(self.command_before(event), UndoRequest)

    def step_of(self, event: BaseEvent) -> StepStarted | None:
        return next((each for each in reversed(self._steps) if each.id < event.id), None)

    def is_part_of_repair(self, event: BaseEvent) -> bool:
        step = self.step_of(event)
        return step is not None and is_mending(step)

    def verdict_on(self, event: BaseEvent) -> Verdict:
        """What the last check found of the step that `event` belongs to."""
        step = self.step_of(event)
        return self._verdicts.get(step.id if step else 0) or Verdict.of(())

    def flaw(self, shown: BaseEvent, work: Work, accepted: str) -> str | None:
        """Why the `accepted` text must not serve as a demonstration, if it must not."""
        if self.command_before(shown).id in self._undone_turns or (
            work.call and work.call.id in self._undone_calls
        ):
            return "the work was undone"
        if self.verdict_on(shown).result == "failed":
            return "the work failed its check"
        if work.call and not work.call.complete and accepted.endswith(work.call.output.strip()):
            return "the answer was cut short"
        return None

    def judged_by(self, feedback: BaseEvent) -> BaseEvent:
        """The reply that feedback is about. An answer belongs to the step that asked for it."""
        reply = self.get(BaseEvent, feedback.reply) if isinstance(feedback, Feedback) else None
        return reply or feedback

    def row(
        self,
        kind: Kind,
        source: Source,
        feedback: BaseEvent,
        work: Work,
        *,
        good: str | None = None,
        bad: str | None = None,
        reason: str = "",
        against: str = "",
    ) -> Row:
        """`against` tells apart the pairs that one piece of feedback gives."""
        return Row(
            id="-".join(filter(None, (self.task, str(feedback.id), kind, against))),
            kind=kind,
            example=Example(work.prompt, good, bad),
            task=self.task,
            event=feedback.id,
            time=feedback.time,
            source=source,
            written_by=work.author_of(bad if good is None else good),
            reason=reason,
            model=work.call.model if work.call else "",
            remote=work.remote,
            rendered=work.rendered,
            reward=self.verdict_on(self.judged_by(feedback)).reward,
        )


def _undone(intents: list[Intent]) -> list[Intent]:
    """The changes that stand undone. An undo that was itself undone does not count."""
    taken_back: set[int | None] = set()
    for intent in reversed(intents):
        if intent.id not in taken_back:
            taken_back.add(intent.undoes)
    return [intent for intent in intents if intent.id in taken_back and intent.undoes is None]
