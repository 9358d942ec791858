"""What an MCP server asks of the user in the middle of a call."""

from typing import Any, Literal

from sayso.events.base import BaseEvent


class ServerAsked(BaseEvent):
    """Kept so that the question can be answered after the call that raised it has gone."""

    type: Literal["server_asked"] = "server_asked"
    acting: int
    number: int
    """Its place among the call's questions, from 0."""
    message: str
    form: dict[str, Any]
    """A JSON Schema for the answer."""
