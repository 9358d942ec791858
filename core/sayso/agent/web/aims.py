"""What a request asks for on a site, clause by clause. Only the user's words are read here."""

import re
from dataclasses import dataclass
from typing import Literal

from sayso.agent.criteria.lexicon import SUPERLATIVES
from sayso.tools.web import addresses

Verb = Literal[
    "buy", "add", "find", "check_out", "download", "read", "fill", "search",
    "press", "pick", "untick", "enter", "expand", "back", "scroll", "other",
]  # fmt: skip

QUOTED = re.compile(r"""(?<!\w)(?:"([^"]*)"|“([^”]*)”|'([^']+)'|‘([^’]+)’)(?!\w)""")
BASKET = r"(?:(?:shopping )?(?:basket|cart|bag|trolley))"
ORDERING = (
    r"(?:re-?)?order|buy|purchase|book|reserve|get|grab|pick up|restock|need|want|like|fancy|send"
)
INTO = re.compile(
    r"(?i)\s*\b(?:and (?:save|put) (?:it|them) )?(?:to|into|in|under) "
    r"(?:my |the )?([^,]+?)(?: folder)?\W*$"
)
"""Where a download is to go."""
_PLACE = (
    r"(?:(?:th(?:is|e|at)|their|my|our) (?:[\w-]+ )?(?:shop|store|site|website|page|link|form)\b)"
)
_OPENING = (
    r"(?:go(?: over)? to|open(?: up)?|visit|head(?: over)? to|navigate to|browse(?: to)?|load)"
)
_POLITE = re.compile(
    r"(?i)^(?:\W|(?:please|pls|then|and|now|also|just|first|next|finally|hi|hey|ok|there|here"
    r"|(?:can|could|would|will) (?:you|u)|kindly|(?:I(?:'d| would) like"
    r"|I want|I need)(?: you)? to|help me"
    r"|let'?s|go ahead and|use(?: the \w+(?: \w+)?)? to|switch between the \w+ to"
    r"|(?:find|look for) and)\b)+"
)
_VERBS: dict[Verb, str] = {
    "back": r"go back|back$",
    "scroll": r"scroll(?: down)?",
    "check_out": r"check ?out$|(?:place|complete|finish) (?:the|my) order|pay$",
    "download": r"download|(?:save|fetch|grab|get)(?=.*\b(?:pdf|csv|xlsx|docx|zip|file|copy)\b)",
    "fill": r"fill(?: (?:in|out))?|complete|sign (?:me )?up|register|subscribe|apply|rsvp"
    r"|(?:send|leave|write|post) (?:them |him |her )?(?:an?|the|this) "
    r"|contact|request|(?:tell|ask) them"
    r"|(?:book|reserve|make)(?=(?: me| us)? an? (?:\w+ )?(?:table"
    r"|appointment|reservation|booking))",
    "read": r"read|summari[sz]e|sum up|explain|translate|give me (?:a summary|the gist)",
    "buy": r"(?:re)?order|buy|purchase|book|reserve|get(?! (?:me )?the (?:price|opening))|grab"
    r"|pick up|restock|(?:I|we)(?:'d| would)? (?:need|want|like)"
    r"|(?:I'm|we're|we are|I am) (?:\w+ )?(?:out of|low on)",
    "search": r"search(?: (?!for)\w+(?: \w+)?(?= for))?(?: for)?|look up|google",
    "find": r"find|look for|compare|show|list",
    "untick": r"untick|uncheck|deselect|(?:turn|switch) off|disable",
    "pick": r"select|choose|pick|tick|check(?! (?:out|if|whether|wh))|(?:turn|switch) on|enable",
    "enter": r"enter|type(?: in)?|input|write|put|set|change",
    "expand": r"expand|unfold|reveal",
    "press": r"(?:click|tap|focus)(?: (?:on|into|in))?|press|push|hit|open|follow|go to"
    r"|switch to|(?=(?:submit|close|dismiss|cancel|delete|remove|unsubscribe|track|log ?out)\b)",
}
_PATTERNS = {verb: re.compile(rf"(?i)(?:{words})(?:\b|(?<= ))") for verb, words in _VERBS.items()}
_NEXT_CLAUSE = re.compile(
    r"(?i)(?<!\b[A-Z])(?<!\bDr)(?<!\bMr)(?<!\bSt)(?<!\bMrs)(?<!\bMs)(?<=[\w\0)])[.!?;](?:\s+|$)|\n"
    r"|,? (?:and )?then\b|(?<!find)(?:,| and|, and) (?=(?:find and )?"
    r"(?:click|press|tap|hit|select|choose"
    r"|tick|untick|uncheck|check|enter|type|submit|download|expand|open|search|scroll|go|order"
    r"|buy|summari[sz]e|tell|fill|place|add (?:it|them)|set)\b)"
)
_BUYING = re.compile(
    r"(?i)(?<!\bmy )(?<!\bthe )(?<!\bin )\b(?:re-?)?order\b|\b(?:buy"
    r"|purchase|(?:ship|deliver)\w*(?: \w+)? to"
    r"|(?:get|grab|send) (?:me|us|him|her|some|an?|\d+|one|two|three)|(?:out of|low on))\b"
)
_INTO_THE_BASKET = re.compile(rf"(?i)\b(?:in|into|to) (?:the|my|our|a) {BASKET}\b|\bto {BASKET}\b")
_ALL_THE_WAY = re.compile(r"(?i)(?<!n't )(?<!not )\b(?:check ?out|order|buy|pay|purchase)\b")
_INFORMING = re.compile(
    r"(?i)(?:get|find|look up|check|show|give|I (?:need|want))(?: me| out)? (?:the|their|its|what"
    r"|when|if)\b.*\b(?:hours|times|(?:tele)?phone number|address|policy|contact|date|opens?)\W*$"
)
_ASKING = re.compile(r"(?i)(?:wh(?:at|en|ere|o|ich|y)|how|is|are|do|does|can|tell|check)\b")
_SHOPPING = re.compile(
    rf"(?i)\b(?:{'|'.join(SUPERLATIVES)}|how much|prices?|costs?|in stock|sell|under [$£€]?\d+)\b"
)


