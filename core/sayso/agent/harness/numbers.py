"""Finds the numbers in a request, however they are written, and puts each in a field's unit."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from sayso.agent.harness.fields import Field


def _counted(words: str, start: int = 0, step: int = 1) -> dict[str, float]:
    return {word: start + step * index for index, word in enumerate(words.split())}


_WORDS = (
    _counted("zero one two three four five six seven eight nine ten eleven twelve thirteen")
    | _counted("fourteen fifteen sixteen seventeen eighteen nineteen", 14)
    | _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
)
_LONE_WORDS = (
    _counted("first second third fourth fifth sixth seventh eighth ninth tenth", 1)
    | _counted("once twice", 1)
    | {"single": 1, "couple": 2, "half": 0.5, "rest": 0}
    | {"annually": 1, "yearly": 1, "semi-annually": 2, "quarterly": 4, "monthly": 12, "daily": 365}
)
_SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"trillion": 1e12}
_SUFFIXES = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "bn": 1e9}
_SIZES: dict[str, dict[str, float]] = {
    "time": {"millisecond ms": 1e-3, "second sec": 1, "minute min": 60, "hour hr": 3600}
    | {"day night": 86400, "week": 604800},
    "calendar": {"day": 1 / 30, "month": 1, "year": 12, "decade": 120, "century": 1200},
    "length": {"millimeter millimetre mm": 1e-3, "centimeter centimetre cm": 0.01}
    | {"meter metre m": 1, "kilometer kilometre km": 1e3},
    "mass": {"milligram mg": 1e-3, "gram g": 1, "kilogram kilo kg": 1e3},
    "volume": {"milliliter millilitre ml": 1e-3, "liter litre": 1},
    "data": {"megabyte mb": 1, "gigabyte gb": 1024, "terabyte tb": 1024**2},
}
_UNITS = [
    {name: size for names, size in sizes.items() for name in names.split()}
    for sizes in _SIZES.values()
]

_WORD, _SCALE = "|".join(_WORDS), "|".join(_SCALES)
_NUMBER = re.compile(
    rf"""
    (?P<sign>(?<![\w)%])[-−])? (?P<money>[$€£¥₹]\s?)?
    (?:
        (?P<digits>(?<![\d.]) (?:\d{{1,3}}(?:,\d{{3}})+(?!,?\d)|\d+) (?:\.\d+)? | (?<![\w.])\.\d+)
        (?: (?:e|\s?[x×*]\s?10\^)\(?(?P<power>[-+]?\d{{1,3}})\)?
          | (?<=\d)/(?P<over>[1-9]\d?)(?![\d/])
          | \s?(?P<scale>{_SCALE})\b
          | (?P<suffix>(?-i:{"|".join(_SUFFIXES)}))\b )?
      | \b(?P<words>(?:{_WORD}|(?:an?\s)?(?:{_SCALE}))\b
            (?:[\s-](?:{_WORD}|{_SCALE})\b|(?<=hundred)\sand(?=\s(?:{_WORD})\b))*)
      | \b(?P<one>an?|next|last|past|coming)
            (?=\s(?:hour|day|night|week|month|year|decade|century)\b)
      | \b(?P<lone>{"|".join(_LONE_WORDS)})\b
    )
    (?P<percent>\s?(?:%|per\s?cent\b))?
    (?P<negative>\s?°?\s?(?-i:[SW])\b)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_UNIT_AFTER = re.compile(r"[\s-]?([a-z]+)\b(?![/^²³]|\sper\b)", re.IGNORECASE)
_UNIT_WANTED = re.compile(r"\b(?:in|of) (?:the |past |whole )?([a-z]+)\b(?![/^]| per\b| or\b)")
_BETWEEN_ITEMS = re.compile(r"\s?[^\s,()\[\]]{0,12}\s*(?:,|,?\s?(?:and|or|to|by|&)|[-–x;])?\s*")


