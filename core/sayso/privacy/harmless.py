"""Forms that the tagger may take for a code, an address or a name, and that point to nobody."""

import re

from sayso.privacy.canvas import Canvas
from sayso.privacy.kinds import ATTRIBUTES, Span

_UNIT = (
    r"mg|mcg|µg|ml|kg|iu|units?|mmol|meq|mmhg|bpm|puffs?|tablets?|lbs?|oz|cm|mm|[kmgt]i?b|[kmg]?hz"
    r"|ms|fps|dpi|px|mah|kwh?"
)
_AMOUNT = r"\d{1,3}(?:,\d{3})+(?:\.\d\d)?|\d{1,6}\.\d\d?|\d{2,4}x\d{2,4}"
_FORMS = (
    # Each form, and the kinds that it may be after all.
    (rf"(?<![\w./:-])(?:{_AMOUNT})(?![\w/:-]|\.\d)", ()),
    (rf"(?<![\w./-])\d[\d.,/]{{0,9}} ?(?:(?:{_UNIT})\b(?!\.? (?:road|rd)\b)|%)", ()),
    (
        r"(?<![\w.])v?\d{1,3}(?:\.(?:0|[1-9]\d{0,3})){2}(?:(?:[-+~]|\.?(?=[a-z]))[\w.+~-]{1,30})?"
        r"(?<![.-])(?![\w@]|\.\d)",
        ("date", "phone"),
    ),
    (r"\b(?:CVE-\d{4}-\d+|(?:RFC|PEP|ISO|ICD)[ -]?\d+|Sayso)\b", ()),
    (
        r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun)(?=, \d)",
        (),
    ),
)
_COMPILED = [(re.compile(form, re.IGNORECASE), kinds) for form, kinds in _FORMS]
_NEVER_HARMLESS = (*ATTRIBUTES, "secret", "url", "email")


def clear_harmless(canvas: Canvas) -> None:
    """Take the tagger's strokes off amounts, doses, versions and the like."""
    for form, kinds in _COMPILED:
        for match in form.finditer(canvas.text):
            for index in canvas.under(Span(*match.span(), "")):
                if canvas.kind_at(index) not in (*_NEVER_HARMLESS, *kinds):
                    canvas.erase(canvas.over(range(index, index + 1), ""))
