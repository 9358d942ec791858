"""A second, cruder reading of a sentence, which catches what the first one dropped.

It sets grammar aside, and looks only at what the sentence names and what it denies. Whatever of
that no rule accounts for becomes a rule that asks, so that a misreading does not pass in silence.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from sayso.rules.actions import Deed
from sayso.rules.deeds import ALTERING, ON_FILES, OUTGOING, deeds_of, is_verb, nouns_in
from sayso.rules.mentions import NO_PLACE, TAKEN, Mention, Scan
from sayso.rules.model import QUANTITIES, Check, Rule
from sayso.rules.stance import is_about_the_policy, stance_of
from sayso.rules.words import telling

_DENIAL = re.compile(r"(?i)\b(?:no|not|never|nothing|nobody|none|neither|nor)\b(?! only| need)")
_DENIED = re.compile(
    rf"{_DENIAL.pattern}(?: (?:be|to|for|ever|is|are|gets?|any|\w+ly)\b)*"
    r"(?P<deeds> [\w-]+(?:(?:,? (?:or|and|nor)|,|/) ?(?!no)[\w-]+)*)"
)
_LEAVE = re.compile(r"(?i)(?<!nobody )(?<!one )\b(?:can|may) (?!not|never|only)(?:be )?\w+")
_HISTORY = re.compile(
    r"(?i)\b(?:was|were|last (?:year|month|week)|(?:we|it|they) (?:\w+[^e]ed|spent|bought|paid))\b"
)
_FILES_IN = re.compile(
    r"(?i)\b(?:files?|documents?|records?|contents|stuff|\w+thing|what\w* is) (?:in|under|of|from)"
)
_FIXED = (
    r"locked|frozen|sealed|final|permanent|immutable|irreplaceable|untouchable|protected|preserved"
    r"|intact|sacrosanct|\w+-only"
)
_SECRET = r"private|confidential|secret|in-house|internal|sensitive"
_STATE = re.compile(
    r"(?i)(?:^(?:the |my |our |all )?(?P<subject>[\w&' -]{3,40}?) (?:is|are|stays?|remains?) "
    rf"(?:\w+ly )?|\b)(?:{_FIXED}|(?P<secret>{_SECRET}))(?=\W*$|[,:;]| (?:and|so|until|as|for)\b)"
)
_EXCLUSIVE = re.compile(
    r"(?i)(?<!-)\b(?:only|sole(?:ly)?|exclusively|no(?:where|body| one) else)\b"
)
_SOURCE = re.compile(r"(?i)\b(?:from|at|through|via|with|is|are) $")
_SUPPLY = re.compile(
    r"(?i)\b(?:suppl\w+|vendors?|sourc\w+|comes? from|shop\w*|stores?|retailers?)\b"
)
_DESCRIPTION = re.compile(
    r"(?i)\b(?:lives?|sits?|resides?|kept|stored|held|saved|filed|found|find|located|go(?:es)?"
    r"|arrives?|lands?|is|are|ha(?:s|ve)(?! to)|see|keeps?)\b[\w ]*? "
    rf"(?:in|into|under|at|on|to) (?:\w+ )?{TAKEN}"
    rf"|{TAKEN} (?:holds?|contains?|has|stores?|lists?|shows?|explains?|is (?:where|for|used))\b"
    rf"|\b(?:see|in|from) (?:the )?{TAKEN}+ (?:for|you will)\b"
)
_CAPITALISED = re.compile(
    r"(?<![\w'])(?=(?P<before>[A-Za-z]+|,) (?:(?:the|my|our) )?"
    r"(?P<name>[A-Z][\w&+-]+(?: (?:& )?[A-Z\d][\w&+-]*){0,3})(?![\w']))"
)
_LEADS_TO_A_PLACE = re.compile(r"(?i)in(?:to|side)?|within|under|from|of|for|not|except|and|or|nor")
_APPROVERS = re.compile(
    r"(?i:approval|permission|consent|sign-off|ok|authori[sz]ation|head|director|ask|with|by)"
    r"(?: (?:from|of))? (?:the )?[A-Z][\w.]*(?:(?: | or | and )[A-Z]\w*)*"
)
_NO_NAME = re.compile(r"\w+days?|AI|OK|Sayso|Mrs?|Ms|Dr|(?:PDF|CSV)s?|Word|Excel")
_ALSO = re.compile(rf"{TAKEN} (?:or|and) (?:the |my |our )?([a-z][\w -]{{2,30}})\W*$")
_AS_OFTEN_A_NOUN = re.compile(
    r"(?i)(?:file|record|type|place|scan|index|archive|sort|bin|quote|input|post|release|pass|feed"
    r"|leave|take|duplicate|store|order|book|message|contact|shop)s?"
)
_WITH_A_PARTY: tuple[Deed, ...] = ("buy", "mail", "submit", "download")
_BEYOND = {"<=": ">", "<": ">="}
_YOUNGER = {">": "<=", ">=": "<"}

Doubt = tuple[Sequence[Deed], Sequence[Check], Sequence[Check]]
"""Deeds, when they are asked about, and unless what."""


def doubts(text: str, shown: str, rules: Sequence[Rule], pointed: Sequence[Check]) -> list[Rule]:
    """`rules` are those read from `text`, and `pointed` is what its "it" or "there" stands for."""
    if not text or is_about_the_policy(text):
        return []
    sentence = _Sentence(text, rules, pointed)
    found = (*sentence.beyond_leave(), *sentence.places(), *sentence.parties(), *sentence.sums())
    merged: dict[tuple[tuple[Check, ...], tuple[Check, ...]], tuple[Deed, ...]] = {}
    for deeds, when, unless in found:
        key = (tuple(when), tuple(unless))
        merged[key] = tuple(dict.fromkeys((*merged.get(key, ()), *deeds)))
    return [
        Rule(
            text=shown,
            effect="ask",
            deeds=deeds,
            when=when,
            unless=unless,
            is_partial=True,
            risk="high" if {*deeds} & {*OUTGOING, "buy", "delete"} else "medium",
        )
        for (when, unless), deeds in merged.items()
        if deeds
    ]


class _Sentence:
    def __init__(self, text: str, rules: Sequence[Rule], pointed: Sequence[Check]) -> None:
        self.text, self.rules, self.scan = text, rules, Scan(text)
        self.pointed = [value for each in pointed if each.kind == "place" for value in each.values]
        self.binding = [rule for rule in rules if rule.effect != "allow"]
        self.denies = bool(_DENIAL.search(text))
        is_harmless = (rules or _HISTORY.search(text)) and not (self.binding or self.denies)
        self.is_unread = not (is_harmless or any(rule.deeds or rule.when for rule in rules))
        self.deeds = _deeds_in(self.scan.rest)

    def beyond_leave(self) -> Iterator[Doubt]:
        """What is allowed up to a bound, or but for a place, is not allowed beyond it."""
        for rule in (rule for rule in self.rules if rule.effect == "allow" and not self.binding):
            bounds = [each for each in rule.when if each.kind in QUANTITIES]
            if len(bounds) == 1:
                kind, (sign, *rest) = bounds[0].kind, bounds[0].values
                others = [each for each in rule.when if each.kind in ("place", "type")]
                if beyond := (_YOUNGER if kind == "age" and others else _BEYOND).get(sign):
                    yield rule.deeds, [*others, Check(kind=kind, values=(beyond, *rest))], ()
            for each in rule.unless:
                if each.kind in ("place", "party", "type", "mark"):
                    yield rule.deeds, [each], ()

    def places(self) -> Iterator[Doubt]:
        sure = self._mentions("place")
        places = sorted([*sure, *self._names()], key=lambda each: each.start)
        is_on_files = sure or self.deeds or _FILES_IN.search(self.text)
        is_a_description = not self.denies and _DESCRIPTION.search(self._rest(places))
        yield from self._denied(places)
        if state := _STATE.search(re.sub(r"(?i)(read|view)-only", r"\1 only", self.text)):
            named = state["subject"] or ""
            is_a_name = telling(named) and (named[0].isupper() or named.endswith("s"))
            subject = [named] if is_a_name else []
            before = [each for each in places if each.start < state.end()][-1:]
            names = _values(before or places) or subject or self.pointed
            if state["secret"] or not any(set(r.deeds) & set(ALTERING) for r in self.binding):
                yield from self._uncovered(("send",) if state["secret"] else ALTERING, names)
        elif self.is_unread and is_on_files and not is_a_description:
            said = _deeds_in(_LEAVE.sub("", self.scan.rest))
            deeds = [deed for deed in said if deed in (*ON_FILES, "send")]
            yield from self._uncovered(deeds or ALTERING, _values(places))
        yield from self._dropped(places)

    def _dropped(self, places: Sequence[Mention]) -> Iterator[Doubt]:
        """Names that stand beside a rule's own folder, and that no check holds."""
        read = {v.lower() for r in self.rules for c in (*r.when, *r.unless) for v in c.values}
        also = _ALSO.search(self._rest(places))
        names = _values(places)
        names += [also[1]] if also and not (_deeds_in(also[1]) or stance_of(also[1])) else []
        dropped = [name for name in names if not any(name.lower() in each for each in read)]
        for rule in self.binding:
            others = [each for each in rule.when if each.kind in ("party", "remote", "outsider")]
            if dropped and any(each.kind == "place" for each in rule.when):
                yield rule.deeds, [_place(dropped), *others], ()

    def parties(self) -> Iterator[Doubt]:
        named = self._mentions("party")
        if not named or any(each.kind == "party" for r in self.binding for each in r.unless):
            return
        check = Check(kind="party", values=tuple(_values(named)))
        deeds = [deed for deed in self.deeds if deed in _WITH_A_PARTY]
        if _EXCLUSIVE.search(self.text) and _SOURCE.search(self.text[: named[0].start]):
            if not any(rule.deeds for rule in self.binding):
                yield deeds or (["buy"] if _SUPPLY.search(self.text) else []), (), [check]
        elif self.is_unread and (deeds or self.binding):
            yield deeds or _WITH_A_PARTY, [check], ()

    def sums(self) -> Iterator[Doubt]:
        if any(each.kind in ("amount", "budget") for rule in self.rules for each in rule.when):
            return
        for each in self._mentions("amount")[:1] if self.is_unread else ():
            sign, *rest = each.check.values
            if sign or "buy" in self.deeds:
                values = (_BEYOND.get(sign, sign or ">"), *rest)
                yield ("buy",), [Check(kind="amount", values=values)], ()

    def _denied(self, places: Sequence[Mention]) -> Iterator[Doubt]:
        """ "Viewed but not altered", "no edits" and "Drafts, not Finals"."""
        for found in _DENIED.finditer(self.scan.rest):
            later = [each for each in places if each.start > found.start()]
            deeds = [deed for deed in _deeds_in(found["deeds"]) if deed in (*ON_FILES, "send")]
            if later and later[0].start <= found.end() + 1 and not deeds and not self.binding:
                deeds = [deed for rule in self.rules for deed in rule.deeds]
            covered = {deed for rule in self.binding if not rule.unless for deed in rule.deeds}
            if not covered >= {*deeds} and not any(r.unless and r.deeds for r in self.binding):
                yield from self._uncovered(deeds, _values(later or places) or self.pointed)

    def _uncovered(self, deeds: Iterable[Deed], names: Sequence[str]) -> Iterator[Doubt]:
        guarding = [
            rule
            for rule in self.binding
            if any(each.kind == "place" and {*names} <= {*each.values} for each in rule.when)
        ]
        left = [d for d in deeds if not any(d in rule.deeds or not rule.deeds for rule in guarding)]
        if names:
            yield left, [_place(names)], ()

    def _mentions(self, kind: str) -> list[Mention]:
        return [each for each in self.scan.found if each.check.kind == kind]

    def _names(self) -> Iterator[Mention]:
        """Capitalised words that may be folders. If there is no such folder, nothing is asked."""
        rest = _APPROVERS.sub(lambda found: " " * len(found[0]), self.scan.rest)
        for found in _CAPITALISED.finditer(rest):
            before, name = found["before"], found["name"]
            is_led = _LEADS_TO_A_PLACE.fullmatch(before) or is_verb(before)
            if is_led and not (_NO_NAME.fullmatch(name) or NO_PLACE.fullmatch(name)):
                yield Mention(_place([name]), *found.span("name"))

    def _rest(self, places: Sequence[Mention]) -> str:
        rest = self.scan.rest
        for each in places:
            rest = rest[: each.start] + TAKEN * (each.end - each.start) + rest[each.end :]
        return rest


def _deeds_in(text: str) -> list[Deed]:
    """Every deed that a word may stand for, wherever it stands."""
    words = re.findall(r"(?:^\W*[A-Z]|\b)[a-z][a-z-]+", text)
    verbs = (word.strip().lower() for word in words if not _AS_OFTEN_A_NOUN.fullmatch(word.strip()))
    return [
        *(deed for word in verbs for deed in deeds_of(word)),
        *(deed for noun in nouns_in(text) for deed in noun.deeds),
    ]


def _values(mentions: Iterable[Mention]) -> list[str]:
    return list(dict.fromkeys(value for each in mentions for value in each.check.values))


def _place(names: Sequence[str]) -> Check:
    return Check(kind="place", values=tuple(names))
