"""Dates, worked out by code."""

import re
from datetime import date, datetime, timedelta

from dateutil import parser, rrule
from dateutil.relativedelta import relativedelta

from sayso.agent.numbers import DATE, NUMERIC_DATE, with_digits
from sayso.agent.pauses import insist, numbered
from sayso.agent.work import Result, Work, miss
from sayso.events import Decision
from sayso.tools.wording import counted, listed

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DATE = re.compile(
    rf"\b(?:{DATE}"
    rf"|(?P<named>christmas(?: day| eve)?|new year(?:'?s)?(?: eve| day)?)(?: (?P<year>\d{{4}}))?"
    rf"|end of (?:the|this) (?P<end>year|month)|(?P<near>today|tomorrow|yesterday)"
    rf"|(?P<which>next|last|this|until|till) (?P<weekday>{'|'.join(_WEEKDAYS)}))"
)
_SPAN = re.compile(
    r"\b(\d+|an?) (working |business |calendar )?(day|week|fortnight|month|year)s?\b"
)
_BACKWARDS = re.compile(r"\b(?:ago|before|minus|subtract|earlier|prior|back)\b")
_PAST = re.compile(r"\b(?:since|ago|was|were|born|old)\b")


def work_out_date(work: Work) -> Result:
    now = work.request.time.astimezone()
    try:
        reply = _answer(work, with_digits(work.words).lower().replace("’", "'"), now)
    except (ValueError, OverflowError):
        return miss("That is not a date on the calendar. Write it like 14 March 2027.")
    return Result("Worked out a date", reply, value=re.findall(r"\*\*(.+?)\*\*", reply)[0])


def _answer(work: Work, text: str, now: datetime) -> str:
    today = now.date()
    dates: list[date] = []
    for match in _DATE.finditer(text):
        dates.append(_date(work, match, today, dates[-1] if dates else None))
    rest = _DATE.sub(" ", text)
    if spans := _SPAN.findall(rest):
        start = dates[0] if dates else today
        sign, end = -1 if _BACKWARDS.search(rest) else 1, start
        for count, sort, unit in spans:
            end = _shifted(end, sign * (int(count) if count.isdigit() else 1), sort, unit)
        span = " and ".join(match[0] for match in _SPAN.finditer(rest))
        caveat = " Public holidays are not left out." if re.search("working|business", span) else ""
        way = "before" if sign < 0 else "after"
        return f"{span.capitalize()} {way} {_long(start)} is **{_long(end)}**.{caveat}"
    if dates and re.search(r"\b(?:how (?:many|long|old)|between|until|till|since)\b", text):
        first, last = sorted([today, *dates][-2:])
        if first == last == today:
            return f"That is today, {_long(today)}, so **0 days**."
        return f"From {_long(first)} to {_long(last)} is **{_distance(first, last, rest)}**."
    if dates and dates[0] != today:
        return f"That {'was' if dates[0] < today else 'is'} **{_long(dates[0])}**."
    if re.search(r"\btime\b", rest):
        return f"By this computer's clock it is **{now:%H:%M}** on {_long(today)}."
    return f"Today is **{_long(today)}**."


def _date(work: Work, match: re.Match[str], today: date, earlier: date | None) -> date:
    if near := match["near"]:
        return today + timedelta(days={"today": 0, "tomorrow": 1, "yesterday": -1}[near])
    if match["end"]:
        return today + relativedelta(month=12 if match["end"] == "year" else None, day=31)
    if weekday := match["weekday"]:
        ahead = (_WEEKDAYS.index(weekday) - today.weekday()) % 7
        return today + timedelta(
            days={"last": ahead - 7, "this": ahead}.get(match["which"], ahead or 7)
        )
    if re.fullmatch(NUMERIC_DATE, match[0]):
        readings = sorted(
            {parser.parse(match[0], dayfirst=first).date() for first in (True, False)}
        )
        if len(readings) == 1:
            return readings[0]
        question = Decision(
            kind="question",
            prompt=f"Which date is {match[0]}?",
            why="The day or the month could come first.",
            options=numbered([_long(each) for each in readings]),
        )
        return readings[int(insist(work, question).id) - 1]
    text = match[0]
    if name := match["named"]:
        days = ("25 Dec", "24 Dec") if name.startswith("christmas") else ("1 Jan", "31 Dec")
        text = f"{days[name.endswith('eve')]} {match['year'] or ''}"
    base = earlier or today
    found = parser.parse(text, default=datetime(base.year, 1, 1), fuzzy=True).date()
    if re.search(r"\d{4}", text):
        return found
    # With no year, the nearest such day in the direction that the sentence looks.
    if _PAST.search(match.string) and not earlier:
        return found if found <= base else found - relativedelta(years=1)
    return found if found >= base else found + relativedelta(years=1)


def _shifted(start: date, count: int, sort: str, unit: str) -> date:
    if sort in ("working ", "business ") and unit == "day":
        step = timedelta(days=1 if count > 0 else -1)
        for _ in range(abs(count)):
            start += step
            while start.weekday() > 4:
                start += step
        return start
    days = {"day": 1, "week": 7, "fortnight": 14}.get(unit, 0)
    return start + relativedelta(
        days=count * days, months=count * {"month": 1, "year": 12}.get(unit, 0)
    )


def _distance(first: date, last: date, words: str) -> str:
    days, apart = (last - first).days, relativedelta(last, first)
    if re.search("working|business", words):
        weekdays = rrule.rrule(
            rrule.DAILY, first + timedelta(days=1), until=last, byweekday=range(5)
        )
        parts = {"working day": weekdays.count()}
    elif re.search(r"\b(?:old|years)\b", words):
        parts = {"year": apart.years, "month": apart.months, "day": apart.days}
    elif "months" in words:
        parts = {"month": apart.years * 12 + apart.months, "day": apart.days}
    else:
        parts = {"week": days // 7, "day": days % 7} if "weeks" in words else {"day": days}
    return listed([counted(number, unit) for unit, number in parts.items() if number]) or "0 days"


def _long(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"
