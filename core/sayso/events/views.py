"""Readings of a task's events that more than one layer needs."""

import re
from collections.abc import Sequence

from sayso.events.plans import Moved
from sayso.events.task import MEMORY_HEADING, Command, Event, Feedback, Reply, StepStarted

REPAIR, HAND_OVER = "repair", "hand_over"

_NOTES = re.compile(rf"\s*{re.escape(MEMORY_HEADING)}(?:\n- .*)*")


def latest_turn(events: Sequence[Event]) -> list[Event]:
    """The user's latest command, and all that came after it."""
    starts = [index for index, event in enumerate(events) if isinstance(event, Command)]
    return list(events[starts[-1] :]) if starts else []


def latest_answer(events: Sequence[Event]) -> str | None:
    replies: list[Reply] = []
    for event in latest_turn(events):
        if isinstance(event, Reply):
            replies.append(event)
        elif isinstance(event, Moved) and event.move == "resume":  # Its old result is out of date.
            replies = [reply for reply in replies if reply.id < event.graph]
    return "\n\n".join(reply.text for reply in replies) or None


def standing(events: Sequence[Event], reply: Reply) -> Reply:
    """A reply as the user left it: the version picked or edited last, or else the newest."""
    first = reply.alternative_to or reply.id
    versions: dict[int, Reply] = {}
    for event in events:
        match event:
            case Reply() if first in (event.id, event.alternative_to):
                reply = versions[event.id] = event
            case Feedback(kind="pick") if event.reply in versions:
                reply = versions[event.reply]
            case Feedback(kind="edit") if event.reply in versions:
                edited = versions[event.reply].model_copy(update={"text": event.text})
                reply = versions[event.reply] = edited
    return reply


def standing_text(events: Sequence[Event], reply: Reply) -> str:
    return standing(events, reply).text


def without_notes(text: str) -> str:
    """A prompt's text, less what memory added under its heading."""
    return _NOTES.sub("", text)


def is_mending(step: StepStarted) -> bool:
    """Whether a step only deals with a failed check, and is no work that was asked for."""
    return step.tool in (REPAIR, HAND_OVER) or bool(step.arguments.get("mending"))
