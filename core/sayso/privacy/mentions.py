"""Finds every other mention of what has been found once, and of what is on the user's lists."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from sayso.privacy.canvas import Canvas
from sayso.privacy.kinds import ATTRIBUTES, IDENTIFIERS, MARKED, ROUTED, Span
from sayso.privacy.preferences import Preferences
from sayso.privacy.public import public_groups
from sayso.privacy.words import split_words

Key = tuple[str, ...]

_RANKS = dict.fromkeys((*IDENTIFIERS, MARKED), 2) | dict.fromkeys(ATTRIBUTES, 0)


def key_of(value: str) -> Key:
    """Equal for two mentions whatever their case, accents and spacing."""
    return tuple(_folded(word.text) for word in split_words(value))


class Mentions:
    def __init__(self, found: Iterable[tuple[str, str]], is_common: Callable[[str], bool]) -> None:
        """`found` has values and their kinds. `is_common` knows ordinary words, such as "will"."""
        self._is_common = is_common
        self._kinds: dict[Key, str] = {}
        parts: list[str] = []
        for value, kind in sorted(set(found), key=lambda each: (_rank(each[1]), each)):
            key = key_of(value)
            if kind == "date" and value.isdigit():
                continue  # The same year elsewhere is another fact.
            if len("".join(key)) > 2 or kind == MARKED or not value.isascii():
                self._kinds[key] = kind
            if kind == "person":
                parts += [part for part in key if len(part) > 2 and part.isalpha()]
        self._kinds |= {(part,): "person" for part in parts}
        self._lengths: dict[str, set[int]] = {}
        for key in filter(None, self._kinds):
            self._lengths.setdefault(key[0], set()).add(len(key))

    def spread(self, canvas: Canvas) -> None:
        """Paint each mention that is not already inside a detail as sensitive as itself."""
        folded = [_folded(word.text) for word in canvas.words]
        groups = public_groups(canvas.words)
        for start, first in enumerate(folded):
            for length in sorted(self._lengths.get(first, ()), reverse=True):
                kind = self._kinds.get(key := tuple(folded[start : start + length]))
                if kind is None or len(key) < length:
                    continue
                words = range(start, start + length)
                ordinary = canvas.words[start].text.islower() and self._is_common(first)
                famous = groups[start] == "people" and kind == "person"
                if length == 1 and kind not in (*ATTRIBUTES, MARKED) and (ordinary or famous):
                    continue
                ranks = [_rank(canvas.kind_at(index)) for index in words]
                if min(ranks) < _rank(kind) and max(ranks) <= _rank(kind):
                    canvas.paint(canvas.over(words, kind))


def apply_lists(canvas: Canvas, preferences: Preferences) -> None:
    for phrase in preferences.send:
        for words in _occurrences(phrase, canvas):
            # It is cut out of a longer name, but never out of a link, a number or a key. And a
            # sentence that the user lets go keeps its details hidden.
            kinds = [kind for index in words if (kind := canvas.kind_at(index))]
            is_sentence = phrase[-1] in ".!" and len(kinds) < len(words) - 1
            if kinds and not is_sentence and set(kinds) <= {"person", *ROUTED}:
                canvas.paint(canvas.over(words, kinds[0]))
    sent = {key_of(phrase) for phrase in preferences.send}
    for phrase in preferences.hide:
        for words in _occurrences(phrase, canvas):
            span = canvas.over(words, canvas.kind_at(words[0]) or MARKED)
            around = canvas.stroke_at(words[0])
            if (
                around
                and around.kind in IDENTIFIERS
                and around.end >= span.end
                and key_of(around.of(canvas.text)) not in sent
            ):
                continue
            canvas.paint(span if span == around else replace(span, kind=MARKED))


def _occurrences(phrase: str, canvas: Canvas) -> Iterator[range]:
    """The words under each occurrence. A short phrase must not be part of a longer word."""
    pattern = r"\s+".join(map(re.escape, phrase.split()))
    for match in re.finditer(pattern, canvas.text, re.IGNORECASE):
        if words := canvas.under(Span(*match.span(), MARKED)):
            whole = canvas.over(words, MARKED)
            if (whole.start, whole.end) == match.span() or len(phrase) > 4 or phrase.isdigit():
                yield words


def _rank(kind: str | None) -> int:
    return -1 if kind is None else _RANKS.get(kind, 1)


def _folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")) or word
