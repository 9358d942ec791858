"""Find a fact in a text, however its numbers, dates and Markdown are written."""

import re
from datetime import date, time

Fact = str | int | float | date | time | tuple
"""A tuple holds alternatives."""

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_NOT_AMOUNTS = re.compile(
    r"\S+\.(?:pdf|docx|xlsx|csv|eml|md|txt|jpg|png|zip)\b|\b(?:page|p\.|line) ?\d+"
    r"|^[> ]*\d+[.)] (?=\S)|\d{4}-\d\d-\d\d|\b(?:of|out of|among) (?:the )?\d+ rows",
    re.MULTILINE,
)


def plain(text: str) -> str:
    text = re.sub(r"[\\*`]", "", text).replace("’", "'").casefold()
    return re.sub(r"[^\S\n]+", " ", text)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


def position(text: str, phrase: str) -> int:
    """Where the phrase's words stand together in the text, or -1."""
    return f" {' '.join(words(text))} ".find(f" {' '.join(words(phrase))} ")


def numbers(text: str) -> list[float]:
    text = _NOT_AMOUNTS.sub(" ", plain(text))
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    found = [float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", text)]
    return found + [n for n, word in enumerate(_SMALL.split()) if word in words(text)]


def holds(text: str, fact: Fact) -> bool:
    match fact:
        case tuple():
            return any(holds(text, each) for each in fact)
        case str():
            return position(text, fact) >= 0
        case date():
            return _holds_date(text, fact)
        case time():
            hours = f"{fact.hour}|{fact.hour % 12}"
            return bool(re.search(rf"\b0?(?:{hours})[:.]{fact.minute:02}(?!\d)", plain(text)))
        case _:
            return any(abs(number - fact) < 0.0051 for number in numbers(text))


def _holds_date(text: str, when: date) -> bool:
    """The year may be left out, but may not be wrong."""
    day, month, year = f"0?{when.day}(?:st|nd|rd|th)?", f"0?{when.month}", when.year
    name = f"{when:%b}[a-z]*".lower()
    forms = (
        rf"(?:{day} (?:of )?{name}|{name} {day})\b(?! (?!{year})\d{{4}})",
        f"{year} {month} {day}",
        f"(?:{day} {month}|{month} {day}) {year}",
    )
    return bool(re.search(rf"\b(?:{'|'.join(forms)})\b", " ".join(words(text))))
