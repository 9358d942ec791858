"""The values that have a form, such as dates and amounts, and where a sentence holds them."""

from typing import Literal

import regex

Form = Literal[
    "date", "time", "period", "money", "percent", "email", "phone", "link", "code", "address",
    "person", "organisation", "party", "place",
]  # fmt: skip

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May|MAY)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b"
_YEAR = r"(?:19|20)\d\d\b"
_NTH = r"(?:first|second|third|fourth|fifth|tenth|fifteenth|last|\d\d?(?:st|nd|rd|th))"
_UNIT = r"(?:hour|day|week|fortnight|month|quarter|year)"
DATE = (
    rf"(?:{_WEEKDAY},?\s+(?:the\s+)?)?"
    rf"(?:{_DAY}\.?(?:\s+day)?(?:\s+of)?[\s-]+{MONTH}(?:\.?,?[\s-]+{_YEAR})?"
    rf"|{MONTH}\.?\s+(?:the\s+)?{_DAY}(?:,?\s+{_YEAR})?|{MONTH},?\s+{_YEAR}"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?/\d\d?/\d\d)"
)
_SMALL = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)"
)
_SPELLED = rf"{_SMALL}(?:(?:\s+and)?[\s-]+{_SMALL})*"
_PERIOD = (
    rf"(?:\d+(?:\.\d+)?|{_SPELLED})(?:\s*\(\w+\))?[\s-]+"
    rf"(?:(?:business|working|calendar|clear|full)\s+)?{_UNIT}s?"
)
# What is a time only after a word such as "by": "by Friday", "before the end of the month".
_NEAR = (
    rf"(?:(?:next|this)\s+)?{_WEEKDAY}|tomorrow|tonight|(?:next|this)\s+{_UNIT}|Q[1-4]"
    rf"(?:\s+{_YEAR})?"
    rf"|(?:the\s+)?(?:end|start|middle)\s+of\s+(?:the\s+|next\s+|this\s+|each\s+)?"
    rf"(?:{_UNIT}|{MONTH}(?:\s+{_YEAR})?|{_YEAR}|Q[1-4])|(?:mid-)?{MONTH}|EO[DWM]|{_UNIT}[\s-]end"
    r"|(?:the\s+)?next\s+meeting"
)
_RELATIVE = (
    rf"within\s+(?:{_PERIOD}|an?\s+{_UNIT})"
    rf"|(?:the\s+)?{_NTH}\s+(?:(?:business\s+|working\s+)?day\s+)?of\s+(?:each|every|the)\s+{_UNIT}"
    rf"|{_PERIOD}\s+(?:before|prior(?:\s+to)?|after|from|following|in\s+advance)"
    r"(?:\s+(?:(?:the|each|its|your)\s+)?(?-i:[a-z]+)(?:\s+date)?)?|net\s+\d\d"
    rf"|(?:(?<=\bby\s)|(?<=before\s)|(?<=\bdue\s)|(?<=due:\s)|(?<=until\s)|(?<=than\s)"
    rf"|(?<=due\son\s)|(?<=deadline\sis\s)|(?<=deadline:\s))(?:{_NEAR})"
)
_CODES = r"(?-i:USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|INR|CNY|BRL|MXN|ZAR)"
_SIGN = r"(?-i:[A-Z]{0,2})[$£€¥₹₩]"
_FIGURE = r"(?:\d{1,3}(?:[,.'’\u00a0\u202f ]\d{3}(?!\d))+|\d+)(?:[.,]\d\d?(?!\d))?"
_SCALE = r"(?:\s?(?:k|m|bn|thousand|million|billion)\b)?"
MONEY = (
    rf"(?:{_SIGN}|{_CODES})\s?{_FIGURE}{_SCALE}"
    rf"|{_FIGURE}{_SCALE}\s?(?:[€£](?!\s?\d)|{_CODES}|kr|zł)"
    rf"|(?:{_FIGURE}{_SCALE}|{_SPELLED})\s+(?:US\s+)?(?:dollars|pounds|euros?|francs|yen|rupees)"
)
_STREET = (
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Way|Close|Court|Place|Square|Boulevard|Blvd"
    r"|Terrace|Crescent|Gardens|Park|Row|Hill|Walk|Quay|Highway)"
)
_PATTERNS: dict[Form, str] = {
    "date": DATE,
    "time": f"{DATE}|{_RELATIVE}",
    "period": rf"{_PERIOD}|an?\s+{_UNIT}(?=['’]s)",
    "money": rf"{MONEY}|(?<=\b(?:amount|total|price|fee|cost|balance)(?: due)?: )"
    rf"{_FIGURE}(?! ?[%a-z])",
    "percent": rf"(?:\d+(?:[.,]\d+)?|{_SPELLED})\s?(?:%|per\s?cent)",
    "email": r"\w[\w.+%'-]*@[\w-]+(?:\.[\w-]+)+",
    "phone": rf"(?!{DATE}(?![\d-]))(?<!-)(?:\+\d{{1,3}}[\s.-]?)?(?:\(\d{{1,5}}\)[\s.-]?)?"
    r"\d(?:[\s.-]?\d){6,12}",
    "link": r"(?:https?://|www\.)[^\s<>\"')\]]+(?<![.,;:!?])",
    "code": rf"(?!{DATE}(?![\w/-]))(?<![$£€,-])(?-i:(?=[A-Z/-]*\d)[A-Z\d][A-Z\d/-]{{2,}}[A-Z\d])"
    r"(?:\s\d{3,4}\b)*(?![.,]\d)",
    "address": rf"(?-i:\d+[A-Za-z]?,?\s+(?:[A-Z][\w'’-]+\s+){{1,3}}{_STREET}\b"
    r"(?:,\s+(?:[A-Z][a-z]+(?: [A-Z][a-z]+)?|[A-Z]{2}(?= \d))){0,3}"
    r"(?:,?\s+(?:[A-Z]{1,2}\d\w? ?\d[A-Z]{2}|\d{5}))?)",
}
_COMPILED = {
    form: regex.compile(rf"(?<![\w.@/])(?:{pattern})(?![\w@])", regex.IGNORECASE)
    for form, pattern in _PATTERNS.items()
}
NAMES: tuple[Form, ...] = ("person", "organisation", "party", "place")
"""These have no pattern: a model finds them. A party is a person or an organisation."""

Span = tuple[int, int]


def spans(form: Form, text: str) -> list[Span]:
    return [found.span() for found in _COMPILED[form].finditer(text)]
