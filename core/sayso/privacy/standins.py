"""Stand-ins such as [PERSON_1]: one for each value, through a whole conversation."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from sayso.privacy.kinds import KINDS

_KIND = "|".join(KINDS)
_BAR = r"\\?_"  # Markdown may escape it.
_PART = r"first|last|v\d+"
_OPEN = r"(?:(?P<escaped>\\)\[|\[|\{\{?|<|【|［)"
_CLOSE = r"(?(escaped)\\\]|(?:\]|\}\}?|>|】|］))"
_HINT = r"(?::[^\[\]\n\"]{1,60}?)?"

STAND_IN = re.compile(
    rf"{_OPEN} ?(?P<kind>{_KIND})(?:{_BAR}|[ -])?(?P<number>\d{{1,6}})"
    rf"(?:(?:{_BAR}|[ -])(?P<part>{_PART}))?{_HINT} ?{_CLOSE}"
    rf"|(?<![a-z0-9])(?P<bare_kind>{_KIND}){_BAR}(?P<bare_number>\d{{1,6}})"
    rf"(?:{_BAR}(?P<bare_part>{_PART}))?(?![a-z0-9])",
    re.IGNORECASE | re.ASCII,
)
"""A stand-in as a model may write it: in any case, in other brackets or in none."""

TITLES = frozenset(
    {"mr", "mrs", "ms", "mx", "miss", "dr", "prof", "sir", "dame", "herr", "frau", "mme", "sra"}
)


def label_of(match: re.Match[str]) -> str:
    """The label that a match of `STAND_IN` spells, such as PERSON_1_LAST."""
    return "_".join(filter(None, match.groups()[1:])).upper()


class StandIns:
    """Maps labels to real values. Forms of one entity share its number: PERSON_1, PERSON_1_LAST."""

    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self.values: dict[str, str] = {}
        self._labels: dict[str, str] = {}
        self._entities: dict[str, str] = {}
        self._name_parts: dict[str, dict[str, str]] = {}
        self._reserved: set[str] = set()
        self._counts: Counter[str] = Counter()
        for label, value in (values or {}).items():
            self._keep(label, value)

    def reserve(self, text: str) -> None:
        """Never issue a label that `text` already spells."""
        self._reserved.update(_entity(label_of(match)) for match in STAND_IN.finditer(text))

    def issue(self, kind: str, value: str) -> str:
        if value not in self._labels:
            labels = self._candidates(kind, value)
            self._keep(next(label for label in labels if label not in self.values), value)
        return self._labels[value]

    def value(self, label: str) -> str | None:
        """The real value. A model may also ask for the first or last part of a whole name."""
        if label in self.values:
            return self.values[label]
        entity, _, part = label.rpartition("_")
        if part in ("FIRST", "LAST") and entity.startswith("PERSON") and entity in self.values:
            words = _name_words(self.values[entity]) or [self.values[entity]]
            return words[0 if part == "FIRST" else -1]
        return None

    def known(self) -> Iterator[tuple[str, str]]:
        """Each value so far, with its kind."""
        for label, value in self.values.items():
            yield value, label.partition("_")[0].lower()

    def _candidates(self, kind: str, value: str) -> Iterator[str]:
        entity = self._entities.get(_folded(value))
        owners = self._name_parts.get(_folded(value), {}) if kind == "person" else {}
        if entity is None and len(owners) == 1:  # A surname that two people share is neither's.
            ((entity, part),) = owners.items()
            yield f"{entity}_{part}"
        if entity is not None:
            yield from (f"{entity}_V{number}" for number in count(2))
        while True:
            self._counts[kind] += 1
            if (label := f"{kind.upper()}_{self._counts[kind]}") not in self._reserved:
                yield label

    def _keep(self, label: str, value: str) -> None:
        self.values[label] = value
        self._labels.setdefault(value, label)
        self._entities.setdefault(_folded(value), _entity(label))
        words = _name_words(value)
        if label.startswith("PERSON") and label == _entity(label) and len(words) > 1:
            for word, part in ((words[0], "FIRST"), (words[-1], "LAST")):
                self._name_parts.setdefault(_folded(word), {})[label] = part


def _entity(label: str) -> str:
    return "_".join(label.split("_")[:2])


def _folded(value: str) -> str:
    return " ".join(value.casefold().split())


def _name_words(name: str) -> list[str]:
    """Given names first, also for "Okafor, Ada"."""
    family, _, given = name.partition(",")
    return [word for word in f"{given} {family}".split() if word.strip(".").lower() not in TITLES]
