"""From a wish to a basket: find the items, settle on one, and add it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sayso.agent.choices import Choice, settle
from sayso.agent.criteria import read_criteria
from sayso.agent.extracting import extractor_for
from sayso.agent.pauses import ask
from sayso.agent.web import catalogue, checkout, details, forms
from sayso.agent.web.aims import BASKET, Aim
from sayso.agent.web.catalogue import PAGE
from sayso.agent.web.consent import Stuck
from sayso.agent.web.finding import turn_page
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.web.wishes import Wish, wishes_in
from sayso.agent.wording import escaped, terms
from sayso.events import Browsed, Option
from sayso.tools.tables import Row, Table
from sayso.tools.web.items import (
    IN_STOCK,
    NAME,
    PRICE,
    SPONSORED,
    Fields,
    as_table,
    offers,
    sized,
)
from sayso.tools.web.page import FIELD_ROLES, Control, Page
from sayso.tools.wording import listed, quoted

_ADDING = re.compile(
    r"(?i)^\W*(?:add\b(?! to (?:\w+ )?(?:wish|fav|list|compar))|buy|order\b(?! hist)|book|reserve"
    rf"|select|choose|get|purchase)|(?:\b(?:to|in|into) (?:\w+ )?|\+ ?){BASKET}|^\+$"
)
_NOT_ADDING = re.compile(r"(?i)wish|fav|compar|share|save|like|less|fewer|decreas|increas|^[−-]$")
_BY_SIZE = re.compile(r"(?i)\b(?:long|short|bigg|larg|small|heavi|light)est\b")


def shop(visit: Visit, aim: Aim) -> str:
    """The reply. It claims no more than the log and the page show."""
    if reply := checkout.finished_by_hand(visit):
        return reply
    picks = []
    for place, wish in enumerate(_settled_wishes(visit, aim)):
        chosen = _chosen(visit, wish, place)
        if aim.verb != "find" and not visit.did(f"add {place}"):
            _add(visit, wish, chosen.items[0], place)
        picks.append((chosen, wish.quantity, place))
    lines = []
    if aim.verb == "add":
        lines.append(f"I added this to the basket on {escaped(visit.site)}, and ordered nothing.")
    elif aim.verb == "buy":
        lines.append(checkout.check_out(visit))
    return "\n\n".join([*lines, *(_described(visit, *each) for each in picks)])


def _settled_wishes(visit: Visit, aim: Aim) -> list[Wish]:
    """They are logged, so that each later answer need not load a model to read them again."""
    if not visit.did("wishes"):
        wishes = _wishes(visit, aim)
        items = [
            {"thing": " ".join(w.thing), "words": w.words, "quantity": str(w.quantity)}
            for w in wishes
        ]
        visit.note("skip", "wishes", items=tuple(items))
    return [
        Wish(tuple(each["thing"].split()), each["words"], int(each["quantity"]))
        for each in visit.did("wishes")[-1].items
    ]


def _wishes(visit: Visit, aim: Aim) -> list[Wish]:
    """Salt and vinegar crisps may be two things or one. The shop says which."""
    work, words = visit.work, aim.words
    earlier = [e.label for e in work.history if isinstance(e, Browsed) and e.action == "choose"]
    if earlier and re.fullmatch(r"(?i)(?:\w+ ){1,3}(?:it|that|them|that one)\b.*", words):
        words = f'"{earlier[-1]}" {words}'
    while not (wishes := wishes_in(words, partial(extractor_for, work))):
        words = ask(work, f"What would you like from {visit.site}?", "I could not tell.")
    if len(wishes) == 2:
        found, _ = catalogue.gather(visit, wishes[1].thing, "list 1")
        whole = (*wishes[0].thing, *wishes[1].thing)
        if (best := catalogue.most_like(whole, found)) and not catalogue.unmet(whole, best):
            return [replace(wishes[0], thing=whole)]
    return wishes


def _chosen(visit: Visit, wish: Wish, place: int) -> Browsed:
    if done := visit.did(f"item {place}"):
        return done[-1]
    records, is_cut = catalogue.gather(visit, wish.thing, f"list {place}")
    if not records:
        forms.hand_over_any(visit)
        raise Stuck(f"I found no {quoted(' '.join(wish.thing))} on {visit.site}.")
    stocked = sorted((r for r in records if IN_STOCK not in r), key=lambda r: SPONSORED in r)
    if not stocked:
        raise Stuck(f"{listed([each[NAME] for each in records], 3)}: out of stock on {visit.site}.")
    notes = ["The list goes on, and I read only its first pages."] * is_cut
    if gone := len(records) - len(stocked):
        notes.append(f"I left out {gone} that {'is' if gone == 1 else 'are'} out of stock.")
    shown = [{key: value for key, value in each.items() if key != PAGE} for each in stocked]
    table = as_table(visit.site, sized(shown) if _BY_SIZE.search(wish.words) else shown, notes)

    def describe(option: Option, row: Row) -> Option:
        is_paid_for = SPONSORED in stocked[row.number]
        return option.model_copy(update={"detail": "Sponsored"}) if is_paid_for else option

    unmet = catalogue.unmet(wish.thing, stocked)
    wanted, lacking = _checkable(" ".join([*unmet, wish.words]), table)
    kind = " ".join(terms(" ".join(wish.thing))[-2:]) or "item"
    features = re.findall(
        r"(?i)\bitem\b,? (?:with|that has|in) (?:an? )?(\w+)(?! (?:deliv|ship))\b", wish.words
    )
    doubts = [word for word in (*unmet, *features) if word.lower() in lacking]
    chosen = settle(
        visit.work, Choice(table, wanted, kind, "item", describe=describe, unmet=doubts)
    )
    record = stocked[chosen.row.number]
    visit.note("choose", f"item {place}", label=record[NAME], text=chosen.why, items=(record,))
    return visit.did(f"item {place}")[-1]


def _checkable(words: str, table: Table) -> tuple[str, Sequence[str]]:
    """The words less those for which the items have nothing, which are mostly chat; and those."""
    unused = read_criteria(words, table).unused
    for word in unused:
        words = re.sub(rf"(?i)(?<![\w.]){re.escape(word)}(?!\w)", "item", words)
    return words, unused


def _add(visit: Visit, wish: Wish, record: Fields, place: int) -> None:
    """An item is added from its list, or else from its own page, or it leads to an order form."""
    opened = [e for e in visit.did(f"open {place}") if e.id > _last_lap(visit, place)]
    if len(visit.did(f"more {place}")) == 1 and checkout.takes_quantity(visit.page):
        return visit.note("skip", f"add {place}", text=str(wish.quantity))
    if opened:
        item, controls = record, [c for c in visit.page.usable if c.region != "nav"]
        item |= {k: v for k, v in (_here(visit.page, record) or ({}, []))[0].items() if k == PRICE}
    else:
        item, controls = _located(visit, record, place)
        if not any(map(_is_adding, controls)) and _mark(visit, wish, record, controls, place):
            return None
    button = next((c for c in controls if _is_adding(c) and not c.href), None)
    button = button or next(
        (c for c in controls if _is_adding(c) and c.href != visit.page.url), None
    )
    is_form = button and checkout.asks_who(visit.page, button)
    if opened and (is_form or button is None):
        if not (is_form or opened[-1].acting or checkout.way_on(visit)):
            raise Stuck(f"I found no way to order {quoted(record[NAME])}.")
        return visit.note("skip", f"add {place}", text=str(wish.quantity))
    if button is None or (button.href and not re.search(rf"(?i)add|{BASKET}", button.label)):
        ways = [
            c for c in controls if c.role in ("link", "button") and not _NOT_ADDING.search(c.name)
        ]
        if not (way := button or next((c for c in ways if c.href), None) or next(iter(ways), None)):
            raise Stuck(f"I found no way to order {quoted(record[NAME])}.")
        visit.click(way, f"open {place}", item=item)
        raise Moved
    fields = visit.page.fields_with(button) if button.form else controls
    fields = [c for c in fields if c.role in FIELD_ROLES and c in controls]
    counts = details.quantities(fields, wish.quantity)
    forms.complete(
        visit, [c for c in fields if c != catalogue.search_box(visit.page) or c in counts], counts
    )
    is_last = counts or len(visit.did(f"more {place}")) + 1 >= wish.quantity
    forms.submit(visit, button, f"{'add' if is_last else 'more'} {place}", item)
    if not is_last:
        raise Moved
    return None


def _mark(
    visit: Visit, wish: Wish, record: Fields, controls: Sequence[Control], place: int
) -> bool:
    """On an order form that lists the items, one is ticked, selected or given a quantity."""
    counts = details.quantities([c for c in controls if c.role in FIELD_ROLES], wish.quantity)
    counts = counts or {c: str(wish.quantity) for c in controls if c.role == "textbox"}
    values = {c: "on" for c in controls if c.checked is False} | counts
    options = [(c, each) for c in controls for each in c.options if record[NAME] in each]
    values |= dict(sorted(options, key=lambda each: len(each[1]))[:1])
    if not (values or any(each.checked for each in controls)):
        return False
    visit.fill(values, "mark")
    marked = next(iter(values), controls[0])
    visit.note(
        "skip", f"add {place}", label=marked.label, text="" if counts else str(wish.quantity)
    )
    return True


def _last_lap(visit: Visit, place: int) -> int:
    """With no box for the quantity, it is added once for each. This is the latest of those."""
    return max((each.id for each in visit.did(f"more {place}")), default=0)


def _is_adding(control: Control) -> bool:
    is_pressed = control.role in ("button", "link") and not control.disabled
    return is_pressed and bool(_ADDING.search(control.label or control.hints))


def _here(page: Page, record: Fields) -> tuple[Fields, list[Control]] | None:
    """The item as the page now shows it, whose price may have changed."""
    named = [(item, fields) for item, fields in offers(page) if fields[NAME] == record[NAME]]
    if not named:
        return None
    item, fields = max(named, key=lambda each: len(each[1].items() & record.items()))
    return fields, [control for control in page.controls if control.ref in item.controls]


def _located(visit: Visit, record: Fields, place: int) -> tuple[Fields, list[Control]]:
    lap = f"{place} {_last_lap(visit, place)}"
    is_listing = (
        visit.page.url == record[PAGE]
        or visit.did(f"return {lap}")
        or not visit.did(f"more {place}")
    )
    while not (is_listing and (found := _here(visit.page, record))):
        is_listing = True
        if not visit.did(f"return {lap}"):
            visit.open(record[PAGE], f"return {lap}")
        elif turn_page(visit, catalogue.MOST_PAGES):
            continue
        elif visit.did(f"again {lap}") or not catalogue.search(visit, record[NAME], f"seek {lap}"):
            raise Stuck(f"{quoted(record[NAME])} is no longer on the page.")
        else:
            visit.note("skip", f"again {lap}")
    return found


def _described(visit: Visit, chosen: Browsed, quantity: int, place: int) -> str:
    facts = [
        value if key in (PRICE, "Details") else f"{key.lower()} {value}"
        for key, value in chosen.items[0].items()
        if key not in (NAME, PAGE)
    ]
    typed = (each.text for each in visit.did("fill", "mark") if each.role)
    is_set = quantity - 1 in (len(visit.did(f"more {place}")), len(visit.did("count up"))) or any(
        each.split()[:1] == [str(quantity)] for each in typed
    )
    count = f"{quantity} × " * (is_set and quantity > 1)
    short = f" I found nowhere to ask for {quantity}." * bool(
        visit.did(f"add {place}") and not is_set
    )
    about = escaped(f"{', '.join(facts)}. {chosen.text}{short}")
    return f"{count}**{escaped(chosen.label)}**: {about}".strip()
