"""A rule's scope and condition in plain words, so that the user can see how it was read."""

import re
from collections.abc import Sequence
from decimal import Decimal

from sayso.rules.actions import Action
from sayso.rules.checking import families
from sayso.rules.details import DETAILS
from sayso.rules.model import Check, Rule
from sayso.rules.money import Money
from sayso.rules.places import short_name
from sayso.tools.wording import listed

_DOING = {
    "read": "reading", "create": "creating", "change": "editing", "copy": "copying",
    "move": "moving", "rename": "renaming", "delete": "deleting", "visit": "visiting",
    "type": "typing", "submit": "submitting", "buy": "buying", "download": "downloading",
    "send": "sending", "mail": "e-mailing", "call": "calling a tool", "write": "writing",
}  # fmt: skip
_SIGNS = {">": "over", ">=": "at least", "<": "under", "<=": "at most"}
_FRAMES = {
    "place": "it is in {}",
    "target": "it goes to {}",
    "type": "its type is {}",
    "tool": "the tool is {}",
    "party": "the site or recipient is {}",
    "remote": "it goes to a remote model",
    "outsider": "it goes to outsiders",
    "detail": "it holds {}",
    "mark": "it is marked {}",
    "about": "it is about {}",
    "amount": "the amount is {}",
    "budget": "the period's total is {}",
    "count": "the number of files is {}",
    "age": "the file's age is {}",
}


def scope(rule: Rule) -> str:
    return listed([_DOING[deed] for deed in rule.deeds], 20) or "any step"


def condition(rule: Rule) -> str:
    is_whole = len(rule.proviso) * 3 > len(rule.text) * 2
    parts = (
        f"when {_joined(rule.when)}" if rule.when else "",
        f"unless {_joined(rule.unless)}" if rule.unless else "",
        ""
        if not rule.proviso
        else "where it goes against these words"
        if is_whole
        else f"“{rule.proviso}”",
    )
    return ", ".join(filter(None, parts)) or "always"


def in_words(rule: Rule) -> str:
    """As in "Forbid deleting, when it is in Contracts. Checked by code."."""
    effect = {"allow": "Allow", "ask": "Ask before", "forbid": "Forbid"}[rule.effect]
    by = "Judged by a model" if rule.is_judged else "Checked by code"
    doubt = " Only partly understood, so Sayso asks." if rule.is_partial else ""
    return f"{effect} {scope(rule)}, {condition(rule)}.{doubt} {by}."


def doing(action: Action) -> str:
    """An action as the checks see it."""
    parts = (
        listed([_DOING[deed] for deed in action.does]),
        listed(list(map(short_name, action.paths))),
        *(f"to {each}" for each in (*map(short_name, action.into), *action.recipients)),
        "to a remote model"
        if action.to_model
        else action.destination and f"to {action.destination}",
        action.site and f"at {action.site}",
        *(f"for {each}" for each in action.amounts),
    )
    return " ".join(filter(None, parts))


def _joined(checks: Sequence[Check]) -> str:
    return " and ".join(" or ".join(map(_phrase, family)) for family in families(checks))


def _phrase(check: Check) -> str:
    values = list(check.values)
    if check.kind in ("amount", "budget"):
        values = [f"{_SIGNS[values[0]]} {Money(Decimal(values[1]), values[2])}"]
    elif check.kind in ("count", "age"):
        unit = " days" if check.kind == "age" else ""
        values = [f"{_SIGNS[values[0]]} {Decimal(values[1]):,.0f}{unit}"]
    elif check.kind == "detail":
        values = [DETAILS[kind].label for kind in values]
    is_a_file = check.kind == "place" and all(re.search(r"\.\w+$|\*", each) for each in values)
    return ("the file is {}" if is_a_file else _FRAMES[check.kind]).format(
        " or ".join(filter(None, [", ".join(values[:-1]), *values[-1:]]))
    )
