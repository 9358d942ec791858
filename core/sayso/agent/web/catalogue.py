"""Searches a site, and gathers the items that it lists over as many pages as it takes."""

import re
from collections.abc import Sequence

from sayso.agent.web.details import kind_of
from sayso.agent.web.finding import turn_page
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.web.wishes import PACKS
from sayso.agent.wording import is_form_among, singular, terms
from sayso.tools.web import risk
from sayso.tools.web.items import NAME, PRICE, Fields, best_list, offers
from sayso.tools.web.page import TEXT_ROLES, Control, Page

PAGE = "@page"
"""In a gathered item, the address at which it was listed."""
MOST_PAGES = 10
_MOST_DEPARTMENTS, _FEW = 3, 3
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
    shorter = [" ".join([*words[-2:-1], stem]), " ".join(words[:-1][:2]), stem, words[0]]
    queries = list(dict.fromkeys(filter(None, [" ".join(thing), *shorter])))
    found: dict[tuple[str, str | None], Fields] = {}
    best, is_cut = [], False
    for attempt in range(max(len(queries), _MOST_DEPARTMENTS + 1)):
        own = f"{purpose} {attempt}"
        if not visit.did(f"{own} done"):
            if attempt < len(queries) and search(visit, queries[attempt], f"{own} search"):
                _read_pages(visit, own)
            elif attempt == 0:  # Here, plain links are more likely departments than items.
                _read_pages(visit, own, links_too=False)
            elif visit.did(f"{purpose} 0 search") or not _open_department(visit, thing, own):
                break
            else:
                _read_pages(visit, own)
        found |= {(item[NAME], item.get(PRICE)): item for e in visit.did(own) for item in e.items}
        is_cut |= bool(visit.did(f"{own} done")[-1].text)
        best = most_like(thing, list(found.values()))
        is_whole = best and not unmet(thing, best)
        if is_whole and (PRICE in best[0] or visit.did(f"{purpose} 0 search")):
            break
    # The site's own search may know a code or another name for the thing.
    first = [item for e in visit.did(f"{purpose} 0") for item in e.items if PRICE in item]
    is_narrow = visit.did(f"{purpose} 0 search") and len(first) <= _FEW
    return best or (first if is_narrow else []), is_cut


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

    records = [each for each in records if PRICE in each and fit(each)] or records
    fits = [fit(record) for record in records]
    if max(fits, default=0) < max(1, len(wanted) / 3):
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


def _read_pages(visit: Visit, purpose: str, *, links_too: bool = True) -> None:
    while True:
        known = [each for event in visit.did(purpose) for each in event.items]
        seen = {(each[NAME], each.get(PRICE)) for each in known}
        links = {each.ref for each in visit.page.controls if each.href}
        items = tuple(
            fields | {PAGE: visit.page.url}
            for item, fields in offers(visit.page)
            if (fields[NAME], fields.get(PRICE)) not in seen
            and (PRICE in fields or any(links_too or ref not in links for ref in item.controls))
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
    tried = {each.label for each in visit.trail() if each.purpose.endswith(" open")} | {""}
    links = [c for c in page.usable if c.href and c.label not in tried and c.ref not in listed]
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
