"""Writes the user's dates and times in the form that a field asks for."""

import re
from datetime import date, datetime, time, timedelta

from dateutil import parser

from sayso.agent.harness.fields import Field

_ISO_DATE, _ISO_MOMENT = "%Y-%m-%d", "%Y-%m-%dT%H:%M:%S"
_NAMED_FORMS = {"date": _ISO_DATE, "date-time": _ISO_MOMENT, "time": "%H:%M:%S"}
_DATE_PART, _TIME_FORM = r"(?:YYYY|YY|M{2,4}|DD)", r"HH:MM(?::SS)?(?:\sAM/PM|Z)?"
_FORM = re.compile(
    rf"\b(?:{_DATE_PART}(?:[-/., ]{{0,2}}{_DATE_PART}){{1,2}}(?:[T ]{_TIME_FORM})?|{_TIME_FORM})\b",
    re.IGNORECASE,
)
_CODES = {"AM/PM": "%p", "HH:MM": "%H:%M", "SS": "%S", "YYYY": "%Y", "YY": "%y", "DD": "%d"}
_CODES |= {"MMMM": "%B", "MMM": "%b", "MM": "%m"}
_DAYS_AHEAD = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "yesterday": -1}
_CLOCK_WORDS = {
    r"\bnoon\b|\bmidday\b": "12:00",
    r"\bmidnight\b": "00:00",
    r"(?<=\d)( o'clock)? in the morning": " am",
    r"(?<=\d)( o'clock)? (in the (afternoon|evening)|at night)": " pm",
    r"(?<=\d) o'clock": ":00",
}
_YEAR = re.compile(r"(?<![\d$,])(?:19|20)\d\d(?!\d)")
_WEEKDAY = re.compile(r"\b(mon|tues|wednes|thurs|fri|satur|sun)day\b")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_DAY = (
    rf"(?:(?:{_MONTH} (?:the )?{_NTH}|{_NTH} (?:of )?{_MONTH})(?:,? (?:of )?\d{{4}})?"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"
)
_CLOCK = r"(?:\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b)?|\d\d? ?[ap]\.?m\b|noon|midnight)"
_ANY_DAY = rf"(?:{_DAY}|{'|'.join(_DAYS_AHEAD)}|(?:(?:next|last|this) )?{_WEEKDAY.pattern})"
_MOMENT = re.compile(
    rf"\b(?:{_ANY_DAY}(?:(?:,? at |,? |T){_CLOCK})?"
    rf"|{_CLOCK}(?: (?:on )?(?:the )?{_ANY_DAY})?)(?!\w)",
    re.IGNORECASE,
)
_TODAY = re.compile(
    rf"\btoday(?:'s date)? is (?:{_WEEKDAY.pattern},? )?(?:the )?(?P<day>{_DAY})", re.IGNORECASE
)
_PARTS = {"year": "%[Yy]", "month": "%[mbB]", "day": "%d", "hour": "%[HI]"}


def moments_in(text: str) -> list[tuple[int, int]]:
    """Where the text names a day, a time of day, or both."""
    return [found.span() for found in _MOMENT.finditer(text)]


def stated_today(text: str, today: date) -> tuple[date, tuple[int, int]] | None:
    """The day that the text says it is, and where it says so."""
    found = _TODAY.search(text)
    parts = parts_of(found["day"], today, day_first=False) if found else {}
    day = _written({"year": today.year} | parts, _ISO_DATE)
    return (date.fromisoformat(day), found.span()) if found and day else None


def form_of(field: Field) -> str | None:
    """The `strftime` form that the field's schema or description names."""
    about = field.description
    if written := _FORM.search(about):
        form = re.sub("|".join(_CODES), lambda part: _CODES[part[0]], written[0].upper())
        return form.replace("%H", "%I") if "%p" in form else form
    if example := re.search(r"\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d)?(Z?))?", about):
        clock = f"{example[1]}%H:%M{':%S' * bool(example[2])}{example[3]}" if example[1] else ""
        return _ISO_DATE + clock
    if re.search(r"ISO[- ]?8601", about):
        return _ISO_MOMENT if "time" in f"{field.name} {about}".lower() else _ISO_DATE
    return _NAMED_FORMS.get(field.single.schema.get("format", ""))


def rewritten(field: Field, words: str, request: str, today: date) -> str | None:
    """`words` as the field wants them, or None if they lack a part that its form needs."""
    form = form_of(field)
    if form is None:
        is_whole_date = "date" in field.name.split() and _YEAR.search(words)
        parts = parts_of(words, today, day_first=False) if is_whole_date else {}
        return _written(parts, _ISO_DATE) or words if "hour" not in parts else words
    try:
        if datetime.strptime(words, form).strftime(form) == words:
            return words
    except (ValueError, re.error):
        pass
    parts = parts_of(words, today, day_first=form.startswith("%d"))
    if "month" in parts and "year" not in parts:
        said = _YEAR.search(request)
        parts["year"] = int(said[0]) if said else today.year
    if "day" in parts and "hour" not in parts and "%d" in form:
        parts["hour"] = 0
    return _written(parts, form)


def parts_of(words: str, today: date, day_first: bool) -> dict[str, int]:
    """The year, month, day, hour, minute and second, as far as the words give them."""
    text = words.lower()
    for pattern, plain in _CLOCK_WORDS.items():
        text = re.sub(pattern, plain, text)
    day_first = day_first and not re.match(r"\d{4}", text)
    # The parser fills gaps from a default, so a part is given only if two defaults agree on it.
    one, other = (
        _parsed(text, default, day_first)
        for default in (datetime(2000, 1, 1, 1), datetime(2004, 3, 2, 2))
    )
    names = ("year", "month", "day", "hour", "minute", "second")
    parts = {n: getattr(one, n) for n in names if getattr(one, n) == getattr(other, n)}
    if "month" not in parts and (day := _relative_day(text, today)):
        parts |= {"year": day.year, "month": day.month, "day": day.day}
    return parts


def _parsed(text: str, default: datetime, day_first: bool) -> datetime:
    try:
        return parser.parse(text, default=default, dayfirst=day_first, fuzzy=True, ignoretz=True)
    except (ValueError, OverflowError):
        return default


def _relative_day(text: str, today: date) -> date | None:
    for words, ahead in _DAYS_AHEAD.items():
        if words in text:
            return today + timedelta(ahead)
    if weekday := _WEEKDAY.search(text):
        step = -1 if "last" in text else 1
        days = (today + timedelta(step * count) for count in range(1, 8))
        wanted = parser.parse(weekday[0]).weekday()
        return next(day for day in days if day.weekday() == wanted)
    return None


def _written(parts: dict[str, int], form: str) -> str | None:
    if any(re.search(code, form) and name not in parts for name, code in _PARTS.items()):
        return None
    try:
        day = date(parts.get("year", 2000), parts.get("month", 1), parts.get("day", 1))
    except ValueError:
        return None
    clock = time(parts.get("hour", 0), parts.get("minute", 0), parts.get("second", 0))
    return datetime.combine(day, clock).strftime(form)
