"""Claims about a site. Its own list of orders is believed, and its thank-you page is not."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sayso.agent.outside import outcome_of
from sayso.agent.proof.deeds import Deed
from sayso.agent.proof.probes import Claim, Probes, Seen, Unprovable, sample
from sayso.agent.proof.texts import words_of
from sayso.agent.work import Work
from sayso.events import Acted, Acting, Browsed, Looked
from sayso.store.versions import digest
from sayso.tools.web import addresses
from sayso.tools.web.page import TEXT_ROLES, Page
from sayso.tools.web.risk import is_search_box, leave_for, looks_like_an_act
from sayso.tools.web.tab import Tab
from sayso.tools.wording import listed, quoted

_RECORDS = re.compile(
    r"(?i)\b(?:orders|purchases|bookings|reservations|submissions|applications|receipts"
    r"|(?:order|purchase|booking) history|(?:my|your|sent) (?:messages|requests|tickets))\b"
)
_BASKET = re.compile(r"(?i)\b(?:basket|cart|bag|trolley)\b")
_REFERENCE = re.compile(r"(?<![\d.,£$€])\b[A-Z]{0,4}-?\d{4,}\b(?![.,]\d)")


@dataclass(frozen=True)
class Lists:
    """A page names each of `things`, in lines that are not among those it had `before`."""

    url: str
    things: Sequence[str]
    before: Sequence[str] = ()
    references: Sequence[str] = ()
    """Numbers from the site's answer, for a list that gives those and no names."""
    others: Sequence[str] = ()
    """Things that were on offer, and not asked for."""

    def statement(self, probes: Probes) -> str:
        return f"{self.url} lists {listed([quoted(each) for each in self.things]) or 'it'}"

    def probe(self, probes: Probes) -> Seen:
        page = probes.page(self.url)
        new = _new_lines(page, self.before)
        text = " ".join(new)
        lacking = [each for each in self.things if not _names(text, each)]
        if self.things and not lacking:
            telling = [line for line in new if any(_names(line, each) for each in self.things)]
            return True, f"Loaded it afresh: it shows {sample(telling or new)}."
        if _wants_a_log_in(page):
            return None, "The page asks who you are before it shows anything."
        if page.held:
            return (
                None,
                "The page may load its list by sending something, which a probe holds back.",
            )
        strays = [each for each in self.others if _names(text, each)]
        if not new or not self.before or strays or len(lacking) < len(self.things):
            lines = new or _lines(page)[-1:] or ["nothing"]
            return False, f"Loaded it afresh, and it is not listed. It shows {sample(lines)}."
        if any(each in text for each in self.references):
            return True, f"Loaded it afresh: it has the new entry {sample(new)}."
        return None, f"The page has changed, but does not say for what: {sample(new)}."


@dataclass(frozen=True)
class InBasket:
    home: str
    things: Sequence[str]
    was_ordered: bool
    """Then they should have left it, which alone proves no order."""

    def statement(self, probes: Probes) -> str:
        things = listed([quoted(each) for each in self.things])
        site = addresses.site_of(self.home)
        return (
            f"{site} has an order for {things}" if self.was_ordered else f"The basket has {things}"
        )

    def probe(self, probes: Probes) -> Seen:
        url = _link(probes.page(self.home), _BASKET)
        if url is None:
            return None, "I found no page on the site that would show it."
        if not self.was_ordered:
            return Lists(url, self.things).probe(probes)
        text = " ".join(_lines(probes.page(url)))
        if left := [each for each in self.things if _names(text, each)]:
            return False, f"{quoted(left[0])} is still in the basket."
        return None, "The basket is empty, but I found no list of orders."


