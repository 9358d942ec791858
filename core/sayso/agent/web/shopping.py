"""From a wish to an order: find the items, settle on one, add it, and go through the checkout."""

import re

from sayso.agent.choices import Choice, settle
from sayso.agent.web import catalogue, details, forms
from sayso.agent.web.aims import BASKET, Aim
from sayso.agent.web.catalogue import PAGE, Wish
from sayso.agent.web.consent import Stuck
from sayso.agent.web.finding import turn_page
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.wording import escaped, terms
from sayso.events import Browsed, Option
from sayso.tools.tables import Row
from sayso.tools.web.items import IN_STOCK, NAME, PRICE, SPONSORED, Fields, as_table, best_list
from sayso.tools.web.page import FIELD_ROLES, Control, Page
from sayso.tools.wording import listed, quoted

_ADDING = re.compile(
    r"(?i)^\W*(?:add\b(?! to (?:wish|fav|list|compar))|buy|order|book|reserve|select|choose|get|purchase)"
    rf"|\b(?:to|in|into) (?:\w+ )?{BASKET}|^\+$"
)
_FINAL = re.compile(
    r"(?i)^\W*(?:place|pay\b|confirm|complete|finish|purchase|(?:buy|order|book|reserve)(?: now|\W*$)"
    r"|(?:submit|send)(?: (?:\w+ )?(?:order|booking)|\W*$))"
)
# The ways on through a checkout, the furthest along first.
_ONWARD = (
    _FINAL,
    re.compile(r"(?i)\bguest\b"),
    re.compile(r"(?i)check ?out|\btill\b|^\W*(?:proceed|review (?:\w+ )?order)"),
    re.compile(r"(?i)^\W*(?:continue(?! (?:shop|brows))|next(?: step)?\W*$|save and)"),
    re.compile(
        rf"(?i)^(?!.*\b(?:add|empty|clear|update|remove|put)\b).*\b(?:{BASKET}|(?:my|your) order\b)"
    ),
)
_CONFIRMED = re.compile(
    r"(?im)^\W*thank(?:s| you)\b(?! for (?:visit|sign|subscr))|\b(?:order|booking|reservation|purchase)\b"
    r"[^.\n]{0,24}\b(?:placed|confirmed|received|complete|accepted)\b|\b(?:order|booking|confirmation) (?:number|no\b|ref|#)"
)


def shop(visit: Visit, aim: Aim) -> str:
    """The reply. It claims no more than the log and the page show."""
    if _was_finished_by_hand(visit):
        return f"You finished it yourself. {_page_says(visit.page)}"
    lines = []
    for place, wish in enumerate(_wishes(visit, aim)):
        chosen = _chosen(visit, wish, f"item {place}")
        if aim.verb != "find" and not visit.did(f"add {place}"):
            _add(visit, wish, chosen.items[0], place)
        lines.append(_described(chosen, wish))
    if aim.verb == "find":
        return "\n\n".join(lines)
    if aim.verb == "add":
        return "\n\n".join(
            [f"I added this to the basket on {escaped(visit.site)}, and ordered nothing.", *lines]
        )
    return "\n\n".join([check_out(visit), *lines])


def check_out(visit: Visit) -> str:
    while not _is_confirmed(visit):
        page, is_back = visit.page, forms.was_refused(visit)
        sent = visit.did("submit")
        control = _way_on(visit, again=is_back)
        if (
            sent
            and _FINAL.match(sent[-1].label)
            and not is_back
            and not (control and _FINAL.match(control.label))
        ):
            pressed = escaped(quoted(sent[-1].label))
            return f"I pressed {pressed}, but the page does not plainly confirm an order. {_page_says(page)}"
        if control is None:
            if not (secrets := [c for c in page.controls if c.secret and not c.filled]):
                raise Stuck("I found no way on to a checkout, so nothing has been ordered.")
            visit.hand_over(secrets)
        elif control.href or control.region == "nav" or _ONWARD[-1].match(control.label):
            visit.click(control, "onward")
        else:
            forms.complete(
                visit,
                [
                    c
                    for c in page.fields_with(control)
                    if c.region != "nav" and not _is_listed(page, c)
                ],
            )
            forms.submit(visit, control, "submit")
    return f"The order has gone to {escaped(visit.site)}. {_page_says(visit.page)}"


