"""Cuts text into words, sentences and windows, keeping every position."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
"""Scripts that put no space between words. Each of their characters counts as one."""

LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"

DIVIDER = "\u2029"
"""Parts the values of a JSON object that are shielded as one text. No detail spans it."""

_ESCAPE = r"\\[nrt](?=[\p{Lu}\d\\])"  # As in pasted JSON: "Regards,\nAda".
_UNSEEN = r"[\u00ad\u200b-\u200d\u2060]*"
_WORD = regex.compile(rf"(?V1){LETTER}(?:{_UNSEEN}{LETTER})*|{_ESCAPE}|(\S)\1*")
_ABBREVIATION = regex.compile(
    r"(?i)\p{L}|mrs?|ms|dr|prof|st|mt|no|nr|vs|inc|ltd|co|jr|sr|apt|ave|rd|dept|approx|etc|pt"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_LONGEST_SENTENCE = 80


class Gap(IntEnum):
    """What stands between a word and the one before it."""

    NONE = 0
    SPACE = 1
    WIDE = 2
    LINE = 3
    PARAGRAPH = 4


class Word(NamedTuple):
    """A run of letters and digits, or of one other character."""

    text: str
    start: int
    end: int
    gap: Gap

    @property
    def is_mark(self) -> bool:
        return not self.text[0].isalnum()


def split_words(text: str) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(text):
        gap = _gap(text[words[-1].end : match.start()]) if words else Gap.PARAGRAPH
        words.append(Word(match[0], *match.span(), gap))
    return words


def split_sentences(words: Sequence[Word]) -> list[range]:
    """Runs of words that end at a full stop or a line end. None is very long."""
    starts: list[int] = []
    for index in range(len(words)):
        if not starts or _opens(words, index) or index - starts[-1] >= _LONGEST_SENTENCE:
            starts.append(index)
    return [range(*ends) for ends in zip(starts, [*starts[1:], len(words)], strict=False)]


def split_windows(sentences: Sequence[range], sizes: Sequence[int], limit: int) -> Iterator[range]:
    """Runs of whole sentences whose words' `sizes` add up to `limit` at most, where they can."""
    start = end = total = 0
    for sentence in sentences:
        size = sum(sizes[sentence.start : sentence.stop])
        if total and total + size > limit:
            yield range(start, end)
            start, total = end, 0
        end, total = sentence.stop, total + size
    if end > start:
        yield range(start, end)


def _gap(between: str) -> Gap:
    if between in ("", " ", "\xa0"):
        return Gap.SPACE if between else Gap.NONE
    lines = len(f".{between}.".splitlines()) - 1
    return (Gap.WIDE, Gap.LINE, Gap.PARAGRAPH)[min(lines, 2)]


def _opens(words: Sequence[Word], index: int) -> bool:
    word, before = words[index], words[index - 1]
    if word.gap >= Gap.LINE:
        wrapped = word.gap == Gap.LINE and word.text.islower() and before.text.islower()
        return not wrapped
    if before.text[0] in "。！？":
        return True
    if word.gap == Gap.NONE or before.text[0] not in ".!?":
        return False
    stem = words[index - 2].text if index > 1 else ""
    return before.text != "." or not _ABBREVIATION.fullmatch(stem)
