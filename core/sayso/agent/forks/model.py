"""A fork as the language model sees it, and the moves that have been made. Light to import."""

from collections.abc import Collection, Sequence

from sayso.events import Message, Record
from sayso.events.forks import Change, Chooser, Fork, Move
from sayso.models.engine import Prompt

FINISH, RETURN = "finish", "return"
EXPLORES = "explores"
"""The fact of a move that it only shows something new, and so can do no harm."""
ENDS = "ends"
"""The fact of a move that it is a deed or a finish, or goes back to one."""
UNDER_WAY = ("has unsent", "has sent", "asks")
"""The facts of a fork that a deed has been begun."""
MOST_MOVES = 32
SHOWN = 6
"""How many moves the language model chooses among."""
_BRIEF = Message(role="system", content="Pick the next move.")
_RECALLED = 2


class Stride(Record):
    """A fork, the move that was made there, and what came of it."""

    fork: Fork
    chosen: int
    by: Chooser = "code"
    change: Change = Change()

    @property
    def move(self) -> Move:
        return self.fork.moves[self.chosen]


def commitment(strides: Sequence[Stride]) -> Stride | None:
    """The move by which an attempt committed itself: the first that did more than look."""
    return next((each for each in strides if each.change.kind not in ("open", "reveal")), None)


def prompt_of(fork: Fork, shown: Collection[int] | None = None) -> Prompt:
    """It is short, because practice trains on a thousand of them on a processor."""
    moves = (move for at, move in enumerate(fork.moves) if shown is None or at in shown)
    lines = [fork.goal, "; ".join(move.words for move in moves)]
    lines += [f"Page: {fork.title}"] * bool(fork.title)
    lines += [f"Did: {'; '.join(fork.trail[-_RECALLED:])}"] * bool(fork.trail)
    return Prompt((_BRIEF, Message(role="user", content="\n".join(lines))))
