"""What a request to a shop is for: the things, how many of each, and what is asked of them.

People bury the thing in chat. The extractive reader points at it, and code takes the whole phrase.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sayso.agent.criteria.lexicon import SUPERLATIVES
from sayso.agent.numbers import with_digits
from sayso.agent.web.aims import BASKET, ORDERING, quoted_in
from sayso.agent.web.details import DECLINED
from sayso.agent.web.persons import person_in
from sayso.agent.wording import terms
from sayso.models.encoders import Extractor

PACKS = (
    r"(?:(?:pack|packet|bottle|bag|carton|case|can|tin|jar|bar|ream|pair|unit|lot|roll|tub|tube"
    r"|set|piece|crate|sack|pot)s?|box(?:es)?|cop(?:y|ies)|loa(?:f|ves))"
)
_QUESTION, _LEAD = "What item does the customer want to buy?", "The customer wrote to the shop: "
_MEASURE = r"(?:inch\w*|[cm]?m|m?l|litres?|liters?|[km]?g|[gt]b|hz|w|oz|lbs?|pack|count|ct|star|%)"
_SLANG = {
    r"\ba tenner\b": "£10",
    r"\ba fiver\b": "£5",
    r"\ba couple(?: of)?\b": "2",
    r"\bhalf a dozen\b": "6 of the",
    r"\ba dozen\b(?! (?:\w+ )?eggs)": "12 of the",
    r"\b(?:don'?t|do not|won'?t) (?:\w+ ){0,2}(?:spend|pay"
    r"|go) (?:\w+ )?(?:than|over|above)": "at most",
    r"\b(?:budget|limit)(?: is| of|:)?(?= [$£€]?\d)": "at most",
    r"\b(?:nothing|not?) (?:over|above|more than)\b": "at most",
    r"(?<=\w )(?<!buy )(?<!order )(?<!get )(?<!just )(?<!me )(?<!need )one\b(?! (?:\w+ )?of)": "it",
}
_COUNTS = (
    rf"(?<![\w.$£€-])(\d\d?) (?:more )?(?!pack\b){PACKS}\b(?: of\b)?",
    r"\b(?:qty|quantity)(?: of|:|\.)? ?(\d\d?)\b",
    rf"(?<![\w.])(?<!\d )[x×] ?(\d\d?)\b(?! ?{_MEASURE}\b)",
    r"(?<![\w.$£€-])(\d\d?) ?[x×](?= [^\d])",
    r"(?<![\w.$£€-])(\d\d?) of (?:the|those|them|these|your)\b",
    rf"(?:^\W*|\b(?:{ORDERING}|me|us|add|put|and|for|like|,) )(\d\d?)"
    rf"(?![\w.,%-]| ?{_MEASURE}\b| (?:quid|pounds?|dollars?|bucks|euros?|people))",
)
_SUPERLATIVE = "|".join(SUPERLATIVES)
_RANKING = re.compile(rf"(?i)\b(?:{_SUPERLATIVE})\b")
_ASIDE = frozenset(
    """some something another more new good nice decent great just only also ones item items product
    products available possible thanks thank thx pls plz cheers asap today online again whatever
    whichever kind sort order reorder buy purchase get grab need want find add put under over below
    less than not no without but so they she he you u us him her costs cost costing sells sell price
    priced rated stock like fancy book reserve much up max delivered deliver ship send sent shipped
    show look looking pick basket cart trolley""".split()  # noqa: SIM905
)
_JOINING = re.compile(
    rf"(?i)\s*(?:,? ?(?:and|&|plus)|,)\s+(?:(?:an?|some|the|\d+|of|{PACKS}) |(?:{_SUPERLATIVE}) )*"
)
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\d))+")
_TO_THE_POINT = re.compile(
    rf"(?i)\b(?:{ORDERING}|it|must|should|make sure|only|prefer\w*|not|no)\b|\d"
)


@dataclass(frozen=True)
class Wish:
    thing: tuple[str, ...]
    """The words that name it."""
    words: str
    """Whatever else may say which one, such as a limit on the price."""
    quantity: int = 1


def wishes_in(request: str, extractor: Callable[[], Extractor | None]) -> list[Wish]:
    """One for each thing in a list such as "milk, eggs and 2 loaves of bread"."""
    text = re.sub(rf"(?i)\b(?:in|into|to) (?:\w+ )?{BASKET}\b", "", person_in(request).rest)
    for slang, plain in _SLANG.items():
        text = re.sub(slang, plain, text, flags=re.IGNORECASE)
    if named := quoted_in(text):
        return [_wish(tuple(named[0].split()), text.replace(named[0], " ", 1), text)]
    text = with_digits(text)
    if not (phrases := _phrases(text)):
        return []
    verb = re.search(rf"(?i)\b(?:{ORDERING})\b", text)
    place = next((at for at, (start, _) in enumerate(phrases) if verb and start > verb.start()), 0)
    if len(phrases) > 1 and (reader := extractor()):
        span = reader.find(_QUESTION, text, _LEAD)
        overlaps = [min(end, span.end) - max(start, span.start) for start, end in phrases]
        place = overlaps.index(max(overlaps))
    things = _listed_with(text, phrases, place)
    if len(things) == 1:
        start, end = things[0]
        return [_wish(tuple(text[start:end].split()), _bearing(text, start, end), text)]
    edges = [0, *(end for _, end in things[:-1])]
    return [
        _wish(tuple(text[start:end].split()), text[edge:start], text[edge:end])
        for edge, (start, end) in zip(edges, things, strict=True)
    ]


def _wish(thing: tuple[str, ...], words: str, whole: str) -> Wish:
    count = next(filter(None, (re.search(each, whole, re.IGNORECASE) for each in _COUNTS)), None)
    if count:
        words = re.sub(rf"(?<![\d$£€.]){count[1]}(?!\d|\.\d)", " ", words, count=1)
    words = re.sub(rf"(?i)\b{PACKS}\b", " ", words)
    return Wish(thing, " ".join(words.split()), int(count[1]) if count else 1)


def _phrases(text: str) -> list[tuple[int, int]]:
    """Runs of words that could name a thing."""

    def blank(match: re.Match[str]) -> str:
        return "," * len(match[0])

    for pattern in (*_COUNTS[:-1], rf"\b(?:an?|1) {PACKS}\b(?= of\b|\W*$| (?:for|please))"):
        text = re.sub(pattern, blank, text, flags=re.IGNORECASE)
    text = re.sub(
        _COUNTS[-1], lambda m: m[0][: -len(m[1])] + "," * len(m[1]), text, flags=re.IGNORECASE
    )
    text = re.sub(r"[$£€]\s?[\d.]+", blank, DECLINED.sub(blank, _RANKING.sub(blank, text)))
    spans: list[tuple[int, int]] = []
    for word in re.finditer(r"\w(?:[\w'’/-]|\.(?=\d))*%?", text):
        goes_on = bool(spans) and text[spans[-1][1] : word.start()] == " "
        is_a_can = (
            goes_on
            and word[0].lower() == "can"
            and not re.match(r" (?:you|u|I)\b", text[word.end() :])
        )
        is_telling = (
            terms(word[0])
            and word[0].lower() not in _ASIDE
            and not re.search(r"['’](?:d|m|re|ve|ll|t)$", word[0])
        )
        if is_telling or is_a_can or (goes_on and word[0] == "A"):
            spans.append((spans.pop()[0] if goes_on else word.start(), word.end()))
    return [(start, end) for start, end in spans if re.search(r"[^\W\d]", text[start:end])]


def _listed_with(text: str, phrases: list[tuple[int, int]], place: int) -> list[tuple[int, int]]:
    def is_joined(at: int) -> bool:
        return 0 <= at < len(phrases) - 1 and bool(
            _JOINING.fullmatch(text[phrases[at][1] : phrases[at + 1][0]])
        )

    first = last = place
    while is_joined(first - 1):
        first -= 1
    while is_joined(last):
        last += 1
    while last > first and not re.search(
        r"(?i)and|&|plus", text[phrases[last - 1][1] : phrases[last][0]]
    ):
        last -= 1  # A list ends with an "and".
    is_ended = re.match(r"(?i)\s*(?:[.,!?\n]|$|please|pls|for\b|to\b)", text[phrases[last][1] :])
    return phrases[first : last + 1] if first <= place <= last and is_ended else [phrases[place]]


def _bearing(text: str, start: int, end: int) -> str:
    """The thing's own sentence, and those others that are not mere chat."""
    kept = [
        f"{text[each.start() : start]} item {text[end : each.end()]}" if is_own else each[0]
        for each in _SENTENCE.finditer(text)
        if (is_own := each.start() <= start < each.end())
        or _TO_THE_POINT.search(each[0])
        or _RANKING.search(each[0])
    ]
    return ", ".join(kept)
