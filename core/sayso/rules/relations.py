"""How two rules stand to each other: the same, one a new wording of the other, or in conflict."""

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import combinations

from sayso.rules.describing import scope
from sayso.rules.model import QUANTITIES, Check, Conflict, Rule
from sayso.rules.words import likeness, stems, telling

_STRICTNESS = {"allow": 0, "ask": 1, "forbid": 2}
_STANCES = frozenset(stems("allowed permitted prohibited forbidden banned ought required"))
_REWORDED = 0.4


def identity(rule: Rule) -> Hashable:
    """Equal for rules that compile alike, whatever their words.

    Where a proviso is left, they must also have the same telling words, in any order.
    """
    checks = (frozenset((c.kind, _values(c)) for c in each) for each in (rule.when, rule.unless))
    return rule.effect, frozenset(rule.deeds), *checks, rule.proviso and _gist(rule.text)


def reworded(rule: Rule, gone: Sequence[Rule]) -> Rule | None:
    """The one of the rules that left a document whose place `rule` seems to take."""
    best = max(gone, key=lambda each: likeness(each.text, rule.text), default=None)
    return best if best and likeness(best.text, rule.text) >= _REWORDED else None


def conflicts(rules: Sequence[Rule]) -> Iterator[Conflict]:
    for pair in combinations(rules, 2):
        looser, stricter = sorted(pair, key=lambda rule: _STRICTNESS[rule.effect])
        if looser.replaces == stricter.id or stricter.replaces == looser.id:
            continue
        if looser.is_partial or stricter.is_partial or not _share_a_deed(looser, stricter):
            continue
        if looser.effect == stricter.effect != "allow":
            yield from _rivals(looser, stricter)
        elif looser.effect != stricter.effect and _overlap(looser, stricter):
            shared = tuple(
                deed for deed in looser.deeds if deed in stricter.deeds or not stricter.deeds
            )
            doing = scope(looser.model_copy(update={"deeds": shared}))
            verbs = {"allow": "allows", "ask": "asks before", "forbid": "forbids"}
            why = (
                f"Rule {looser.id} {verbs[looser.effect]} {doing} where rule {stricter.id} "
                f"{verbs[stricter.effect]} it. The stricter, rule {stricter.id}, wins."
            )
            yield Conflict(stricter=stricter.id, looser=looser.id, why=why)


def _rivals(one: Rule, other: Rule) -> Iterator[Conflict]:
    """Two limits on one thing, or two "only"s that leave nothing between them."""
    if one.proviso or other.proviso or _named(one.when) != _named(other.when):
        return
    limits = [_floor(rule) for rule in (one, other)]
    is_tiered = any(_range(rule)[1].is_finite() for rule in (one, other))
    if all(limits) and limits[0] != limits[1] and not is_tiered and one.effect == "forbid":
        low, high = (one, other) if limits[0] < limits[1] else (other, one)
        why = f"Rules {one.id} and {other.id} set different limits. The lower, rule {low.id}, wins."
        yield Conflict(stricter=low.id, looser=high.id, why=why)
    ours, theirs = _named(one.unless), _named(other.unless)
    if ours and ours.keys() == theirs.keys() and any(not ours[k] & theirs[k] for k in ours):
        why = f"Rules {one.id} and {other.id} each allow only what the other forbids."
        yield Conflict(stricter=one.id, looser=other.id, why=why)


def _share_a_deed(one: Rule, other: Rule) -> bool:
    if one.deeds and other.deeds:
        return bool(set(one.deeds) & set(other.deeds))
    ours, theirs = _gist(one.text), _gist(other.text)
    return bool(_named(one.when).keys() & _named(other.when).keys()) or ours == theirs


@lru_cache(maxsize=4096)
def _gist(text: str) -> frozenset[str]:
    return frozenset(telling(text)) - _STANCES


def _overlap(looser: Rule, stricter: Rule) -> bool:
    """Whether some action plainly falls under both. An "ask" that a ban narrows is no conflict."""
    ours, theirs, lifted = _named(looser.when), _named(stricter.when), _named(stricter.unless)
    if any(not ours[kind] & theirs[kind] for kind in ours.keys() & theirs.keys()):
        return False
    if lifted and all(kind in ours and ours[kind] <= lifted[kind] for kind in lifted):
        return False
    (low, high), (floor, ceiling) = _range(looser), _range(stricter)
    if max(low, floor) >= min(high, ceiling):
        return False
    is_covered = theirs.keys() <= ours.keys() and (not lifted or lifted.keys() <= ours.keys())
    if stricter.proviso and looser.deeds:
        return False
    if looser.effect == "ask":
        return is_covered and floor <= low
    return is_covered or (bool(ours) and ours.keys() <= theirs.keys()) or (not ours and not theirs)


def _range(rule: Rule) -> tuple[Decimal, Decimal]:
    """The amounts to which a rule applies."""
    low, high = Decimal(0), Decimal("Infinity")
    for checks, from_below in ((rule.when, ">"), (rule.unless, "<")):
        for sign, amount, _ in (check.values for check in checks if check.kind == "amount"):
            if sign.startswith(from_below):
                low = Decimal(amount)
            else:
                high = Decimal(amount)
    return low, high


def _floor(rule: Rule) -> Decimal:
    return _range(rule)[0]


@lru_cache(maxsize=4096)
def _named(checks: tuple[Check, ...]) -> dict[str, frozenset[str]]:
    return {
        "place" if check.kind == "target" else check.kind: _values(check)
        for check in checks
        if check.kind not in QUANTITIES
    }


@lru_cache(maxsize=4096)
def _values(check: Check) -> frozenset[str]:
    if check.kind in QUANTITIES:
        return frozenset({f"{check.values[0]} {Decimal(check.values[1]):.2f} {check.values[2]}"})
    split = telling if check.kind == "about" else stems
    return frozenset(" ".join(split(value)) or value for value in check.values) or frozenset({""})
