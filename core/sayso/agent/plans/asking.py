"""Recognises a request that ranges over documents, and splits it into what is wanted and where.

The request reader knows single look-ups and tables. These requests are told by their grammar: a
verb of listing or a question, a word such as "every", and a noun phrase that names real files.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.agent.matching import KINDS, fitting, telling
from sayso.agent.wording import singular, terms

DOCUMENT_NOUNS = frozenset(
    terms(
        """file document doc pdf folder directory attachment paperwork paper contract agreement
        lease letter email mail message report note minutes transcript invoice receipt bill memo
        statement policy manual handbook proposal article chapter book essay scan cv resume form
        application record log review order quote certificate correspondence text meeting
        tender thesis"""
    )
)
_ALL = r"(?:all|every|each|any|both)"
_DETERMINER = re.compile(
    rf"\b(?:{_ALL}(?: one)?(?: of)?(?: (?:the|these|those|my|our|this))?|the|these|those"
    rf"|this|my|our"
    r"|per|(?<=in )|(?<=from )|(?<=across ))(?: |(?<= ))",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(
    r"(?:\b(?:in|from|across|out of|of|within|throughout|among|for|on|inside|under|through|over"
    r"|at|by) )?$",
    re.IGNORECASE,
)
_ENDS_A_PHRASE = frozenset(
    """in from across of for on at by to with and or that which who what when where is are was were
    do does did has have had say says contain contains mention mentions list give gives require
    requires set sets impose imposes due before after over under about please then so i we it the
    expire expires end ends start starts renew renews cost costs between this next but except must
    every each all into as one""".split()  # noqa: SIM905
)
_WHERE = re.compile(r" (?:in|inside|from|under) (?:the |my |this |that )?", re.IGNORECASE)
_POLITE = re.compile(
    r"^(?:(?:please|pls|now|ok(?:ay)?|hi|hey|just|also|and|then|can you|could you|would you|kindly"
    r"|help me(?: to)?|i(?: would|['’]d) like(?: you)?(?: to)?|i (?:need|want) "
    r"(?:you )?to)\b[\s,]*)+",
    re.IGNORECASE,
)
_READING = re.compile(
    r"^(?:go|look|read|search|scan|comb|check|review|work|dig|skim|open)\b[\s,]*(?:and|then"
    r"|to|for|:)\s",
    re.IGNORECASE,
)
_A_LIST = (
    r"(?:(?:an?|the|one) )?(?:\w+ )?(?:list|table|overview|timeline|inventory|calendar|checklist"
    r"|spreadsheet|rundown|register)(?: (?:of|with|showing|listing))"
)
_LISTING = re.compile(
    r"^(?:(?:make|create|build|draw up|write|prepare|produce|compile|put together|give|show|get"
    rf"|i need|i want)(?: me| us)? {_A_LIST}|{_A_LIST}"
    r"|list|extract|gather|collect|compile|enumerate|itemi[sz]e|tabulate|catalogue|identify"
    r"|(?:pull|pick|dig|fish|write|note|jot|round)(?= )|grab)\b(?: (?:me|us|out|down|up"
    r"|together))*",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"^(?:(?:find|give|show|tell|get|fetch|see|know|flag|highlight|compare|name|i need|i want)\b"
    r"(?: (?:me|us|out))* ?)?(?:(?:what|which)(?:['’]s| (?:are|is|were|was|do|does|did))?\b"
    r"|(?:are|is) there\b|(?=who|when|how (?:much|long)))?",
    re.IGNORECASE,
)
# How the answer should be laid out. Every answer gives the file and the passage anyway.
_LAYOUT = re.compile(
    r"(?:[.;?!] |\s*\(|,? (?:and |then )?(?:(?:sorted|grouped|ordered|organi[sz]ed|sort|group"
    r"|except|apart from|but not|excluding|skip\w*|including|along with|together with"
    r"|citing|cite|quoting|as an? (?:\w+ )?(?:list|table)"
    r"|in (?:an? )?(?:\w+ )?(?:order|table|list)|by file|with (?:the|its|their|an?|sources?"
    r"|page))\b)"
    r"|,? and (?:who|which|where|when|what|how|its|their|say|tell|give|show|the (?:file|source))\b"
    r"|, (?:with|so|one|each|earliest|soonest|largest)\b).*",
    re.IGNORECASE | re.DOTALL,
)
_SUMMING_UP = re.compile(
    r"^(?:(?:write|give|make|prepare|produce|get|i need|i want|what['’]?s|what (?:is|are))\b"
    r"[\w -]{0,40}?)?\b(?:summar\w+|sum\b[\w ]*? up|overviews?|gist|digest|recap|tl;?dr|synopsis"
    r"|(?:main|key) points)\b|^what (?:is|are) .+ about\W*$",
    re.IGNORECASE,
)
NARROWING = re.compile(
    r"\b(?:(?P<only>only|just)(?: (?:do|read|use|in|from))?"
    r"|except(?: for)?|apart from|but not|skip|ignore|drop|leave out|exclud\w+|without)"
    r" (?P<names>.+?)(?:[.!]?$|[.!] )",
    re.IGNORECASE | re.MULTILINE,
)
_EVERY = re.compile(rf"\b(?:{_ALL}|every(?:thing|one|body)|anything)\b", re.IGNORECASE)
_FILE_NAME = re.compile(r"\S+\.[A-Za-z]{2,5}\b")


@dataclass(frozen=True)
class Asked:
    wanted: str
    scope: str
    """The words that name the documents, if any do."""
    is_exhaustive: bool
    """It says "list" or "every", and so wants more than the best match."""
    is_summary: bool = False

    @property
    def is_each(self) -> bool:
        """One answer is wanted from each document."""
        is_single = not any(map(is_plural, self.wanted.split()))
        return is_single and bool(re.match(r"(?i)each|every|per", self.scope))


def asked_in(words: str, files: Sequence[Path], roots: Sequence[Path]) -> Asked | None:
    """None for words that neither list, ask nor sum up."""
    text = _POLITE.sub("", " ".join(words.split()))
    scope, rest = _scope(text, files, roots)
    if _SUMMING_UP.search(text) and not _EVERY.search(rest):
        return Asked("", scope, is_exhaustive=False, is_summary=True)
    rest = _POLITE.sub("", _READING.sub("", rest.strip(" ,:") + " ").strip())
    is_read = bool(_READING.match(_scope(text, files, roots)[1].strip(" ,:") + " "))
    verb = _LISTING.match(rest) or _SUMMING_UP.match(rest) or _ASKING.match(rest)
    assert verb, "_ASKING matches the empty string."
    wanted = _LAYOUT.sub("", rest[verb.end() :]).strip(" ,:.?!")
    is_question = re.match(r"(?i)who|when|how (?:much|long)", wanted)
    if not (verb[0] or is_read or is_question or _EVERY.match(wanted)):
        return None
    is_exhaustive = verb.re is _LISTING or is_read or bool(_EVERY.search(wanted))
    wanted = re.sub(
        rf"(?i)^(?:(?:{_ALL}|of|the|my|our|single|out)\s+)+|\s+(?:out|please)$", "", wanted
    )
    return Asked(wanted, scope, is_exhaustive)


def is_plural(word: str) -> bool:
    word = word.lower().strip(",.?")
    return word == "people" or (word.isalpha() and bool(terms(word)) and singular(word) != word)


def is_many(scope: str) -> bool:
    return bool(re.match(rf"(?i){_ALL}\b|these|those|per\b", scope)) or (
        not _FILE_NAME.search(scope) and any(is_plural(w) or w == "folder" for w in scope.split())
    )


def _scope(text: str, files: Sequence[Path], roots: Sequence[Path]) -> tuple[str, str]:
    """The phrase that names documents, and the text without it. One after "in" is preferred."""
    found = []
    for opening in _DETERMINER.finditer(text):
        if end := _end_of_name(text, opening.end(), files, roots):
            place = _PREPOSITION.search(text[: opening.start()])
            assert place
            while (where := _WHERE.match(text, end)) and (
                further := _end_of_name(text, where.end(), files, roots)
            ):
                end = further
            is_place = place[0].strip().lower() in ("in", "from", "across", "through", "out of")
            found.append((is_place, end, -opening.start(), place.start()))
    if not found:
        pointing = re.search(
            r"(?i) (?:in|from|of|across) ((?:all of |each of )?th(?:ese|em|is)|it)\W*$", text
        )
        return (pointing[1], text[: pointing.start()]) if pointing else ("", text)
    _, end, start, before = max(found)
    rest = re.sub(r"^['’]s?", "", text[end:])
    return text[-start:end], f"{text[:before].rstrip()} {rest.lstrip()}".replace(" ,", ",")


def _end_of_name(text: str, start: int, files: Sequence[Path], roots: Sequence[Path]) -> int:
    """Where the noun phrase at `start` ends, if it names documents. Else 0."""
    words: list[re.Match[str]] = []
    for word in re.compile(r"[\w~/][\w./&-]*\w|\w|\S").finditer(text, start):
        is_word = word[0][-1].isalnum()
        if not is_word or word[0].lower() in _ENDS_A_PHRASE or len(words) == 6:
            break
        words.append(word)
    named = [word for word in words if _FILE_NAME.fullmatch(word[0])]
    if not words or named:
        return named[0].end() if named else 0
    head = terms(words[-1][0])
    if words[-1][0].lower().endswith(("ed", "ing")) and len(words) > 1:
        words, head = words[:-1], terms(words[-2][0])  # As in "the files attached".
    phrase = text[start : words[-1].end()]
    is_a_document = bool(head) and (head[-1] in DOCUMENT_NOUNS or head[-1] in KINDS)
    is_named = bool(telling(phrase)) and not phrase.isdecimal() and fitting(phrase, files, roots)
    return words[-1].end() if is_a_document or is_named else 0
