"""Turns the tagger's odds for each word into spans."""

import unicodedata
from collections.abc import Iterator, Sequence

from torch import Tensor

from sayso.privacy.kinds import ATTRIBUTES, Span
from sayso.privacy.public import public_groups
from sayso.privacy.reader import Reading
from sayso.privacy.standins import TITLES
from sayso.privacy.tagger import LABELS
from sayso.privacy.words import Gap, Word

_FIRST_ATTRIBUTE = LABELS.index(ATTRIBUTES[0])
_ENOUGH = 0.12
_ENOUGH_WHEN_NAMED = 0.004
_ENOUGH_WHEN_PUBLIC = 0.5
_ENOUGH_WHEN_EVERYDAY = 0.9
_ENOUGH_FOR_ATTRIBUTE = 0.3

_LIKELY, _CERTAIN = 0.7, 0.9
_VOTE_FOR_PERSON = 0.4

_NEVER = ('"', "\\", "|")  # The marks hold pasted JSON and tables together.
_JOINERS = {"person": "-'’", "place": "-'’", "organization": "-'’&", "handle": "-_."}
_CODE_JOINERS = dict.fromkeys(("number", "phone", "secret", "email", "url"), "-_./@+")
_ABSORBS = {"address": "place", "organization": "place", "phone": "number"}


def decode(reading: Reading, odds: Tensor, wary: bool) -> Iterator[Span]:
    """`wary` takes fainter signs for details."""
    words, kinds = reading.words, _kinds(reading, odds, 0.3 if wary else 1.0)
    _join_up(words, kinds)
    start = 0
    for index in range(1, len(words) + 1):
        if index == len(words) or kinds[index] != kinds[start] or words[index].gap > Gap.SPACE:
            if (kind := kinds[start]) and (kept := _trimmed(words[start:index], kind)):
                yield Span(kept[0].start, kept[-1].end, kind)
            start = index


def _kinds(reading: Reading, odds: Tensor, bar: float) -> list[str | None]:
    naming, describing = odds[:, 1:_FIRST_ATTRIBUTE], odds[:, _FIRST_ATTRIBUTE:]
    likeliest = naming / naming.sum(1, keepdim=True).clamp_min(1e-9)
    likeliest[:, 0] += _VOTE_FOR_PERSON * reading.entities[:, 0]
    verdicts = (naming.sum(1), describing.sum(1), likeliest.argmax(1), describing.argmax(1))
    columns = [each.tolist() for each in (*verdicts, reading.entities, reading.is_rare)]
    cased = sum(word.text.istitle() and word.text[1:].isalpha() for word in reading.words) > 2
    kinds: list[str | None] = []
    for word, group, *row in zip(
        reading.words, public_groups(reading.words), *columns, strict=True
    ):
        names, describes, name, attribute, entities, rare = row
        enough = _ENOUGH_WHEN_PUBLIC if group else _enough(word.text, entities, rare, cased)
        described = LABELS[_FIRST_ATTRIBUTE + attribute]
        # A job or a relative may be sent, so a name must not pass as a part of one.
        suspect = described in ("family", "job") and enough <= _ENOUGH_WHEN_NAMED
        parts_two = word.text in ("or", "and") and LABELS[1 + name] in _CODE_JOINERS
        if word.text[0] in _NEVER or (parts_two and names > describes):
            kinds.append(None)
        elif names > enough * bar and (
            names > describes / 2 or describes < 0.1 or (suspect and names > 0.05)
        ):
            kinds.append(LABELS[1 + name])
        elif names + describes > _ENOUGH_FOR_ATTRIBUTE * bar and describes > names:
            kinds.append(described)
        else:
            kinds.append(None)
    return kinds


def _enough(word: str, entities: Sequence[float], rare: bool, cased: bool) -> float:
    """How sure the tagger must be that a word points to someone.

    It has read mostly templates. The name detector has read real text, so it gets a vote.
    """
    person, company, place, _ = entities
    if (
        rare
        and word.isalpha()
        and not word.isupper()
        and max(person, (company + place) * word.istitle()) > _CERTAIN
    ):
        return 0.0
    if word.istitle() and (rare or person + company + place > _LIKELY):
        return _ENOUGH_WHEN_NAMED
    if person + company + place > _LIKELY:
        return _ENOUGH / 4
    # Where names have their capitals, an everyday word without one is seldom a name.
    return _ENOUGH_WHEN_EVERYDAY if cased and word.islower() and not rare else _ENOUGH


def _join_up(words: Sequence[Word], kinds: list[str | None]) -> None:
    """Leave no half of "O'Neill" or "2031/0047719" behind, and make one detail of one name."""
    for step in (1, -1):
        for index in range(len(words))[::step]:
            kind, mark, beyond = kinds[index], index + step, index + 2 * step
            if kind is None or not 0 <= mark < len(words):
                continue
            spaced = words[max(index, mark)].gap == Gap.SPACE
            if spaced and kinds[mark] == _ABSORBS.get(kind, kind) and not words[index].is_mark:
                kinds[mark] = kind
            if not 0 <= beyond < len(words) or words[beyond].is_mark or words[beyond].text == "s":
                continue
            tight = all(words[at].gap == Gap.NONE for at in (mark, max(index, beyond)))
            if tight and words[mark].text in (_JOINERS | _CODE_JOINERS).get(kind, ""):
                kinds[mark] = kinds[beyond] = kind


def _trimmed(words: Sequence[Word], kind: str) -> Sequence[Word]:
    def belongs(word: Word, marks: str) -> bool:
        if kind == "person" and word.text.lower() in TITLES:
            return False
        sign = word.text[0]
        return not word.is_mark or sign in marks or unicodedata.category(sign) == "Sc"

    signs = "".join(word.text for word in words)
    extra = "!#%&*?@^_~" if kind == "secret" else ""
    while words and not belongs(words[0], "+@" + "(" * (")" in signs[:-1]) + extra):
        words = words[1:]
    while words and not belongs(words[-1], "%+-" + ")" * ("(" in signs[1:]) + extra):
        words = words[:-1]
    return words if any(not word.is_mark for word in words) else ()
