"""The one way in which Sayso pauses."""

import hashlib
import secrets
from typing import Literal

from pydantic import Field

from sayso.events.base import Record

DecisionKind = Literal["choice", "question", "approval", "disclosure", "plan"]
Treatment = Literal["send", "coarsen", "replace", "withhold"]


class Option(Record):
    id: str
    label: str
    detail: str = ""
    attributes: dict[str, str] = Field(default_factory=dict)
    """What sets this option apart. Options that have them are compared in a table."""


APPROVE = Option(id="approve", label="Approve")
DENY = Option(id="deny", label="Deny")
NONE = Option(id="none", label="None of these")
CANCEL = Option(id="cancel", label="Never mind")
DECIDE = Option(id="decide", label="You decide")
SKIP = Option(id="skip", label="Skip")
MORE = Option(id="more", label="Show others")
HANDED_BACK = Option(id="done", label="I have done it")
"""The user has done what only they may do in the browser."""
WAYS_OUT = frozenset(option.id for option in (NONE, CANCEL, DECIDE, SKIP, MORE))
"""The options that decline to choose, and so say nothing about the others."""


class Detail(Record):
    """A stretch of text, in code points, and what the shield does with it."""

    start: int
    end: int
    kind: str
    action: Treatment
    becomes: str = ""
    why: str = ""


class Passage(Record):
    """One text bound for a remote model: as it is here, and as it would leave."""

    label: str
    original: str
    outgoing: str
    details: tuple[Detail, ...] = ()


class Mark(Record):
    """The user's correction to the shield: hide this text, or send it as it is."""

    text: str
    hide: bool
    remember: bool = False


class Decision(Record):
    id: str = Field(default_factory=lambda: "d" + secrets.token_hex(4))
    kind: DecisionKind
    prompt: str
    why: str = ""
    """Why Sayso stopped here."""
    options: tuple[Option, ...] = ()
    recommended: str | None = None
    recommended_because: str = ""
    preview: str | None = None
    """Exactly what would happen: a diff, the moves, or the outgoing text."""
    preview_format: Literal["text", "diff", "moves", "form"] = "text"
    draft: str | None = None
    """Text that the user may edit before approving."""
    warnings: tuple[str, ...] = ()
    destination: str | None = None
    passages: tuple[Passage, ...] = ()
    offer: str = ""
    """What Sayso could do unasked from now on. Only an answer with `always` turns it on."""
    binds: str = ""
    """A digest of whatever else the answer depends on, such as the bytes of a target file."""

    @property
    def needs_approval(self) -> bool:
        return self.kind in ("approval", "disclosure", "plan")

    def fingerprint(self) -> str:
        """Equal for two decisions only when an answer to one is an answer to the other."""
        return hashlib.sha256(self.model_dump_json(exclude={"id"}).encode()).hexdigest()

    def option(self, option_id: str | None) -> Option | None:
        return next((option for option in self.options if option.id == option_id), None)
