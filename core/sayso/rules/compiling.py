"""Turns one clause into rules: checks for what code can settle, and a proviso for the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sayso.rules.alternatives import alternatives
from sayso.rules.clauses import CONDITION, TOPIC, Clause
from sayso.rules.deeds import ALTERING, KEEPING, LANDING, OUTGOING
from sayso.rules.mentions import TAKEN, Mention
from sayso.rules.model import PARTIES, QUANTITIES, SUBJECTS, Check, Kind, Risk, Rule
from sayso.rules.stance import Stance
from sayso.rules.words import telling

_ARTICLE = r"(?:(?:the|my|our|an?|any) )?[`\"]?$"
_TO = re.compile(rf"(?i)\b(?:to|into|onto) {_ARTICLE}")
_OUT_OF = re.compile(rf"(?i)\b(?:out of|leaves?|(?:re)?moved? .*from) {_ARTICLE}")
_STAYING = re.compile(r"(?i)\b(?:there|where (?:it is|they are)|(?:in|leave) (?:it|that \w+))\W*$")
_WHERE_TO = re.compile(r"(?i)\bto (?!be\b)[^,;:()]*")
_NEW_FOLDERS = re.compile(r"(?i)\bcreat\w+ (?:(?:an?|any|new) )*(?:(?:sub-?)?folders?|director)")
_FROM_A_PARTY = re.compile(rf"(?i)\b(?:from|at|through|via|with) {TAKEN}")
_ONLY_SOMEONE = re.compile(
    r"(?i)only (?:(?!that|wh|if|you)[\w'-]+ ){1,5}?"
    r"(?:may|can|should|shall|(?:is|are) \w+ to|ha(?:s|ve)(?: \w+ to)?) (?!be\b|go\b)"
)
_CLEANSING = re.compile(r"(?i)\b(?:remov|redact|strip|anonymi|mask|hid)")
_CONDITIONAL = re.compile(r"(?i) (?:be )?(?:\w+ ){0,2}?(?:if|when|once|after|for|by)\b")
_IDLE = re.compile(
    r"(?i)\b(?:unless|except\w*|outside|apart|before|after|while|until|once|whenever|without|during"
    r"|us(?:e|ed|ing)|via|whose|ends?|ending|purposes?|comes?|totals?|call|run|go|shopping"
    r"|e-?mails?|messages?|prior)\b"
)
_NAMING = ("place", "party", "type", *SUBJECTS)
_WEIGHTY = {"buy", "mail", "delete", "download", "submit"}
"""Deeds that are rare and grave enough to ask about each time that a rule might apply."""
_TOOLS = {"summarise": "summarise", "summarize": "summarise", "convert": "convert"}


def compile_clause(text: str, stance: Stance, inherited: Sequence[Check] = ()) -> list[Rule]:
    """`inherited` is what the clause's "it" or "them" points to."""
    clause = Clause(text, stance)
    mentions = [*(_placed(clause, each) for each in clause.scan.found), *clause.topics()]
    mentions.sort(key=lambda each: each.start)
    rules = (_rule(clause, own, inherited) for own in alternatives(clause, mentions))
    return [part for rule in rules for part in _by_deed(rule)]


def _by_deed(rule: Rule) -> Iterator[Rule]:
    """In "never sent to x.com or deleted", the site has nothing to do with the deleting."""
    local = tuple(deed for deed in rule.deeds if deed in ALTERING)
    rest = tuple(deed for deed in rule.deeds if deed not in local)
    named = tuple(check for check in rule.when if check.kind not in PARTIES)
    if local and rest and named and named != rule.when:
        yield rule.model_copy(update={"deeds": local, "when": named})
        rule = rule.model_copy(update={"deeds": rest})
    yield rule


