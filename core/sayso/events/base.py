"""What every stored type has in common."""

from datetime import UTC, datetime
from operator import not_
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


class Record(BaseModel):
    """An immutable value that round-trips through JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class ToolCall(Record):
    id: str
    name: str
    arguments: dict[str, Any]


class Message(Record):
    """One turn of a prompt, in no provider's format."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = Field(default=(), exclude_if=not_)
    """What an assistant's turn asks to have run."""
    call_id: str | None = Field(default=None, exclude_if=not_)
    """The tool call whose result a "tool" turn holds."""


class BaseEvent(Record):
    id: int = 0
    """Given by the log. It rises with time, across all tasks."""
    time: datetime = Field(default_factory=lambda: datetime.now(UTC))
