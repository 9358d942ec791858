"""What can be said about a detail without giving it away."""

import re
from collections.abc import Iterable
from datetime import date, datetime

from dateutil import parser

from sayso.privacy.patterns import DATE

_DECADES = ("childhood", "teens", "twenties", "thirties", "forties", "fifties", "sixties")
_SIZES = ("tens", "hundreds", "thousands", "tens of thousands", "hundreds of thousands", "millions")
_MULTIPLIERS = {"k": 3, "thousand": 3, "grand": 3, "lakh": 5, "m": 6, "million": 6}
_RELATIVES = {
    "a partner": r"wife|husband|spouse|girlfriend|boyfriend|fianc[eé]+|gf|bf",
    "a relative": r"mother|father|mom|mum|dad|sister|brother|son|daughter|aunt|uncle|cousin|niece"
    r"|nephew|grand\w+",
}
_LONGEST_INTERVAL = 3653
"""Days. With more, such as from a birth, one known date would give away too much."""


def rough(kind: str, value: str) -> str | None:
    """A coarser form of `value`, where its kind has one."""
    match kind:
        case "age" if years := re.search(r"(?<!\d)\d{1,3}(?!\d)", value):
            if re.search(r"month|week|day", value, re.IGNORECASE):
                return "infancy"
            decade = int(years[0]) // 10
            return _DECADES[decade] if decade < len(_DECADES) else "seventy or more"
        case "money" if amount := re.search(
            r"(\d(?:[,. ]\d{3}|\d)*)(?:[.,]\d+)? ?([a-zA-Z]*)", value
        ):
            digits = len(re.sub(r"\D", "", amount[1])) + _MULTIPLIERS.get(amount[2].lower(), 0)
            return _SIZES[min(digits - 2, len(_SIZES) - 1)] if digits > 1 else None
        case "date" if year := re.search(r"\b(?:19|20)\d\d\b", value):
            return f"in {year[0]}" if year[0] != value else None
        case "family":
            for name, members in _RELATIVES.items():
                if re.search(rf"\b(?:{members})\b", value, re.IGNORECASE):
                    return name
    return None


class Calendar:
    """Says how far each hidden date lies from the one before it in the text."""

    def __init__(self, dates: Iterable[str]) -> None:
        """`dates` are all those of the conversation, which show whether the day comes first."""
        pairs = [pair for each in dates if (pair := re.match(r"(\d\d?)([/.-])(\d\d?)\2", each))]
        orders = {int(p[1]) > 12 for p in pairs if max(int(p[1]), int(p[3])) > 12}
        self._day_first = [*orders] if len(orders) == 1 else [True, False]
        self._seen: dict[str, list[date]] = {}

    def interval(self, label: str, value: str) -> str | None:
        """Such as "14 days after DATE_1". Said once, at a date's first mention."""
        if label in self._seen or not (readings := self._readings(value)):
            return None
        earlier = list(self._seen.items())[-20:]
        self._seen[label] = readings
        for other, theirs in reversed(earlier):
            days = [(mine - then).days for mine, then in zip(readings, theirs, strict=True)]
            if abs(days[0]) <= _LONGEST_INTERVAL:
                # Where 03/04 could be March or April, either interval might be the true one.
                return " or ".join(dict.fromkeys(map(_in_words, days))) + f" {other}"
        return None

    def _readings(self, value: str) -> list[date]:
        if not DATE.fullmatch(value) and not re.fullmatch(r"[\w .]*[a-zA-Z]{3}[\w .]*", value):
            return []
        year_first, dotted = value[:4].isdigit(), bool(re.match(r"\d\d?\.\d", value))
        readings = []
        for day_first in self._day_first:
            try:
                one, other = (
                    parser.parse(
                        value,
                        default=base,
                        dayfirst=(day_first or dotted) and not year_first,
                        ignoretz=True,
                    )
                    for base in (datetime(1601, 1, 1), datetime(1601, 3, 2))
                )
            except (ValueError, OverflowError):
                return []
            if one != other:  # The day or the month came from the default.
                return []
            readings.append(one.date())
        return readings


def _in_words(days: int) -> str:
    if days == 0:
        return "same day as"
    return f"{abs(days)} day{'s' * (abs(days) > 1)} {'after' if days > 0 else 'before'}"
