"""Lets threads share things that are not thread-safe, such as models, by taking turns.

Only the thread that has the turn works. It gives the turn up in two kinds of place, and never
inside a database transaction: around a wait (`aside`), and now and then in long work (`give_way`).
Both do nothing in a thread that takes no turns.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

SECONDS_A_TURN = 0.5


class Turns:
    """First come, first served."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._line: deque[int] = deque()
        self._has_ended = False
        self._taken = 0

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._take()
        try:
            yield
        finally:
            self._leave()

    def end(self) -> None:
        """No thread gets another turn. For a process that is about to exit."""
        self._has_ended = True

    def _take(self) -> None:
        with self._changed:
            self._line.append(me := threading.get_ident())
            self._changed.wait_for(lambda: self._line[0] == me and not self._has_ended)
            self._taken += 1
        _own.turns, _own.since = self, None

    def _leave(self) -> None:
        _own.turns = None
        with self._changed:
            self._line.popleft()
            self._changed.notify_all()


class _Own(threading.local):
    turns: Turns | None = None
    since: float | None = None


_own = _Own()


class Absence:
    def __init__(self, turns: Turns | None) -> None:
        self._turns = turns
        self._taken = turns._taken if turns else 0

    @property
    def others_have_worked(self) -> bool:
        return self._turns is not None and self._turns._taken != self._taken


@contextmanager
def aside() -> Iterator[Absence]:
    """Let the others work during a wait. What is inside must touch nothing that they share."""
    absence = Absence(turns := _own.turns)
    if turns:
        turns._leave()
    try:
        yield absence
    finally:
        if turns:
            turns._take()


def give_way() -> float:
    """Go to the back of the line if this turn has been long. Returns the seconds that it cost.

    A turn is timed from its first call, so that finding its place again, such as a model's in a
    long prompt, can never use the whole of it.
    """
    now = time.monotonic()
    if _own.turns is None:
        return 0.0
    if _own.since is None:
        _own.since = now
    if now - _own.since < SECONDS_A_TURN or len(_own.turns._line) == 1:
        return 0.0
    with aside():
        pass
    return time.monotonic() - now
