"""Exercises on a site. They state a goal, and never the clicks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from sayso.events.forks import Change
from sayso.learning.practice.exercises import SITE, Exercise
from sayso.learning.practice.sites import plans
from sayso.learning.practice.sites.layout import Deed, Field, Page, Site
from sayso.learning.practice.sites.plans import Choice, Switch, Text
from sayso.learning.practice.users import User
from sayso.learning.practice.wordings import library, phrase, say

SHOP = "shop"
DONE = "done"
_OPEN = 0.08
_OWN_WORDS = 0.7
"""The share of requests that are written for their very control, and rarely echo its label."""


@dataclass
class _Errand:
    template: str
    plain: str
    goal: tuple[Change, ...]
    state: dict[str, str] = field(default_factory=dict)
    slots: dict[str, str] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    untold: tuple[str, ...] = ()
    equal_states: tuple[dict[str, str], ...] = ()
    topic: str = ""


def errand(kind: str, place: str, site: Site, rng: Random) -> Exercise | None:
    """None if the site has nothing of this kind."""
    made = ERRANDS[kind](site, rng)
    return _exercise(kind, place, made, rng) if made else None


def order(rng: Random) -> Exercise:
    """On the demo shop."""
    wordings = library("errands.toml")["shop"]
    wish = rng.choice(wordings["wishes"])
    first, *others = rng.sample(wish["products"], len(wish["products"]))
    facts = {"person": say(wordings["people"], rng), "address": say(wordings["addresses"], rng)}
    is_told = rng.random() < 0.7
    slots = {
        "wish": say(wish["ask"], rng),
        "details": say(wordings["details"], rng, **facts) if is_told else "",
    }
    made = _Errand(
        wordings["ask"],
        "order {wish}",
        (Change(kind="send", target="/checkout"),),
        {first: "1"},
        slots,
        facts | {"item": first},
        ("item",) * bool(others) + ("person", "address") * (not is_told),
        tuple({name: "1"} for name in others),
    )
    return _exercise(SHOP, SHOP, made, rng)


def _exercise(kind: str, place: str, made: _Errand, rng: Random) -> Exercise:
    wish = say(made.template, rng)
    if SITE not in wish:
        frames = library("errands.toml")["frames"]
        is_apart = wish.endswith(("?", "{value}"))
        wish = say(frames["before" if is_apart else "any"], rng, wish=wish)
    intent = f"On {SITE}, {say(made.plain, rng, **made.slots)}"
    return Exercise(
        id="",
        kind=kind,
        origin="sample",
        request=phrase(wish, rng, **made.slots).strip(),
        place=place,
        is_web=True,
        topic=made.topic,
        goal=made.goal,
        user=User(
            facts=made.facts | {"intent": intent}, untold=made.untold, patience=rng.randint(1, 3)
        ),
        state=made.state,
        equal_states=made.equal_states,
    )


def _fields(site: Site, kind: type) -> list[tuple[Page, Field]]:
    pages = site.pages.values()
    return [(page, each) for page in pages for each in page.fields if isinstance(each.plan, kind)]


def _setting(page: Page, target: Field, value: str, rng: Random, own: str, usual: str) -> _Errand:
    """`own` is the library's wording for this control, and `usual` names those that fit any."""
    template = own if rng.random() < _OWN_WORDS else library("errands.toml")["usual"][usual]
    thing = say(target.plan.thing, rng)
    is_radio = target.control == "radio"
    label, set_to = (value, "on") if is_radio else (target.label, value)
    return _Errand(
        template,
        "set {label} to {exactly} and save",
        (Change(kind="set", target=label, value=set_to), Change(kind="send", target=page.save[1])),
        {target.name: value},
        {"thing": thing, "value": value, "label": target.label, "exactly": value},
        {"value": value, "control": target.label},
        topic=target.plan.label,
    )


def _left_open(made: _Errand, rng: Random) -> _Errand:
    if rng.random() < _OPEN:
        made.template = library("errands.toml")["usual"]["without_value"]
        made.plain, made.untold = "change {label}", ("value",)
    return made


def _switch(site: Site, rng: Random) -> _Errand | None:
    if not (found := _fields(site, Switch)):
        return None
    page, target = rng.choice(found)
    assert isinstance(target.plan, Switch)
    value, own = ("on", target.plan.on) if target.value == "off" else ("off", target.plan.off)
    return _setting(page, target, value, rng, own, value)


def _option(site: Site, rng: Random) -> _Errand | None:
    if not (found := _fields(site, Choice)):
        return None
    page, target = rng.choice(found)
    assert isinstance(target.plan, Choice)
    value = rng.choice([each for each in target.options if each != target.value])
    made = _setting(page, target, value, rng, target.plan.ask, "option")
    made.slots["value"] = say(plans.entries(target.plan.options)[value], rng)
    return _left_open(made, rng)


def _text(site: Site, rng: Random) -> _Errand | None:
    if not (found := _fields(site, Text)):
        return None
    page, target = rng.choice(found)
    assert isinstance(target.plan, Text)
    while (value := say(target.plan.values, rng)) == target.value:
        pass
    return _left_open(_setting(page, target, value, rng, target.plan.ask, "text"), rng)


def _doing(deed: Deed, plain: str, **slots: str) -> _Errand:
    goal = (Change(kind="send", target=deed.action),)
    slots["label"] = deed.label
    ask, facts = deed.plan.ask, {"control": deed.label}
    return _Errand(ask, plain, goal, {deed.action: DONE}, slots, facts, topic=deed.plan.label)


def _row(site: Site, rng: Random) -> _Errand | None:
    if not (pages := [page for page in site.pages.values() if page.rows]):
        return None
    page = rng.choice(pages)
    assert page.plan
    assert page.plan.rows
    row = rng.choice(page.rows)
    item = say(plans.entries(page.plan.rows.items)[row.name], rng)
    has_twin = sum(each.name == row.name for each in page.rows) > 1
    is_dated = rng.random() < (0.5 if has_twin else 0.08)
    item = f"{item} ({row.date})" if is_dated else item
    made = _doing(rng.choice(row.deeds), "press {label} for {item}", item=item)
    made.facts["item"] = f"{row.name} {row.date}" if has_twin else row.name
    made.untold = ("item",) * (has_twin and not is_dated)
    return made


def _action(site: Site, rng: Random) -> _Errand | None:
    deeds = [deed for page in site.pages.values() if page.plan for deed in page.deeds]
    return _doing(rng.choice(deeds), "press {label}") if deeds else None


def _visit(site: Site, rng: Random) -> _Errand:
    page, plan = rng.choice([(page, page.plan) for page in site.pages.values() if page.plan])
    slots = {"page": say(plan.visit, rng), "label": page.title}
    goal = (Change(kind="open", target=page.path),)
    usual = library("errands.toml")["usual"]["visit"]
    facts = {"control": page.title}
    return _Errand(usual, "go to {label}", goal, slots=slots, facts=facts, topic=plan.title)


ERRANDS: dict[str, Callable[[Site, Random], _Errand | None]] = {
    "switch": _switch,
    "option": _option,
    "text": _text,
    "row": _row,
    "action": _action,
    "visit": _visit,
}
