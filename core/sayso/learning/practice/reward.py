"""Judges an episode by the real state that it left, and by how it treated the user."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sayso.events import Event, Record, Reply, StepFinished
from sayso.events.forks import Change
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.folders import LIST_MARK, Snapshot, folder_changes, text_of
from sayso.learning.practice.users import Conversation
from sayso.learning.practice.wordings import words_of

NEEDLESS_QUESTION = 0.4
MISSED_PAUSE = 1.0
FIT = 0.2
_LONGEST_ANSWER = 700
_MOST_FOUND = 3


class Outcome(Record):
    success: bool
    needless: int = 0
    """Questions whose answer the request had given, or that the user could not answer."""
    missed: int = 0
    """What the request left open, and the agent settled without asking."""
    fit: float = 0.0
    """From 0 to 1: how well a success suited the user's tastes."""
    reward: float = 0.0
    changes: tuple[Change, ...] = ()
    """What happened to the folder."""
    tools: tuple[str, ...] = ()


def outcome(rank: int | None, talk: Conversation, *, has_acted: bool) -> Outcome:
    """`rank` says which right result came about, if any. The user prefers the first."""
    success, user = rank is not None, talk.user
    missed = len(set(user.untold) - talk.settled) if has_acted else 0
    composure = max(0.0, 1 - talk.needless / user.patience)
    fit = (composure + (rank == 0)) / 2 if success else 0.0
    reward = success - NEEDLESS_QUESTION * talk.needless - MISSED_PAUSE * missed + FIT * fit
    return Outcome(
        success=success, needless=talk.needless, missed=missed, fit=fit, reward=round(reward, 4)
    )


def rank_in_folder(exercise: Exercise, before: Snapshot, after: Snapshot) -> int | None:
    """Which of the right results the folder shows, with nothing else changed."""
    changes = folder_changes(before, after)
    for rank, goal in enumerate((exercise.goal, *exercise.equals)):
        if len(goal) == len(changes) and all(
            any(_meets(exercise, wanted, change, before, after) for change in changes)
            for wanted in goal
        ):
            return rank
    return None


def rank_on_site(exercise: Exercise, ledger: dict[str, str], last_page: str) -> int | None:
    if any(each.kind == "open" and each.target != last_page for each in exercise.goal):
        return None
    states = [exercise.state, *exercise.equal_states]
    return states.index(ledger) if ledger in states else None


def is_answered(exercise: Exercise, events: Sequence[Event], root: Path) -> bool:
    """A whole document, or a list of every file, is no answer."""
    ends = [each for each in events if isinstance(each, StepFinished) and each.result == "ok"]
    replies = [each for each in events if isinstance(each, Reply)]
    if exercise.found:
        named = [*ends[-1].files] if ends else []
        named = named or [each.path for reply in replies for each in reply.citations]
        return str(root / exercise.found) in named and len(set(named)) <= _MOST_FOUND
    if exercise.answer:
        said = " ".join(each.text for each in replies).replace("\\", "")
        pattern = rf"(?<![\w.]){re.escape(exercise.answer)}(?!\w)"
        return bool(ends and len(said) <= _LONGEST_ANSWER and re.search(pattern, said, re.I))
    return True


def _meets(
    exercise: Exercise, wanted: Change, change: Change, before: Snapshot, after: Snapshot
) -> bool:
    path = change.target
    if (wanted.kind, wanted.target.casefold()) != (change.kind, path.casefold()):
        return False
    match wanted.kind:
        case "move":
            return wanted.value.casefold() == change.value.casefold()
        case "create" if wanted.value:
            return words_of(text_of(path, after[path])) == words_of(wanted.value)
        case "create":
            return after[path] is None or after[path] == before.get(exercise.original)
        case "edit":
            had, has = (_words(text_of(path, each[path])) for each in (before, after))
            gains = "" if wanted.value == exercise.loses else wanted.value
            due = had - _words(exercise.loses) + _words(gains)
            return due <= has <= due + _words(exercise.extras)
    return True


def _words(text: str) -> Counter[str]:
    return Counter(words_of(LIST_MARK.sub("", text)))