def _wishes(visit: Visit, aim: Aim) -> list[Wish]:
    """ "Milk and bread" is two things, and "salt and vinegar crisps" one: the shop says which."""
    whole = catalogue.wish_in(aim.rest)
    parts = [catalogue.wish_in(each) for each in re.split(r",? and |, | & | plus ", whole.words)]
    if not (whole.thing or best_list(visit.page) or visit.did("item 0")):
        raise Stuck("I could not tell what to look for. Name the thing that you want.")
    if len(parts) < 2 or not all(part.thing for part in parts):
        return [whole]
    named = Wish(whole.words, tuple(word for part in parts for word in part.thing))
    found, _ = catalogue.gather(visit, named, "whole")
    if found and not catalogue.unexplained(named, found).thing:
        return [Wish(whole.words, named.thing, whole.quantity)]
    return [Wish(parts[0].words, parts[0].thing, whole.quantity), *parts[1:]]


def _chosen(visit: Visit, wish: Wish, purpose: str) -> Browsed:
    if done := visit.did(purpose):
        return done[-1]
    records, notes = catalogue.gather(visit, wish, f"{purpose} list")
    what = quoted(" ".join(wish.thing))
    if not records:
        if secrets := [
            c for c in visit.page.controls if c.secret and not c.filled and c.region != "nav"
        ]:
            visit.hand_over(secrets)
        raise Stuck(f"I found no {what} on {visit.site}.")
    stocked = [each for each in records if IN_STOCK not in each]
    if not stocked:
        raise Stuck(f"{listed([each[NAME] for each in records], 3)}: out of stock on {visit.site}.")
    if gone := len(records) - len(stocked):
        notes.append(f"I left out {gone} that {'is' if gone == 1 else 'are'} out of stock.")
    stocked.sort(key=lambda each: SPONSORED in each)
    table = as_table(
        visit.site, [{k: v for k, v in each.items() if k != PAGE} for each in stocked], notes
    )

    def describe(option: Option, row: Row) -> Option:
        is_paid_for = SPONSORED in stocked[row.number]
        return option.model_copy(update={"detail": "Sponsored"}) if is_paid_for else option

    left = catalogue.unexplained(wish, stocked)
    kind = " ".join(terms(" ".join(wish.thing))[-2:]) or "item"
    wanted = f"with {' '.join(left.thing)}\n{left.words}" if left.thing else left.words
    chosen = settle(visit.work, Choice(table, wanted, kind, "item", describe=describe))
    record = stocked[chosen.row.number]
    visit.note("choose", purpose, label=record[NAME], text=chosen.why, items=(record,))
    return visit.did(purpose)[-1]


def _add(visit: Visit, wish: Wish, record: Fields, place: int) -> None:
    opened = visit.did(f"open {place}")
    item, controls = (
        (_here(visit.page, record) or (record, [])) if opened else _located(visit, record, place)
    )
    button = next((c for c in controls if _is_adding(c)), None)
    if button is None and opened:
        button = next((c for c in visit.page.usable if _is_adding(c) and c.region != "nav"), None)
    if button is None:
        link = next((c for c in controls if c.role in ("link", "button")), None)
        if opened or link is None:
            raise Stuck(f"I found no way to add {quoted(record[NAME])} to a basket.")
        visit.click(link, f"open {place}")
        raise Moved
    fields = visit.page.fields_with(button) if button.form or opened else controls
    fields = [
        c
        for c in fields
        if c.role in FIELD_ROLES and c.region != "nav" and (opened or c in controls)
    ]
    counts = [c for c in fields if details.kind_of(c) == "quantity" or c.kind == "number"]
    forms.complete(
        visit,
        fields,
        {c: details.option_for(c, str(wish.quantity)) or str(wish.quantity) for c in counts[:1]},
    )
    is_last = counts or len(visit.did(f"more {place}")) + 1 >= wish.quantity
    purpose = f"{'add' if is_last else 'more'} {place}"
    if button.href and not re.search(rf"(?i)add|{BASKET}", button.label):  # It leads to a form.
        visit.click(button, purpose, item=item, leave="read")
    else:
        forms.submit(visit, button, purpose, item)
    if not is_last:
        raise Moved


