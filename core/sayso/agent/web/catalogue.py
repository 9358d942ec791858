"""Searches a site, and gathers the items that it lists over as many pages as it takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sayso.agent.criteria.lexicon import SUPERLATIVES
from sayso.agent.numbers import with_digits
from sayso.agent.web.aims import BASKET, quoted_in
from sayso.agent.web.finding import turn_page
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.wording import is_form_among, terms
from sayso.tools.web import risk
from sayso.tools.web.items import NAME, PRICE, Fields, best_list
from sayso.tools.web.page import Control

PAGE = "@page"
MOST_PAGES = 10
_PACKS = r"(?:packs?|packets?|bottles?|bags?|box(?:es)?|cartons?|cases?|cans?|tins?|jars?|bars?|copies|copy|loa(?:f|ves)|reams?|pairs?|units?|lots?|rolls?|tubs?)"
_MEASURE = (
    r"(?:inch\w*|in|cm|mm|ml|l|litres?|liters?|k?g|gb|tb|hz|w|oz|lbs?|pack|piece|bed\w*|star|%|\")"
)
_COUNT = re.compile(
    rf"(?i)^(?:me |us )?(?:(\d{{1,2}})(?: ?[x×](?= ))?(?![\d.,-]| ?{_MEASURE}(?!\w)(?! of))|an?|some|another)"
    rf"(?: more)? (?:{_PACKS} )?(?:of )?"
)
_DETAILS = re.compile(
    rf"(?i)\b(?:and )?(?:have (?:it|them) )?(?:(?:to be )?(?:deliver|ship|sen[dt])\w*(?: \w+)? to\b|(?:my )?name(?: is\b|:)|my (?:e-?mail|address|phone)"
    rf"|(?:in|into|to) (?:\w+ )?{BASKET}|(?:with|using|by) (?:\w+ ){{1,2}}(?:delivery|shipping|post|wrap\w*)\b|for (?:me|us)\b"
    r"|(?-i:(?:for|to) [A-Z]\w+ [A-Z])|to \d+ \w|, (?:no|without|but|with)\b).*"
)
_QUALIFYING = re.compile(
    r"(?i)[,(]|\b(?:with|without|under|over|below|above|for|that|which|but|not|less|more|costing"
    r"|rated|at|between|from|by|in|on|no|up to|they|you|if|whichever|please|size)\b.*"
)
_ASKING = re.compile(
    r"(?i)^(?:(?:what|which)(?:'s| is| are)?|how much (?:is|are|do|does|for)|do they (?:sell|have)|is|are|tell me|me|us)\b"
    r"|\b(?:the )?(?:price|cost) of\b|\b(?:costs?|in stock|here|there|on offer)\b"
)
_ASIDE = frozenset(
    """some something another more new good nice decent great just only also one ones item items
    product products available possible option thanks thank pls plz cheers asap today online again
    whatever whichever kind sort type""".split()  # noqa: SIM905
)
_RANKING = re.compile(rf"(?i)\b(?:{'|'.join(SUPERLATIVES)})\b")


@dataclass(frozen=True)
class Wish:
    words: str
    """The thing and all that is asked of it."""
    thing: tuple[str, ...]
    """The words to search for."""
    quantity: int = 1


def wish_in(words: str) -> Wish:
    words = _ASKING.sub(" ", _DETAILS.sub("", words)).strip(" ,.?")
    counted = _COUNT.match(numbered := with_digits(words)) if not quoted_in(words) else None
    words = numbered[counted.end() :] if counted else words
    times = re.search(r"(?i) [x×] ?(\d\d?)$", words)
    words = words[: times.start()] if times else words
    plain = _RANKING.sub(" ", words).strip()
    name = next(iter(quoted_in(words)), None) or _QUALIFYING.split(plain)[0]
    name = re.sub(rf"(?i)\b{_PACKS} of\b", " ", name)
    thing = [
        w for w in re.findall(r"[\w'’%.-]*[\w%]", name) if terms(w) and w.lower() not in _ASIDE
    ]
    quantity = (times and times[1]) or (counted and counted[1]) or 1
    return Wish(words, tuple(thing), int(quantity))


def search(visit: Visit, query: str, purpose: str = "search") -> bool:
    """False if the page has no search box."""
    page = visit.page
    box = next((each for each in page.usable if risk.is_search_box(each, page)), None)
    done = [each.action for each in visit.did(purpose)]
    if "skip" in done or (box is None and done):
        return True
    if box is None:
        return False
    if "type" not in done:
        visit.fill({box: query}, purpose)
        raise Moved
    if "enter" not in done:
        visit.enter(box, purpose)
    is_same = (visit.page.document, visit.page.text) == (page.document, page.text)
    if is_same and not box.form and "click" not in done and (button := _button_after(visit, box)):
        visit.click(button, purpose, leave="search")
    visit.note("skip", purpose)
    return True


def gather(visit: Visit, wish: Wish, purpose: str) -> tuple[list[Fields], list[str]]:
    """The items that are most like the wish, and what the user should know about the search."""
    queries = [
        " ".join(wish.thing[start:])
        for start in sorted({0, len(wish.thing) - 2, len(wish.thing) - 1})
        if start >= 0
    ]
    for attempt, query in enumerate([*queries, None]):
        own = f"{purpose} {attempt}"
        if not visit.did(f"{own} done"):
            if query is None:
                _open_department(visit, wish, own)
            elif not search(visit, query, f"{own} search") and attempt:
                continue
            _read_pages(visit, own)
        found = {
            (each[NAME], each.get(PRICE)): each for event in visit.did(own) for each in event.items
        }
        if fitting := most_like(wish, list(found.values())):
            is_cut = visit.did(f"{own} done")[-1].text
            return fitting, [f"The list goes on. I read its first {len(found):,} items."] * bool(
                is_cut
            )
    return [], []


def most_like(wish: Wish, records: Sequence[Fields]) -> list[Fields]:
    """Those with most of the thing's words. The last word says what it is, so it counts most."""
    wanted = terms(" ".join(wish.thing))

    def fit(record: Fields) -> tuple[float, bool]:
        name = terms(record[NAME])
        own = terms(" ".join(value for key, value in record.items() if key != PAGE))
        met = [is_form_among(word, own) for word in wanted]
        head = terms(re.split(r"(?i),| (?:with|for|-|–) |\(", record[NAME])[0])
        # "Milk chocolate" is no milk, if anything else is.
        is_head = [w for w in head if w.isalpha() and len(w) > 2][-1:] == wanted[-1:]
        return sum(met) + 0.5 * any(met[-1:]) + 0.1 * all(
            is_form_among(w, name) for w in wanted
        ), is_head

    fits = [fit(record) for record in records]
    best = max((score for score, _ in fits), default=0)
    if wanted and best < max(1, len(wanted) / 2):
        return []
    kept = [
        (r, is_head)
        for r, (score, is_head) in zip(records, fits, strict=True)
        if score > best - 0.2
    ]
    modifies = [r for r, is_head in kept if not is_head and _is_modifier(wanted, r[NAME], kept)]
    return [record for record, _ in kept if record not in modifies]


