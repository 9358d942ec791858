"""What code can tell about each way to a goal, and its own opinion of it.

Nothing here touches a browser, so practice can do the same on a page that it only imagines.
"""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import ENDS, EXPLORES, FINISH, RETURN, UNDER_WAY, Stride
from sayso.agent.web import values
from sayso.agent.web.ways import OPEN, Scene, Way
from sayso.agent.wording import terms
from sayso.events.forks import Fork, Move
from sayso.tools.web import risk
from sayso.tools.web.page import FIELD_ROLES, Control, Page

Facts = dict[str, float]

_MOST_MOVES = 64
_FAIR_MATCH = 0.5
"""A deed that matches less is put off while there are pages to see."""
_LEAVING = re.compile(r"(?i)\b(?:log|sign) ?(?:out|off)\W*$")
_AGREEING = re.compile(r"(?i)\W*(?:yes|confirm|ok|continue|proceed)\b")
_QUESTIONING = re.compile(r"(?i)\?|\bconfirm\b|\bsure\b")
_GOING = re.compile(r"(?i)\b(?:go to|open|show|take me|see|view|where|bring up|page)\b")
# Code has no opinion of these. Practice learns what they are worth.
_SORTS_OF_GOAL = {
    "like a visit": "open the page, show me, I want to see it",
    "like a stop": "stop it, turn it off, I don't want it any more",
    "like a start": "turn it on, I want to have it",
    "like a change": "change it to something else",
}
_SORTS_OF_LABEL = {
    "like settings": "my account, settings and preferences",
    "like small print": "about us, terms, news, careers and help",
}
_LIKENESS = {
    "match": 8.0,
    "near": 2.0,
    "near in context": 1.0,
    "named": 2.0,
    "value named": 3.0,
    "value near": 1.5,
}
_OF_THE_ACT = ("role ", "is a ", "sends", "submits", "posts", "unfolds", "abandons")
"""The facts that a move does not take over from the one that it goes back to."""
_WEIGHTS = values.WEIGHTS | _LIKENESS | {
    "way agrees": 1.0, "is ask": -2.0, "saves": 9.0, "saves nothing": -4.0, "sets more": -2.0,
    "confirms": 3.0, "agrees": 3.0, "leaves": -4.0, "in menu": -0.3, "is open": -0.3,
    "sends again": -3.0, "abandons": -3.0, "after saving": -5.0,
    "is return": -0.5, "is finish": -1.0, "finish: sent": 8.0, "arrival when going": 4.0,
    "match as an end": 5.0, "is type": -1.0, "came back for it": 9.0,
}  # fmt: skip


def fork_at(
    page: Page, goal: str, past: Sequence[Stride], meanings: Meanings
) -> tuple[Fork, list[Way]]:
    """The ways are in the order of the fork's moves."""
    scene = Scene(page, goal, past)
    ways = scene.ways()
    context = _Weigher(scene, meanings).weigh(ways)
    pairs = sorted(((_move(way), way) for way in ways), key=lambda pair: -pair[0].prior)
    kept = [pair for at, pair in enumerate(pairs) if at < _MOST_MOVES or pair[1].verb == FINISH]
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


