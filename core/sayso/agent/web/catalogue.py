"""Searches a site, and gathers the items that it lists over as many pages as it takes."""

import re
from collections.abc import Sequence

from sayso.agent.web.details import kind_of
from sayso.agent.web.finding import turn_page
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.web.wishes import PACKS
from sayso.agent.wording import is_form_among, singular, terms
from sayso.tools.web import risk
from sayso.tools.web.items import NAME, PRICE, Fields, best_list
from sayso.tools.web.page import TEXT_ROLES, Control, Page

PAGE = "@page"
"""In a gathered item, the address at which it was listed."""
MOST_PAGES = 10
_AFTER_THE_HEAD = re.compile(rf"(?i),| (?:with|for|by|in|-|–) |\(| \d|\b{PACKS}\b")


def search_box(page: Page) -> Control | None:
    """One that says so, or else a box that stands alone and asks for nothing personal."""

    def is_alone(box: Control) -> bool:
        form = page.form_of(box)
        boxes = [c for c in page.fields_with(box) if c.role in TEXT_ROLES and c.kind != "number"]
        return boxes == [box] and not (
            kind_of(box) or box.secret or (form and form.method != "get")
        )

    marked = (each for each in page.usable if risk.is_search_box(each, page))
    return next(marked, None) or next(filter(is_alone, page.usable), None)


def search(visit: Visit, query: str, purpose: str = "search") -> bool:
    """False if the site has no search box."""
    page, box = visit.page, search_box(visit.page)
    done = [each.action for each in visit.did(purpose)]
    if "skip" in done or (box is None and done):
        return True
    if box is None:
        ways = (c for c in page.usable if re.fullmatch(r"(?i)\W*(?:\w+ )?search\W*", c.label))
        if visit.did(f"{purpose} open") or not (way := next(ways, None)):
            return False
        visit.click(way, f"{purpose} open", leave="read")
        raise Moved
    if "type" not in done:
        visit.fill({box: query}, purpose, is_query=True)
        raise Moved
    if "enter" not in done:
        visit.enter(box, purpose, leave="search")
    is_same = (visit.page.document, visit.page.text) == (page.document, page.text)
    if is_same and not box.form and "click" not in done and (button := _button_after(visit, box)):
        visit.click(button, purpose, leave="search")
    visit.note("skip", purpose)
    return True


def gather(visit: Visit, thing: Sequence[str], purpose: str) -> tuple[list[Fields], bool]:
    """The items that are most like the thing, and whether the list went on past what was read.

    A site may match only whole phrases, so fewer words are tried until an item has them all.
    """
    words = [word for word in thing if re.search(r"[^\W\d]{3}", word)] or list(thing)
    stem = (
        re.sub(r"(?<=\w{3})ies$", "", words[-1])
        if words[-1].endswith("ies")
        else singular(words[-1])
    )
    queries = [" ".join(thing), " ".join([*words[-2:-1], stem]), stem, words[0]]
    found: dict[tuple[str, str | None], Fields] = {}
    best, is_cut = [], False
    for attempt, query in enumerate(
        dict.fromkeys(queries)
        if search_box(visit.page) or visit.did(f"{purpose} 0 search")
        else queries[:2]
    ):
        own = f"{purpose} {attempt}"
        if not visit.did(f"{own} done"):
            is_listed = search(visit, query, f"{own} search") or attempt == 0
            if not (is_listed or (attempt == 1 and _open_department(visit, thing, own))):
                break
            _read_pages(visit, own)
        found |= {(item[NAME], item.get(PRICE)): item for e in visit.did(own) for item in e.items}
        is_cut |= bool(visit.did(f"{own} done")[-1].text)
        best = most_like(thing, list(found.values()))
        if best and (attempt > 1 or not unmet(thing, best)):
            break
    return best, is_cut


def most_like(thing: Sequence[str], records: Sequence[Fields]) -> list[Fields]:
    """Those with most of the thing's words. The last word says what it is, so it counts most."""
    wanted = terms(" ".join(thing))
    noun = next((word for word in reversed(wanted) if word.isalpha() and len(word) > 2), "")

    def fit(record: Fields) -> float:
        name, own = terms(record[NAME]), _terms_of(record)
        met = sum(is_form_among(word, own) for word in wanted)
        return met + 0.5 * is_form_among(noun, name)

    def is_one(record: Fields) -> bool:
        """Milk chocolate is no milk."""
        head = [word for word in terms(_AFTER_THE_HEAD.split(record[NAME])[0]) if len(word) > 2]
        return is_form_among(noun, head[-1:])

    fits = [fit(record) for record in records]
    if max(fits, default=0) < max(1, len(wanted) / 2):
        return []
    best = [record for record, own in zip(records, fits, strict=True) if own == max(fits)]
    proper = list(filter(is_one, best))
    return proper if len(wanted) == 1 and len(proper) * 2 > len(best) else best


def unmet(thing: Sequence[str], records: Sequence[Fields]) -> list[str]:
    """The thing's words that not all of these items have."""
    texts = list(map(_terms_of, records))
    return [w for w in thing if not all(is_form_among(t, own) for t in terms(w) for own in texts)]


def _terms_of(record: Fields) -> list[str]:
    """Without a price, it may be any block of the page, and only its name counts."""
    values = [value for key, value in record.items() if key not in (PAGE, PRICE, "Rating")]
    return terms(" ".join(values) if PRICE in record else record[NAME])


def _read_pages(visit: Visit, purpose: str) -> None:
    while True:
        known = [each for event in visit.did(purpose) for each in event.items]
        seen = {(each[NAME], each.get(PRICE)) for each in known}
        items = tuple(
            fields | {PAGE: visit.page.url}
            for item, fields in best_list(visit.page)
            if (fields[NAME], fields.get(PRICE)) not in seen and (item.controls or PRICE in fields)
        )
        if items:
            visit.note("gather", purpose, items=items)
        is_long = len(visit.did(purpose)) >= MOST_PAGES
        if is_long or not (items or known) or not turn_page(visit, MOST_PAGES):
            goes_on = is_long and (risk.next_page(visit.page) or visit.page.more_below)
            is_cut = bool(goes_on or visit.page.is_cut)
            return visit.note("skip", f"{purpose} done", text="more" * is_cut)


def _open_department(visit: Visit, thing: Sequence[str], purpose: str) -> bool:
    """With no search to be had, the link that is nearest in meaning may list the thing."""
    page = visit.page
    listed = {ref for item, fields in best_list(page) if PRICE in fields for ref in item.controls}
    links = [c for c in page.usable if c.href and c.label and c.ref not in listed]
    links = [c for c in links if risk.leave_for(c, page) == "read"][:150]
    if links and not visit.did(f"{purpose} open"):
        texts = [" ".join(thing), "shop products", *(each.label for each in links)]
        vectors = visit.work.resources.embedder.embed(texts)
        nearness = list(vectors[2:] @ (vectors[0] + 0.4 * vectors[1]))
        visit.click(links[nearness.index(max(nearness))], f"{purpose} open")
    return bool(visit.did(f"{purpose} open"))


def _button_after(visit: Visit, box: Control) -> Control | None:
    controls = visit.page.usable
    later = controls[next((at for at, c in enumerate(controls) if c.ref == box.ref), 0) + 1 :][:2]
    searching = re.compile(r"(?i)\b(?:search|find|go|look)\b|^\W*$")
    return next((c for c in later if c.role == "button" and searching.search(c.name)), None)
