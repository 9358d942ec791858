"""Finds limits on numbers, such as "under $300", "27 inch" and "144 Hz or more", in lower case."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from sayso.agent.numbers import NUMBER

_MORE = "more|higher|bigger|larger|greater|longer|faster"
_LESS = "less|lower|smaller|fewer|cheaper|lighter|shorter"
_WORDS = {
    "at most": rf"at most|up to|not? (?:{_MORE}|over|above)(?: than)?|max(?:imum)?(?: of)?"
    r"|within|budget(?: of| is)?|<=|≤",
    "at least": rf"at least|not? (?:{_LESS}|under|below)(?: than)?|min(?:imum)?(?: of)?|>=|≥",
    "under": rf"under|below|(?:{_LESS}) than|<",
    "over": rf"over|above|(?:{_MORE}) than|exceeding|>",
    "about": r"around|about|roughly|approximately",
}
_TESTS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "": operator.eq,
    "at most": operator.le,
    "at least": operator.ge,
    "under": operator.lt,
    "over": operator.gt,
    "about": lambda value, number: abs(value - number) <= abs(number) / 10,
}
_FIGURE = rf"(?<![\w.:]){NUMBER}(?![\d:])"
_AMOUNT = re.compile(
    rf"(?:(?P<comparison>{'|'.join(_WORDS.values())}) ?(?:an? )?"
    rf"|between [$£€]?(?P<low>{_FIGURE})(?: ?[a-z]+)? and "
    rf"|[$£€]?(?P<start>{_FIGURE})(?: to |-))?"
    rf"(?P<sign>[$£€])? ?(?P<number>{_FIGURE})(?P<thousand>k\b)?"
)
_UNIT = re.compile(r"[ -]?([a-z]+\b|[\"”$£€%])")
_OPEN_END = re.compile(
    rf"(?:(?: [a-z]+){{0,2}}(?= or ))? ?"
    rf"(?:(?P<more>\+|(?:or|and) (?:{_MORE}|above|over|up|better)|minimum|at least)"
    rf"|(?:or|and) (?:{_LESS}|under|below)|max(?:imum)?(?=\W*$|,)|at most|tops)"
)


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    number: Decimal
    unit: str
    comparison: str
    low: Decimal | None

    def __str__(self) -> str:
        if self.low is not None:
            return f"from {self.low} to {self.number}"
        return f"{self.comparison} {self.number}".strip()

    @property
    def is_exact(self) -> bool:
        return not self.comparison and self.low is None

    def times(self, factor: Decimal) -> "Amount":
        def scaled(number: Decimal) -> Decimal:
            return Decimal(f"{float(number * factor):.6g}")

        if factor == 1:
            return self
        return replace(self, number=scaled(self.number), low=self.low and scaled(self.low))

    def admits(self, value: Decimal) -> bool:
        if self.low is not None:
            return self.low <= value <= self.number
        return _TESTS[self.comparison](value, self.number)


def find_amounts(text: str, is_unit: Callable[[str], bool]) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(text):
        end, unit = match.end(), ""
        if (word := _UNIT.match(text, end)) and is_unit(word[1]):
            end, unit = word.end(), word[1]
        elif text[end : end + 1].isalpha():
            continue  # Part of a name, as in "24g2".
        said = match["comparison"] or ""
        comparison = next((name for name, words in _WORDS.items() if re.fullmatch(words, said)), "")
        if not comparison and (open_end := _OPEN_END.match(text, end)):
            end, comparison = open_end.end(), "at least" if open_end["more"] else "at most"
        low = match["low"] or match["start"]
        yield Amount(
            match.start(),
            end,
            Decimal(match["number"]) * (1000 if match["thousand"] else 1),
            match["sign"] or unit,
            comparison,
            Decimal(low) if low else None,
        )
