"""A rule as data: what it covers, when it applies, and where it was written."""

from typing import Literal

from pydantic import Field

from sayso.events import Record
from sayso.rules.actions import Deed
from sayso.store.rules import State

Effect = Literal["allow", "ask", "forbid"]
Risk = Literal["low", "medium", "high"]
Kind = Literal[
    "place", "target", "type", "age", "count", "amount", "budget", "tool",
    "party", "remote", "outsider", "detail", "mark", "about",
]  # fmt: skip

QUANTITIES: tuple[Kind, ...] = ("amount", "budget", "count", "age")
PARTIES: tuple[Kind, ...] = ("party", "remote", "outsider")
SUBJECTS: tuple[Kind, ...] = ("detail", "mark", "about")
"""Within each of these two families, one check that holds is enough."""


class Check(Record):
    """One thing to test about an action. It holds if any of its values fits.

    A quantity (age in days, count, amount, budget) has three: a comparison, a number, a unit.
    """

    kind: Kind
    values: tuple[str, ...] = ()


class Source(Record):
    quote: str
    document: str | None = None
    """None for a rule that the user typed."""
    page: int | None = None
    heading: str = ""


class Rule(Record):
    id: int = 0
    state: State = "proposed"
    text: str
    """The sentence, with the words that introduce its list or head its column."""
    effect: Effect
    deeds: tuple[Deed, ...] = ()
    """With none, it covers any step."""
    when: tuple[Check, ...] = ()
    unless: tuple[Check, ...] = ()
    """The rule does not apply where all of these hold."""
    proviso: str = ""
    """The part of the condition that code cannot check."""
    is_partial: bool = False
    """It stands for words that were not understood, and asks wherever they may apply."""
    risk: Risk = "medium"
    sources: tuple[Source, ...] = ()
    replaces: int | None = None
    """The rule of which this is the new wording."""

    @property
    def is_judged(self) -> bool:
        """Whether a model has a say in it."""
        return bool(self.proviso) or any(check.kind == "about" for check in self.when)

    @property
    def is_in_force(self) -> bool:
        return self.state in ("on", "withdrawn")


class Leftover(Record):
    """A passage that gave no rule."""

    quote: str
    page: int | None = None
    why: str
    is_doubtful: bool = False
    """It sounds like a rule, so the user should look at it."""


class Policy(Record):
    """A document that the user handed in."""

    path: str
    digest: str
    leftovers: tuple[Leftover, ...] = ()
    notes: tuple[str, ...] = ()


class Violation(Record):
    """An action that a rule stopped, or that it asked about and the user denied."""

    task: str
    action: str
    about: str = Field(default="", exclude=True)


class Conflict(Record):
    stricter: int
    looser: int
    why: str
