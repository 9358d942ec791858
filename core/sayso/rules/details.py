"""The kinds of personal detail that a rule can name, and how each is found in a text."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from sayso.privacy.secrets import find_secrets
from sayso.tools.cards import passes_luhn

_FILLED = r"[^\n:]{0,20}[\"']?: *[\"']?"
"""What stands between a field's label and its value."""


@dataclass(frozen=True)
class Detail:
    label: str
    named_by: str
    """How a rule speaks of it."""
    looks_like: str = ""
    shields: tuple[str, ...] = ()
    """The shield's kinds that count as this one."""


DETAILS = {
    "card": Detail(
        "card numbers",
        r"(?:(?:credit|debit|payment|bank|company)[ -])?card(?:holder)? (?:numbers?|details|data"
        r"|information)|(?:credit|debit)[ -]cards?|payment (?:details|information|data)|cv[vc]s?",
        rf"\b(?:card (?:number|no)|cv[vc]){_FILLED}\d",
    ),
    "bank": Detail(
        "bank details",
        r"bank(?:ing)?(?: account)? (?:details|numbers?|information|data)|bank accounts?|ibans?"
        r"|account numbers?|sort codes?|routing numbers?|bank(?= (?:or|and) )",
        r"(?-i:\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7})|\b(?:sort code|routing|iban|account (?:number"
        r"|no))"
        r"\b[^\n\d]{0,15}\d{2}",
    ),
    "id": Detail(
        "identity numbers",
        r"(?:social security|national insurance|passport|nhs|ni|tax(?: id)?|id|identity"
        r"|identification"
        r"|driv\w+(?:'s)? licen[cs]e)(?: numbers?| details)|ssns?|(?:government|national|tax) ids?"
        r"|(?:social security|national insurance|passport)(?=,| or | and )",
        r"(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])|(?-i:\b[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b)"
        r"|\b(?:ssn|social security|passport|nhs|national insurance|licen[cs]e"
        r"|tax id)\b[^\n\d]{0,16}"
        r"\d[\d -]{4}",
    ),
    "secret": Detail(
        "passwords and keys",
        r"pass(?:word|code|phrase)s?|(?:log-?in )?credentials|(?:api|secret|private|access) (?:key"
        r"|token)s?"
        r"|(?<!trade )secrets|log-?in details|pins?(?: codes?| numbers?)?",
        shields=("secret",),
    ),
    "email": Detail(
        "e-mail addresses",
        r"e-?mail address(?:es)?|(?<=, )e-?mails(?=,| and | or )",
        r"[\w.+-]@[\w-]+\.\w",
        ("email",),
    ),
    "phone": Detail(
        "phone numbers",
        r"(?:(?:tele)?phone|mobile|cell)(?: phone)?(?: numbers?|(?=,| or | and ))",
        r"(?<![\w.+-])(?:\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){2,5}\d\d|0\d{2,4} ?\d{3,4} ?\d{3,4}"
        rf"|\(?\d{{3}}\)?[ .-]\d{{3}}[ .-]\d{{4}})(?![\w-])|\b(?:phone|mobile|tel){_FILLED}[+(\d]",
        ("phone",),
    ),
    "address": Detail(
        "postal addresses",
        r"(?:home|postal|street|mailing|residential|my|their|(?:client|customer|patient)s?'?s?)"
        r" address(?:es)?|post ?codes?|(?:(?<=, )|(?<= or )|(?<= and ))addresses(?! (?:at|outside"
        r"|end))",
        r"\b\d{1,5}\w? (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|close|way|court)\b"
        r"|(?-i:\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b)|^(?:street|post ?code"
        rf"|address){_FILLED}\w",
        ("address",),
    ),
    "birth": Detail(
        "dates of birth",
        r"dates? of birth|birth ?da(?:te|y)s?|dobs?",
        r"\b(?:born|dob|d\.o\.b|birth\w*)\b[^\n\d\[]{0,20}\d",
    ),
    "person": Detail(
        "people's names",
        r"(?<!file )(?<!folder )(?:names|(?:full|my|real|(?:client|customer|patient)'?s?) name)\b"
        r"(?! of f)",
        rf"^(?:(?:full|first|last|your) )?name{_FILLED}\w",
        ("person",),
    ),
    "health": Detail(
        "health details",
        r"(?:health|medical|clinical)(?: [a-z]+)?? (?:details|information|data|records?|conditions?"
        r"|histor(?:y|ies)|notes)|diagnos[ei]s|medications?|phi|(?:health|medical)(?=,| or | and )",
        r"\b(?:diagnos\w+|prescri\w+|medication|symptoms?|medical|clinic\w*|blood (?:test|pressure)"
        r"|\d+ ?mg|diabet\w+|cancer|asthma|pregnan\w+|therapy|surgery)\b",
        ("health",),
    ),
    "pay": Detail(
        "pay",
        r"(?:salary|pay|compensation|wage) (?:details|information|data|figures)|salar(?:y|ies)"
        r"|wages",
        r"\b(?:salar(?:y|ies)|wages?|payslips?|(?:gross|net) pay|earns?)\b",
    ),
}
_IDENTIFYING = ("person", "email", "phone", "address", "birth", "id", "card", "bank", "health")
_SENSITIVE = ("secret", "id", "card", "bank", "health")
GROUPS = {
    r"personal(?:ly identifi\w+)? (?:details?|data|information|info)|pii|identifying (?:details"
    r"|information)": _IDENTIFYING,
    r"contact (?:details|information|info)": ("email", "phone", "address"),
    r"financial (?:details|information)": ("card", "bank", "pay"),
    r"sensitive (?:personal )?(?:details|data|information)": _SENSITIVE,
}
_CARD = re.compile(r"(?<![\d.])(?:\d[ -]?){12,18}\d(?![\d])")
_BY_MEANING = ("person", "address", "health")

Detect = Callable[[str], Collection[str]]
"""Gives the shield's kinds of detail in a text."""


def detail_in(text: str, kinds: Collection[str], detect: Detect | None) -> str | None:
    """The first of `kinds` that `text` holds. The shield is asked only what no pattern settles."""
    for kind in kinds:
        if _has_form(text, kind):
            return kind
    unsettled = [kind for kind in kinds if kind in _BY_MEANING]
    found = detect(text) if detect and unsettled and text.strip() else ()
    return next(
        (kind for kind in unsettled if any(k in found for k in DETAILS[kind].shields)), None
    )


def _has_form(text: str, kind: str) -> bool:
    if kind == "secret":
        return any(True for _ in find_secrets(text))
    if kind == "card" and any(map(passes_luhn, _CARD.findall(text))):
        return True
    return bool(re.search(DETAILS[kind].looks_like, text, re.IGNORECASE | re.MULTILINE))
