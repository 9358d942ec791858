"""A fork is a point at which code sees several legal moves, and something has to pick one."""

from typing import Literal

from pydantic import Field

from sayso.events.base import BaseEvent, Record

ChangeKind = Literal["nothing", "open", "reveal", "set", "send", "create", "edit", "move", "remove"]
Chooser = Literal["code", "model", "self-model", "chance", "search", "teacher"]


class Change(Record):
    """What a move did to a page or a folder.

    | Kind | Target | Value |
    |---|---|---|
    | open | the path and query of the page | |
    | reveal | the label of the control that showed more | |
    | set | the field's label, or a radio button's own | "on", "off", the option, or the text |
    | send | the path and query to which the form went | |
    | create | the new file or folder | its text, if that was given |
    | edit | the file | the text that came in, or else that went |
    | move | the file's old path | its new path |
    | remove | the file | |

    A file's path is relative to the folder, with forward slashes.
    """

    kind: ChangeKind = "nothing"
    target: str = ""
    value: str = ""


class Move(Record):
    verb: str
    """A tool's name, or what is done to a control."""
    words: str
    """The move as a model reads and writes it."""
    thing: str = ""
    """What it is about, in the page's or the tool's own words."""
    gist: str = ""
    """What it would do and where, in words that stand alone."""
    outcomes: tuple[Change, ...] = ()
    """What it might change, apart from nothing."""
    facts: dict[str, float] = Field(default_factory=dict)
    """What code can tell about it, for the self-model and the world model."""
    prior: float = 0.0
    """How well code thinks of it, as a logit."""


class Fork(Record):
    kind: Literal["tool", "page"]
    goal: str
    """The user's own words."""
    moves: tuple[Move, ...]
    """Code's favourite first."""
    place: str = ""
    """A page's path and query."""
    title: str = ""
    trail: tuple[str, ...] = ()
    """The words of the moves that led here."""
    facts: dict[str, float] = Field(default_factory=dict)
    """Those that hold for every move."""


class Forked(BaseEvent):
    """A move on a page is about to be made."""

    type: Literal["forked"] = "forked"
    fork: Fork
    chosen: int
    by: Chooser
    url: str


class Went(BaseEvent):
    """What came of the latest `Forked`. A move that could no longer be made has no change."""

    type: Literal["went"] = "went"
    change: Change | None
