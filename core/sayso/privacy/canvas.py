"""Merges what every source has found into whole-word spans that do not overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from sayso.privacy.kinds import Span
from sayso.privacy.words import DIVIDER, Word


class Canvas:
    """Each word takes the kind of the last stroke that touched it."""

    def __init__(self, text: str, words: Sequence[Word]) -> None:
        self.text = text
        self.words = words
        self._starts = [word.start for word in words]
        self._ends = [word.end for word in words]
        self._strokes: list[Span | None] = [None] * len(words)

    def under(self, span: Span) -> range:
        """The words that `span` touches."""
        return range(bisect_right(self._ends, span.start), bisect_left(self._starts, span.end))

    def over(self, words: range, kind: str) -> Span:
        return Span(self._starts[words[0]], self._ends[words[-1]], kind)

    def stroke_at(self, index: int) -> Span | None:
        return self._strokes[index]

    def kind_at(self, index: int) -> str | None:
        stroke = self._strokes[index]
        return stroke.kind if stroke else None

    def paint(self, span: Span) -> None:
        for index in self.under(span):
            self._strokes[index] = span

    def erase(self, span: Span) -> None:
        for index in self.under(span):
            self._strokes[index] = None

    def spans(self) -> list[Span]:
        found = []
        for stroke, group in groupby(range(len(self.words)), self._strokes.__getitem__):
            if stroke is not None:
                for part in self._undivided(list(group)):
                    if words := self._trimmed(part, stroke):
                        found.append(self.over(words, stroke.kind))
        return found

    def _undivided(self, indexes: list[int]) -> Iterator[range]:
        start = indexes[0]
        for index in indexes[1:]:
            if DIVIDER in self.text[self._ends[index - 1] : self._starts[index]]:
                yield range(start, index)
                start = index
        yield range(start, indexes[-1] + 1)

    def _trimmed(self, part: range, stroke: Span) -> range:
        """Drop the punctuation that is left over where a later stroke cut into this one."""
        whole = self.under(stroke)
        while part and part.start != whole.start and self.words[part[0]].is_mark:
            part = part[1:]
        while part and part.stop != whole.stop and self.words[part[-1]].is_mark:
            part = part[:-1]
        return part
