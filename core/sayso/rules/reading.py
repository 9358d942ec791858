"""Reads the rules in a document, or in the user's own words."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sayso.rules.compiling import compile_clause
from sayso.rules.deeds import deeds_of
from sayso.rules.doubts import doubts
from sayso.rules.mentions import Scan
from sayso.rules.model import PARTIES, QUANTITIES, Check, Effect, Leftover, Rule, Source
from sayso.rules.stance import Stance, is_about_the_policy, sounds_like_a_rule, stance_of
from sayso.rules.statements import LONGEST, Statement, sentences_of, statements
from sayso.rules.words import words
from sayso.tools.documents import Document

_REASON = re.compile(
    r"(?i),? \(?(?:because|so that|so as to|in order to|even (?:if|when|with|where|though|on|for)"
    r"|regardless|no matter|whatever the|whether or not|for any (?:reason|purpose)|to (?:avoid"
    r"|prevent|protect|ensure|comply))\b.*|, (?:as|since|which) (?:it|they|these|this|we|the|is|are"
    r"|holds?)\b.*"
    r"|^(?:because|since|to (?:protect|avoid|prevent|keep|comply)|for \w+ reasons)\b[^,]*, "
)
_CLAUSE_BREAK = re.compile(
    r"(?i); (?:and |but |however,? )?|,? but (?!not\b)|, (?:so|and|while|whereas) "
    r"| and (?=(?:must|may|should|never|do not|always|only|ask|can not|all|no|nothing)\b)"
    r"|, (?:just )?(?=(?:never|do not)\b)| [-–—] (?=(?:never|do not|ask)\b)"
)
_LIKEWISE = re.compile(
    r"(?i)(?:the same|this(?: rule)?|that)(?: also)? (?:goes|holds|applies|is true)(?: too)? "
    r"(?:for|to|of) (.+?)(?: too| as well)?\W*|(?:likewise|ditto)(?: for)?,? (.+?)\W*"
)
_NEGATIVE = re.compile(r"(?i)\b(?:no|not|never|nothing|nobody|none|neither|nor)\b")
_NEITHER = re.compile(
    r"(?i)[,;]? (?:and )?(?:neither|nor) (?:should|may|must|can|shall) ([\w ]+)\W*$"
)
_POINTER = re.compile(
    r"(?i)\b(?<!\bas )(?:it|ones|them|they|there|its|their|these|those"
    r"|(?:this|that|the) (?:folder|directory|site|file))\b"
)
_EXCEPTING = re.compile(
    r"(?i)(?:the )?(?:only |one |sole )?exceptions?\b(?: is| are|:)?|however\b"
    r"|this does not apply to"
)
_POLICY = re.compile(
    r"(?i)polic|rule|guide|handbook|conduct|procedure|standard|instruction|protocol|requirement"
    r"|terms"
)
_PARAPHRASES = [
    (re.compile(wording, re.IGNORECASE), usual)
    for wording, usual in (
        (
            r"\b(?:(?:may|can|must|should|is to|are to) only be (?:read|viewed|consulted|looked at)"
            r"|(?:is|are) (?:only )?for (?:reading|viewing|reference)(?: only)?)(?=\W*$)",
            "is read-only",
        ),
        (
            r"^keep (.+) (?:away from|out of|off) (?=.*\b(?:AI|cloud|models?|chatbots?)\b)",
            r"Never send \1 to ",
        ),
        (r"\b(?:is|are) (?:only )?(?:processed|handled) (?=locally|on[- ]device)", "must stay "),
        (r"\b(?:go(?:es)? out|(?:is|are) saved) as (\w+) only", r"may only be saved as \1"),
    )
]
_MOST_HINTS = 3000
_NAMED = ("place", "party", "type", "detail", "mark", "about")

Hint = Callable[[Sequence[str]], Sequence[Effect | None]]


@dataclass(frozen=True)
class Reading:
    rules: tuple[Rule, ...]
    leftovers: tuple[Leftover, ...]


def read_policy(document: Document, hint: Hint | None = None) -> Reading:
    """`hint` is asked about the sentences of a policy in which code finds no rule."""
    found = list(statements(document))
    titles = [document.path.name, *(each.heading for each in found), document.text[:200]]
    firm = sum(bool((s := stance_of(each.text)) and s.is_firm) for each in found)
    is_policy = any(map(_POLICY.search, titles)) or firm * 3 > len(found)
    plain = [each.text for each in found if each.text and not stance_of(each.text)]
    plain = [text for text in plain if not is_about_the_policy(text)][:_MOST_HINTS]
    hinted = dict(zip(plain, hint(plain), strict=True)) if hint and is_policy and plain else {}
    return _read(found, str(document.path), hinted, is_policy=is_policy)


def read_words(typed: str) -> Reading:
    return _read(sentences_of(typed), None, {}, is_policy=True)


def _read(
    found: Sequence[Statement],
    document: str | None,
    hinted: Mapping[str, Effect | None],
    *,
    is_policy: bool,
) -> Reading:
    """Outside a policy, "stir well" and "you must try it" are no rules: they check nothing."""
    rules: list[Rule] = []
    leftovers: list[Leftover] = []
    last: Rule | None = None
    for statement in found:
        if last and (excepted := _excepted(last, statement.text)):
            rules[-1] = last = excepted
            continue
        source = Source(
            quote=statement.quote, document=document, page=statement.page, heading=statement.heading
        )
        own = [
            rule.model_copy(update={"sources": (source,)})
            for rule, is_firm in _rules(statement, last)
            if is_policy or (is_firm and rule.deeds and rule.proviso != rule.text.strip(" ."))
        ]
        pointed = _pointed_at(statement.context, last) if _POINTER.search(statement.text) else []
        last = own[-1] if own else None
        if not own and is_policy and (vague := _vague(statement, hinted.get(statement.text))):
            own = [vague.model_copy(update={"sources": (source,)})]
        unread = doubts(statement.text, statement.shown, own, pointed) if is_policy or own else []
        # An exception in the next sentence amends the last rule, so the doubts go first.
        rules += [*(rule.model_copy(update={"sources": (source,)}) for rule in unread), *own]
        if not (own or unread):
            leftovers.append(_leftover(statement, is_policy=is_policy))
    return Reading(tuple(rules), tuple(dict.fromkeys(leftovers)))


def _vague(statement: Statement, hinted: Effect | None) -> Rule | None:
    """A rule whose stance code cannot make out, so that Sayso asks where it may apply.

    Without a hint, it takes a "not" and something to check: that must not pass in silence.
    """
    text, is_negative = statement.text, bool(_NEGATIVE.search(statement.text))
    named = _first_named(scan := Scan(text), ("place", "party", "mark", "tool"))
    if not hinted and not (is_negative and named and not is_about_the_policy(text)):
        return None
    deeds = [deed for word in words(scan.rest) for deed in deeds_of(word)] if is_negative else []
    return Rule(
        text=statement.shown,
        effect=hinted or "forbid",
        deeds=tuple(dict.fromkeys(deeds)) if named else (),
        when=named,
        proviso=statement.shown,
    )


def _first_named(scan: Scan, kinds: Sequence[str]) -> tuple[Check, ...]:
    """One check, with every value of the first of `kinds` that the scan found."""
    for kind in kinds:
        if own := [each.check for each in scan.found if each.check.kind == kind]:
            values = tuple(value for check in own for value in check.values)
            return (own[0].model_copy(update={"values": values}),)
    return ()


def _likewise(rule: Rule, things: str) -> Iterator[Rule]:
    """`rule` again, for other things."""
    verb = "send" if "send" in rule.deeds else "visit" if "visit" in rule.deeds else "delete"
    for other in compile_clause(f"Never {verb} {things}", Stance("forbid", "plain", 0, 5)):
        kinds = {check.kind for check in other.when}
        kept = [c for c in rule.when if c.kind not in kinds and c.kind in (*PARTIES, *QUANTITIES)]
        if other.when:
            yield rule.model_copy(update={"when": (*other.when, *kept)})


def _leftover(statement: Statement, *, is_policy: bool) -> Leftover:
    is_doubtful = (
        is_policy
        and sounds_like_a_rule(statement.quote)
        and not is_about_the_policy(statement.text)
    )
    why = "It does not plainly allow, ask or forbid." if is_doubtful else "It states no rule."
    if not statement.text and len(statement.quote) > LONGEST:
        why, is_doubtful = f"A sentence of over {LONGEST:,} characters is not read.", True
    return Leftover(quote=statement.quote, page=statement.page, why=why, is_doubtful=is_doubtful)


def _rules(statement: Statement, last: Rule | None) -> Iterator[tuple[Rule, bool]]:
    """Each clause that takes a stance, and whether its wording is firm."""
    if last and (same := _LIKEWISE.fullmatch(statement.text)):
        text = f"{last.text} {statement.shown}"
        for rule in _likewise(last, same[1] or same[2]):
            yield rule.model_copy(update={"text": text}), True
        return
    before, clauses = statement.context, _clauses(statement.text)
    for clause in clauses:
        bare = _REASON.sub("", clause)
        bare = bare if stance_of(bare) else clause
        for wording, usual in _PARAPHRASES:
            bare = wording.sub(usual, bare)
        if stance := stance_of(bare):
            is_cut_short = clause != clauses[0] and len(bare.split()) < 6
            inherited = _pointed_at(before, last) if is_cut_short or _POINTER.search(bare) else []
            for rule in compile_clause(bare, stance, inherited or _places(statement.heading)):
                yield rule.model_copy(update={"text": statement.shown}), stance.is_firm
                last = rule
        before = clause


def _clauses(text: str) -> list[str]:
    """A sentence is cut only where what follows takes a stance of its own."""
    if (echo := _NEITHER.search(text)) and (stance := stance_of(head := text[: echo.start()])):
        return [*_clauses(head), f"{echo[1]} {head[stance.start :]}"]
    clauses, start = [], 0
    for gap in _CLAUSE_BREAK.finditer(text):
        head, tail = text[start : gap.start()], text[gap.end() :]
        own = stance_of(_CLAUSE_BREAK.split(tail)[0])
        is_fronted = not stance_of(head) and not gap[0].startswith((";", ", so"))
        is_rider = re.match(r"(?i)only (?:with|if|when|after|in|from|to|up)\b", tail)
        if own and (own.is_firm or gap[0].startswith(";")) and not is_fronted and not is_rider:
            clauses.append(head)
            start = gap.end()
    return [*clauses, text[start:]]


def _pointed_at(before: str, last: Rule | None) -> list[Check]:
    """A folder or a site that was just named, since it is surer than a kind of thing."""
    scan = Scan(before)
    if not scan.has("place", "party") and re.search(r"(?i)\b(?:folder|drive|director)", before):
        scan.take_names("place")
    named = [each.check for each in scan.found if each.check.kind in ("place", "party")][:1]
    is_of_last = last and before and before.lower() in last.text.lower()
    own = [check for check in last.when if check.kind in _NAMED] if last and is_of_last else []
    return own if any(check.kind != "about" for check in own) else named or own


def _places(heading: str) -> list[Check]:
    return list(_first_named(Scan(heading), ("place",)))


def _excepted(rule: Rule, text: str) -> Rule | None:
    """`rule` with the exception that the next sentence makes to it, if code can check that."""
    if rule.unless or rule.effect == "allow" or not _EXCEPTING.match(text):
        return None
    stance = stance_of(text)
    scan = Scan(text)
    scan.take_names("place")
    scan.take_types()
    if not scan.found or (stance and stance.effect != "allow"):
        return None
    unless = tuple(each.check for each in scan.found)
    return rule.model_copy(update={"unless": unless, "text": f"{rule.text} {text}"})
