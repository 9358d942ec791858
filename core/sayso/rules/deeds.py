"""The verbs of a rule, and the deeds that each covers."""

import re
from dataclasses import dataclass

from sayso.rules.actions import Deed

ALTERING: tuple[Deed, ...] = ("change", "move", "rename", "delete")
LANDING: tuple[Deed, ...] = ("create", "copy", "move", "download")
ON_FILES: tuple[Deed, ...] = ("read", "create", "copy", *ALTERING)
OUTGOING: tuple[Deed, ...] = ("send", "mail", "type", "submit")
KEEPING = ("keep", "stay", "remain", "retain", "belong", "live", "go", "preserve", "hold")

_VERBS: tuple[tuple[str, tuple[Deed, ...]], ...] = (
    ("read open view look search index scan inspect examine consult quote", ("read",)),
    ("analyse analyze summarise summarize convert", ("read",)),
    ("access", ("read", "visit")),
    ("create save store put place export generate file", ("create",)),
    ("add record insert", ("create", "change")),
    ("edit overwrite update amend revise replace rewrite append annotate", ("change",)),
    ("modify change alter tamper mess meddle fiddle interfere", ALTERING),
    ("touch", ("create", *ALTERING)),
    ("copy duplicate", ("copy",)),
    ("move relocate tidy sort reorganise reorganize organise organize rearrange", ("move",)),
    ("archive take", ("move",)),
    ("rename", ("rename",)),
    ("delete remove erase trash destroy discard purge wipe dispose shred", ("delete",)),
    ("bin throw empty clear clean", ("delete",)),
    ("visit browse navigate surf", ("visit",)),
    ("download install", ("download",)),
    ("submit", ("submit",)),
    ("buy purchase order spend pay book subscribe donate shop procure", ("buy",)),
    ("email e-mail mail forward cc bcc message contact", ("mail",)),
    (
        "send share disclose upload transmit transfer post publish paste reveal release expose "
        "leak "
        "distribute pass sync feed enter type input fill leave circulate attach",
        ("send",),
    ),
    ("run call execute invoke", ("call",)),
    ("write draft compose include mention discuss give offer provide promise say", ("write",)),
    (" ".join([*KEEPING, "use"]), ()),
)  # fmt: skip
_IRREGULAR = {
    "write": "written", "overwrite": "overwritten", "rewrite": "rewritten", "send": "sent",
    "buy": "bought", "spend": "spent", "pay": "paid", "keep": "kept", "give": "given",
    "throw": "thrown", "feed": "fed", "hold": "held", "say": "said", "read": "read", "put": "put",
    "run": "run", "take": "taken",
}  # fmt: skip
_NOUNS = {
    "buy": r"purchases?|payments?|expenses?|expenditures?|spend|transactions?|bookings?"
    r"|subscriptions?|orders?(?= (?:over|above|under|of|up|from|worth|exceed|below|\W))|check ?out"
    r"|shopping(?! list)|(?:shop|supplier|vendor)s?(?= (?:is|are)\b)",
    "delete": r"deletions?|removals?|destruction|disposal|rid of",
    "modify": r"changes?|modifications?|alterations?|amendments?",
    "edit": r"edits",
    "send": r"uploads?|disclosures?|transfers?",
    "email": r"e-?mails?(?! address)|correspondence|messages",
    "download": r"(?-i:downloads?)|^downloads?(?! folder)",
    "copy": r"copies",
    "submit": r"submissions?",
    "access": r"access",
    "visit": r"visits|(?:web)?sites?(?= (?:is|are) §)",
    "use": r"use",
}
_HEADS = r"(?! (?:card|method|status|id|number|history|detail|type|account|polic))"
"""In "payment method", the payment only describes something else."""
_DEEDS = {verb: deeds for verbs, deeds in _VERBS for verb in verbs.split()}
_BEFORE_AN_ORDER = re.compile(
    r"(?i)(?:^|[,:;] |[-–—] |\b(?:never|not|to|must|may|can|shall|should|will|only|always|you|we"
    r"|ever"
    r"|please|also|first|so|but|assistant|sayso|staff|it|one|nobody|employees?|agent|\w+ly),? )$"
)
_BEFORE_A_PARTICIPLE = re.compile(
    r"(?i)(?:\b(?:(?<!will )be|is|are|been|being|gets?|never|(?<=: )not|may|can)(?: \w+ly| only"
    r"| ever| always)?|:) $"
)
_STATES = ("stay", "remain", "belong", "go", "live", "leave")
_IN_A_LIST = re.compile(r"(?i)(?:,|/|\b(?:or|and|nor|then)(?: otherwise| \w+ly)?) ?$")
_NOUN_FOLLOWS = re.compile(
    r"(?i) (?:address|number|id|name|detail|of\b|history|status|folder|deletion|upload|download)"
)


