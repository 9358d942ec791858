"""Assembles one site from the library. Its name is its seed."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Literal

from sayso.learning.practice.sites import plans
from sayso.learning.practice.sites.plans import Act, Choice, Plan, Switch, Text
from sayso.learning.practice.wordings import library, say

_MONTHS = ("January", "February", "March", "April", "May", "June", "September", "October")
_DAYS = [f"{day} {month}" for month in _MONTHS for day in range(2, 29)]
_STYLES = {
    "addresses": ("words", "words", "words", "numbers", "query"),
    "menu": ("bar", "bar", "list", "folded"),
    "links": ("list", "cards", "plain"),
    "rows": ("table", "list", "cards"),
    "labels": ("around", "beside"),
    "switch": ("checkbox", "checkbox", "switch"),
    "button": ("button", "button", "input"),
    "crumbs": ("shown", "hidden"),
}


@dataclass
class Field:
    name: str
    control: Literal["checkbox", "select", "radio", "text"]
    label: str
    value: str
    plan: Switch | Choice | Text
    options: tuple[str, ...] = ()


@dataclass
class Deed:
    label: str
    action: str
    """The address whose form does it."""
    plan: Act
    confirmation: str = ""
    """The page that asks first, if there is one."""
    is_link: bool = False


@dataclass
class Row:
    name: str
    date: str
    deeds: list[Deed]
    path: str = ""
    """A page of its own, which holds the deeds."""


@dataclass
class Page:
    path: str
    title: str
    text: str = ""
    parent: "Page | None" = field(default=None, repr=False)
    plan: Plan | None = None
    links: list["Page"] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    save: tuple[str, str] = ("", "")
    """The label and the address of the fields' button."""
    deeds: list[Deed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    way_out: str = ""


@dataclass
class Site:
    name: str
    style: dict[str, str]
    pages: dict[str, Page] = field(default_factory=dict)
    menu: list[Page] = field(default_factory=list)
    footer: list[Page] = field(default_factory=list)
    log_out: tuple[str, str] = ("", "")
    """The label and the address of its link."""


@lru_cache(64)
def site_at(place: str) -> Site | None:
    """`place` is as in "site:clinic-12"."""
    named = re.fullmatch(r"site:(\w+)-\d+", place)
    domain = plans.domains().get(named[1]) if named else None
    return _Builder(domain, Random(place)).build() if domain else None


class _Builder:
    def __init__(self, domain: plans.Domain, rng: Random) -> None:
        self.domain, self.rng, self.frame = domain, rng, library("frame.toml")
        style = {part: rng.choice(ways) for part, ways in _STYLES.items()}
        self.site = Site(self.say(domain.name, maker=self.say(self.frame["makers"])), style)
        self.taken = {"/"}

    def say(self, template: str, /, **slots: str) -> str:
        return say(template, self.rng, **slots)

    def build(self) -> Site:
        rng, site, frame = self.rng, self.site, self.frame
        home = site.pages["/"] = Page("/", self.say(frame["home"]), self.say(frame["welcome"]))
        own = self.domain.pages
        common = {key: plan for key, plan in plans.common_pages().items() if key not in own}
        chosen = [
            *rng.sample(list(own.values()), rng.randint(min(3, len(own)), min(5, len(own)))),
            *rng.sample(list(common.values()), rng.randint(3, 5)),
        ]
        hubs = self._hubs(home, sorted({plan.hub for plan in chosen}))
        for plan in chosen:
            parent = hubs[plan.hub]
            page = self._page(parent, self._title(plan.title), self.say(plan.blurb))
            parent.links.append(page)
            self._furnish(page, plan)
        for extra in rng.sample(frame["distractors"], rng.randint(2, 4)):
            page = self._page(home, self._title(extra["title"]), self.say(extra["text"]))
            rng.choice([site.footer, site.footer, home.links]).append(page)
        for page in site.pages.values():
            rng.shuffle(page.links)
        if home.links and rng.random() < 0.6:
            site.menu, rest = home.links[:5], home.links[5:]
            home.links = rng.choice([rest, home.links])
        label = self.say(frame["log_out"])
        site.log_out = label, self._address(home, label)
        return site

    def _hubs(self, home: Page, names: list[str]) -> dict[str, Page]:
        """A page may hang from the home page, from a hub, or from a hub within the account's."""
        hubs: dict[str, Page] = {}
        for name in names:
            if self.rng.random() < (0.5 if name == "services" else 0.15):
                hubs[name] = home
                continue
            entry = self.frame["hubs"][name]
            is_inner = name in ("settings", "billing") and self.rng.random() < 0.35
            parent = hubs.get("account", home) if is_inner else home
            title = self._title(self.domain.services if name == "services" else entry["title"])
            hubs[name] = self._page(parent, title, self.say(entry["blurb"]))
            parent.links.append(hubs[name])
        return hubs

    def _title(self, template: str) -> str:
        """One that no other page has, if the template allows."""
        used = {page.title for page in self.site.pages.values()}
        titles = [self.say(template) for _ in range(8)]
        return next((title for title in titles if title not in used), titles[0])

    def _page(self, parent: Page, title: str, text: str = "", slug: str = "") -> Page:
        page = Page(self._address(parent, slug or title), title, text, parent)
        self.site.pages[page.path] = page
        return page

    def _address(self, parent: Page, words: str) -> str:
        slug = "-".join(re.findall(r"[a-z\d]+", words.lower().replace("'", ""))[:3])
        path = f"{parent.path.rstrip('/')}/{slug}"
        style = self.site.style["addresses"]
        while style != "words" or path in self.taken:
            number = self.rng.randrange(10, 1000)
            other = {"numbers": f"/p/{number}", "query": f"/portal?view={number}"}
            if (free := other.get(style, f"{path}-{number}")) not in self.taken:
                path = free
                break
        self.taken.add(path)
        return path

    def _furnish(self, page: Page, plan: Plan) -> None:
        rng, page.plan = self.rng, plan
        settings: list[Switch | Choice | Text] = [*plan.texts, *plan.choices, *plan.switches]
        kept = rng.sample(settings, min(len(settings), rng.randint(3, 5)))
        page.fields = [self._field(each) for each in settings if each in kept]
        if page.fields:
            page.save = self.say(self.frame["save"]), self._address(page, "save")
        acts = rng.sample(plan.deeds, min(len(plan.deeds), 3))
        page.deeds = [self._deed(page, act, self.say(act.label), self._manner()) for act in acts]
        if plan.rows:
            self._list(page, plan.rows)

    def _field(self, plan: Switch | Choice | Text) -> Field:
        rng, label = self.rng, self.say(plan.label)
        name = "_".join(re.findall(r"[a-z]+", label.lower())[:2]) + str(rng.randrange(1000))
        if isinstance(plan, Switch):
            return Field(name, "checkbox", label, rng.choice(["on", "off"]), plan)
        if isinstance(plan, Text):
            return Field(name, "text", label, self.say(plan.values), plan)
        options = tuple(plans.entries(plan.options))
        is_radio = len(options) <= 4 and rng.random() < 0.5
        value = rng.choice(options)
        return Field(name, "radio" if is_radio else "select", label, value, plan, options)

    def _manner(self) -> str:
        return self.rng.choice(["at once", "link", "link", "button"])

    def _deed(self, page: Page, act: Act, label: str, manner: str, subject: str = "") -> Deed:
        if manner == "at once":
            return Deed(label, self._address(page, label), act)
        title = self.say(self.frame["asking"], deed=label)
        text = f"{label}: {subject or page.title}. {self.say(self.frame['warning'])}"
        asking = self._page(page, title, text, slug=label)
        yes = self.say(self.frame["yes"], deed=label, lower=label.lower())
        action = self._address(asking, "confirm")
        asking.deeds, asking.way_out = [Deed(yes, action, act)], self.say(self.frame["no"])
        return Deed(label, action, act, asking.path, is_link=manner == "link")

    def _list(self, page: Page, plan: plans.Rows) -> None:
        rng, items = self.rng, list(plans.entries(plan.items))
        names = rng.sample(items, min(len(items), rng.randint(3, 4)))
        names += names[:1] * (rng.random() < 0.15)
        rng.shuffle(names)
        acts = [(act, self.say(act.label), self._manner()) for act in plan.acts]
        has_pages = rng.random() < 0.25
        for name, date in zip(names, rng.sample(_DAYS, len(names)), strict=True):
            own = self._page(page, name, date) if has_pages else page
            deeds = [self._deed(own, *act, subject=f"{name}, {date}") for act in acts]
            page.rows.append(Row(name, date, deeds, own.path if has_pages else ""))
            if has_pages:
                own.deeds = deeds
