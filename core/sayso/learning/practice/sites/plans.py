"""The library of sites. Every text in it is a template: see `wordings`."""

from functools import cache

from sayso.assets import asset
from sayso.events import Record
from sayso.learning.practice.wordings import library


class Switch(Record):
    label: str
    thing: str
    """Other words for it, which fit "turn on ..."."""
    on: str
    off: str


class Choice(Record):
    label: str
    thing: str
    options: str
    """Parted by ";". After a "=" come other words for the option."""
    ask: str


class Text(Record):
    label: str
    thing: str
    values: str
    ask: str
    type: str = "text"


class Act(Record):
    label: str
    ask: str


class Rows(Record):
    items: str
    """Parted by ";". After a "=" come other words for the row."""
    acts: tuple[Act, ...]


class Plan(Record):
    """One page."""

    hub: str
    title: str
    blurb: str
    visit: str
    """What someone who wants the page would say that they want to see."""
    switches: tuple[Switch, ...] = ()
    choices: tuple[Choice, ...] = ()
    texts: tuple[Text, ...] = ()
    deeds: tuple[Act, ...] = ()
    rows: Rows | None = None


class Domain(Record):
    name: str
    services: str
    """The title of the hub that holds what is special to it."""
    pages: dict[str, Plan]


@cache
def domains() -> dict[str, Domain]:
    files = sorted(asset("practice", "sites").glob("*.toml"))
    return {file.stem: Domain.model_validate(library("sites", file.name)) for file in files}


@cache
def common_pages() -> dict[str, Plan]:
    return {key: Plan.model_validate(page) for key, page in library("common.toml").items()}


def entries(listed: str) -> dict[str, str]:
    """The labels of options or rows, each with the template by which people speak of it."""
    parts = (entry.partition("=") for entry in listed.split(";"))
    return {label.strip(): f"{label.strip().lower()}|{said}".strip("|") for label, _, said in parts}