def _is_adding(control: Control) -> bool:
    is_pressed = control.role in ("button", "link") and not control.disabled
    return is_pressed and bool(_ADDING.search(control.label or control.hints))


def _here(page: Page, record: Fields) -> tuple[Fields, list[Control]] | None:
    """The item as the page now shows it, whose price may have changed."""
    named = [(item, fields) for item, fields in best_list(page) if fields[NAME] == record[NAME]]
    named.sort(key=lambda each: -len(each[1].items() & record.items()))
    return next(
        ((fields, [c for c in page.controls if c.ref in item.controls]) for item, fields in named),
        None,
    )


def _located(visit: Visit, record: Fields, place: int) -> tuple[Fields, list[Control]]:
    lap = f"{place} {len(visit.did(f'more {place}'))}"
    turned = len(visit.did("page"))
    while not (found := _here(visit.page, record)):
        if not visit.did(f"return {lap}"):
            visit.open(record[PAGE], f"return {lap}")
        elif not visit.did(f"again {lap}") and catalogue.search(visit, record[NAME], f"seek {lap}"):
            visit.note("skip", f"again {lap}")
        elif not turn_page(visit, turned + catalogue.MOST_PAGES):
            raise Stuck(f"{quoted(record[NAME])} is no longer on the page.")
    return found


def _way_on(visit: Visit, *, again: bool) -> Control | None:
    page = visit.page
    used = set() if again else {(e.url, e.label) for e in visit.did("onward", "submit")}
    offered = [
        each
        for each in page.usable
        if each.role in ("button", "link")
        and (page.url, each.label) not in used
        and each.href.partition("#")[0] != page.url
        and len(page.alike(each.role, each.label)) < 3
        and not _is_listed(page, each)
        and not any(c.secret == "login" for c in page.fields_with(each) if each.form)
    ]
    for pattern in _ONWARD:
        for control in offered:
            is_paging = (
                pattern is _ONWARD[3]
                and control.role == "link"
                and re.match(r"(?i)\W*next", control.label)
            )
            if pattern.search(control.label or control.hints) and not is_paging:
                return control
    return None


def _is_listed(page: Page, control: Control) -> bool:
    """Whether it belongs to one of several items on offer."""
    items = best_list(page)
    return (
        len(items) > 1
        and any(control.ref in item.controls and PRICE in fields for item, fields in items)
        and control.checked is None
    )


def _is_confirmed(visit: Visit) -> bool:
    page = visit.page
    pressed = [e for e in visit.trail() if e.aim == visit.aim and e.acting]
    may_be = visit.did("submit") or (pressed and _FINAL.match(pressed[-1].label)) or _by_hand(visit)
    is_open = any(
        _FINAL.match(c.label) and len(page.fields_with(c)) > 1 for c in page.usable if c.submits
    )
    said = "\n".join([*page.alerts, page.said, page.text])
    return bool(
        may_be
        and _CONFIRMED.search(said)
        and (not is_open or _CONFIRMED.search("\n".join([*page.alerts, page.said])))
    )


def _by_hand(visit: Visit) -> bool:
    moves = [each for each in visit.trail() if each.action == "click"]
    return bool(moves) and moves[-1].by == "user" and bool(_FINAL.match(moves[-1].label))


def _was_finished_by_hand(visit: Visit) -> bool:
    return _by_hand(visit) and _is_confirmed(visit)


def _page_says(page: Page) -> str:
    lines = [line for line in [*page.alerts, page.said, *page.text.splitlines()] if line]
    telling = [line for line in lines if _CONFIRMED.search(line)]
    words = " ".join(dict.fromkeys(telling[:3] or lines[:2]))
    return f"The page says: {escaped(quoted(words, 300))}" if words else ""


def _described(chosen: Browsed, wish: Wish) -> str:
    facts = [
        value if key == PRICE else f"{key.lower()} {value}"
        for key, value in chosen.items[0].items()
        if key not in (NAME, PAGE)
    ]
    count = f"{wish.quantity} × " * (wish.quantity > 1)
    return f"{count}**{escaped(chosen.label)}**: {escaped(', '.join(facts))}. {escaped(chosen.text)}".strip()
