"""Plain instructions: click, select, enter, search, fill in. Each returns once it has been done."""

import re

from sayso.agent.web import details, forms
from sayso.agent.web.aims import QUOTED, Aim, quoted_in
from sayso.agent.web.catalogue import search
from sayso.agent.web.consent import Stuck
from sayso.agent.web.finding import (
    Target,
    explore,
    find,
    item_of,
    likeness,
    nearest,
    target_of,
    turn_page,
)
from sayso.agent.web.visit import Moved, Visit
from sayso.tools.web import risk
from sayso.tools.web.items import best_list
from sayso.tools.web.page import FIELD_ROLES, TEXT_ROLES, Control
from sayso.tools.wording import quoted

_TOWARDS_A_FORM = 0.25
_PATH = re.compile(r" ?(?:>|→|›) ?")
_WHERE = re.compile(r"(?i) (?:from|in|on|under|as|for) (?:the |my )([^,]+)$")
_SUGGESTED = re.compile(r"""(?i)\b(?:starts?|begins?|starting|beginning) with ["“']?(\w[^"”']*)""")
_ENDING = re.compile(r"""(?i)\b(?:ends?|ending) with ["“']?(\w[^"”']*)""")
_RESULT = re.compile(r"(?i)\b(?:result|item|product|article|entry|hit|one)s?\b")


class NoSuchControl(Stuck):
    pass


def names_in(aim: Aim) -> list[str]:
    """The texts that may stand for a control, though nothing marks them as one."""
    if aim.verb not in ("press", "pick"):
        return []
    return [*quoted_in(aim.rest), *_PATH.split(aim.rest), target_of(aim.rest).name]


def press(visit: Visit, aim: Aim) -> None:
    *way, last = [aim.rest] if QUOTED.search(aim.rest) else _PATH.split(aim.rest)
    for name in way[len(visit.did("unfold")) :]:
        control = _found(visit, Target(name, is_exact=True))
        visit.hover(control, "unfold")
        if not find(visit, Target([*way, last][way.index(name) + 1], is_exact=True)):
            visit.click(control, "open")
    if visit.did("do"):
        return
    target = Target(last, is_exact=True) if way else target_of(last)
    if target.place and not target.name and _RESULT.search(last):
        control = _nth_result(visit, target.place)
    elif target.name.lower() == "submit" and not find(visit, target):
        control = forms.button_of(visit.page) or _found(visit, target)
    else:
        control = _found(visit, target)
    _press(visit, control, "do")


def pick(visit: Visit, aim: Aim) -> None:
    if _PATH.search(aim.rest):
        return press(visit, aim)
    where = (
        None
        if _has(visit, aim.rest)
        else _WHERE.search(QUOTED.sub(lambda m: "_" * len(m[0]), aim.rest))
    )
    wanted = aim.rest[: where.start()] if where else aim.rest
    names = quoted_in(wanted) or (
        [wanted] if _has(visit, wanted) else re.split(r", (?:and )?| and ", wanted)
    )
    if re.fullmatch(r"(?i)nothing|none", wanted):
        return None
    if re.fullmatch(r"(?i)(?:all|every\w*)(?: \w+){0,3}", wanted):
        names = [each.label for each in visit.page.usable if each.role == "checkbox"]
    for place, name in enumerate(names):
        if not visit.did(f"pick {place}"):
            _pick_one(visit, name, where[1] if where else "", f"pick {place}", aim.verb == "pick")
    return None


def enter(visit: Visit, aim: Aim) -> None:
    boxes = [c for c in visit.page.usable if c.role in (*TEXT_ROLES, "slider")]
    if begun := _SUGGESTED.search(aim.rest):
        return _take_suggestion(visit, aim, begun[1], boxes)
    if visit.did("do"):
        return None
    fields = [c for c in visit.page.usable if c.role in FIELD_ROLES]
    values = details.values_in(aim.words, [c for c in fields if c.role in TEXT_ROLES])
    if not values:
        value, place = _value_and_place(aim)
        target = target_of(place)
        lists = [c for c in fields if c.role == "select" and details.option_for(c, value)]
        named = find(visit, target, [*boxes, *lists]) if target.name or target.place else None
        main = [c for c in boxes if c.region != "nav"] or boxes
        unnamed = [c for c in main if not c.filled] or main
        is_each = re.search(
            r"(?i)\b(?:both|each|every|all (?:the )?(?:\w+ )?(?:fields|boxes))\b", place
        )
        if not (chosen := [named] if named else unnamed if is_each else unnamed[:1]):
            raise NoSuchControl("I found nowhere to type on this page.")
        values = {c: details.option_for(c, value) or details.written_for(c, value) for c in chosen}
    return visit.fill(values, "do")


def expand(visit: Visit, aim: Aim) -> None:
    """With several sections and none named, the next instruction opens those that it needs."""
    target = target_of(aim.rest)
    folded = [each for each in visit.page.usable if each.expanded is False]
    control = find(visit, target, folded) if target.name else None
    if not visit.did("do") and (control := control or next(iter(folded), None)):
        visit.click(control, "do")


def look_for(visit: Visit, aim: Aim) -> None:
    """One box takes the words as they are. A form of several has them shared out."""
    boxes = [c for c in visit.page.usable if c.role in TEXT_ROLES and c.region != "nav"]
    is_form = len(boxes) > 1 and not any(c.role == "searchbox" for c in visit.page.usable)
    if visit.did("fill", "submit") or (is_form and not visit.did("search")):
        fill(visit, aim)
    elif not search(visit, next(iter(quoted_in(aim.rest)), aim.rest)):
        raise NoSuchControl("I found no search box on this page.")


