"""Effects beyond the user's files, which Sayso can neither inspect afterwards nor undo."""

from typing import Literal

from sayso.events.base import BaseEvent


class Acting(BaseEvent):
    """Written before a form is submitted or a server's tool is called."""

    type: Literal["acting"] = "acting"
    summary: str
    destination: str
    """The site or the server."""
    key: str
    """A digest of the action, equal for two that would do the same."""
    decision: str | None = None
    """The approval that it uses up."""


class Acted(BaseEvent):
    """What came of it. An `Acting` with none, or with only an unsure one, may have gone through."""

    type: Literal["acted"] = "acted"
    acting: int
    result: Literal["done", "not_done", "unsure"]
    observation: str = ""
