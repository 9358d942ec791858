"""What the rules say of an action. The strictest rule decides, and no "allow" lifts another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sayso.rules.actions import Action
from sayso.rules.calls import spelt_out
from sayso.rules.cases import Case, cases_of
from sayso.rules.checking import Answer, Checker, all_of, any_of, families, negated
from sayso.rules.deeds import ON_FILES
from sayso.rules.details import Detect
from sayso.rules.judging import Judge
from sayso.rules.model import Check, Rule
from sayso.tools.wording import quoted

Basis = Literal["code", "unknown", "model", "precedent", "escape"]

_BY_NAME = ("place", "type", "about")
_MOST_OPENED, _MOST_JUDGED = 30, 2000
_WORDS = {
    ("stop", "code"): "Your rule {rule} forbids this ({label}).",
    ("stop", "model"): "A model judged that this ({label}) breaks your rule {rule}.",
    ("stop", "escape"): "This would take {label} out from under your rule {rule}.",
    ("ask", "code"): "Your rule {rule} says to ask first ({label}).",
    ("ask", "unknown"): "Sayso cannot tell whether this ({label}) keeps your rule {rule}.",
    ("ask", "model"): "This ({label}) may go against your rule {rule}. A model judged that.",
    ("ask", "precedent"): "A model finds this ({label}) like one that broke your rule {rule}.",
    ("ask", "escape"): "This takes {label} out from under your rule {rule}.",
}


@dataclass(frozen=True)
class Finding:
    rule: Rule
    verdict: Literal["stop", "ask"]
    basis: Basis
    case: Case

    @property
    def reason(self) -> str:
        label = quoted(self.case.label, 80)[1:-1]
        rule = quoted(self.rule.text.rstrip("."), 240)
        return _WORDS[self.verdict, self.basis].format(rule=rule, label=label)


def findings(
    rules: Iterable[Rule],
    actions: Sequence[Action],
    judge: Judge | None = None,
    detect: Detect | None = None,
) -> list[Finding]:
    """Stops first. With no `judge`, a rule is found only where code shows that it bears."""
    rules = [rule for rule in rules if rule.effect != "allow"]
    if not rules:
        return []
    cases = [case for action in actions for each in spelt_out(action) for case in cases_of(each)]
    checker = Checker(detect)
    found = [each for rule in rules for each in _under(rule, cases, checker, judge)]
    return sorted(found, key=lambda each: each.verdict != "stop")


def reasons(found: Iterable[Finding]) -> tuple[str, ...]:
    """One for each sentence, though it may have given several rules."""
    first: dict[str, Finding] = {}
    for each in found:
        first.setdefault(each.rule.text, each)
    return tuple(each.reason for each in first.values())


def _under(
    rule: Rule, cases: Sequence[Case], checker: Checker, judge: Judge | None
) -> Iterator[Finding]:
    verdict: Literal["stop", "ask"] = "stop" if rule.effect == "forbid" else "ask"
    is_topical = any(check.kind == "about" for check in rule.when)
    in_scope: list[Case] = []
    maybe: list[Case] = []
    for whole in cases:
        case, covered = _covered(rule, whole, checker)
        if covered is False:
            if _escapes(rule, whole, checker):
                yield Finding(rule, "ask", "escape", whole)
            continue
        answer = all_of((covered, _applies(rule.when, rule.unless, case, checker)))
        if answer is False:
            rest = [check for check in rule.when if check.kind not in ("about", "detail", "mark")]
            if is_topical and _applies(rest, rule.unless, case, checker) is not False:
                maybe.append(case)
        elif rule.proviso:
            is_narrow = rule.when or rule.unless or set(rule.deeds) - {"write", "read", "call"}
            (in_scope if is_narrow else maybe).append(case)
        elif answer and not rule.is_partial:
            yield Finding(rule, verdict, "code", case)
        else:
            yield Finding(rule, "ask", "unknown", case)
    if not judge:
        yield from (Finding(rule, "ask", "unknown", case) for case in in_scope)
    else:
        yield from _judged(rule, in_scope, judge, applies=True)
        # In the rule's folder, over its limit or to its addressee, a model's "no" is not enough.
        yield from _judged(rule, maybe, judge, applies=_is_anchored(rule) and not rule.proviso)


def _is_anchored(rule: Rule) -> bool:
    kinds = ("place", "amount", "count", *(["party"] if "mail" in rule.deeds else []))
    return any(check.kind in kinds for check in rule.when)


def _judged(rule: Rule, cases: Sequence[Case], judge: Judge, *, applies: bool) -> Iterator[Finding]:
    if not cases:
        return
    yield from (Finding(rule, "ask", "unknown", case) for case in cases[_MOST_JUDGED:][:1])
    cases = cases[:_MOST_JUDGED]
    steps = [case.evidence(opens=number < _MOST_OPENED) for number, case in enumerate(cases)]
    for case, opinion in zip(cases, judge.opinions(rule, steps, applies=applies), strict=True):
        if opinion != "keeps":
            is_stopped = opinion == "breaks" and rule.effect == "forbid"
            basis: Basis = "precedent" if opinion == "like_before" else "model"
            yield Finding(rule, "stop" if is_stopped else "ask", basis, case)


def _covered(rule: Rule, case: Case, checker: Checker) -> tuple[Case, Answer]:
    """Whether the rule speaks of this deed, and the case as the rule would see it."""
    is_named = not rule.deeds or bool(case.deeds & set(rule.deeds))
    if not rule.deeds and rule.proviso and not rule.when:
        # It is asked once, of the step, and not again of each thing that the step does.
        is_part = case.subject or case.action.to_model or "type" in case.deeds
        return case, not is_part or "call" in case.deeds
    if case.into and "rename" not in case.deeds and (not rule.deeds or "create" in rule.deeds):
        places = [check for check in rule.when if check.kind == "place"]
        is_new = bool(places) or ("move" not in case.deeds and bool(rule.unless))
        if is_new and not (is_named and all(checker.holds(each, case) for each in places)):
            return case.arriving(), True
    # A server's tool whose name does not say what it does may do anything to its paths.
    is_opaque = case.path and {"call"} <= case.deeds <= {"call", "send"}
    return case, is_named or (
        None if is_opaque and rule.when and {*rule.deeds} & {*ON_FILES} else False
    )


def _applies(
    when: Sequence[Check], unless: Sequence[Check], case: Case, checker: Checker
) -> Answer:
    def each(checks: Sequence[Check], *, lifts: bool) -> Answer:
        return all_of(
            any_of(checker.holds(check, case, lifts=lifts) for check in family)
            for family in families(checks)
        )

    if (answer := each(when, lifts=False)) is False:
        return False
    return all_of((answer, negated(each(unless, lifts=True)))) if unless else answer


def _escapes(rule: Rule, case: Case, checker: Checker) -> bool:
    """Whether a move, a new name or a copy leaves a file where a rule no longer guards it."""
    guarded = {"read", "send", "mail"} | (set() if "copy" in case.deeds else {"delete", "change"})
    checks = [check for check in rule.when if check.kind in _BY_NAME]
    if not (case.path and case.into and checks and guarded & set(rule.deeds)):
        return False
    after = replace(case, path=case.into, into=None)
    unless = [check for check in rule.unless if check.kind in _BY_NAME]
    return bool(_applies(checks, unless, case, checker)) and not _applies(
        checks, unless, after, checker
    )