def fill(visit: Visit, aim: Aim) -> None:
    """Fill in the page's form, and submit it."""
    while not visit.did("submit") or forms.was_refused(visit) or _goes_on(visit):
        button = forms.button_of(visit.page)
        fields = visit.page.fields_with(button) if button else []
        if not button or (
            aim.verb != "search" and all(risk.is_search_box(c, visit.page) for c in fields)
        ):
            links = [each for each in visit.page.usable if each.href][:100]
            if visit.did("explore") or not (
                ways := nearest(visit, aim.words, links, _TOWARDS_A_FORM)
            ):
                raise NoSuchControl("I found no form to fill in on this page.")
            visit.click(ways[0], "explore")
            continue
        forms.complete(visit, fields, guess=True)
        forms.submit(visit, button, "submit")


def offer_to_submit(visit: Visit) -> None:
    """Values that were only typed have reached no one."""
    moves = [e for e in visit.trail() if e.by == "agent" and e.role and e.purpose != "again"]
    if not moves or moves[-1].role not in (*FIELD_ROLES, "option", "menuitem") or moves[-1].acting:
        return
    typed = [e for e in moves if e.role in FIELD_ROLES and e in visit.tab.moves_here]
    fields = visit.page.alike(typed[-1].role, typed[-1].label) if typed else []
    if fields and (button := forms.button_of(visit.page, fields[0])):
        forms.submit(visit, button, "submit")


def _goes_on(visit: Visit) -> bool:
    return bool(
        re.match(r"(?i)\W*(?:next|continue)", visit.did("submit")[-1].label)
        and forms.button_of(visit.page)
    )


def _press(visit: Visit, control: Control, purpose: str) -> None:
    if control.role == "button" and not control.href:
        forms.submit(visit, control, purpose, _priced(visit, control))
    else:
        visit.click(control, purpose)


def _priced(visit: Visit, control: Control) -> dict[str, str] | None:
    """The item that a button is one of several for."""
    is_repeated = len(visit.page.alike(control.role, control.label)) > 1
    return item_of(visit.page, control) if is_repeated else None


def _found(visit: Visit, target: Target) -> Control:
    while (control := find(visit, target)) is None:
        forms.hand_over_any(visit)
        if not explore(visit):
            raise NoSuchControl(f"I could not find {target} on this page.")
    return control


def _nth_result(visit: Visit, place: int) -> Control:
    while True:
        page = visit.page
        items = [item for item, _ in best_list(page) if item.controls]
        passed = sum(int(e.text) for e in visit.did("count"))
        if items and place - passed <= len(items):
            own = map(page.control, items[place - passed - 1 if place > 0 else -1].controls)
            return next(filter(None, own))
        if not turn_page(visit):
            raise NoSuchControl(f"There are only {passed + len(items)} results.")
        is_added = visit.page.text.startswith(page.text[: len(page.text) // 2]) and len(
            best_list(visit.page)
        ) > len(items)
        visit.note("gather", "count", text=str(0 if is_added else len(items)))


def _has(visit: Visit, name: str) -> bool:
    return any(name in (each.label, *each.options) for each in visit.page.usable)


def _pick_one(visit: Visit, name: str, where: str, purpose: str, on: bool) -> None:
    while True:
        target = Target(name, is_exact=True) if _has(visit, name) else target_of(name)
        offers = [
            (likeness(target.name, option) + likeness(where, c.name) / 10, c, option)
            for c in visit.page.usable
            for option in c.options
        ]
        like, field, option = max(offers, key=lambda each: each[0], default=(0, None, ""))
        ticks = [c for c in visit.page.usable if c.checked is not None]
        control = find(visit, target, ticks) or find(visit, target)
        if field and like >= max(1, likeness(target.name, control.label) if control else 0):
            earlier = [
                e.text for e in visit.tab.moves_here if e.action == "select" and e.aim == visit.aim
            ]
            kept = earlier[-1:] if field.multiple else []
            return visit.fill({field: "\n".join([*kept, option])}, purpose)
        if control and control.checked == on:
            return visit.note("skip", purpose)
        if control:
            return _press(visit, control, purpose)
        if not explore(visit):
            raise NoSuchControl(f"I could not find {target} on this page.")


def _value_and_place(aim: Aim) -> tuple[str, str]:
    if given := quoted_in(aim.rest):
        value, place = given[0], aim.rest.replace(given[0], "", 1)
        place = re.sub(r"""["“”']{2}|(?i:\b(?:into|in|as|to|for)\b)""", "", place)
    elif re.match(r"(?i)set|change", aim.words):
        place, _, value = aim.rest.partition(" to ")
    else:
        value, place, *_ = [*re.split(r"(?i) (?:into|in|as|for) (?=the|my|both)", aim.rest), ""]
    if case := re.search(
        r"(?i)(?:in )?(?:all )?\b(upper|lower|capital) ?(?:case)?(?: letters)?", place
    ):
        value, place = (
            value.lower() if case[1] == "lower" else value.upper(),
            place.replace(case[0], ""),
        )
    return value, place


def _take_suggestion(visit: Visit, aim: Aim, beginning: str, boxes: list[Control]) -> None:
    if visit.did("do") or not boxes:
        return None
    if not visit.did("begin"):
        visit.fill({boxes[0]: beginning}, "begin")
        raise Moved
    ending = found[1].casefold() if (found := _ENDING.search(aim.rest)) else ""
    for control in visit.page.usable:
        label = control.label.casefold()
        if (
            control.role not in FIELD_ROLES
            and label.startswith(beginning.casefold())
            and label.endswith(ending)
        ):
            visit.click(control, "take", leave="read")
            return visit.note("skip", "do", role="option")
    raise NoSuchControl(f"The page suggests nothing that fits {quoted(beginning)}.")
