"""Finds a person's own details in their words: name, address, email and phone."""

import re
from dataclasses import dataclass

from sayso.agent.harness.dates import moments_in
from sayso.agent.wording import EMAIL

_PHONE = re.compile(r"(?<![\w/.-])[+(]?\d[\d ().-]{7,}\d(?![\w/])")
_POSTCODE = re.compile(
    r"(?i)(?<=[ ,])(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}(?:-\d{4})?)\b"
)
_STREETS = (
    "street|st|road|rd|lane|ln|avenue|ave|drive|dr|way|close|court|ct|place|pl|rise|row|terrace"
    "|crescent|gardens|grove|hill|square|boulevard|blvd|circle|trail|parkway|walk|mews|view|park"
)
_LETTERS = r"[^\W\d][\w'’-]*"
_UNIT = r"(?:(?:flat|apt\.?|apartment|unit|suite) \w+,? )?"
_STREET = re.compile(rf"(?i)\b{_UNIT}\d+[a-z]? (?:{_LETTERS}\.? ){{1,3}}(?:{_STREETS})\b")
_SAID_ADDRESS = re.compile(
    r"(?i)(?:(?<!mail )\baddress(?: is|:)?|\blive (?:at|in)|\b(?:deliver|ship|sen[dt]|post)\w*"
    rf"(?: \w+)? to:?)(?: (?:{_LETTERS} ){{0,2}}{_LETTERS}(?:,"
    rf"| at))? ({_UNIT}\d+[a-z]?,? {_LETTERS})"
    r"|(?<!mail )\b(?:my address is|address:) (?!\S+@)(\w)"
)
_ADDRESS_ENDS = re.compile(
    r"(?i)[;\n!?(]|(?<!\bst)(?<!\bapt)(?<!\bave)(?<!\brd)\.(?:\s|$)|$|,? \S+@"
    r"|,? (?:and|with|using|by|but|please|pls|no|without|thanks|thx)\b"
    r"|, (?:my |the )?(?:\w+ )?(?:e-?mail|phone|tel|mobile|name|delivery|shipping|pay)\b"
)
_CAPITALISED = r"[A-ZÀ-Þ](?:[\w'’-]+|\.)"
_TITLE = r"(?:(?:Dr|Mr|Mrs|Ms|Mx|Prof)\.? )?"
_PERSON = rf"{_TITLE}{_CAPITALISED}(?: (?:(?:van|von|de|der|al|el|da) )*{_CAPITALISED})"
_NO_NAME = r"(?!(?:and|at|me|my|the|it|them|to|is|address|please|from|in|with|thanks|thx)\b)"
_ANY_CASE = rf"{_NO_NAME}{_LETTERS}(?: {_NO_NAME}{_LETTERS}){{1,2}}"
_NAMES = (
    r"\b(?i:(?<!first )(?<!last )name(?: is|['’]s| of|:)?|I am"
    rf"|I['’]?m|this is) ({_PERSON}{{0,3}})",
    rf"(?i)\b(?:my name(?: is|['’]s)|name:) ({_ANY_CASE}|{_LETTERS})",
    rf"(?i)(?:^|[.,;:!?\n]|\b(?:to|for|I['’]?m|I am|is|under)) ?({_ANY_CASE})(?:,|\n| at)? ?\0",
    rf"\b(?i:for|to|as|under|it['’]s) ({_PERSON}{{1,2}})(?=[,.(]| at\b| and\b|$)",
)


@dataclass(frozen=True)
class Person:
    details: dict[str, str]
    """By kind, such as "first name" or "postcode"."""
    rest: str
    """The words, without those details."""


def person_in(words: str) -> Person:
    found: dict[str, str] = {}

    def take(kind: str, start: int, end: int, mark: str = " ") -> None:
        nonlocal words
        found[kind] = words[start:end].strip(' ,"“”')
        words = f"{words[:start]}{mark}{words[end:]}"

    if span := _address_in(words):
        take("address", *span, mark="\0")
        found |= _parts_of(found["address"])
    if email := re.search(EMAIL, words):
        take("email", *email.span())
    moments = moments_in(words)
    for phone in _PHONE.finditer(words):
        if not any(start < phone.end() and phone.start() < end for start, end in moments):
            take("phone", *phone.span())
            break
    if name := next(filter(None, (re.search(pattern, words) for pattern in _NAMES)), None):
        take("name", *name.span(1))
        first, _, last = re.sub(f"^{_TITLE}", "", found["name"].rstrip(".")).rpartition(" ")
        found |= {"first name": first, "last name": last} if first else {"first name": last}
    return Person(found, words.replace("\0", " "))


def _address_in(words: str) -> tuple[int, int] | None:
    street, said = _STREET.search(words), _SAID_ADDRESS.search(words)
    if not (found := said or street):
        return None
    start = found.start(found.lastindex or 0)
    end = _ADDRESS_ENDS.search(words, found.end())
    postcode = _POSTCODE.search(words, found.end(), found.end() + 70)
    assert end
    is_own = postcode and (postcode.start() <= end.start() or end[0] == "\n")
    is_followed = postcode and re.match(r" [A-Z][a-z]", words[postcode.end() :])  # 10115 Berlin
    return start, postcode.end() if postcode and is_own and not is_followed else end.start()


def _parts_of(address: str) -> dict[str, str]:
    found = {}
    if postcode := _POSTCODE.search(address):
        found["postcode"] = postcode[0].upper()
        address = address.replace(postcode[0], "")
    if (
        postcode
        and postcode[0][0].isdecimal()
        and (state := re.search(r"[ ,]([A-Za-z]{2}),? *$", address))
    ):
        found["state"], address = state[1].upper(), address[: state.start()]
    parts = [part.strip() for part in re.split(r"[,\n]", address) if part.strip()]
    if len(parts) == 1 and (street := _STREET.match(parts[0])) and parts[0][street.end() :]:
        parts = [street[0], parts[0][street.end() :].strip(". ")]
    found["street"] = ", ".join(parts[:-1] or parts)
    return found | ({"city": parts[-1]} if len(parts) > 1 else {})