class _Weigher:
    def __init__(self, scene: Scene, meanings: Meanings) -> None:
        self._scene, self._meanings = scene, meanings
        self._lines = scene.page.text.splitlines()[:200]
        own = [each for each in scene.page.usable if each.region != "nav"]
        self._is_question = bool(
            _QUESTIONING.search(f"{scene.heading} {scene.page.text[:400]}")
            and sum(each.submits for each in own) in (1, 2)
            and not any(c.role in FIELD_ROLES or (c.submits and c.ref in scene.rows) for c in own)
        )
        self._arrival = next((e.move for e in scene.past if e.change.target == scene.place), None)
        self._depth = self._arrival.facts.get("depth", 0.0) + 1 / 3 if self._arrival else 0.0

    def weigh(self, ways: Sequence[Way]) -> Facts:
        """Give each way its facts, and return those that hold for all."""
        scene, context = self._scene, self._context(ways)
        here = [way for way in ways if not way.recalls]
        for way in ways:
            asked_by = self._arrival if self._confirms(way.control) else None
            way.gist = (way.recalls or asked_by or way).gist
        for way, facts in zip(here, self._likeness(here), strict=True):
            facts |= self._confirmed(way.control, facts)
            way.facts |= facts if way.control else self._ending(facts, context)
            way.facts |= self._about(way.control, way.facts, context) if way.control else {}
        wanted = scene.came_back_for
        for way in ways:
            facts = way.facts
            if way.recalls:
                recalled = way.recalls.facts.items()
                facts |= {name: n for name, n in recalled if not name.startswith(_OF_THE_ACT)}
                facts["abandons"] = bool(scene.changed)
                facts["for a deed"] = way.recalls.facts.get("is a deed", 0.0)
            is_new = way.verb == OPEN or facts.get("is a plain link") or facts.get("unfolds")
            facts[EXPLORES] = bool(is_new) and not facts.get("leaves")
            facts["arrival when going"] = facts.get("arrival", 0) * context["is going"]
            facts[f"is {way.verb}"] = 1
            facts["came back for it"] = way.gist == wanted and way.verb not in (OPEN, RETURN)
            is_a_stop = (way.recalls or way).verb == FINISH
            facts[ENDS] = bool(is_a_stop or facts.get("is a deed") or facts.get("for a deed"))
            is_free = not any(context[name] for name in UNDER_WAY)
            commits = is_free and (facts[ENDS] or not facts[EXPLORES])
            facts["match as an end"] = commits * 4 * (facts.get("match", 0.0) - _FAIR_MATCH)
        unexplored = sum(bool(way.facts[EXPLORES]) for way in ways)
        return context | {"unexplored": min(unexplored, 16) / 8}

    def _likeness(self, ways: Sequence[Way]) -> list[Facts]:
        scene, meanings = self._scene, self._meanings
        things, last = [way.thing for way in ways], scene.past[-1].move.thing if scene.past else ""
        words = meanings.of(terms(scene.goal)[:30] or [""])
        columns = {
            "match": meanings.match(scene.goal, [way.gist for way in ways]),
            "near": meanings.nearness(scene.goal, things),
            "near in context": meanings.nearness(scene.goal, list(map(self._in_context, ways))),
            "word near": (meanings.of(things) @ words.T).max(1).tolist(),
            "value near": meanings.nearness(scene.goal, list(map(_option, ways))),
            "echoes": meanings.nearness(last, things),
            "named": list(map(scene.share_said, things)),
        }
        columns |= {name: meanings.nearness(like, things) for name, like in _SORTS_OF_LABEL.items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def _confirms(self, control: Control | None) -> bool:
        return bool(control and control.submits and self._is_question)

    def _confirmed(self, control: Control | None, own: Facts) -> Facts:
        """A button that confirms is about whatever led to the question."""
        if not (self._confirms(control) and self._arrival):
            return {}
        return {
            name: max(own[name], self._arrival.facts.get(name, 0.0))
            for name in _LIKENESS
            if name in own
        }

    def _in_context(self, way: Way) -> str:
        """With the page's name, and the line that describes the control, if one follows it."""
        control, page = way.control, self._scene.page
        if control is None or control.region == "nav":
            return way.thing
        at = next((n for n, line in enumerate(self._lines) if line.startswith(control.label)), None)
        own = [] if at is None else self._lines[at : at + 2]
        labels = tuple(each.label for each in page.controls if each.label and each != control)
        said = " ".join(line for line in own if not line.startswith(labels))
        about = said.removeprefix(control.label)[:120] if not way.row else ""
        place = "" if control.href and not way.row else self._scene.heading
        return " ".join(
            f"{place} {way.thing} {_option(way) * (way.verb == 'choose')} {about}".split()
        )

    def _context(self, ways: Sequence[Way]) -> Facts:
        scene, past = self._scene, self._scene.past
        last = past[-1] if past else None
        own = [way.control for way in ways if way.control and way.control.region != "nav"]
        buttons = sum(each.submits for each in own)
        has_fields = any(each.role in FIELD_ROLES for each in own)
        sorts = self._meanings.nearness(scene.goal, list(_SORTS_OF_GOAL.values()))
        return {
            f"after {last.change.kind if last else 'the start'}": 1,
            f"after is {last.move.verb if last else ''}": 1,
            "steps": min(len(past), 32) / 16,
            "page near": self._meanings.nearness(scene.goal, [scene.heading])[0],
            "came by": last.move.facts.get("near", 0.0) if last else 0.0,
            "came by a deed": bool(last and last.move.facts.get("sends")),
            "has sent": any(each.change.kind == "send" for each in past),
            "has saved": any(each.move.facts.get("saves") for each in past),
            "has unsent": bool(scene.changed),
            "has fields": has_fields,
            "asks": self._is_question and bool(last and last.move.facts.get("sends")),
            "buttons": min(buttons, 4) / 4,
            "is going": bool(_GOING.search(scene.goal)),
            "is ending": values.is_ending(scene.goal),
            "gives a value": bool(re.search(r"[\d@\"“]", scene.goal)),
        } | dict(zip(_SORTS_OF_GOAL, sorts, strict=True))

    def _ending(self, own: Facts, context: Facts) -> Facts:
        near = own["near"]
        return {
            "match": own["match"],
            "arrival": max(near, self._arrival.facts.get("near", 0.0)) if self._arrival else 0.0,
            "finish: sent": context["has sent"] and not context["asks"],
            "finish: going": context["is going"],
        }

    def _about(self, control: Control, own: Facts, context: Facts) -> Facts:
        scene, page = self._scene, self._scene.page
        is_field, sends = control.role in FIELD_ROLES, risk.leave_for(control, page) == "send"
        saves, form = scene.saves(control), page.form_of(control)
        has_fields = bool(control.submits and control.form and page.fields_with(control))
        is_a_deed = is_field or (sends and not (saves or has_fields or context["asks"]))
        is_a_deed &= not _LEAVING.search(control.label)
        leads, at = urlsplit(control.href), urlsplit(page.url)
        return {
            f"role {control.role}": 1,
            "in menu": control.region == "nav",
            "in dialog": control.region == "dialog",
            "in a row": control.ref in scene.rows,
            "depth": 0.0 if control.region == "nav" else self._depth,
            "submits": control.submits,
            "posts": bool(control.submits and form and form.method == "post"),
            "is a plain link": leads.netloc == at.netloc and not sends,
            "unfolds": control.expanded is not None,
            "sends": sends,
            "is a deed": is_a_deed,
            "sends again": sends and context["has sent"],
            "saves": saves,
            "saves nothing": has_fields and not (saves or context["asks"]),
            "sets more": is_field and bool(scene.changed or context["has sent"]),
            "abandons": bool(scene.changed) and not (is_field or saves),
            "agrees": bool(context["asks"] and sends and _AGREEING.match(control.label)),
            "confirms": context["asks"] and control.submits and own["echoes"] > 0.5,
            "after saving": context["has saved"] and not context["asks"],
            "leaves": bool(_LEAVING.search(control.label)),
        }


def _move(way: Way) -> Move:
    facts = _numbers(way.facts)
    prior = sum(_WEIGHTS.get(name, 0.0) * value for name, value in facts.items())
    return Move(
        verb=way.verb,
        words=way.words,
        thing=way.thing,
        gist=way.gist,
        outcomes=way.outcomes,
        facts=facts,
        prior=round(prior, 3),
    )


def _option(way: Way) -> str:
    if way.control and way.verb == "pick":
        return way.control.label
    return way.value if way.verb == "choose" else ""


def _numbers(facts: Facts) -> Facts:
    return {name: round(float(value), 3) for name, value in facts.items() if value}