def look_before(work: Work, tab: Tab) -> None:
    """Call this ahead of a final submit. It notes what the site's list of orders holds so far."""
    if any(isinstance(event, Looked) for event in work.step.events()):
        return
    moves = [event for event in work.step.events() if isinstance(event, Browsed)]
    home, url = _home(moves), _link(tab.page, _RECORDS)
    if url is None and home and any(move.action == "choose" for move in moves):
        url = _link(tab.peek(home), _RECORDS)  # A checkout often has no menu.
    if url and not (page := tab.peek(url)).trouble:
        work.step.record(Looked(url=url, lines=tuple(map(_digest, _lines(page) or [""]))))


def claims_about(deed: Deed, later: Sequence[Deed]) -> Iterator[Claim]:
    moves = deed.all(Browsed)
    outcomes = {each.id: outcome_of(each, deed.events) for each in deed.all(Acting)}
    done = {number: acted for number, acted in outcomes.items() if acted and acted.result == "done"}
    sent = [move for move in moves if move.acting in done]
    if not sent:
        return
    final = [move for move in sent if not move.purpose.startswith(("add ", "more "))]
    items, looks, home = _items(deed), deed.all(Looked), _home(moves)
    if final and looks:
        typed = [move.text for move in moves if move.action == "type" and move.purpose == "fill"]
        yield _in_the_records(deed, looks[0], items or typed, done[final[-1].acting or 0])
    elif items and home and not any(other.all(Acting) for other in later):
        yield InBasket(home, items, was_ordered=bool(final))
    elif final:
        site = addresses.site_of(final[-1].url)
        yield Unprovable(f"{site} has taken what was sent", "I found no page that would show it.")


def peeking(work: Work) -> Callable[[str], Page] | None:
    if (browser := work.resources.browser) is None:
        return None
    return lambda url: Tab(work.step.store, browser, work.step.task).peek(url)


def _in_the_records(deed: Deed, look: Looked, things: Sequence[str], answer: Acted) -> Lists:
    offered = {each.get("Name", "") for move in deed.all(Browsed) for each in move.items}
    others = [name for name in sorted(offered) if name and not any(name in own for own in things)]
    if not _items(deed):  # A list of forms shows only some of their fields.
        things = sorted(things, key=len)[-1:]
    return Lists(look.url, things, look.lines, _REFERENCE.findall(answer.observation), others)


def _items(deed: Deed) -> list[str]:
    return [move.label for move in deed.all(Browsed) if move.action == "choose"]


def _home(moves: Sequence[Browsed]) -> str | None:
    """Where the step came in, which was loaded once with no harm."""
    urls = (move.url for move in moves if move.action in ("arrive", "gather", "choose"))
    return next((url for url in urls if not looks_like_an_act(url)), None)


def _link(page: Page, words: re.Pattern[str]) -> str | None:
    """Only a link on the same site that can be shown to be mere reading."""
    for control in page.controls:
        is_own = control.href and addresses.site_of(control.href) == addresses.site_of(page.url)
        if is_own and words.search(control.label) and leave_for(control, page) == "read":
            return control.href
    return None


def _wants_a_log_in(page: Page) -> bool:
    own = [each for each in page.controls if each.region != "nav"]
    fields = [each for each in own if each.role in TEXT_ROLES and not is_search_box(each, page)]
    asks = re.search(r"(?i)\b(?:sign|log) ?in to\b|\bplease (?:sign|log) ?in\b", page.text)
    return bool(asks or any(each.secret or "order" in each.name.lower() for each in fields))


def _lines(page: Page) -> list[str]:
    return [" ".join(line.split()) for line in page.text.splitlines() if line.strip()]


def _new_lines(page: Page, before: Sequence[str]) -> list[str]:
    spare, new = Counter(before), []
    for line in _lines(page):
        spare[key := _digest(line)] -= 1
        new += [line] if spare[key] < 0 else []
    return new


def _digest(line: str) -> str:
    return digest(line.encode(errors="replace"))[:16]


def _names(text: str, thing: str) -> bool:
    return f" {' '.join(words_of(thing))} " in f" {' '.join(words_of(text))} "
