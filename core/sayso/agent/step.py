"""What a step may do: call the model, pause for the user, and show its progress.

A step is an ordinary function that is run again from its start after every pause or restart. Its
model calls come back from the log, and its files are read afresh. A decision that is rebuilt with
the same fingerprint finds its answer; one that differs by a byte is asked again.
"""

import hashlib
import re
import time
from collections.abc import Callable, Generator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from sayso.errors import Cancelled
from sayso.events import Answer, BaseEvent, Decision, Event, Message, ModelCall, Notice, Paused
from sayso.memory.notebook import Notebook
from sayso.models.engine import Engine, Grammar, Prompt, Sampling
from sayso.rules.actions import Action
from sayso.store import Store
from sayso.store.live import Live
from sayso.turns import give_way

E = TypeVar("E", bound=BaseEvent)
R = TypeVar("R")

_SECONDS_BETWEEN_UPDATES = 0.05
_YES = re.compile(
    r"(?:(?:yes|yeah|yep|y|ok(?:ay)?|sure|fine|approved?|go ahead|do it|please)\b\W*)+", re.I
)


class Waiting(Exception):
    """Unwinds a step that needs the user."""

    def __init__(self, pause: Paused) -> None:
        self.pause = pause


class Step:
    def __init__(
        self,
        store: Store,
        task: str,
        since: int,
        engine: Callable[[], Engine],
        cancelled: Callable[[], bool],
    ) -> None:
        """`since` is the id of the event after which this step's own begin."""
        self.store = store
        self.task = task
        self.cancelled = cancelled
        self.since = since
        self.touched: set[Path] = set()
        """The files whose names or text this run of the step has used."""
        self.oversee: Callable[[Action], tuple[str, ...]] = lambda _: ()
        """`oversight.check`, for code that has the step but not its work."""
        self._engine = engine
        self._answers_taken: set[str] = set()

    @property
    def engine(self) -> Engine:
        return self._engine()

    @cached_property
    def notebook(self) -> Notebook:
        return Notebook(self.store, self.task, before=self.since)

    def events(self) -> list[Event]:
        """This step's events so far."""
        return self.store.log.events(self.task, after=self.since)

    def record(self, event: E) -> E:
        """Append to the log, unless the user has stopped or steered the task meanwhile."""
        with self.store.db.transaction():
            if self.cancelled():
                raise Cancelled
            return self.store.log.append(self.task, event)

    def tell(self, text: str) -> None:
        """Say something in passing, once, however often the step is run."""
        if not any(isinstance(event, Notice) and event.text == text for event in self.events()):
            self.record(Notice(text=text))

    def show(self, live: Live) -> None:
        with self.store.db.transaction():
            if not self.cancelled():
                self.store.live.show(self.task, live)

    def decide(self, decision: Decision, call: int | None = None) -> Answer:
        """The user's answer to exactly this decision. With none yet, the step ends as `Waiting`."""
        fingerprint, events = decision.fingerprint(), self.events()
        same = {
            event.decision.id
            for event in events
            if isinstance(event, Paused) and event.decision.fingerprint() == fingerprint
        } - self._answers_taken
        unspent = {each for each in same if not self.store.log.is_spent(each)}
        for event in events:
            if isinstance(event, Answer) and event.decision in unspent:
                self._answers_taken.add(event.decision)
                if not (decision.needs_approval and _YES.fullmatch(event.text or "")):
                    return event
                self.tell("Words never approve. To go ahead, choose Approve.")
        raise Waiting(Paused(decision=decision, call=call))

    def recall(self, key: str) -> ModelCall | None:
        """The model call that an earlier run of this step recorded under `key`."""
        return self.store.log.model_call(self.task, self.since, key)

    def generate(
        self,
        job: str,
        prompt: Prompt,
        sampling: Sampling,
        grammar: Grammar | None = None,
        *,
        activity: str | None = None,
    ) -> ModelCall:
        """One job for the on-device model. With an `activity`, the user sees it being written."""
        key = call_key(job, prompt, sampling, grammar)
        if recorded := self.recall(key):
            return recorded
        give_way()
        engine = self.engine
        pieces = engine.stream(prompt, sampling, grammar, self.cancelled)
        if activity:
            text, complete = self.relay(pieces, activity, engine.name, prompt.prefill)
        else:
            text, complete = _drain(pieces, lambda _: None)
        return self._record_call(job, prompt, text, key, complete)

    def score(self, job: str, prompt: Prompt, options: Sequence[str]) -> list[float]:
        """The on-device model's log-probability of each option."""
        key = call_key(job, prompt, options)
        if recorded := self.recall(key):
            return list(recorded.scores)
        give_way()
        scores = self.engine.score(prompt, options, self.cancelled)
        best = options[scores.index(max(scores))]
        self._record_call(job, prompt, best, key, scores=scores)
        return scores

    def relay(
        self, pieces: Generator[str, None, R], activity: str, model: str, opening: str = ""
    ) -> tuple[str, R]:
        """Show a stream to the user as it comes. Returns its whole text, and what it returned."""
        self.show(Live(activity, model))
        shown_at = 0.0

        def update(text: str) -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                self.show(Live(activity, model, opening + text))
                shown_at = time.monotonic()

        return _drain(pieces, update)

    def _record_call(
        self,
        job: str,
        prompt: Prompt,
        output: str,
        key: str,
        complete: bool = True,
        scores: Sequence[float] = (),
    ) -> ModelCall:
        engine = self.engine
        opening: Sequence[Message] = (
            [Message(role="assistant", content=prompt.prefill)] if prompt.prefill else []
        )
        return self.record(
            ModelCall(
                job=job,
                prompt=(*prompt.messages, *opening),
                output=output,
                model=engine.name,
                adapter=engine.adapter.name if engine.adapter else None,
                key=key,
                complete=complete,
                scores=tuple(scores),
            )
        )


def call_key(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]


def _drain(pieces: Generator[str, None, R], on_text: Callable[[str], None]) -> tuple[str, R]:
    text = ""
    while True:
        try:
            text += next(pieces)
        except StopIteration as end:
            return text, end.value
        on_text(text)
        give_way()
