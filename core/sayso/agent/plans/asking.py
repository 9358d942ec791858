"""Recognises a request that ranges over documents, and splits it into what is wanted and where.

The request reader knows single look-ups and tables. These requests are told by their grammar: a
verb of listing or a question, a word such as "every", and a noun phrase that names real files.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sayso.agent.matching import KINDS, telling
from sayso.agent.wording import singular, terms
from sayso.tools.workspace import Workspace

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
    r"|per|^which(?= \w+s )|(?<=in )|(?<=from )|(?<=across ))(?: |(?<= ))",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(
    r"(?:\b(?:in|from|across|out of|of|within|throughout|among|for|on|inside|under|through|over"
    r"|at|by) )?$",
    re.IGNORECASE,
)
_ENDS_A_PHRASE = frozenset(
    """in from across of for on at by to with and or that which who what when where is are was were
    do does did has have had say says contain contains mention mentions give gives require
    requires set sets impose imposes due before after over under about please then so i we it the
    expire expires end ends start starts renew renews cost costs between this next but except must
    every each all into as one here""".split()  # noqa: SIM905
)
_WHERE = re.compile(r" (?:in|inside|from|under) (?:the |my |this |that )?", re.IGNORECASE)
_POLITE = re.compile(
    r"^(?:(?:please|pls|now|ok(?:ay)?|hi|hey|just|also|and|then|can you|could you|would you|kindly"
    r"|help me(?: to)?|i(?: would|['’]d) like(?: you)?(?: to)?|i (?:need|want) "
    r"(?:you )?to)\b[\s,]*)+",
    re.IGNORECASE,
)
READING = re.compile(
    r"^(?:go|look|read|search|scan|comb|check|review|work(?= and)|dig|skim|open)\b[\s,]*(?:and|then"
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
    r"|(?:pick|dig|fish|write|note|jot|round)(?= (?:out|down|up))|pull|grab)\b(?: (?:me|us"
    r"|out|down|up"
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
    r"(?:[.;?!] |\s*\(|,? (?:and |then )?(?:(?:sorted|grouped|ordered|organi[sz]ed|sort"
    r"|group|add|total(?= them)"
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
_OPENING = re.compile(
    rf"(?i)^(?:(?:{_ALL}|of|the|my|our|single|out|(?:total|sum) of)\s+)+|\s+(?:out|please)$"
)
_A_RATE = r"(?:hour|day|night|week|month|quarter|year|time)s?\b"
_FOR_EACH = re.compile(rf"(?i) (?:for|of|in|from) (?:each|every) (?!{_A_RATE})\w+$")
# In "which law governs", the last word is a verb and no plural.
_WHICH_DOES = re.compile(
    r"(?i)(?:what|which) (\w+) (?:governs|applies|covers|signs|handles|manages|runs|owns|pays"
    r"|supplies|issues|sends|decides)(?: to)?"
)
_POINTING = re.compile(r"(?i) (?:in|from|of|across) ((?:all of |each of )?th(?:ese|em|is)|it)\W*$")
_PLACING = ("in", "from", "across", "through", "out of", "within")
_WORD = re.compile(r"[\w~/][\w./&-]*\w|\w|\S")
_ORDER = re.compile(rf"(?i)(?:list|find|extract|show|tell) (?:{_ALL}|the|me|its)\b")
_LONGEST_NAME = 6
_MOST_NAMES = 5000
_FILE_NAME = re.compile(r"\S+\.[A-Za-z]{2,5}\b")


class Files:
    """The names in a workspace. Its folders are not walked unless the words call for it."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @cached_property
    def paths(self) -> list[Path]:
        """Of a very large folder, an even sample."""
        files = self.workspace.files()
        return files[:: len(files) // _MOST_NAMES + 1]

    def are_called(self, phrase: str) -> bool:
        words = set(telling(phrase))
        return bool(words) and not phrase.isdecimal() and any(map(words.issubset, self._names))

    @cached_property
    def _names(self) -> list[set[str]]:
        return [set(terms(f"{path.parent.name} {path.stem}")) for path in self.paths]


class _Phrase(NamedTuple):
    is_place: bool
    end: int
    start: int
    before: int
    """Where its preposition begins."""


@dataclass(frozen=True)
class Asked:
    wanted: str
    scope: str = ""
    """The words that name the documents, if any do."""
    is_exhaustive: bool = False
    """It says "list" or "every", and so wants more than the best match."""
    is_each: bool = False
    """One answer is wanted from each document."""
    is_summary: bool = False


def asked_in(words: str, files: Files) -> Asked | None:
    """None for words that neither list, ask nor sum up."""
    text = " ".join(words.split())
    preamble, *rest = re.split(r"(?<=[a-z]{3}[.!]) (?=[A-Z])", text, maxsplit=1)
    if (asked := _in_sentence(text, files)) or not rest:
        return asked
    scope = _scope(re.sub(r"\b(?=\d+ )", "the ", preamble), files)[0]
    asked = _in_sentence(rest[0], files) if scope else None
    return replace(asked, scope=scope) if asked and not telling(asked.scope) else asked


def _in_sentence(text: str, files: Files) -> Asked | None:
    text = _POLITE.sub("", text)
    scope, rest = _scope(text, files)
    if _SUMMING_UP.search(text) and not re.search(rf"(?i)\b{_ALL} (?!of )\w", rest):
        return Asked("", scope, is_summary=True)
    rest = rest.strip(" ,:") + " "
    reading = READING.match(rest)
    rest = _POLITE.sub("", rest[reading.end() if reading else 0 :].strip())
    verb = _LISTING.match(rest) or _SUMMING_UP.match(rest) or _ASKING.match(rest)
    assert verb, "_ASKING matches the empty string."
    wanted = _LAYOUT.sub("", rest[verb.end() :]).strip(" ,:.?!")
    is_sifting = scope.lower().startswith("which")
    is_question = is_sifting or re.match(r"(?i)who|when|how (?:much|long)", wanted)
    if not (verb[0] or reading or is_question or _EVERY.match(wanted)):
        return None
    is_spread = is_many(scope) and (is_sifting or re.search(r"(?i)\bacross\b|\bsay about\b", text))
    is_exhaustive = bool(verb.re is _LISTING or reading or is_spread or _EVERY.match(wanted))
    wanted = _OPENING.sub("", wanted)
    is_each = bool(re.match(r"(?i)each|every|per", scope) or _FOR_EACH.search(wanted))
    wanted = _FOR_EACH.sub("", wanted)
    if (
        is_each
        and (acting := _WHICH_DOES.fullmatch(rest.strip(" ,?.")))
        and not is_plural(acting[1])
    ):
        return Asked(acting[0], scope, is_exhaustive, is_each)
    is_each = is_each and not any(is_plural(word) or word == "about" for word in wanted.split())
    return Asked(wanted, scope, is_exhaustive, is_each)


def is_plural(word: str) -> bool:
    word = word.lower().strip(",.?")
    return word == "people" or (word.isalpha() and bool(terms(word)) and singular(word) != word)


def is_many(scope: str) -> bool:
    return bool(re.match(rf"(?i){_ALL}\b|these|those|per\b|which", scope)) or (
        not _FILE_NAME.search(scope) and any(is_plural(w) or w == "folder" for w in scope.split())
    )


def _scope(text: str, files: Files) -> tuple[str, str]:
    """The phrase that names documents, and the text without it. One after "in" is preferred."""
    found: list[_Phrase] = []
    for opening in _DETERMINER.finditer(text):
        before = _PREPOSITION.search(text[: opening.start()])
        assert before, "_PREPOSITION matches the empty string."
        is_place = before[0].strip().lower() in _PLACING
        if end := _end_of_name(text, opening.end(), files, is_place=is_place):
            while (where := _WHERE.match(text, end)) and (
                further := _end_of_name(text, where.end(), files, is_place=True)
            ):
                end = further
            is_listed = not before[0] and _LISTING.fullmatch(text[: opening.start()].strip())
            if not (is_listed and end > opening.end() and _WHERE.search(text, opening.end(), end)):
                found.append(_Phrase(is_place, end, opening.start(), before.start()))
    if not found:
        pointing = _POINTING.search(text)
        return (pointing[1], text[: pointing.start()]) if pointing else ("", text)
    whole = next(each for each in found if each.end == max(found).end)
    rest = re.sub(r"^['’]s?", "", text[whole.end :])
    without = f"{text[: whole.before].rstrip()} {rest.lstrip()}".replace(" ,", ",")
    return text[whole.start : whole.end], without


def _end_of_name(text: str, start: int, files: Files, *, is_place: bool) -> int:
    """Where the noun phrase at `start` ends, if it names documents. Else 0.

    After "in" it may end early. Elsewhere "the invoice numbers" must not be taken for invoices.
    """
    if re.match(rf"(?i){_A_RATE}(?:\W*$| (?:in|for|to|on)\b)", text[start:]):
        return 0
    words: list[re.Match[str]] = []
    for word in _WORD.finditer(text, start):
        is_verb = _ORDER.match(text, word.start())
        if not word[0][-1].isalnum() or word[0].lower() in _ENDS_A_PHRASE or is_verb:
            break
        words.append(word)
        if _FILE_NAME.fullmatch(word[0]):
            return word.end()
    words = words[:_LONGEST_NAME]
    may_end_early = is_place or (words and words[-1][0].lower().endswith(("ed", "ing")))
    for last in reversed(words if may_end_early else words[-1:]):
        head, phrase = (terms(last[0]) or [""])[-1], text[start : last.end()]
        if head in DOCUMENT_NOUNS or head in KINDS or files.are_called(phrase):
            return last.end()
    return 0
