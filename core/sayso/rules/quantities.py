"""Finds the bounds that a sentence sets: on sums, on numbers of files, and on their age."""

import re
from collections.abc import Iterator

from sayso.rules.model import Check, Kind
from sayso.rules.money import MONEY, NUMBER, money, number

_COMPARED = (
    r"(?:(?P<most>up to(?: and including)?|at most|no more than|within|<=|≤)|(?P<least>at least|>="
    r"|≥)"
    r"|(?P<more>over|above|(?:more|greater|higher) than|exceed(?:s|ing)?|in excess of|beyond|>)"
    r"|(?P<less>under|below|(?:less|fewer|cheaper) than|<))(?: an? \w+ of)? ?"
)
_OR_SO = (
    r"(?P<up> (?:or|and) (?:more|above|over|higher|up)\b|\+)?"
    r"(?P<down> (?:or|and) (?:less|under|below))?"
)
_PERIOD = (
    r"(?P<period>(?: in total)?(?: (?:a|per|each|in (?:any|a|one)(?: \w+)?) |/)"
    r"(?:day|week|month|quarter|year))?"
)
_RANGE = re.compile(rf"(?i)(?:between |from )?({MONEY}|\d[\d,.]*) ?(?:and|to|[-–]) ?({MONEY})")
_SUM = re.compile(rf"(?i)(?:{_COMPARED})?(?P<sum>{MONEY}){_OR_SO}{_PERIOD}")
_COUNT = re.compile(
    rf"(?i)(?:{_COMPARED})?(?P<n>{NUMBER}){_OR_SO} (?:files|items|documents)"
    r"(?: at (?:once|a time|one time)| in (?:one|a single) \w+)?"
)
_AGE = re.compile(
    r"(?i)(?:(?:that|which|they|it) (?:is|are) )?(?:(?P<old>older than)|(?P<new>(?:newer|younger) "
    rf"than|(?:from|in) the (?:last|past)|for(?: at least| a minimum of)?)|{_COMPARED}) ?"
    rf"(?P<n>{NUMBER}|a) (?P<unit>day|week|month|year)s?(?P<aged> old)?"
)
_SIGNS = {"most": "<=", "down": "<=", "least": ">=", "up": ">=", "more": ">", "less": "<"}
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}


def found_in(text: str) -> Iterator[tuple[Check, int, int]]:
    """Each with its place in `text`. A figure that is only named has an empty comparison."""
    for match in _RANGE.finditer(text):
        low, high = money(match[1]), money(match[2])
        if low and high and low.amount < high.amount:
            text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
            for sign, bound in ((">=", low), ("<=", high)):
                yield _check("amount", sign, bound.amount, high.currency, match)
    for match in _SUM.finditer(text):
        if found := money(match["sum"]):
            is_periodic = match["period"] or re.search(r"(?i)\b(?:dai|week|month|year)ly", text)
            kind: Kind = "budget" if is_periodic else "amount"
            yield _check(kind, _sign(match), found.amount, found.currency, match)
    for match in _COUNT.finditer(text):
        yield _check("count", _sign(match), number(match["n"]), "files", match)
    for match in _AGE.finditer(text):
        if match["old"] or match["new"] or match["aged"]:
            sign = ">" if match["old"] else "<" if match["new"] else _sign(match)
            days = (number(match["n"]) or 1) * _DAYS[match["unit"].lower()]
            yield _check("age", sign, days, "days", match)


def _check(
    kind: Kind, sign: str, figure: object, unit: str, match: re.Match[str]
) -> tuple[Check, int, int]:
    return Check(kind=kind, values=(sign, str(figure), unit)), *match.span()


def _sign(match: re.Match[str]) -> str:
    groups = match.groupdict()
    return next((sign for name, sign in _SIGNS.items() if groups.get(name)), "")
