"""The steps that await a verdict. The log says where to look, and never what will be found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from sayso.agent.work import Work
from sayso.events import (
    Answer,
    BaseEvent,
    Event,
    Intent,
    Operation,
    Option,
    Paused,
    Proposal,
    StateChanged,
    StepFinished,
    StepStarted,
    Verdict,
)
from sayso.events.views import is_mending

E = TypeVar("E", bound=BaseEvent)
Wait = tuple[datetime, datetime]


@dataclass(frozen=True)
class Deed:
    """A step that was reported done."""

    work: Work
    """As the step was given it."""
    started: StepStarted
    finished: StepFinished
    events: Sequence[Event]

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def operations(self) -> list[Operation]:
        return [each for intent in self.all(Intent) for each in intent.operations]

    @property
    def written(self) -> Operation | None:
        return next((each for each in self.operations if each.action == "write"), None)

    @property
    def replies(self) -> list[tuple[str, str]]:
        """Each question or choice that was put to the user, with what they said or picked."""
        asked = {pause.decision.id: pause.decision for pause in self.all(Paused)}
        answers = ((asked.get(each.decision), each) for each in self.all(Answer))
        return [
            (decision.prompt, answer.text or _label(decision.option(answer.option)))
            for decision, answer in answers
            if decision and not decision.needs_approval
        ]

    @property
    def edited(self) -> str | None:
        return next((each.edited for each in reversed(self.all(Answer)) if each.approved), None)

    @property
    def proposal(self) -> Proposal:
        started = self.started
        return Proposal(tool=started.tool, request=started.request, arguments=started.arguments)


def unjudged(events: Sequence[Event]) -> list[Event]:
    """All since the task was last done."""
    ends = [at for at, e in enumerate(events) if isinstance(e, StateChanged) and e.state == "done"]
    return list(events[ends[-1] + 1 :] if ends else events)


def deeds_of(work: Work) -> list[Deed]:
    """Those that still stand: less what the user has undone, and what a repair has done again."""
    recent = unjudged(work.history)
    deeds = list(_deeds(work, recent))
    verdict = next((event.id for event in recent if isinstance(event, Verdict)), 0)
    undone = {i.undoes: deed for deed in deeds for i in deed.all(Intent) if i.undoes}

    def stands(deed: Deed) -> bool:
        undo = next((undone[i.id] for i in deed.all(Intent) if i.id in undone), None)
        if is_mending(deed.started) or (undo and not is_mending(undo.started)):
            return False
        is_redone = any(
            deed.started.id < verdict < each.started.id
            and (each.started.tool, each.started.request)
            == (deed.started.tool, deed.started.request)
            and bool(each.operations) == bool(deed.operations)
            for each in deeds
        )
        # A move that is made again is still judged on all the files that it first covered.
        return not (is_redone and (undo or deed.written or not deed.operations))

    return list(filter(stands, deeds))


def waits_in(events: Sequence[Event]) -> list[Wait]:
    """The times in which the task was at rest, and the user may have been at the files."""
    states = [event for event in events if isinstance(event, StateChanged)]
    return [(a.time, b.time) for a, b in pairwise(states) if a.state != "running"]


def followed(path: Path, later: Sequence[Operation]) -> Path | None:
    """Where later steps have taken what was at `path`. None if they have removed it."""
    for each in later:
        if path.is_relative_to(each.path) and each.action in ("trash", "remove_folder"):
            return None
        if path.is_relative_to(each.path) and each.action == "move" and each.target:
            path = each.target / path.relative_to(each.path)
    return path


def _deeds(work: Work, events: Sequence[Event]) -> Iterator[Deed]:
    starts = {event.id: event for event in events if isinstance(event, StepStarted)}
    for end in events:
        if isinstance(end, StepFinished) and end.result == "ok" and (start := starts.get(end.step)):
            then = replace(
                work,
                history=[event for event in work.history if event.id < start.id],
                tool=start.tool,
                words=start.request,
                arguments=start.arguments,
            )
            yield Deed(then, start, end, [e for e in events if start.id < e.id < end.id])


def _label(option: Option | None) -> str:
    return option.label if option else ""
