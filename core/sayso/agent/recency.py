"""Which of many like documents is "my last bill". To the models, they all answer equally well."""

import re
from datetime import date

import numpy as np
from numpy.typing import NDArray

from sayso.agent.numbers import DATE
from sayso.agent.retrieval import Hit, Query
from sayso.agent.wording import terms
from sayso.tools.tables.values import parse_date

_LATEST = re.compile(
    r"(?:(?<=\bthe )|(?<=\bmy )|(?<=\bour )|(?<=['’]s ))(?:last|latest|newest|most recent|current) "
    r"(?!(?:day|date|night|week|month|year|time|name|chance|page|digit|\d|four)s?\b)",
    re.IGNORECASE,
)
_DATE = re.compile(rf"{DATE}|(?<!\d)(\d{{4}})[-_ ](\d\d)(?!\d)")
_SHARED_WORDS = 0.6
_LONGEST_SERIES = 100


def timeless(question: str) -> str:
    """Without "latest" and the like, which no document says of itself."""
    return _LATEST.sub("", question)


def latest_like(hit: Hit, query: Query, vector: NDArray[np.float32]) -> Hit | None:
    """The same passage in the latest file of its series, if the files have dates."""
    own = [files for files in query.holders.values() if hit.file in files]
    series = [
        other
        for other in query.hits(vector, _LONGEST_SERIES)
        if _are_alike(hit, other) and all(other.file in files for files in own)
    ]
    latest = max([hit, *series], key=_date_of)
    return latest if _date_of(latest) > date.min else None


def _are_alike(one: Hit, other: Hit) -> bool:
    """Whether they are the same line of one form, filled in twice."""
    words, others = ({*filter(str.isalpha, terms(each.passage.text))} for each in (one, other))
    return len(words & others) >= _SHARED_WORDS * max(len(words), len(others), 1)


def _date_of(hit: Hit) -> date:
    """The first whole date in a file's name or opening, or else the earliest that there is."""
    for text in (hit.passage.path.stem, *(f"{e.heading}\n{e.text}" for e in hit.opening)):
        for match in _DATE.finditer(text):
            written = f"{match[1]}-{match[2]}-01" if match[1] else match[0]
            if readings := parse_date(written):
                return min(readings.values())
    return date.min