@dataclass(frozen=True)
class Number:
    value: float
    span: tuple[int, int]
    unit: str = ""
    """The word that follows it, in the singular, or "%"."""
    is_plain: bool = True
    """False where it is only implied, as by "monthly", or is part of a name, as in "B12"."""
    is_south_or_west: bool = False


def numbers_in(text: str) -> list[Number]:
    return [number for match in _NUMBER.finditer(text) if (number := _number(match, text))]


def runs(numbers: list[Number], text: str) -> list[list[Number]]:
    """The numbers in groups that read as lists."""
    groups = [numbers[:1]] if numbers else []
    for before, number in pairwise(numbers):
        if _BETWEEN_ITEMS.fullmatch(text, before.span[1], number.span[0]):
            groups[-1].append(number)
        else:
            groups.append([number])
    return groups


def value_for(field: Field, number: Number) -> int | float | None:
    """The number as `field` counts it, or None if it cannot be the field's value."""
    about = f"{field.name} {field.description}".lower()
    value = number.value
    if number.unit == "%":
        value /= 100 if _wants_fraction(field.single, about) else 1
    elif number.is_south_or_west and re.search(r"\b(lat|lon|lng|coord)", about):
        value = -value
    elif scale := next((s for word, s in _SCALES.items() if f"in {word}s" in about), None):
        value /= scale if value >= scale else 1
    else:
        value *= _conversion(number.unit, field.name, about)
    if isinstance(value, float):
        value = float(f"{value:.15g}")
        value = int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value if field.single.accepts(value) else None


def _number(match: re.Match[str], text: str) -> Number | None:
    end = match.end()
    if digits := match["digits"]:
        if len(digits) > 100:
            return None
        digits = digits.replace(",", "")
        value = float(digits) if "." in digits else int(digits)
        suffix = match["suffix"]
        if suffix and not match["money"] and suffix != "k":  # "5m" and "300K" are measures.
            suffix, end = None, match.start("suffix")
        value *= _SUFFIXES.get(suffix, 1) * _SCALES.get((match["scale"] or "").lower(), 1)
        value = float(f"{value:f}e{match['power']}") if match["power"] else value
        value = value / int(match["over"]) if match["over"] else value
    elif match["words"]:
        value = _spelled(match["words"].lower())
    else:
        value = 1 if match["one"] else _LONE_WORDS.get(match["lone"].lower(), math.nan)
    if not math.isfinite(value):
        return None
    after = _UNIT_AFTER.match(text, end)
    unit = "%" if match["percent"] else _singular(after[1].lower()) if after else ""
    in_a_name = text[match.start() - 1 : match.start()].isalpha()
    is_plain = not (match["one"] or match["lone"] or in_a_name)
    value = -value if match["sign"] else value
    return Number(value, (match.start(), end), unit, is_plain, bool(match["negative"]))


def _spelled(words: str) -> float:
    total = group = 0.0
    for word in re.findall(r"\w+", words):
        if (scale := _SCALES.get(word, 0)) >= 1000:
            total, group = total + (group or 1) * scale, 0
        else:
            group = (group or 1) * scale if scale else group + _WORDS.get(word, 0)
    return total + group


def _wants_fraction(field: Field, about: str) -> bool:
    if field.type == "integer":
        return False
    if (most := field.schema.get("maximum")) is not None:
        return bool(most <= 1)
    as_fraction = re.search(r"decimal|fraction|\b0(\.0)? (and|to) 1(\.0)?\b|\b0\.\d*[1-9]", about)
    return bool(as_fraction) or not re.search(r"percent|%|\b100\b", about)


def _conversion(unit: str, name: str, about: str) -> float:
    """The factor to the unit that the field names, if that is another of the same kind."""
    if unit in map(_singular, re.findall(r"[a-z]+", about)):
        return 1
    for wanted in map(_singular, [*_UNIT_WANTED.findall(about), name.rpartition(" ")[2]]):
        for sizes in _UNITS:
            if unit in sizes and wanted in sizes:
                return sizes[unit] / sizes[wanted]
    return 1


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 2 else word
