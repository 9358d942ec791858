"""What feedback teaches, in no library's format."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sayso.events import Message

Kind = Literal["demonstration", "pair", "label"]
Source = Literal["thumb", "edit", "pick", "choice", "approval", "denial", "undo"]


@dataclass(frozen=True)
class Example:
    """A demonstration has a good answer, a pair has both, and a label has either."""

    prompt: tuple[Message, ...]
    good: str | None = None
    bad: str | None = None


@dataclass(frozen=True)
class Row:
    id: str
    kind: Kind
    example: Example
    task: str
    event: int
    """The feedback, or the answer to a decision, that gave the row."""
    time: datetime
    source: Source
    reason: str = ""
    """The user's own words on why."""
    model: str = ""
    """The model whose work was judged. Empty when it was code's."""
    remote: str = ""
    """The provider, if one wrote any answer in the row."""
    rendered: bool = False
    """No model saw this prompt: it comes from one of `templates`."""


@dataclass(frozen=True)
class Skip:
    """Why a piece of feedback gives no row of one kind or, with no `kind`, of any."""

    event: int
    reason: str
    kind: Kind | None = None