def _rule(clause: Clause, mentions: Sequence[Mention], inherited: Sequence[Check]) -> Rule:
    stance, exception = clause.stance, clause.exception
    when = [each for each in mentions if each.start not in exception]
    unless = [each for each in mentions if each.start in exception]
    is_open = False
    if stance.form in ("only", "duty"):
        required = _required(clause, when)
        is_open = not required and not _is_said_by_its_verb(clause)
        when, unless = [each for each in when if each not in required], [*unless, *required]
    checks = [_bounded(stance, each.check, lifts=False) for each in when]
    lifted = [*(_bounded(stance, each.check, lifts=True) for each in unless), *_ways(clause, when)]
    checks += () if any(check.kind in _NAMING for check in checks) else inherited
    if len(clause.verbs) == 1 and (tool := _TOOLS.get(clause.verbs[0].word)):
        checks.append(Check(kind="tool", values=(tool,)))
    if clause.deeds == ("create",) and _NEW_FOLDERS.search(clause.scan.rest):
        checks.append(Check(kind="tool", values=("make_folder",)))
    if any(check.kind == "party" for check in lifted):  # It says who the insiders are.
        checks = [check for check in checks if check.kind != "outsider"]
    deeds = clause.deeds
    if deeds and not (checks or lifted) and (deeds == ("write",) or _has_unread_words(clause)):
        # Read as its verb alone, it would forbid far more than it says.
        is_open, deeds = True, deeds if set(deeds) <= _WEIGHTY else ()
    if not deeds and (is_open or not _is_a_bare_ban(clause)):
        # With no verb to tie it to, a topic is only words, and so is a detail in a duty.
        vague: tuple[Kind, ...] = SUBJECTS if stance.form == "duty" else ("about",)
        if stance.form == "only" and _FROM_A_PARTY.search(clause.scan.rest):
            vague = (*vague, "party")  # It names the one place that is right.
        is_open, checks, lifted = True, [each for each in checks if each.kind not in vague], []
    is_excepted = not any(each.start in exception for each in mentions) and _left(clause, exception)
    proviso = clause.text[exception.start : exception.stop] if is_excepted else _proviso(clause)
    return Rule(
        text=clause.text,
        effect=stance.effect,
        deeds=deeds,
        when=_merged(checks),
        unless=_merged(lifted),
        proviso=(clause.text if is_open else proviso).strip(" ."),
        risk=_risk(clause, checks),
    )


def _placed(clause: Clause, mention: Mention) -> Mention:
    """A place is where files go, and not where they are, after "move to" or "keep in"."""
    if mention.check.kind != "place":
        return mention
    is_kept = clause.deeds == LANDING and mention.start > clause.verbs[-1].start
    is_moved = clause.does("move", "copy") and not clause.does("change")
    if is_kept or (is_moved and _TO.search(clause.scan.rest[: mention.start])):
        return replace(mention, check=Check(kind="target", values=mention.check.values))
    return mention


def _ways(clause: Clause, when: Sequence[Mention]) -> Iterator[Check]:
    """Moving a file "out of" a folder, or keeping it "there", leaves moves within it free."""
    for each in when if clause.does("move", "copy") and not clause.does("change", "read") else ():
        is_left = _STAYING.search(clause.text) or _OUT_OF.search(clause.text[: each.start])
        if each.check.kind == "place" and is_left and not clause.does("delete", "send"):
            yield Check(kind="target", values=each.check.values)


def _required(clause: Clause, mentions: Sequence[Mention]) -> list[Mention]:
    """The part of an "only" or a duty that says what is right. The rest says where it applies."""
    stance, is_only = clause.stance, clause.stance.form == "only"
    if clause.timing or not (is_only or clause.does(*LANDING, *OUTGOING, "buy")):
        return []
    if is_only and _ONLY_SOMEONE.match(clause.scan.rest, max(stance.end - len("only"), 0)):
        return []  # It limits who, and Sayso does not know who is asking.
    if not is_only and all(verb.is_noun for verb in clause.verbs) and not clause.does("buy"):
        return []  # In "sign e-mails with Regards", the verb that matters is unknown.
    is_last = stance.end >= len(clause.text.rstrip(". "))  # "Buy from these shops only."
    after = clause.verbs[0].start if clause.verbs and (is_last or not is_only) else stance.start
    later = [each for each in mentions if each.start >= after]
    where = [each for each in later if _says_where(clause, each)]
    # "Write to help@x.com" gives an address, and does not forbid every other.
    is_an_address = len(where) == len(mentions) and all(m.check.kind == "party" for m in where)
    is_an_address &= not clause.says("keep", "stay", "remain")
    if not is_only and is_an_address and (not stance.is_firm or clause.says("contact")):
        return []
    if where or not is_only:
        return where
    if _CONDITIONAL.match(clause.text, stance.end):
        return []
    return [each for each in later if each.check.kind in ("type", "mark")]


def _says_where(clause: Clause, mention: Mention) -> bool:
    kind, before = mention.check.kind, clause.scan.rest[: mention.start]
    if kind == "type":
        return bool(re.search(r"(?i)\b(?:as|in|to|or) (?:an? )?$", before))
    if kind in ("amount", "budget") and clause.stance.form == "duty":
        return not mention.check.values[0].startswith(">")
    return kind in ("place", "target", "party", "tool", *QUANTITIES)


