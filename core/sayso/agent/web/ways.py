"""The moves that are open on the way to a goal: this page's controls, and the pages passed by."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from urllib.parse import urlsplit

from sayso.agent.forks.model import FINISH, RETURN, Stride
from sayso.agent.web import details, values
from sayso.agent.wording import is_form_among, terms
from sayso.events.forks import Change, Fork, Move
from sayso.tools.web import risk
from sayso.tools.web.page import FIELD_ROLES, TEXT_ROLES, Control, Page

_MOST_RETURNS = 3
ASK, OPEN = "ask", "open"
_DOING = {"pick": "set", "choose": "set", "type": "change", ASK: "change"}
_MOST_CONTROLS, _MOST_WORDS, _MOST_OPTIONS = 200, 9, 6


@dataclass
class Way:
    """A move, with what it takes to make it."""

    verb: str
    words: str
    thing: str
    outcomes: tuple[Change, ...] = ()
    control: Control | None = None
    value: str = ""
    """What a field gets, or the place to go to."""
    facts: dict[str, float] = field(default_factory=dict)
    gist: str = ""
    row: str = ""
    """The name of the item that the control belongs to."""
    recalls: Move | None = None
    """The move that was offered earlier, and is the reason to make this one."""


def place_of(url: str) -> str:
    parts = urlsplit(url)
    route = f"#{parts.fragment}" * parts.fragment.startswith(("/", "!"))
    return (parts.path or "/") + f"?{parts.query}" * bool(parts.query) + route


def unsent(past: Sequence[Stride]) -> list[Change]:
    """The fields that have been set since the page was loaded or sent."""
    found: list[Change] = []
    for each in past:
        if each.change.kind in ("open", "send"):
            found = []
        elif each.change.kind == "set":
            found.append(each.change)
    return found


def twins_of(way: Way, ways: Sequence[Way], goal: str) -> list[Way]:
    """The same button in each row of this one's name, where the goal does not tell them apart."""

    def key(each: Way) -> object:
        said = {word for word in terms(each.thing) if is_form_among(word, terms(goal))}
        return each.control and each.control.label, each.row, said

    return sorted((w for w in ways if key(w) == key(way)), key=lambda w: w.thing) if way.row else []


