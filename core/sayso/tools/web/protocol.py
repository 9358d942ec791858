"""The one thing that the core asks of a browser."""

from typing import Literal, Protocol

from sayso.events import Record
from sayso.events.web import Gesture
from sayso.tools.web.page import Page, Session


class Order(Record):
    task: str
    """Each task has a page and cookies of its own."""
    action: Gesture | Literal["claim", "look", "point", "restore", "peek", "close"]
    """`claim` takes the page back from the user, and `point` highlights a control.

    `peek` reads an address in a page of its own, which can send nothing.
    """
    ref: str = ""
    text: str = ""
    """The address to open, the text to type, or the options to select, one a line."""
    seek: tuple[str, ...] = ()
    """Text that is to be reported as a control, though nothing marks it as one."""
    sites: tuple[str, ...] = ()
    """Where the page may go."""
    leave: Literal["read", "search", "send"] = "read"
    """The most that the order may cause. The browser holds back whatever goes further."""
    confirms: str = ""
    """The question of a confirmation box that may be answered with yes."""
    session: Session | None = None
    """What a new page starts with."""


class Browser(Protocol):
    def perform(self, order: Order) -> Page:
        """Act, wait for the page to settle, and read it. What goes wrong is the page's `trouble`.

        It blocks, and is never called on a GUI thread.
        """

    def close(self) -> None: ...
