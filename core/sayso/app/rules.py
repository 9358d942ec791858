"""What the user forbids, or wants to be asked about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.app.tasks import PathLike, existing_folder
from sayso.errors import InputError
from sayso.paths import expanded
from sayso.rules.model import Conflict, Policy, Rule, Violation
from sayso.store import Store
from sayso.workers.jobs import Job

if TYPE_CHECKING:
    from sayso.rules.book import Rulebook

_LONGEST = 5000


@dataclass(frozen=True)
class Standing:
    """A rule, with how it was read and what it has done."""

    rule: Rule
    scope: str
    condition: str
    reading: str
    """Effect, scope, condition and checker, as a sentence."""
    violations: tuple[Violation, ...]
    """The latest ten that differ."""

    @property
    def needs_review(self) -> bool:
        return self.rule.state in ("proposed", "withdrawn")


class Rules:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Standing]:
        from sayso.rules.describing import condition, in_words, scope

        known = self._book.violations()
        return [
            Standing(
                rule,
                scope(rule),
                condition(rule),
                in_words(rule),
                tuple(known.get(rule.id, ())),
            )
            for rule in self._book.all()
        ]

    def conflicts(self) -> list[Conflict]:
        """Among the rules that are on or proposed."""
        from sayso.rules.relations import conflicts

        return list(conflicts([rule for rule in self._book.all() if rule.state != "off"]))

    def policies(self) -> list[Policy]:
        """The documents that were handed in, each with the passages that gave no rule."""
        return self._book.policies()

    def add(self, file: PathLike) -> Job:
        """Propose the rules in a document, or what has changed in it. Nothing is turned on.

        The result's `rules` are the ids of all that the document states or has dropped.
        """
        return Job("rules", self._store.home, {"path": str(expanded(file).resolve())})

    def write(self, words: str) -> list[int]:
        """Propose the rules in the user's own words."""
        from sayso.rules.reading import read_words

        reading = read_words(_checked(words, "rule"))
        if not reading.rules or reading.leftovers:
            what = f"“{reading.leftovers[0].quote}”" if reading.leftovers else "That"
            raise InputError(
                f"{what} does not allow, ask or forbid anything, so no rule was added. Try "
                "“Never delete anything in the Contracts folder”, or “Ask before spending over "
                "$50”."
            )
        return self._book.propose(reading.rules)

    def changed(self) -> list[Path]:
        """The documents that have changed since they were read. `add` reads one again."""
        return self._book.changed()

    def accept(self, rules: Iterable[int]) -> None:
        """Turn proposals on, and drop the rules that their document has dropped or reworded."""
        self._book.accept([self._book.get(rule).id for rule in rules])

    def switch(self, rule: int, *, on: bool) -> None:
        self._book.switch(rule, on=on)

    def remove(self, rules: Iterable[int]) -> None:
        self._book.remove(rules)
        self._store.db.scrub()

    def remove_policy(self, file: PathLike) -> None:
        """Forget a document, and the rules that have no other source. The file is not touched."""
        path = str(expanded(file).resolve())
        if path not in self._store.rules.policies():
            raise InputError(f"No rules were read from {path}. `sayso rules list` shows sources.")
        self._store.rules.remove_policy(path)
        self._store.db.scrub()

    def try_action(self, words: str, folder: PathLike | None = None) -> Job:
        """What the rules that are on would say of an action. Nothing is done or stored.

        The result has `verdict` ("stop", "ask" or "allow"), `read_as`, `reasons` and `rules`.
        """
        order = {"action": _checked(words, "action"), "folder": folder and existing_folder(folder)}
        return Job("rules", self._store.home, order)

    @property
    def _book(self) -> "Rulebook":
        from sayso.rules.book import Rulebook  # With the readers of files, it is slow to import.

        return Rulebook(self._store)


def _checked(words: str, what: str) -> str:
    if not words.strip():
        raise InputError(f"The {what} is empty. Say it in a sentence.")
    if len(words) > _LONGEST:
        raise InputError(f"The {what} may have {_LONGEST:,} characters. Say it more briefly.")
    return re.sub(r"[\ud800-\udfff]", "\ufffd", words)