class Scene:
    def __init__(self, page: Page, goal: str, past: Sequence[Stride]) -> None:
        self.page, self.goal, self.past = page, goal, past
        self.place = place_of(page.url)
        self.heading = _short(re.split(r" [|·–—-] ", page.title)[0])
        self.seen = {self.place, *(each.fork.place for each in past)}
        changed = {each.target for each in unsent(past)}
        self.changed = [c for c in page.usable if c.role in FIELD_ROLES and c.name in changed]
        self.has_sent = any(each.change.kind == "send" for each in past)
        self._made = Counter((each.fork.place, each.move.words) for each in past)
        self.rows = {
            ref: item for items in reversed(page.lists) for item in items for ref in item.controls
        }

    def ways(self) -> list[Way]:
        """A form with changes in it has to be sent or left before the errand can end."""
        usable = [each for each in self.page.usable if each.label and not each.secret]
        open_ = (c for c in usable[:_MOST_CONTROLS] if c not in self.changed and not c.readonly)
        here = [way for control in open_ for way in self._using(control) if self._is_fresh(way)]
        ending = [Way(FINISH, FINISH, self.heading, gist=f"show the page: {self.heading}")]
        ending *= not any(map(self.saves, usable))
        unique: dict[str, Way] = {}
        for way in (*here, *self._elsewhere(here), *ending):
            unique.setdefault(way.words, way)
        return list(unique.values())

    def saves(self, control: Control) -> bool:
        return control.submits and any(each.form == control.form for each in self.changed)

    @property
    def came_back_for(self) -> str:
        """The gist for which a page was returned to, while the moves since have led on to it."""
        gist = ""
        for each in self.past:
            is_on_the_way = each.move.verb == RETURN or each.move.gist == gist
            gist = each.move.gist * (is_on_the_way and each.change.kind in ("open", "reveal"))
        return gist

    def share_said(self, text: str) -> float:
        return _share_said(text, self.goal)

    def _is_fresh(self, way: Way) -> bool:
        """A tab may be opened a second time, for what it showed. Nothing else is done twice."""
        made, first = self._made[self.place, way.words], way.outcomes[0]
        if made == 1 and way.control and way.control.expanded is not None:
            shown = (
                then.fork
                for each, then in pairwise(self.past)
                if (each.fork.place, each.move.words) == (self.place, way.words)
            )
            way.recalls = _best_deed(shown)
            return way.recalls is not None
        is_seen = way.control and way.control.href and first.target in self.seen
        return not made and not (is_seen and not self.has_sent)

    def _elsewhere(self, here: Sequence[Way]) -> Iterator[Way]:
        """Each plain link that was passed by, and a way back to each page or its likeliest deed.

        After a submission only the page in view counts: the others may be out of date.
        """
        if self.has_sent:
            return
        gone = [each.move for each in self.past if each.move.outcomes]
        reached = self.seen | {way.outcomes[0].target for way in here}
        reached |= {move.outcomes[0].target for move in gone}
        returned = [move.outcomes[0].target for move in gone if move.verb == RETURN]
        forks = defaultdict(list)
        for each in self.past:
            forks[each.fork.place].append(each.fork)
            for move in each.fork.moves:
                if move.facts.get("is a plain link") and move.outcomes[0].target not in reached:
                    reached.add(target := move.outcomes[0].target)
                    yield _to(target, OPEN, f"open {move.thing}", move)
        made = [each.words for each in gone]
        # To load such a page again might do again what the user approved once.
        deeds = {each.change.target for each in self.past if each.move.facts.get("sends")}
        for place, own in forks.items():
            if place in (self.place, *deeds) or risk.looks_like_an_act(place):
                continue
            if (shut := self._shut(own[-1])) and f"look for {shut.thing}" not in made:
                yield _to(place, OPEN, f"look for {shut.thing}", shut)
            if len(returned) < _MOST_RETURNS and place not in returned:
                ending = next((move for move in own[0].moves if move.verb == FINISH), None)
                for reason in filter(None, (_best_deed(own), ending)):
                    if not self._made[place, reason.words]:
                        yield _to(place, RETURN, f"back to {reason.thing}", reason)

    def _shut(self, fork: Fork) -> Move | None:
        """A tab or a section of an earlier page that was never opened."""
        folded = (m for m in fork.moves if m.facts.get("unfolds") and not m.facts.get("in menu"))
        return next((move for move in folded if not self._made[fork.place, move.words]), None)

    def _using(self, control: Control) -> Iterator[Way]:
        name = _short(control.name)
        is_code = re.search(r"\d|_", control.group) or terms(control.group) == terms(name)
        group = "" if is_code and control.role != "radio" else _short(control.group)

        def setting(verb: str, words: str, thing: str, value: str, facts: dict[str, float]) -> Way:
            change = Change(kind="set", target=control.name, value=value)
            outcomes = change, self._sending(control)
            gist = f"{_DOING.get(verb, verb)} {thing} {value * (verb == 'choose')}"
            return Way(verb, words, thing, outcomes, control, value, facts, self._here(gist))

        def asking(about: str, options: Sequence[str] = ()) -> Way:
            said = max(map(self.share_said, options), default=0.0)
            return setting(ASK, f"ask about {about}", about, "", {"an option is named": said})

        if control.role == "radio":
            if not control.checked:
                facts = {"value named": self.share_said(name)}
                yield setting("pick", f"choose {name}", f"{group} {name}".strip(), "on", facts)
            if group:
                yield asking(group, details.as_one(control, self.page.controls).options)
        elif control.checked is not None:
            state = "off" if control.checked else "on"
            facts = {"way agrees": 1 if values.is_ending(self.goal) == control.checked else -1}
            thing = f"{name} {group}".strip()
            yield setting(f"turn {state}", f"turn {state} {name}", thing, state, facts)
        elif control.role == "select":
            options = sorted(control.options, key=lambda each: -self.share_said(each))
            for option in [o for o in options if o and o != control.value][:_MOST_OPTIONS]:
                facts = {"value named": self.share_said(option)}
                yield setting("choose", f"set {name} to {_short(option)}", name, option, facts)
            yield asking(name, options)
        elif control.role in TEXT_ROLES:
            if not risk.is_search_box(control, self.page):
                for value, facts in values.values_for(control, self.goal).items():
                    yield setting("type", f"type {_short(value)} in {name}", name, value, facts)
                yield asking(name)
        elif control.role != "file" and not (control.expanded or self._is_idle(control)):
            cells = self._beside(control)
            thing = f"{name} ({_short(' '.join(cells))})" if cells else name
            gist = thing if control.region == "nav" else self._here(thing)
            outcomes, row = self._outcomes(control), "".join(cells[:1])
            yield Way("click", f"click {thing}", thing, outcomes, control, gist=gist, row=row)

    def _here(self, doing: str) -> str:
        return f"{doing.strip()} - {self.heading}"

    def _outcomes(self, control: Control) -> tuple[Change, ...]:
        form = self.page.form_of(control) if control.submits else None
        address = control.href or (form.action if form else "")
        target = place_of(address or self.page.url)
        opening = (Change(kind="open", target=target),) * bool(address)
        shows = Change(kind="reveal", target=control.name)
        return *opening, Change(kind="send", target=target), shows

    def _sending(self, control: Control) -> Change:
        """Some fields save themselves."""
        form = self.page.form_of(control)
        return Change(kind="send", target=place_of(form.action if form else self.page.url))

    def _is_idle(self, control: Control) -> bool:
        """A link to the page itself, one that is not for a browser, or a search's button."""
        if control.href:
            return control.href == self.page.url or not control.href.startswith("http")
        return control.submits and risk.leave_for(control, self.page) == "search"

    def _beside(self, control: Control) -> list[str]:
        """What tells a row's button from the same one in the next row."""
        item, page = self.rows.get(control.ref), self.page
        if item is None or (control.href and len(page.alike(control.role, control.label)) < 2):
            return []
        labels = {each.label for each in map(page.control, item.controls) if each}
        cells = (c.text for c in item.cells if c.text not in labels or c.kind == "title")
        return [text for text in cells if text != control.label]


@lru_cache(4096)
def _share_said(text: str, goal: str) -> float:
    own, said = terms(text), terms(goal)
    return sum(is_form_among(word, said) for word in own) / len(own) if own else 0.0


def _best_deed(forks: Iterable[Fork]) -> Move | None:
    deeds = (move for fork in forks for move in fork.moves if move.facts.get("is a deed"))
    return max(deeds, key=lambda move: move.prior, default=None)


def _to(place: str, verb: str, words: str, reason: Move) -> Way:
    outcomes = (Change(kind="open", target=place),)
    return Way(verb, words, reason.thing, outcomes, value=place, recalls=reason)


def _short(text: str) -> str:
    return " ".join(text.replace(";", ",").split()[:_MOST_WORDS])
