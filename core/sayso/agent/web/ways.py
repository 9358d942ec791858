"""The moves that a page offers towards a goal, and what code makes of each.

Nothing here touches a browser, so practice can do the same on a page that it only imagines.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import BACK, FINISH, Stride
from sayso.agent.web import details
from sayso.agent.web.aims import quoted_in
from sayso.agent.wording import is_form_among, terms
from sayso.events.forks import Change, Fork, Move
from sayso.tools.web import risk
from sayso.tools.web.page import FIELD_ROLES, TEXT_ROLES, Control, Page

_MOST_CONTROLS, _MOST_MOVES, _MOST_WORDS = 200, 24, 9
_RELATED = 0.3
_LEAVING = re.compile(r"(?i)\b(?:log|sign) ?(?:out|off)\b")
_AGREEING = re.compile(r"(?i)\W*(?:yes|confirm|ok|continue|proceed)\b")
_ENDING = re.compile(
    r"(?i)\b(?:stop|off|disable|no (?:more|longer)|don['’]?t|opt\w* (?:me )?out)\b"
)
_GOING = re.compile(r"(?i)\b(?:go to|open|show|take me|see|view|where|bring up|page)\b")
_BEFORE_A_VALUE = re.compile(r"(?i) (?:to(?: be| say| read)?|is(?: now)?|as|be|it['’]s) |: ")
_AFTER_A_VALUE = re.compile(
    r"(?i)(?:,? (?:please|thanks|now|instead|from now on|for me)\b|[.?!;] |[.?!]$|, (?:can|so)\b).*"
)
_WEIGHTS = {
    "near": 8.0, "named": 2.0, "value named": 3.0, "value near": 1.5, "way agrees": 1.0,
    "saves": 9.0, "saves nothing": -4.0, "sets more": -2.0, "unasked value": -2.0,
    "confirms": 3.0, "agrees": 3.0, "made before": -5.0, "seen": -3.0, "leaves": -4.0,
    "in menu": -0.3, "is back": 1.0, "is finish": -2.0, "finish: sent": 8.0, "finish: here": 8.0,
    "sends again": -3.0, "abandons": -3.0, "unrelated deed": -3.0, "after saving": -5.0,
}  # fmt: skip


@dataclass
class Way:
    """A move, with what it takes to make it."""

    verb: str
    words: str
    thing: str
    outcomes: tuple[Change, ...] = ()
    control: Control | None = None
    value: str = ""
    facts: dict[str, float] = field(default_factory=dict)


def place_of(url: str) -> str:
    parts = urlsplit(url)
    route = f"#{parts.fragment}" * parts.fragment.startswith(("/", "!"))
    return (parts.path or "/") + f"?{parts.query}" * bool(parts.query) + route


def fork_at(
    page: Page, goal: str, past: Sequence[Stride], meanings: Meanings
) -> tuple[Fork, list[Way]]:
    """The ways are in the order of the fork's moves."""
    scene = _Scene(page, goal, past)
    ways = list({way.words: way for way in reversed(list(scene.ways()))}.values())[::-1]
    context = scene.weigh(ways, meanings)
    pairs = sorted(((_move(way), way) for way in ways), key=lambda pair: -pair[0].prior)
    kept = [pair for at, pair in enumerate(pairs) if at < _MOST_MOVES or not pair[1].control]
    fork = Fork(
        kind="page",
        goal=goal,
        moves=tuple(move for move, _ in kept),
        place=scene.place,
        title=scene.heading,
        trail=tuple(each.move.words for each in past),
        facts=_numbers(context),
    )
    return fork, [way for _, way in kept]


def unsent(past: Sequence[Stride]) -> list[Change]:
    """The fields that have been set since the page was loaded or sent."""
    found: list[Change] = []
    for each in past:
        if each.change.kind in ("open", "send"):
            found = []
        elif each.change.kind == "set":
            found.append(each.change)
    return found