@dataclass(frozen=True)
class Verb:
    word: str
    """In its plain form."""
    start: int
    end: int
    is_passive: bool = False
    is_noun: bool = False

    @property
    def deeds(self) -> tuple[Deed, ...]:
        return _DEEDS[self.word]


def _forms(verb: str) -> dict[str, tuple[str, str]]:
    roots = (verb.removesuffix("e"), verb + verb[-1])
    past = [*(f"{root}ed" for root in roots), re.sub("y$", "ied", verb), f"{verb}'d"]
    return {
        **dict.fromkeys([*past, _IRREGULAR.get(verb, verb)], (verb, "past")),
        **{f"{root}ing": (verb, "ing") for root in roots},
        **dict.fromkeys((f"{verb}s", f"{verb}es"), (verb, "third")),
        verb: (verb, "either" if _IRREGULAR.get(verb) == verb else "plain"),
    }


_FORMS = {form: meaning for verb in _DEEDS for form, meaning in _forms(verb).items()}


def is_verb(word: str) -> bool:
    return word.lower() in _FORMS


def deeds_of(word: str) -> tuple[Deed, ...]:
    return _DEEDS[_FORMS[word][0]] if word in _FORMS else ()


def verbs_in(text: str) -> list[Verb]:
    """The known verbs that stand where a verb can. With none, nouns such as "purchases" do."""
    found: list[Verb] = []
    for word in re.finditer(r"[A-Za-z]+(?:-mail\w*|'d)?", text):
        verb, form = _FORMS.get(word[0].lower(), ("", ""))
        before, after = text[max(word.start() - 40, 0) : word.start()], text[word.end() :]
        if not verb or after.startswith("-") or (form != "past" and _NOUN_FOLLOWS.match(after)):
            continue
        if verb == "take" and not re.match(r" (?:\w+ ){0,3}(?:out of|from)\b", after):
            continue
        if verb in ("clear", "clean") and not re.match(r" (?:\w+ ){0,3}(?:out|away)\b", after):
            continue
        is_listed = bool(found and _IN_A_LIST.search(before)) and (
            word.start() - found[-1].end < 16
            or form == "past"
            or not re.match(r"$|[,.]| (?:to|in|from)\b", after)
        )
        is_passive = form in ("past", "either") and bool(
            _BEFORE_A_PARTICIPLE.search(before) or (is_listed and found[-1].is_passive)
        )
        is_order = form in ("plain", "either") and (is_listed or _BEFORE_AN_ORDER.search(before))
        is_subject = not before and re.match(r" (?:\w+ )?(?:is|are|must|may|should|need)", after)
        is_gerund = form == "ing" and not re.search(r"(?i)\b(?:the|a|an|our|of the) $", before)
        is_stated = (form != "past" and verb in _STATES) or (
            form == "third"
            and re.search(r"(?i)\b(?:never|only|it|ever|sayso|assistant|that|which) $", before)
        )
        if is_passive or (is_order and not is_subject) or is_gerund or is_stated:
            particle = _DEEDS[verb] == ALTERING and re.match(r" (?:a?round |about )?with\b", after)
            end = word.end() + (particle.end() if particle else 0)  # "Mess with", "tamper with"
            found.append(Verb(verb, word.start(), end, is_passive))
    return found


def nouns_in(text: str) -> list[Verb]:
    found = (
        Verb(verb, *match.span(), is_noun=True)
        for verb, pattern in _NOUNS.items()
        for match in re.finditer(rf"(?i)(?<!via )(?<!by )\b(?:{pattern})\b{_HEADS}", text)
    )
    return sorted(found, key=lambda each: each.start)