def unexplained(wish: Wish, records: Sequence[Fields]) -> Wish:
    """The wish less the words that all these items answer to."""
    texts = [terms(" ".join(v for k, v in each.items() if k != PAGE)) for each in records]
    met = [w for w in wish.thing if all(is_form_among(t, own) for t in terms(w) for own in texts)]
    words = wish.words
    for word in met:
        words = re.sub(
            rf"(?<!\w){re.escape(word)}(?!\w)",
            "item" if word == wish.thing[-1] else "",
            words,
            count=1,
        )
    return replace(wish, words=words, thing=tuple(w for w in wish.thing if w not in met))


def _is_modifier(wanted: list[str], name: str, others: Sequence[tuple[Fields, bool]]) -> bool:
    """Whether the thing only describes this item, while others are the thing itself."""
    words = [
        word for word in terms(re.split(r"(?i),| (?:with|for|-|–) |\(", name)[0]) if word.isalpha()
    ]
    following = words[words.index(wanted[-1]) + 1 :] if wanted and wanted[-1] in words else []
    is_named_after = any(
        len(w) > 3 and not re.fullmatch(_PACKS, w) and w not in _FORMS for w in following
    )
    return is_named_after and sum(is_head for _, is_head in others) * 2 > len(others)


_FORMS = frozenset(
    [
        "large",
        "small",
        "medium",
        "mini",
        "original",
        "classic",
        "organic",
        "bean",
        "litre",
        "pack",
        "multipack",
        "plus",
    ]
)


def _read_pages(visit: Visit, purpose: str) -> None:
    turned = len(visit.did("page"))
    while True:
        known = [each for event in visit.did(purpose) for each in event.items]
        seen = {(each[NAME], each.get(PRICE)) for each in known}
        items = tuple(
            fields | {PAGE: visit.page.url}
            for _, fields in best_list(visit.page)
            if (fields[NAME], fields.get(PRICE)) not in seen
        )
        if items:
            visit.note("gather", purpose, items=items)
        is_long = len(visit.did(purpose)) >= MOST_PAGES
        if is_long or not (items or known) or not turn_page(visit, turned + MOST_PAGES):
            goes_on = is_long and (risk.next_page(visit.page) or visit.page.more_below)
            return visit.note(
                "skip", f"{purpose} done", text="more" if goes_on or visit.page.is_cut else ""
            )


def _open_department(visit: Visit, wish: Wish, purpose: str) -> None:
    """With no search to be had, the link that is nearest in meaning may list the thing."""
    page = visit.page
    links = [c for c in page.usable if c.href and c.label and risk.leave_for(c, page) == "read"][
        :150
    ]
    if links and wish.thing and not visit.did(f"{purpose} open"):
        texts = [" ".join(wish.thing), "shop products", *(each.label for each in links)]
        vectors = visit.work.resources.embedder.embed(texts)
        nearness = list(vectors[2:] @ (vectors[0] + 0.4 * vectors[1]))
        visit.click(links[nearness.index(max(nearness))], f"{purpose} open")


def _button_after(visit: Visit, box: Control) -> Control | None:
    controls = visit.page.usable
    later = controls[next((at for at, c in enumerate(controls) if c.ref == box.ref), 0) + 1 :][:2]
    fitting = (
        c for c in later if c.role == "button" and re.search(r"(?i)search|find|go|^\W*$", c.name)
    )
    return next(fitting, None)