class _Scene:
    def __init__(self, page: Page, goal: str, past: Sequence[Stride]) -> None:
        self._page, self._goal, self._past = page, goal, past
        self.place = place_of(page.url)
        self.heading = _short(re.split(r" [|·–—-] ", page.title)[0])
        self._said = terms(goal)
        changed = {each.target for each in unsent(past)}
        self._changed = [c for c in page.usable if c.role in FIELD_ROLES and c.name in changed]
        self._rows = {
            ref: item for items in reversed(page.lists) for item in items for ref in item.controls
        }

    def ways(self) -> Iterator[Way]:
        usable = [each for each in self._page.usable if each.label and not each.secret]
        for control in usable[:_MOST_CONTROLS]:
            if control not in self._changed and not control.readonly:
                yield from self._using(control)
        if earlier := self._earlier():
            yield Way(BACK, "go back", "", (Change(kind="open", target=earlier),), value=earlier)
        if not any(map(self._saves, usable)):
            yield Way(FINISH, FINISH, self.heading)

    def weigh(self, ways: Sequence[Way], meanings: Meanings) -> dict[str, float]:
        """Give each way its facts, and return those that hold for all."""
        past, things = self._past, [way.thing for way in ways]
        near = meanings.nearness(self._goal, things)
        values = meanings.nearness(self._goal, [w.value * (w.verb == "choose") for w in ways])
        echoes = meanings.nearness(past[-1].move.thing if past else "", things)
        made = {each.move.words for each in past if each.fork.place == self.place}
        seen = {each.fork.place for each in past}
        nearest = max((n for n, way in zip(near, ways, strict=True) if way.control), default=0.0)
        context = self._context(ways, meanings) | {"nearest here": nearest}
        for way, own, value, echo in zip(ways, near, values, echoes, strict=True):
            leads = {each.target for each in way.outcomes if each.kind == "open"}
            way.facts |= {
                f"is {way.verb}": 1,
                "made before": way.words in made,
                "seen": way.verb != BACK and bool(leads & seen),
            }
            if way.control:
                way.facts |= self._about(way.control, way, context["has sent"] > 0) | {
                    "near": own,
                    "behind nearest": 3 * (own - nearest),
                    "named": self._share_said(way.thing),
                    "value near": value,
                    "echoes": echo,
                    "unrelated deed": own < _RELATED and self._is_a_deed(way.control, context),
                    "after saving": context["has saved"] and not context["asks"],
                    "confirms": context["asks"] and way.control.submits and echo > 0.5,
                }
            elif way.verb == FINISH:
                way.facts |= {
                    "finish: sent": context["has sent"] and not context["asks"],
                    "finish: here": max(own, context["came by"]) * context["is going"] * bool(past),
                }
        return context

    def _context(self, ways: Sequence[Way], meanings: Meanings) -> dict[str, float]:
        past, text = self._past, self._page.text
        last = past[-1] if past else None
        buttons = [w for w in ways if w.control and w.control.submits and w.control.region != "nav"]
        has_question = bool(
            re.search(r"(?i)\?|\bconfirm\b|\bsure\b", f"{self.heading} {text[:400]}")
        )
        return {
            f"after {last.change.kind if last else 'the start'}": 1,
            f"after is {last.move.verb if last else ''}": 1,
            "steps": min(len(past), 8) / 4,
            "page near": meanings.nearness(self._goal, [self.heading])[0],
            "came by": last.move.facts.get("near", 0.0) if last else 0.0,
            "has sent": any(each.change.kind == "send" for each in past),
            "has saved": any(each.move.facts.get("saves") for each in past),
            "has unsent": bool(self._changed),
            "has alert": bool(self._page.alerts),
            "asks": bool(past) and has_question and len(buttons) in (1, 2) and not self._changed,
            "buttons": min(len(buttons), 4) / 4,
            "is going": bool(_GOING.search(self._goal)),
            "is ending": bool(_ENDING.search(self._goal)),
            "gives a value": bool(quoted_in(self._goal) or re.search(r"[\d@]", self._goal)),
        }

    def _about(self, control: Control, way: Way, has_sent: bool) -> dict[str, float]:
        page = self._page
        is_field, sends = control.role in FIELD_ROLES, risk.leave_for(control, page) == "send"
        fields = [c for c in page.fields_with(control) if control.submits and control.form]
        form, leads = page.form_of(control), urlsplit(control.href).path
        return {
            f"role {control.role}": 1,
            "in menu": control.region == "nav",
            "in dialog": control.region == "dialog",
            "in a row": control.ref in self._rows,
            "submits": control.submits,
            "posts": bool(control.submits and form and form.method == "post"),
            "has address": bool(control.href),
            "goes deeper": leads.startswith(f"{urlsplit(page.url).path.rstrip('/')}/"),
            "unfolds": control.expanded is not None,
            "sends": sends,
            "sends again": sends and has_sent,
            "saves": self._saves(control),
            "saves nothing": bool(fields) and not self._saves(control) and "?" not in page.text,
            "sets more": is_field and bool(self._changed or has_sent),
            "abandons": bool(self._changed) and not (is_field or self._saves(control)),
            "agrees": bool(self._past and _AGREEING.match(control.label)) and sends,
            "leaves": bool(_LEAVING.search(control.label)),
        } | way.facts

    def _using(self, control: Control) -> Iterator[Way]:
        name = _short(control.name)

        def setting(verb: str, words: str, thing: str, value: str, **facts: float) -> Way:
            change = Change(kind="set", target=control.name, value=value)
            own = {key.replace("_", " "): fact for key, fact in facts.items()}
            return Way(verb, words, thing, (change, *self._sending(control)), control, value, own)

        if control.role == "radio":
            if not control.checked:
                thing, said = f"{_short(control.group)} {name}".strip(), self._share_said(name)
                yield setting("pick", f"choose {name}", thing, "on", value_named=said)
        elif control.checked is not None:
            state = "off" if control.checked else "on"
            agrees = 1 if bool(_ENDING.search(self._goal)) == control.checked else -1
            thing = f"{name} {_short(control.group)}".strip()
            yield setting(f"turn {state}", f"turn {state} {name}", thing, state, way_agrees=agrees)
        elif control.role == "select":
            options = sorted(control.options, key=lambda each: -self._share_said(each))
            for option in [each for each in options if each and each != control.value][:6]:
                words, said = f"set {name} to {_short(option)}", self._share_said(option)
                yield setting("choose", words, name, option, value_named=said)
        elif control.role in TEXT_ROLES:
            if not risk.is_search_box(control, self._page):
                for rank, value in enumerate(self._values_for(control) or [""]):
                    words = f"type {_short(value)} in {name}" if value else f"ask what {name} is"
                    yield setting(
                        "type", words, name, value, later_value=rank, unasked_value=not value
                    )
        elif control.role != "file" and not (control.expanded or self._is_idle(control)):
            thing = f"{name}{self._beside(control)}"
            yield Way("click", f"click {thing}", thing, self._outcomes(control), control)

    def _outcomes(self, control: Control) -> tuple[Change, ...]:
        form = self._page.form_of(control) if control.submits else None
        address = control.href or (form.action if form else "")
        target = place_of(address or self._page.url)
        opening = (Change(kind="open", target=target),) * bool(address)
        shows = Change(kind="reveal", target=control.name)
        return *opening, Change(kind="send", target=target), shows

    def _sending(self, control: Control) -> tuple[Change, ...]:
        """Some fields save themselves."""
        form = self._page.form_of(control)
        return (Change(kind="send", target=place_of(form.action if form else self._page.url)),)

    def _is_a_deed(self, control: Control, context: dict[str, float]) -> bool:
        """One that starts something, and does not merely save or confirm it."""
        acts = control.role in FIELD_ROLES or risk.leave_for(control, self._page) == "send"
        return acts and not (self._saves(control) or context["asks"])

    def _is_idle(self, control: Control) -> bool:
        """A link to the page itself, one that is not for a browser, or a search's button."""
        if control.href:
            return control.href == self._page.url or not control.href.startswith("http")
        return control.submits and risk.leave_for(control, self._page) == "search"

    def _saves(self, control: Control) -> bool:
        return control.submits and any(each.form == control.form for each in self._changed)

    def _beside(self, control: Control) -> str:
        """What tells a row's button from the same one in the next row."""
        item = self._rows.get(control.ref)
        if item is None or (
            control.href and len(self._page.alike(control.role, control.label)) < 2
        ):
            return ""
        labels = {each.label for each in map(self._page.control, item.controls) if each}
        cells = [
            cell.text for cell in item.cells if cell.text not in labels or cell.kind == "title"
        ]
        rest = _short(" ".join(text for text in cells if text != control.label))
        return f" ({rest})" if rest else ""

    def _values_for(self, control: Control) -> list[str]:
        """Only ever the user's own words."""
        goal = self._goal
        tails = [goal[each.end() :] for each in _BEFORE_A_VALUE.finditer(goal)][::-1]
        found = [*quoted_in(goal), *details.values_in(goal, [control]).values()]
        found = found or [_AFTER_A_VALUE.sub("", tail).strip(" ,") for tail in tails]
        short = (details.written_for(control, each) for each in found if 0 < len(each) < 200)
        return [each for each in dict.fromkeys(short) if each != control.value][:2]

    def _earlier(self) -> str | None:
        """The page from which this one was opened, unless that answered a form."""
        stack: list[str] = []
        for each in self._past:
            if each.change.kind == "send":
                return None
            if each.change.kind == "open" and each.move.verb == BACK:
                stack = stack[:-1]
            elif each.change.kind == "open":
                stack.append(each.fork.place)
        return stack[-1] if stack and not risk.looks_like_an_act(stack[-1]) else None

    def _share_said(self, text: str) -> float:
        own = terms(text)
        return sum(is_form_among(word, self._said) for word in own) / len(own) if own else 0.0


def _move(way: Way) -> Move:
    facts = _numbers(way.facts)
    prior = sum(_WEIGHTS.get(name, 0.0) * value for name, value in facts.items())
    return Move(
        verb=way.verb,
        words=way.words,
        thing=way.thing,
        outcomes=way.outcomes,
        facts=facts,
        prior=round(prior, 3),
    )


def _numbers(facts: dict[str, float]) -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in facts.items() if value}


def _short(text: str) -> str:
    return " ".join(text.replace(";", ",").split()[:_MOST_WORDS])
