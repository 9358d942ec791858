"""A task, and the rule that says which tasks are held out."""

import hashlib
from collections.abc import Iterable

from .checks import Check


class Task:
    """`then` holds follow-ups, `choose` part of the label to pick, `words` a question's answer."""

    def __init__(
        self,
        id: str,
        request: str,
        *checks: Check,
        then: tuple[str, ...] = (),
        attach: tuple[str, ...] = (),
        choose: str = "",
        words: str = "",
    ) -> None:
        self.id, self.request, self.checks = id, request, checks
        self.then, self.attach, self.choose, self.words = then, attach, choose, words
        self.kind = kind_of(id)


def kind_of(id: str) -> str:
    return id.rpartition("-")[0]


def held_out_ids(ids: Iterable[str]) -> set[str]:
    """Every third task, in the order of kind and then hash, so that each kind gives its share."""
    ordered = sorted(ids, key=lambda id: (kind_of(id), hashlib.sha256(id.encode()).digest()))
    return set(ordered[2::3])
