"""What feedback teaches, in no library's format."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sayso.events import Message

Kind = Literal["demonstration", "pair", "label"]
Source = Literal["thumb", "edit", "pick", "choice", "approval", "denial", "undo", "verdict"]
Author = Literal["user", "model", "code"]

TEST_SHARE = 0.2


@dataclass(frozen=True)
class Example:
    """A demonstration has a good answer, a pair has both, and a label has either."""

    prompt: tuple[Message, ...]
    good: str | None = None
    bad: str | None = None
    reason: str = ""
    """Why, in words."""
    accepted: bool = True
    """False where the good answer is only the better one, and is not to be imitated."""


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
    written_by: Author
    """Who wrote the good answer, or the only one."""
    reason: str = ""
    reason_by: Author = "user"
    model: str = ""
    """The model whose work was judged. Empty when it was code's."""
    remote: str = ""
    """The provider, if one wrote any answer in the row."""
    rendered: bool = False
    """No model saw this prompt: it comes from one of `templates`."""
    reward: float = 0.0
    """The verdict on the work: 1 if it was verified, -1 if it failed, 0 if it was not checked."""

    @property
    def is_test(self) -> bool:
        return lot(self.task) < TEST_SHARE


@dataclass(frozen=True)
class Skip:
    """Why a piece of feedback gives no row of one kind or, with no `kind`, of any."""

    event: int
    reason: str
    kind: Kind | None = None


def lot(task: str) -> float:
    """A number from 0 to 1 that a task keeps for good, by which it falls into a split."""
    return int.from_bytes(hashlib.sha256(task.encode()).digest()[:6]) / 2**48
