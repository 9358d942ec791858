"""Readings of a task's events that more than one layer needs."""

from collections.abc import Sequence

from sayso.events.task import Command, Event, Feedback, Reply


def latest_turn(events: Sequence[Event]) -> list[Event]:
    """The user's latest command, and all that came after it."""
    starts = [index for index, event in enumerate(events) if isinstance(event, Command)]
    return list(events[starts[-1] :]) if starts else []


def latest_answer(events: Sequence[Event]) -> str | None:
    replies = [event.text for event in latest_turn(events) if isinstance(event, Reply)]
    return "\n\n".join(replies) or None


def standing_text(events: Sequence[Event], reply: Reply) -> str:
    """A reply as the user left it: the version picked or edited last, or else the newest."""
    first = reply.alternative_to or reply.id
    texts: dict[int, str] = {}
    standing = first
    for event in events:
        match event:
            case Reply() if first in (event.id, event.alternative_to):
                texts[event.id], standing = event.text, event.id
            case Feedback(kind="edit" | "pick") if event.reply in texts:
                standing = event.reply
                if event.kind == "edit":
                    texts[standing] = event.text
    return texts.get(standing, reply.text)
