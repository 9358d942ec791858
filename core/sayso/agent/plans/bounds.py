"""Limits on the values wanted, such as "over £500" or "in March 2027", which code applies."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Literal

from dateutil import parser
from dateutil.relativedelta import relativedelta

from sayso.agent.plans.values import DATE, MONEY, MONTH
from sayso.tools.tables.values import parse_amount

_WHEN = rf"(?:{DATE}|{MONTH}|(?:19|20)\d\d)"
_DATES = re.compile(
    rf"(?:\b(?:that |which )?(?:falls?|falling|is|are) )?\b(?:between (?P<first>{_WHEN}) and"
    rf"|(?P<word>in|during|for|before|by|until|after|since|from)(?: the end of)?) "
    rf"(?P<when>{_WHEN})\b"
    r"|\b(?:(?:in|within) the next (?P<count>\d+) |(?P<which>this|next) )"
    r"(?P<unit>day|week|month|year)s?\b",
    re.IGNORECASE,
)
_AMOUNTS = re.compile(
    r"\b(?:of )?(?:(?P<above>over|above|(?:more|greater|higher) than|exceeding)|(?P<least>at least)"
    rf"|(?P<most>at most|up to)|under|below|less than) (?P<figure>{MONEY}|\d[\d,.]*\d|\d)",
    re.IGNORECASE,
)
_SCALES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "bn": 10**9}
_PENNY = Decimal("0.005")
_ENDLESS = Decimal("Infinity")


@dataclass(frozen=True)
class Bounds:
    words: str
    form: Literal["date", "money"]
    low: Decimal = -_ENDLESS
    high: Decimal = _ENDLESS
    month: int | None = None
    """For "in March", of any year."""

    def admits(self, value: str) -> bool:
        size = size_of(value, self.form)
        if size is None or self.month is None:
            return size is not None and self.low <= size <= self.high
        return date.fromordinal(int(size)).month == self.month


def bounds_in(words: str) -> tuple[str, Bounds | None]:
    """The words without their limit, and the limit."""
    bounds = None
    if found := _AMOUNTS.search(words):
        bounds = _on_amounts(found)
    elif found := _DATES.search(words):
        bounds = _on_dates(found)
    return (words.replace(found[0], " ").strip(), bounds) if found and bounds else (words, None)


def size_of(value: str, form: str) -> Decimal | None:
    """What a value is sorted and compared by: an amount's figure, or the number of a day."""
    if form != "money":
        days = _days(value) if re.fullmatch(DATE, value, re.IGNORECASE) else None
        return Decimal(days[0].toordinal()) if days else None
    found = re.search(r"(\d(?:[\d,.'’\s]*\d)?)\s?([a-z]*)", value, re.IGNORECASE)
    amount = parse_amount(found[1]) if found else None
    if not (found and amount):
        return None
    return max(amount.readings.values()) * _SCALES.get(found[2].lower(), 1)


def _on_amounts(found: re.Match[str]) -> Bounds | None:
    if (figure := size_of(found["figure"], "money")) is None:
        return None
    if found["above"] or found["least"]:
        return Bounds(found[0], "money", low=figure + _PENNY * bool(found["above"]))
    return Bounds(found[0], "money", high=figure - _PENNY * (not found["most"]))


def _on_dates(found: re.Match[str]) -> Bounds | None:
    days = _days(found["when"]) if found["when"] else _from_today(found)
    if days is None:
        return None
    first, last = (Decimal(day.toordinal()) for day in days)
    match (found["word"] or "").lower():
        case "before" if "end of" not in found[0]:
            return Bounds(found[0], "date", high=first - 1)
        case "before" | "by" | "until":
            return Bounds(found[0], "date", high=last)
        case "after":
            return Bounds(found[0], "date", low=last + 1)
        case "since" | "from":
            return Bounds(found[0], "date", low=first)
    if found["first"] and (start := _days(found["first"])):
        return Bounds(found[0], "date", Decimal(start[0].toordinal()), last)
    is_any_year = (found["when"] or "").isalpha()
    return Bounds(found[0], "date", first, last, days[0].month if is_any_year else None)


def _from_today(found: re.Match[str]) -> tuple[date, date]:
    today, unit = date.today(), found["unit"].lower()
    one = {
        "day": relativedelta(days=1),
        "week": relativedelta(weeks=1),
        "month": relativedelta(months=1),
        "year": relativedelta(years=1),
    }[unit]
    if found["count"]:
        return today, today + one * min(int(found["count"]), 999)
    starts = {
        "week": today - timedelta(today.weekday()),
        "month": today.replace(day=1),
        "year": today.replace(month=1, day=1),
    }
    start = starts.get(unit, today) + one * (found["which"].lower() == "next")
    return start, start + one - timedelta(1)


def _days(words: str) -> tuple[date, date] | None:
    """The first and last day that the words can mean. In 03/04/2027, the day comes first."""
    year, day_first = date.today().year, not re.match(r"\d{4}", words)
    try:
        first, last = (
            parser.parse(words, default=default, dayfirst=day_first, fuzzy=True).date()
            for default in (datetime(year, 1, 1), datetime(year, 12, 31))
        )
    except (ValueError, OverflowError):
        return None
    return first, last
