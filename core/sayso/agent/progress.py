"""Where a task stands, read from its events alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from sayso.events import (
    Answer,
    Browsed,
    Command,
    Erased,
    Event,
    Planned,
    Proposal,
    StepFinished,
    StepStarted,
)
from sayso.events.plans import StepsEdited

# Plans of these tools alone leave the earlier work standing, so that "try again" still finds it.
_ASIDES = frozenset(
    {
        "drop",
        "history",
        "about",
        "redo",
        "remember",
        "list_memories",
        "repair",
        "hand_over",
        "list_rules",
    }
)


@dataclass
class Progress:
    cue: Command | Answer | None = None
    """What no plan has yet taken account of: a command, or the answer that refused a step."""
    open_step: StepStarted | None = None
    ahead: tuple[Proposal, ...] = ()
    """The steps of the present plan that have not begun."""
    unfinished: tuple[Proposal, ...] = ()
    """The steps of the last real plan that did not succeed, which new words may amend."""
    was_interrupted: bool = False
    """Whether the latest step was set aside for a command."""
    last_done: Proposal | None = None
    steps_this_turn: int = 0
    has_page: bool = False
    """The task has opened a page in the browser."""


def progress_of(events: Sequence[Event]) -> Progress:
    now, answer, is_aside = Progress(), None, False
    for event in events:
        match event:
            case Planned(steps=steps):
                now.cue, now.ahead = None, steps
                is_aside = all(step.tool in _ASIDES for step in steps)
                if not is_aside:
                    now.unfinished = steps
            case StepsEdited(steps=steps):
                under_way = now.unfinished[:1] if now.open_step and not is_aside else ()
                now.ahead, now.unfinished = steps, (*under_way, *steps)
                now.was_interrupted, is_aside = False, is_aside and bool(now.open_step)
            case StepStarted():
                now.open_step, now.ahead = event, now.ahead[1:]
                now.steps_this_turn += 1
            case Answer():
                answer = event
            case StepFinished(result="ok"):
                now.open_step, now.was_interrupted = None, False
                if not is_aside and now.unfinished:
                    now.last_done, now.unfinished = now.unfinished[0], now.unfinished[1:]
            case StepFinished(result=result):
                # A model that leads is shown its failed step. Any other plan ends here.
                leads = tuple(step for step in now.ahead if step.tool == "lead")
                now.open_step, now.ahead = None, leads if result == "failed" else ()
                now.was_interrupted = result == "abandoned"
                if result == "denied":
                    now.cue = answer
            case Browsed():
                now.has_page = True
            case Erased():
                now = Progress()
            case _ if isinstance(event, Command):
                now.cue, now.steps_this_turn = event, 0
    return now