def _is_said_by_its_verb(clause: Clause) -> bool:
    """As in "keep it on this device", "keep it for 7 years" and "it must stay there"."""
    is_whole = clause.deeds in (("send",), ("delete",)) or _STAYING.search(clause.text)
    if clause.timing:  # "Remove names before sending" forbids sending them.
        return clause.scan.has("detail") and bool(_CLEANSING.search(clause.text))
    is_local = clause.scan.names_this_device and clause.deeds == ("send",)
    return is_local or bool(clause.says(*KEEPING) and is_whole)


def _is_a_bare_ban(clause: Clause) -> bool:
    """With no known verb, a clause is whole only if it just names things: "x.com is blocked"."""
    stance, whole = clause.stance, len(clause.text)
    others = _left(clause, range(stance.start)) + _left(clause, range(stance.end, whole))
    return (
        bool(clause.scan.found) and stance.form != "duty" and not others and not clause.says("keep")
    )


def _has_unread_words(clause: Clause) -> bool:
    """Whether the clause narrows its verbs by words that are neither checks nor a condition."""
    stance, rest, first = clause.stance, clause.scan.rest, clause.verbs[:1]
    has_actor = first and not first[0].is_passive and first[0].start >= stance.start
    conditions = (range(*found.span()) for found in CONDITION.finditer(rest))
    read = [
        range(0 if has_actor else stance.start, stance.end),
        clause.exception,
        *(range(verb.start, verb.end) for verb in clause.verbs),
        *(span for span in conditions if not any(verb.start in span for verb in clause.verbs)),
    ]
    words = (each for each in re.finditer(r"\w+", rest) if not any(each.start() in s for s in read))
    within = clause.timing or range(len(rest))
    return any(_left(clause, range(*word.span())) for word in words if word.start() in within)


def _bounded(stance: Stance, check: Check, *, lifts: bool) -> Check:
    """A limit names the most that may be, so what breaks it is more."""
    if check.kind not in ("amount", "budget", "count"):
        return check
    sign, *rest = check.values
    if stance.form == "limit" and not lifts:
        sign = ">"
    sign = sign or ("<=" if lifts or stance.effect == "allow" else ">=")
    return Check(kind=check.kind, values=(sign, *rest))


def _proviso(clause: Clause) -> str:
    """The first condition in the clause that no check stands for."""
    rest, stance = clause.scan.rest, clause.stance
    for found in CONDITION.finditer(rest):
        start, end = found.span()
        span = range(start, stance.start if start < stance.start < end else end)
        is_the_deed = any(verb.start in span for verb in clause.verbs)
        is_read = is_the_deed or start in clause.exception or TOPIC.match(rest, start)
        if not is_read and _left(clause, span):
            return clause.text[span.start : span.stop]
    is_carried = clause.verbs and set(clause.deeds) <= {"mail", "copy", "move"} and clause.deeds
    where = _WHERE_TO.search(rest, clause.verbs[-1].end) if is_carried else None
    is_unknown = where and not clause.scan.has(*PARTIES) and TAKEN not in where[0]
    return clause.text[slice(*where.span())] if where and is_unknown and telling(where[0]) else ""


def _left(clause: Clause, span: range) -> list[str]:
    return telling(_IDLE.sub("", clause.scan.rest[span.start : span.stop]))


def _merged(checks: Sequence[Check]) -> tuple[Check, ...]:
    """Checks of one kind become one with all their values. Quantities stay apart."""
    named: dict[str, Check] = {}
    for check in (check for check in checks if check.kind not in QUANTITIES):
        earlier = named[check.kind].values if check.kind in named else ()
        values = tuple(dict.fromkeys((*earlier, *check.values)))
        named[check.kind] = Check(kind=check.kind, values=values)
    return (*named.values(), *dict.fromkeys(c for c in checks if c.kind in QUANTITIES))


def _risk(clause: Clause, checks: Sequence[Check]) -> Risk:
    """High for what cannot be taken back or gives something away, and low for mere manner."""
    if clause.stance.effect == "allow":
        return "low"
    if clause.does(*OUTGOING, "buy", "delete") or any(each.kind == "detail" for each in checks):
        return "high"
    return "medium" if clause.deeds or checks or clause.stance.form == "plain" else "low"
