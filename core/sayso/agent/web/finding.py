"""Which control some words mean, and where to look for one that is not in view."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from sayso.agent.pauses import insist, numbered
from sayso.agent.web.aims import QUOTED, quoted_in
from sayso.agent.web.visit import Visit
from sayso.agent.wording import is_form_among, terms
from sayso.events import Decision
from sayso.tools.web import risk
from sayso.tools.web.items import NAME, Fields, fields_of
from sayso.tools.web.page import TEXT_ROLES, Control, Page
from sayso.tools.wording import quoted

_ROLES = {
    r"buttons?": ("button",),
    r"links?": ("link",),
    r"tabs?": ("tab",),
    r"check ?box(?:es)?|tick ?box(?:es)?": ("checkbox",),
    r"radio(?: button)?": ("radio",),
    r"(?:text|input|search) ?(?:box|field|area)(?:e?s)?|fields?|input|box(?:es)?": TEXT_ROLES,
    r"drop-?down(?: list| menu)?|(?:scroll )?list": ("select",),
}
_ORDINALS = ("first second third fourth fifth sixth seventh eighth ninth tenth").split()  # noqa: SIM905
_ORDINAL = re.compile(rf"(?i)\b(?:(\d+)(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})|(last))\b")
_SCAFFOLD = re.compile(
    r"(?i)\b(?:labell?ed|named|called|titled|marked|that says|saying|below|above|icon|item|option"
    r"|menu|dialog(?: box)?|section|search results?|results?|one|page|with the)\b"
)
_SAME = ({"x", "×", "close", "dismiss"}, {"ok", "okay"}, {"submit", "send", "save", "go", "done"})
_UNFOLDING = re.compile(r"(?i)\b(?:expand\w*|collapsed|accordion|toggle|show (?:more|all)|menu)\b")
_NEAR_IN_MEANING = 0.6


@dataclass(frozen=True)
class Target:
    name: str
    roles: tuple[str, ...] = ()
    place: int | None = None
    """From 1, or -1 for the last."""
    context: str = ""
    """Words that tell apart controls of one name, such as the item beside it."""
    is_exact: bool = False

    def __str__(self) -> str:
        return quoted(self.name) if self.name else f"such a {(*self.roles, 'control')[0]}"


def target_of(words: str) -> Target:
    names, rest = quoted_in(words), QUOTED.sub(" ", words)
    rest, roles = re.sub(r"(?i)\bdialog box\b", " ", rest), ()
    for pattern, own in _ROLES.items():
        if not roles and (match := re.search(rf"(?i)\b(?:{pattern})\b", rest)):
            rest, roles = rest[: match.start()] + rest[match.end() :], own  # type: ignore[assignment]
    place = None
    if (nth := _ORDINAL.search(rest)) and not re.match(r"(?i) name", rest[nth.end() :]):
        place = -1 if nth[3] else int(nth[1]) if nth[1] else _ORDINALS.index(nth[2].lower()) + 1
        rest = rest.replace(nth[0], " ", 1)
    if names:
        return Target(names[0], roles, place, " ".join([*names[1:], _SCAFFOLD.sub("", rest)]), True)
    name, *context = re.split(r"(?i) (?:for|next to|beside|on the row of|of) ", rest, maxsplit=1)
    name = re.sub(r"(?i)^(?:\s|(?:the|an?|on|in|into|my|both|all)\b)+", "", _SCAFFOLD.sub("", name))
    return Target(" ".join(name.split()).strip(" ."), roles, place, "".join(context))


def likeness(name: str, label: str, hints: str = "") -> float:
    """From 4 for the very same letters to about 1 for the same words among others, or else 0."""
    if not (name and (label or hints)):
        return 0
    if name == label or name.casefold() == label.casefold():
        return 4 if name == label else 3.5
    wanted, own = terms(name) or [name.casefold()], terms(label) or label.casefold().split()
    if wanted == own:
        return 3
    if any({*wanted, *own} <= same for same in _SAME):
        return 2
    for words, most in ((own, 2), ([*own, *terms(hints)], 1.4)):
        if all(is_form_among(word, words) for word in wanted):
            return 1 + (most - 1) * len(wanted) / len(words)
    return 0


def find(visit: Visit, target: Target, among: Sequence[Control] | None = None) -> Control | None:
    """The user is asked if several fit that belong to different items."""
    page = visit.page
    controls = page.usable if among is None else among

    def fit(control: Control) -> float:
        is_kind = control.role in target.roles
        like = likeness(target.name, control.label, control.hints) if target.name else is_kind
        if like < (2 if target.is_exact and control.label else 1):
            return 0
        return (
            like
            + 0.6 * is_kind
            - 0.3 * (control.role == "text")
            + 0.1 * (control.region == "dialog")
        )

    fits = [fit(each) for each in controls]
    best = [each for each, own in zip(controls, fits, strict=True) if own == max(fits) > 0]
    if not best and target.name and not target.is_exact:
        named = [c for c in controls if c.label and c.role in (target.roles or (c.role,))][:200]
        best = nearest(visit, target.name, named, _NEAR_IN_MEANING)
    if target.place:
        return best[target.place - (target.place > 0)] if len(best) >= abs(target.place) else None
    return _told_apart(visit, target, best) if best else None


def item_of(page: Page, control: Control) -> Fields | None:
    items = (item for items in page.lists for item in items if control.ref in item.controls)
    return next(filter(None, map(fields_of, items)), None)


def explore(visit: Visit) -> bool:
    """Open one more tab, section or page. False when there is none left."""
    page, tried = visit.page, {(e.url, e.label, e.nth) for e in visit.did("explore")}
    for control in page.usable:
        is_folded = control.expanded is False or (
            control.role == "button"
            and control.expanded is None
            and _UNFOLDING.search(control.label or control.hints)
        )
        move = visit.tab.move("click", control)
        if is_folded and (move.url, move.label, move.nth) not in tried:
            visit.click(control, "explore")
            return True
    return turn_page(visit)


def turn_page(visit: Visit, most: int = 10) -> bool:
    """To the next page of a list, or further down one that loads as it is scrolled."""
    before = visit.page
    moves = [each for each in visit.trail() if each.action in ("click", "scroll", "enter", "open")]
    turns = list(takewhile(lambda move: move.purpose == "page", reversed(moves)))
    if len(turns) >= most:
        return False
    numbered_next = [
        c for c in before.usable if c.label == str(len(turns) + 2) and c.role in ("link", "button")
    ]
    if control := risk.next_page(before) or next(iter(numbered_next), None):
        visit.click(control, "page", leave="search")
    elif before.more_below:
        visit.go("scroll", "page")
    return visit.page.text != before.text


def nearest(visit: Visit, words: str, controls: Sequence[Control], floor: float) -> list[Control]:
    """Those whose labels are nearest to the words in meaning, if that is above `floor`."""
    if not controls:
        return []
    wanted, *labels = visit.work.resources.embedder.embed([words, *(c.label for c in controls)])
    nearness = [float(each @ wanted) for each in labels]
    best = max(nearness)
    return [c for c, near in zip(controls, nearness, strict=True) if near == best > floor]


def _told_apart(visit: Visit, target: Target, controls: list[Control]) -> Control | None:
    items = {control: item_of(visit.page, control) or {} for control in controls[:50]}
    if context := terms(target.context):
        met = {
            c: sum(w in terms(" ".join(item.values())) for w in context)
            for c, item in items.items()
        }
        items = {c: item for c, item in items.items() if met[c] == max(met.values())}
    named = {item[NAME]: c for c, item in reversed(items.items()) if item and item[NAME] != c.label}
    if len(named) < 2:
        return next(iter(items))
    names = list(reversed(named))[:8]
    card = Decision(
        kind="choice",
        prompt=f"Which {target} do you mean?",
        why=f"The page has {len(named)}.",
        options=numbered(names),
    )
    return named[insist(visit.work, card).label]
