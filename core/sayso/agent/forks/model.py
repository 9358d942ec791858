"""A fork is a point at which code sees several legal moves. Light to import."""

import hashlib
from typing import Literal

from sayso.events import Message, Record
from sayso.models.engine import Prompt

ChangeKind = Literal["nothing", "open", "reveal", "set", "send", "create", "edit", "move", "remove"]

FINISH, BACK = "finish", "back"
_BRIEF = Message(role="system", content="Pick the next move.")
_RECALLED = 2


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
    thing: str = ""
    """The control's label, or the user's words for a file."""
    value: str = ""
    words: str
    """The move as a model reads and writes it."""
    role: str = ""
    leads: str = ""
    """Where the page says that the control goes."""
    prior: float = 0.0
    """How well code thinks of it, as a logit."""


class Fork(Record):
    kind: Literal["tool", "approach", "page"]
    goal: str
    """The user's own words."""
    moves: tuple[Move, ...]
    """The likeliest first."""
    place: str = ""
    """A page's path and query."""
    title: str = ""
    trail: tuple[Move, ...] = ()
    names: tuple[str, ...] = ()
    """The files and folders that the goal may mean."""

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.place}\n{self.prompt}".encode()).hexdigest()[:16]

    @property
    def prompt(self) -> Prompt:
        """It is short, because practice trains on thousands of them on a processor."""
        lines = ["; ".join(move.words for move in self.moves)]
        lines += [f"Page: {self.title}"] * bool(self.title)
        lines += [f"Did: {'; '.join(m.words for m in self.trail[-_RECALLED:])}"] * bool(self.trail)
        return Prompt((_BRIEF, Message(role="user", content="\n".join([self.goal, *lines]))))