@dataclass(frozen=True)
class Aim:
    verb: Verb
    rest: str
    """What follows the verb."""
    words: str


def aims_in(request: str) -> list[Aim]:
    """An errand in a shop is one aim, however many sentences it takes. So is a form to fill in.

    A clause that only gives details, such as an address, is no aim: forms read the whole request.
    """
    whole = without_addresses(request)
    aims = list(map(_aim, _clauses(whole)))
    verbs = [aim.verb for aim in aims]
    first = next((verb for verb in verbs if verb != "other"), "other")
    unquoted = QUOTED.sub("", whole)
    is_putting = first == "enter" and _INTO_THE_BASKET.search(unquoted)
    if first in ("find", "search", "read", "buy", "pick") or verbs[:1] == ["other"] or is_putting:
        is_asking = (
            first in ("find", "read")
            and len(aims) == 1
            and (_ASKING.match(aims[0].words) or _INFORMING.match(aims[0].words))
        )
        is_for_the_basket = _INTO_THE_BASKET.search(unquoted)
        if is_for_the_basket and not _ALL_THE_WAY.search(unquoted):
            return [Aim("add", whole, whole)]
        is_buying = "buy" in verbs or _BUYING.search(unquoted) or is_for_the_basket
        if is_buying and not (is_asking or "fill" in verbs or "download" in verbs):
            return [Aim("buy", whole, whole)]
    if first == "find" or (first in ("other", "untick") and verbs[:1] == ["other"]):
        return [Aim("find" if first == "find" else "other", whole, whole)]
    aims = [
        aim
        for aim in aims
        if aim.verb != "other" and (aim.rest or aim.verb != "read" or aim is aims[-1])
    ]
    ending = next((at + 1 for at, aim in enumerate(aims) if aim.verb == "fill"), None)
    return aims[:ending] or [Aim("read", "", "")]


def without_addresses(request: str) -> str:
    """Also without the words that only lead to one, such as "go to" and "from this shop"."""
    text = request
    for address in addresses.written_in(QUOTED.sub("", request)):
        text = text.replace(address, "\1")
    site = rf"(?:{_PLACE}(?:[:,]| at| -)? ?\(?\1\)?|<?\(?\1\)?>?|{_PLACE}(?! (?:named|called)))"
    site = site.replace(r"\1", "\1")
    text = re.sub(rf"(?i)\b{_OPENING} {site}[,:]?(?: and\b)?", " ", text)
    text = re.sub(rf"(?i)(?:\b(?:from|at|on|in|via|using|off|of) )?{site}[:]?", " ", text)
    return re.sub(r" +([,.?!])", r"\1", re.sub(r"[ \t]+", " ", text)).strip(" ,:")


def quoted_in(text: str) -> list[str]:
    return ["".join(groups) for groups in QUOTED.findall(text)]


def _clauses(text: str) -> list[str]:
    masked = QUOTED.sub(lambda match: "\0" * len(match[0]), text)
    cuts = [0, *(edge for match in _NEXT_CLAUSE.finditer(masked) for edge in match.span()), None]
    parts = (text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [clause for part in parts if (clause := _POLITE.sub("", part).strip(" ,"))]


def _aim(clause: str) -> Aim:
    if _INFORMING.match(clause):
        return Aim("read", clause, clause)
    for verb, pattern in _PATTERNS.items():
        if match := pattern.match(clause):
            return Aim(verb, clause[match.end() :].strip(" ,:"), clause)
    if _ASKING.match(clause):
        return Aim("find" if _SHOPPING.search(clause) else "read", clause, clause)
    return Aim("other", clause, clause)
