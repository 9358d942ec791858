"""A request, what code can see in it, and a value that may be taken from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from sayso.agent.harness.dates import stated_today
from sayso.agent.harness.matcher import Span
from sayso.agent.harness.numbers import Number, numbers_in
from sayso.agent.harness.tools import spoken

QUOTED = re.compile(r"""(?<!\w)(?:"[^"]+"|“[^”]+”|`[^`]+`|'.+?'|‘.+?’)(?!\w)""", re.DOTALL)
_FILLERS = frozenset("a an the of in to for and or is be by at on with".split())  # noqa: SIM905


@dataclass(frozen=True)
class Candidate:
    value: Any
    """None stands for leaving the field out."""
    spans: tuple[Span, ...] = ()
    evidence: dict[str, float] = field(default_factory=dict)
    """By name. `match` is the matcher's log-odds against leaving the field out."""

    def noting(self, **evidence: float) -> "Candidate":
        return replace(self, evidence=self.evidence | evidence)

    def touches(self, spans: Sequence[Span]) -> bool:
        return any(a < d and c < b for a, b in self.spans for c, d in spans)


@dataclass(frozen=True)
class Request:
    text: str
    clock: date = field(default_factory=date.today)

    @cached_property
    def _stated(self) -> tuple[date, Span] | None:
        return stated_today(self.text, self.clock)

    @property
    def today(self) -> date:
        """The user's word for it, or else the clock's."""
        return self._stated[0] if self._stated else self.clock

    def dates_itself(self, span: Span) -> bool:
        """Whether the words only say what day it is."""
        return bool(self._stated and Candidate(None, (span,)).touches([self._stated[1]]))

    @cached_property
    def numbers(self) -> list[Number]:
        return numbers_in(self.text)

    @cached_property
    def quoted(self) -> list[Span]:
        return [(match.start() + 1, match.end() - 1) for match in QUOTED.finditer(self.text)]

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.text)

    def find(self, words: str) -> Span | None:
        """Where the request has these words, in any case, perhaps in the plural."""
        parts = map(re.escape, re.findall(r"[^\W_]+", words) or [words])
        pattern = r"(?<![^\W_])" + r"[\W_]{0,3}".join(parts) + r"(?:e?s)?(?![^\W_])"
        found = re.search(pattern, self.text, re.IGNORECASE) if words.strip() else None
        return found.span() if found else None

    def echo(self, words: str) -> float:
        """The share of the words that the request has too."""
        own = stems(words)
        # A short word may be an abbreviation, as "desc" is.
        heard = [
            w for w in own if any(s == w or (len(w) > 2 and s.startswith(w)) for s in self.stems)
        ]
        return len(heard) / len(own) if own else 0.0


def stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in spoken(text).split() if word not in _FILLERS}
