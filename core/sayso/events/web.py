"""What was done in the browser. No value of a log-in, a code or a payment field is ever here."""

from typing import Literal

from sayso.events.base import BaseEvent

Gesture = Literal["click", "hover", "type", "select", "enter", "scroll", "back", "open"]


class Browsed(BaseEvent):
    type: Literal["browsed"] = "browsed"
    action: Gesture | Literal["arrive", "gather", "choose", "download", "skip"]
    url: str
    by: Literal["agent", "user"] = "agent"
    """The user's own moves are a demonstration."""
    role: str = ""
    label: str = ""
    nth: int = 0
    """With the role and the label, it finds the control again on a page that was reloaded."""
    text: str = ""
    """What was typed or selected; a page's title; a download's digest."""
    aim: int | None = None
    """Which part of the request it served."""
    purpose: str = ""
    acting: int | None = None
    """For what may have submitted something: its `Acting`, whose outcome says if it happened."""
    repeatable: bool = True
    """It changed nothing but the page in view, so a reloaded page needs it again.

    An approved click that turns out to be so is logged once more, with the purpose "again".
    """
    items: tuple[dict[str, str], ...] = ()
