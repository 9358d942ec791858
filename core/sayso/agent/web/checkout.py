"""From a basket to an order, through however many pages the shop has."""

import re

from sayso.agent.web import details, forms
from sayso.agent.web.aims import BASKET
from sayso.agent.web.catalogue import search_box
from sayso.agent.web.consent import Stuck
from sayso.agent.web.visit import Visit
from sayso.agent.wording import escaped
from sayso.tools.web.items import NAME, PRICE, best_list
from sayso.tools.web.page import Control, Page
from sayso.tools.wording import quoted

_FINAL = re.compile(
    r"(?i)^\W*(?:place|pay\b|confirm|complete|finish|purchase|(?:buy"
    r"|order|book|reserve)(?: now| with| for|[^a-z]*$)"
    r"|(?:submit|send)(?: (?:\w+ )?(?:order|booking)|\W*$))"
)
_TRIES = 3
_GOING_BACK = re.compile(r"(?i)\b(?:back|cancel|close|apply|find|look ?up)\b")
_GUEST = re.compile(r"(?i)\bguest\b")
_CHECKOUT = re.compile(r"(?i)check ?out|\btill\b|^\W*(?:proceed|review (?:\w+ )?order)")
_CONTINUE = re.compile(
    r"(?i)^\W*(?:continue(?! (?:shop|brows))|next step|save and|go to (?:pay|deliv))"
)
_BASKET = re.compile(
    rf"(?i)^(?!.*\b(?:add|empty|clear|update|remove|put|close|back|return)\b|\+)"
    rf"\W*(?:\w+ ){{0,3}}(?:{BASKET}|order\b(?! hist))"
)
_CONFIRMED = re.compile(
    r"(?im)^\W*thank(?:s| you)\b(?! for (?:visit|sign|subscr))|\b(?:got"
    r"|received) your order|\ball set\b|\breference \w*\d|\border #?\d+ (?:is|has)"
    r"|\b(?:order|booking|reservation|purchase)\b[^.\n]{0,24}"
    r"(?<!\bbe )(?<!not )\b(?:placed|confirmed|received|accepted|is complete)\b"
    r"|\b(?:order|booking|confirmation|quote) (?:number|no\b|ref|#)"
)


def check_out(visit: Visit) -> str:
    """The reply, once the page confirms an order or offers nothing more."""
    while not _is_confirmed(visit):
        page, is_back = visit.page, forms.was_refused(visit)
        sent, control = visit.did("submit"), way_on(visit, again=is_back)
        is_over = control is None or (
            sent and _FINAL.match(sent[-1].label) and not _FINAL.match(control.label)
        )
        if sent and is_over and not (is_back or any(c.secret for c in page.controls)):
            pressed = escaped(quoted(sent[-1].label))
            return (
                f"I pressed {pressed}, but the page does not plainly "
                f"confirm an order. {_says(page)}"
            )
        if [(e.url, e.label) for e in sent[-_TRIES:]] == [
            (page.url, control and control.label)
        ] * _TRIES:
            raise Stuck(f"The site keeps turning the form down. {_says(page)}")
        if control is None:
            forms.hand_over_any(visit)
            raise Stuck("I found no way on to a checkout, so nothing has been ordered.")
        if control.href or not (
            control.submits or asks_who(page, control) or _FINAL.match(control.label)
        ):
            visit.click(control, "onward")
            continue
        listed = _listed(page) | {box.ref for box in [search_box(page)] if box}
        fields = [
            c for c in page.fields_with(control) if c.ref not in listed or c.checked is not None
        ]
        marked = {e.label for e in visit.did("mark", "add 0") if not e.acting}
        groups = {c.group for c in fields if c.label in marked and c.checked is not None}
        fields = [
            c for c in fields if c.label not in marked and not (c.group and c.group in groups)
        ]
        owed = [int(e.text) for e in visit.did("add 0") if e.action == "skip" and e.text]
        forms.complete(visit, fields, details.quantities(fields, owed[0]) if owed else {})
        forms.submit(visit, control, "submit")
    return f"The order has gone to {escaped(visit.site)}. {_says(visit.page)}"


