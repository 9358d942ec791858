"""Sums of money, as policies and pages write them."""

import re
from dataclasses import dataclass
from decimal import Decimal

_CURRENCIES = {
    "$": r"us\$|\$|usd|(?:us )?dollars?|bucks",
    "£": r"£|gbp|pounds?(?: sterling)?|quid",
    "€": r"€|eur|euros?",
    "¥": r"¥|jpy|yen",
    "₹": r"₹|inr|rupees?",
    **{code: code for code in ("CHF", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "ZAR")},
}
_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **{word: value for value, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
_SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "m": 10**6}
_SPELT = "|".join([*sorted(_WORDS, key=len, reverse=True), "hundred", "thousand"])
_UNIT = "|".join(_CURRENCIES.values())

NUMBER = (
    r"(?:\d{1,3}(?:[ \u202f\xa0']\d{3})+(?!\d)(?:[.,]\d\d?)?|\d(?:[\d,.]{0,18}\d)?)"
    rf"(?:[km]\b| (?:thousand|million))?|\b(?:{_SPELT})(?:(?:[ -]| and )(?:{_SPELT}))*\b"
)
MONEY = rf"(?<![a-z])(?:{_UNIT}) ?(?:{NUMBER})|(?:{NUMBER})[ \xa0]?(?:{_UNIT})(?![a-z])"


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str = ""

    def __str__(self) -> str:
        figure = f"{self.amount:,.2f}".removesuffix(".00")
        return f"{self.currency} {figure}" if self.currency.isalpha() else self.currency + figure


def number(text: str) -> Decimal | None:
    """The first number in `text`. A last mark with one or two digits after it is a decimal one."""
    if not (found := re.search(NUMBER, text, re.IGNORECASE)):
        return None
    total = part = Decimal(0)
    for token in re.findall(r"\d[\d,.\s']*|[a-z]+", found[0].lower()):
        if token[0].isdigit():
            whole, *cents = re.split(r"[.,](?=(?:\d\d?|\d{4,})\s*$)", token)
            part += Decimal(".".join(["".join(filter(str.isdecimal, whole)), *cents]).strip())
        elif scale := _SCALES.get(token):
            part = (part or 1) * Decimal(scale)
            total, part = (total + part, Decimal(0)) if scale > 100 else (total, part)
        else:
            part += _WORDS.get(token, 0)
    return total + part


def money(text: str) -> Money | None:
    """The sum that `text` gives, with or without a currency."""
    written = found[0] if (found := re.search(MONEY, text, re.IGNORECASE)) else text
    if (amount := number(written)) is None:
        return None
    units = (sign for sign, pattern in _CURRENCIES.items() if re.search(pattern, written, re.I))
    return Money(amount, next(units, "") if found else "")


def sums_in(text: str) -> list[str]:
    return re.findall(MONEY, text, re.IGNORECASE)
