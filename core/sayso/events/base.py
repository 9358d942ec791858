"""What every stored type has in common."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """An immutable value that round-trips through JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Message(Record):
    """One turn of a prompt, in no provider's format."""

    role: Literal["system", "user", "assistant"]
    content: str
