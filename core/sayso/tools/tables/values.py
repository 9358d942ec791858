"""Numbers, dates and truth values as people type them."""

import calendar
import re
import unicodedata
from datetime import date
from decimal import Context, Decimal
from typing import NamedTuple

from sayso.tools.tables.model import Mark

_NOTHING = re.compile(r"[-–—?.]*|n/?a|n\.a\.|nan|null|none|nil|#[a-z/0]+[!?]?", re.IGNORECASE)
_TRUTH = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
_CODES = "USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|INR|CNY|BRL|MXN|ZAR"
CURRENCY = re.compile(rf"[A-Z]{{0,2}}[$£€¥₹₩₽₺₪₫฿]|{_CODES}|kr\.?|zł|Kč")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY.pattern})? ?(?P<inner>-?)"
    r"(?P<digits>\d(?:[\d.,' ]*\d)?|[.,]\d+)(?P<power>[eE][-+]?\d{1,2})?(?P<trailing>-?)"
    rf" ?(?P<after>{CURRENCY.pattern}|[%\"]|°[CF]?|[^\W\d_]{{1,8}}(?:/[^\W\d_]{{1,4}}|[23])?)?"
)
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}})"
        rf"(?:[{mark}](\d+))?"
    )
    for mark, group in ((".", ","), (",", "."))
}
_MONTHS = {
    name: number
    for number, month in enumerate(
        "january february march april may june july august september october november "  # noqa: SIM905
        "december".split(),
        1,
    )
    for name in (month, month[:3], month[:4])
}
_TIME = r"(?:[t ,]+\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+]\d\d:?\d*)?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_YEAR = r"(?P<y>\d{4}|\d\d)"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(_WEEKDAY + form + _TIME)
    for form in (
        r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
        rf"(?P<d>\d\d?)(?P<between>[-/])(?P<m>\d\d?)(?P=between){_YEAR}",
        r"(?P<d>\d\d?)(?P<between>\.)(?P<m>\d\d?)\.(?P<y>\d{4}|(?<=\d\d\.\d\d\.)\d\d)",
        rf"{_DAY}[-. ]+(?:of )?(?P<m>[a-z]+)[-., ]+{_YEAR}",
        rf"(?P<m>[a-z]+)\.? {_DAY},? {_YEAR}",
    )
]


class Amount(NamedTuple):
    readings: dict[Mark, Decimal]
    """Its value under each decimal mark that fits. "1,234" has two."""
    unit: str


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def parse_truth(text: str) -> bool | None:
    return _TRUTH.get(text.lower())


def parse_amount(text: str) -> Amount | None:
    if len(text) > 48:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("″", '"'))
        text = text.translate({0x2212: "-", 0x2013: "-", 0x2019: "'", 0x201D: '"'})
    in_brackets = text.startswith("(") and text.endswith(")")
    found = _AMOUNT.fullmatch(text[1:-1] if in_brackets else text)
    if not found:
        return None
    sign = "-" if in_brackets or "-" in (found["sign"], found["inner"], found["trailing"]) else ""
    readings: dict[Mark, Decimal] = {}
    for mark in (".", ","):
        if parts := _DIGITS[mark].fullmatch(found["digits"]):
            whole = re.sub(r"\D", "", parts[1]) or "0"
            fraction = f".{parts[2]}" if parts[2] else ""
            readings[mark] = meant(Decimal(f"{sign}{whole}{fraction}{found['power'] or ''}"))
    unit = "".join(filter(None, (found["before"], found["after"])))
    return Amount(readings, unit) if readings else None


def meant(number: Decimal) -> Decimal:
    """Without the dust of binary arithmetic: programs export 86.4 as 86.40000000000001."""
    _, digits, exponent = number.as_tuple()
    if len(digits) in (16, 17) and isinstance(exponent, int) and exponent < -6:
        rounded = Context(prec=15).normalize(number)
        if len(rounded.as_tuple().digits) < 12:
            return Decimal(f"{rounded:f}")
    return number


def looks_like_code(text: str) -> bool:
    """Digits that name something: a postcode, an account, a phone number."""
    return bool(re.fullmatch(r"0\d[\d ]*|\+\d[\d ]{7,}|\d{16,}", text))


def parse_date(text: str) -> dict[bool, date]:
    """The date with the day first (True) and with the month first (False), where each fits."""
    text = unicodedata.normalize("NFKC", text[:60]).lower()
    found = next(filter(None, (form.fullmatch(text) for form in _DATES)), None)
    if not found:
        return {}
    year, day = int(found["y"]), int(found["d"])
    if len(found["y"]) == 2:
        year += 2000 if year < 69 else 1900
    month = int(found["m"]) if found["m"].isdigit() else _MONTHS.get(found["m"], 0)
    between = found.groupdict().get("between")
    # Nobody who puts the month first writes points, unless the day-first reading is impossible.
    swaps = between in ("/", "-") or (between == "." and month > 12)
    orders = {True: (month, day), False: (day, month) if swaps else (month, day)}
    return {
        day_first: date(year, m, d)
        for day_first, (m, d) in orders.items()
        if year and 1 <= m <= 12 and 1 <= d <= calendar.monthrange(year, m)[1]
    }
