"""What real attempts teach, once the probes have said which of them succeeded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sayso.agent.forks.model import FINISH, Stride
from sayso.agent.web.ways import unsent
from sayso.events.forks import Move
from sayso.learning.practice.records import Choice, Episode, Source


def choices_in(episodes: Iterable[Episode], *, failures: bool = True) -> Iterator[Choice]:
    """From each exercise's best attempt. With `failures`, it is set against the worse ones."""
    attempts: dict[str, list[Episode]] = defaultdict(list)
    for episode in episodes:
        attempts[episode.exercise.id].append(episode)
    for own in attempts.values():
        best = max(own, key=lambda e: (e.outcome.success, e.outcome.reward, -len(e.strides)))
        if not best.outcome.success or best.outcome.missed:  # A lucky guess is not to be copied.
            continue
        worse = [each for each in own if each.outcome.reward < best.outcome.reward]
        for at, stride in enumerate(best.strides):
            if len(stride.fork.moves) < 2:
                continue
            good, bad = stride.chosen, _misstep(best.strides, at, worse) if failures else None
            source = _source(stride, is_repair=bool(worse))
            if failures and (shorter := _short_cut(best.strides, at)) is not None:
                good, bad, source = shorter, good, "repaired"
            is_personal = best.exercise.origin == "folder"
            yield Choice(
                fork=stride.fork, good=good, bad=bad, source=source, is_personal=is_personal
            )


def _source(stride: Stride, *, is_repair: bool) -> Source:
    return "taught" if stride.by == "teacher" else "repaired" if is_repair else "explored"


def _short_cut(strides: Sequence[Stride], at: int) -> int | None:
    """A later move that this fork already offered shows the moves between to be a detour."""
    here = strides[at]
    offered = {_effect(move): n for n, move in enumerate(here.fork.moves)}
    found = None
    for before, later in zip(strides[at:], strides[at + 1 :], strict=False):
        if before.change.kind not in ("open", "nothing") or here.fork.kind != "page":
            break
        if later.move.verb != FINISH or later.fork.place == here.fork.place:
            found = offered.get(_effect(later.move), found)
    return None if found == here.chosen else found


def _effect(move: Move) -> object:
    """A link is the same move whether it is clicked, or opened from a later page."""
    first = move.outcomes[:1]
    return first if first and first[0].kind == "open" else (move.words, first)


def _misstep(strides: Sequence[Stride], at: int, worse: Sequence[Episode]) -> int | None:
    """What a worse attempt did from the same state."""
    here = strides[at]
    words = [move.words for move in here.fork.moves]
    for episode in worse:
        for n, other in enumerate(episode.strides):
            is_same = _state(episode.strides, n) == _state(strides, at)
            if is_same and other.move.words in words and other.move.words != here.move.words:
                return words.index(other.move.words)
    return None


def _state(strides: Sequence[Stride], at: int) -> object:
    fork, past = strides[at].fork, strides[:at]
    return fork.goal, fork.place, unsent(past), [e.change for e in past if e.change.kind == "send"]
