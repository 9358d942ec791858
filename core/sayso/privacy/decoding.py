"""Turns the tagger's odds for each word into spans."""

import unicodedata
from collections.abc import Iterator, Sequence

from torch import Tensor

from sayso.privacy.kinds import ATTRIBUTES, Span
from sayso.privacy.public import public_groups
from sayso.privacy.standins import TITLES
from sayso.privacy.tagger import LABELS
from sayso.privacy.words import Gap, Word

_FIRST_ATTRIBUTE = LABELS.index(ATTRIBUTES[0])
_ENOUGH = 0.25
_ENOUGH_WHEN_NAMED = 0.04
"""The name detector has read real text and the tagger mostly templates, so it gets a vote."""
_ENOUGH_FOR_ATTRIBUTE = 0.3

_JOINERS = {"person": "-'’", "place": "-'’", "organization": "-'’&", "handle": "-_."}
_CODE_JOINERS = dict.fromkeys(("number", "phone", "secret", "email", "url"), "-_./@+")
_WHOLES = ("address", "organization")


def decode(words: Sequence[Word], odds: Tensor, entities: Tensor, wary: bool) -> Iterator[Span]:
    """`wary` takes fainter signs for details."""
    kinds = _kinds(words, odds, entities, 0.3 if wary else 1.0)
    _join_up(words, kinds)
    start = 0
    for index in range(1, len(words) + 1):
        if index == len(words) or kinds[index] != kinds[start] or words[index].gap > Gap.SPACE:
            if (kind := kinds[start]) and (kept := _trimmed(words[start:index], kind)):
                yield Span(kept[0].start, kept[-1].end, kind)
            start = index


def _kinds(words: Sequence[Word], odds: Tensor, entities: Tensor, bar: float) -> list[str | None]:
    naming, describing = odds[:, 1:_FIRST_ATTRIBUTE], odds[:, _FIRST_ATTRIBUTE:]
    columns = (naming.sum(1), describing.sum(1), naming.argmax(1), describing.argmax(1))
    rows = zip(*(each.tolist() for each in (*columns, entities[:, :3].sum(1))), strict=True)
    kinds: list[str | None] = []
    for word, group, row in zip(words, public_groups(words), rows, strict=True):
        names, describes, name, attribute, named = row
        enough = 0.6 if group else _ENOUGH_WHEN_NAMED if named > 0.8 else _ENOUGH
        if word.text[0] in '"\\|':  # They hold pasted JSON and tables together.
            kinds.append(None)
        elif names > enough * bar and names > describes / 2:
            kinds.append(LABELS[1 + name])
        elif names + describes > _ENOUGH_FOR_ATTRIBUTE * bar and describes > names:
            kinds.append(LABELS[_FIRST_ATTRIBUTE + attribute])
        else:
            kinds.append(None)
    return kinds


def _join_up(words: Sequence[Word], kinds: list[str | None]) -> None:
    """Leave no half of "O'Neill" or "2031/0047719" behind, and make one detail of one name."""
    for step in (1, -1):
        for index in range(len(words))[::step]:
            kind, mark, beyond = kinds[index], index + step, index + 2 * step
            if kind is None or not 0 <= mark < len(words):
                continue
            spaced = words[max(index, mark)].gap == Gap.SPACE
            if spaced and kind in _WHOLES and kinds[mark] == "place" and not words[index].is_mark:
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