def finished_by_hand(visit: Visit) -> str | None:
    is_done = _was_last_the_users(visit) and _is_confirmed(visit)
    return f"You finished it yourself. {_says(visit.page)}" if is_done else None


def asks_who(page: Page, button: Control) -> bool:
    """Whether the button's form wants a name or an address, and so is an order form."""
    kinds = {details.kind_of(each) for each in page.fields_with(button)}
    return bool(kinds & set(details.CONTACT) - {"email", "postcode"})


def takes_quantity(page: Page) -> bool:
    """Whether an order form is open that asks how many."""
    return any(asks_who(page, each) for each in details.quantities(page.usable, 1) if each.form)


def way_on(visit: Visit, *, again: bool = False) -> Control | None:
    """The control that leads furthest towards an order."""
    page, moves = visit.page, [e for e in visit.trail() if e.aim == visit.aim and e.role]
    used = {(e.url, e.label) for e in moves if e.purpose in ("onward", "submit") and not again}
    added = [e for e in moves if e.purpose.startswith(("add", "more"))]
    listed = _listed(page)
    offered = [
        each
        for each in page.usable
        if each.role in ("button", "link")
        and (page.url, each.label) not in used
        and each.href != page.url
        and not (each.ref in listed and _is_an_items_own(page, each))
        and all(each.label != move.label for move in added)
        and not any(c.secret == "login" for c in page.fields_with(each) if each.form)
    ]
    buttons = [each for each in offered if not each.href]
    order_forms = [c for c in buttons if asks_who(page, c) and not _GOING_BACK.search(c.name)]
    # Beside "Add to basket", "Buy now" would add it a second time.
    has_moved_on = not added or moves[-1] != added[-1] or _place(page.url) != _place(added[-1].url)
    for pattern, controls in (
        (_FINAL, [*order_forms, *(offered if has_moved_on else ())]),
        (_GUEST, offered),
        (_CONTINUE, order_forms),
        (re.compile(""), [each for each in order_forms if each.submits][-1:]),
        (_CHECKOUT, offered),
        (_CONTINUE, offered),
        (re.compile(r"(?i)^\W*next\b"), buttons if has_moved_on else []),
        (_BASKET, offered),
        (_FINAL, offered),
    ):
        if found := next((c for c in controls if pattern.search(c.label or c.hints)), None):
            return found
    return None


def _is_an_items_own(page: Page, control: Control) -> bool:
    """The row with a basket's total may pass for an item, but its button is one of a kind."""
    names = {fields[NAME] for _, fields in best_list(page)}
    return control.label in names or len(page.alike(control.role, control.label)) > 1


def _place(url: str) -> str:
    return re.sub(r"\?[^#]*", "", url)


def _listed(page: Page) -> set[str]:
    """The controls that belong to one of several items."""
    items = [item for item, fields in best_list(page) if PRICE in fields and item.controls]
    return {ref for item in items if len(items) > 1 for ref in item.controls}


def _is_confirmed(visit: Visit) -> bool:
    page = visit.page
    pressed = [e for e in visit.trail() if e.aim == visit.aim and e.acting]
    is_final = pressed and (pressed[-1].purpose == "submit" or _FINAL.match(pressed[-1].label))
    is_open = any(
        _FINAL.match(c.label) and c.ref not in _listed(page) for c in page.usable if c.submits
    )
    said = [page.title, *page.alerts, page.said, *([] if is_open else [page.text])]
    return bool((is_final or _was_last_the_users(visit)) and _CONFIRMED.search("\n".join(said)))


def _was_last_the_users(visit: Visit) -> bool:
    clicks = [each for each in visit.trail() if each.action == "click"]
    return bool(clicks and clicks[-1].by == "user" and _FINAL.match(clicks[-1].label))


def _says(page: Page) -> str:
    lines = [line for line in [*page.alerts, page.said, *page.text.splitlines()] if line]
    telling = sorted(filter(_CONFIRMED.search, dict.fromkeys(lines)), key=len, reverse=True)
    sentences = [line for line in lines if len(line.split()) > 3] or lines
    words = telling[0] if telling else " ".join(sentences[:2])
    return f"The page says: {escaped(quoted(words, 300))}" if words else ""
