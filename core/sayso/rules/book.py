"""The user's rules as they stand: proposing, merging, reviewing and removing them."""

import sys
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from sayso.errors import InputError, SaysoError
from sayso.rules import relations
from sayso.rules.model import Policy, Rule, Violation
from sayso.rules.words import likeness
from sayso.store import Store
from sayso.store.rules import Row, State
from sayso.store.versions import digest
from sayso.tools.content import read_bytes

if TYPE_CHECKING:
    from sayso.rules.reading import Hint

MOST_VIOLATIONS = 10
MOST_RULES = 1000
_A_REPEAT = 0.8
_STATES: tuple[State, ...] = get_args(State)


class Rulebook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows = store.rules

    def all(self) -> list[Rule]:
        return [_merged(list(rows)) for _, rows in groupby(self._rows.all(), lambda row: row.rule)]

    def in_force(self) -> list[Rule]:
        return [rule for rule in self.all() if rule.is_in_force]

    def get(self, number: int) -> Rule:
        for rule in self.all():
            if rule.id == number:
                return rule
        raise InputError(f"There is no rule {number}. `sayso rules list` shows them.")

    def policies(self) -> list[Policy]:
        return [Policy.model_validate(data) for data in self._rows.policies().values()]

    def propose(self, rules: Iterable[Rule], task: str | None = None) -> list[int]:
        """Add rules in the user's own words. One that says what another does joins it."""
        with self._store.db.transaction():
            known = self._by_identity()
            return list(dict.fromkeys(self._add(rule, known, task) for rule in rules))

    def read(self, path: Path, hint: "Hint | None" = None) -> list[int]:
        """Propose a document's rules, or what has changed in it. Returns all that it bears on."""
        from sayso.rules.reading import read_policy
        from sayso.tools.documents import read_document

        stamp = digest(read_bytes(path))
        document = read_document(path)
        reading = read_policy(document, hint)
        if len(reading.rules) > MOST_RULES:
            raise InputError(
                f"{path.name} holds {len(reading.rules):,} rules, and Sayso takes {MOST_RULES:,} "
                "from one document. Give it the part that applies to its work."
            )
        policy = Policy(
            path=str(path), digest=stamp, leftovers=reading.leftovers, notes=document.notes
        )
        with self._store.db.transaction():
            self._rows.keep_policy(policy.path, policy.model_dump_json())
            self._revise(policy.path, reading.rules)
        return self.of_document(policy.path)

    def of_document(self, path: str) -> list[int]:
        return list(dict.fromkeys(row.rule for row in self._rows.all() if row.document == path))

    def changed(self) -> list[Path]:
        """The documents that differ from when they were read. One that has gone changes nothing."""
        found = []
        for policy in self.policies():
            try:
                if policy.digest and digest(read_bytes(Path(policy.path))) != policy.digest:
                    found.append(Path(policy.path))
            except SaysoError:
                continue
        return found

    def accept(self, numbers: Iterable[int]) -> None:
        """Turn proposals on, and let go of what they replace and of what was withdrawn."""
        chosen = set(numbers)
        with self._store.db.transaction():
            rows = self._rows.all()
            chosen |= {row.data["replaces"] for row in rows if row.rule in chosen}
            for row in rows:
                if row.rule in chosen and row.state == "withdrawn":
                    self._rows.remove(row.id)
                elif row.rule in chosen and row.state == "proposed":
                    self._rows.set_state(row.id, "on")

    def switch(self, number: int, *, on: bool) -> None:
        """Switching a withdrawn rule on keeps it, whatever its document now says."""
        with self._store.db.transaction():
            if self.get(number).state == "proposed" and on:
                self.accept([number])
            for row in self._rows.all():
                if row.rule == number:
                    self._rows.set_state(row.id, "on" if on else "off")

    def remove(self, numbers: Iterable[int]) -> None:
        chosen = {self.get(number).id for number in numbers}
        with self._store.db.transaction():
            for row in self._rows.all():
                if row.rule in chosen:
                    self._rows.remove(row.id)

    def violations(self, before: int = sys.maxsize) -> dict[int, list[Violation]]:
        """By rule, its latest real violations, without repeats."""
        kept: dict[int, list[Violation]] = {}
        for rule, task, action, about in self._rows.violations(before):
            own = kept.setdefault(rule, [])
            if len(own) < MOST_VIOLATIONS and all(
                likeness(action, v.action) < _A_REPEAT for v in own
            ):
                own.append(Violation(task=task, action=action, about=about))
        return kept

    def precedents(self, before: int = sys.maxsize) -> dict[int, list[str]]:
        """The same, as a judge takes them."""
        known = self.violations(before).items()
        return {rule: [each.about for each in own if each.about] for rule, own in known}

    def _revise(self, document: str, fresh: Sequence[Rule]) -> None:
        """Rows that still stand keep their state. Nothing in force goes without a review."""
        gone = []
        stated: dict[Hashable, list[Rule]] = {}
        for rule in fresh:
            stated.setdefault(relations.identity(rule), []).append(rule)
        for row in self._rows.all():
            if row.document != document:
                continue
            old = _merged([row])
            if same := stated.get(relations.identity(old)):
                new = next((rule for rule in same if rule.text == old.text), same[0])
                same.remove(new)
                self._rows.rewrite(
                    row.id, _stored(new.model_copy(update={"replaces": old.replaces}))
                )
                self._rows.set_state(row.id, "on" if old.is_in_force else old.state)
            elif old.is_in_force:
                self._rows.set_state(row.id, "withdrawn")
                gone.append(old)
            else:
                self._rows.remove(row.id)
        known = self._by_identity()
        for rule in (rule for same in stated.values() for rule in same):
            before = relations.reworded(rule, gone)
            self._add(rule.model_copy(update={"replaces": before.id if before else None}), known)

    def _by_identity(self) -> dict[Hashable, Rule]:
        return {relations.identity(rule): rule for rule in self.all()}

    def _add(self, rule: Rule, known: dict[Hashable, Rule], task: str | None = None) -> int:
        twin = known.get(relations.identity(rule))
        number = self._rows.add(
            _stored(rule),
            "on" if twin and twin.state == "on" else "proposed",
            rule=twin.id if twin else None,
            task=task,
            document=rule.sources[0].document,
        )
        known.setdefault(relations.identity(rule), rule.model_copy(update={"id": number}))
        return number


def _stored(rule: Rule) -> str:
    return rule.model_dump_json(exclude={"id", "state"})


def _merged(rows: Sequence[Row]) -> Rule:
    state = min((row.state for row in rows), key=_STATES.index)
    sources = [source for row in rows for source in row.data["sources"]]
    unique = [source for at, source in enumerate(sources) if source not in sources[:at]]
    return Rule.model_validate(
        rows[0].data | {"id": rows[0].rule, "state": state, "sources": unique}
    )
