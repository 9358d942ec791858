"""A small self-service site, as data. Its state is a value for each field, and the deeds done."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

State = dict[str, str | bool]


def slug(label: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", label.lower().replace("'", "")))


class Field:
    """A box to tick if the value is a bool, a list if there are options, and otherwise text."""

    def __init__(self, label: str, value: str | bool, options: str = "", *, hint: str = ""):
        self.label, self.value, self.hint = label, value, hint
        self.options = options.split("|") if options else []
        self.name = slug(label).replace("-", "_")


class Radios(Field):
    pass


class Form:
    def __init__(self, button: str, *fields: Field):
        self.button, self.fields = button, fields
        self.name = fields[0].name


@dataclass(frozen=True)
class Deed:
    """A button. With `confirm`, it leads to a page whose button has that label."""

    label: str
    confirm: str = ""
    row: str = ""

    @property
    def key(self) -> str:
        return f"{self.label}: {self.row}" if self.row else self.label


class Page:
    """Among another page's blocks, it shows as a link with its `blurb`. A string is a paragraph."""

    def __init__(self, label: str, *blocks, blurb: str = ""):
        self.label, self.blocks, self.blurb = label, blocks, blurb


class Rows:
    """Each row has the deeds beside it, or, with `link`, on a page of its own behind that link."""

    def __init__(self, header: str, *rows: str, deeds: tuple[Deed, ...] = (), link: str = ""):
        self.header, self.link = header.split("|"), link
        self.rows = []
        for cells in (row.split("|") for row in rows):
            own = [Deed(deed.label, deed.confirm, cells[0]) for deed in deeds]
            facts = (f"{name}: {cell}" for name, cell in zip(self.header, cells, strict=True))
            self.rows.append((cells, [Page(cells[0], *facts, *own)] if link else own))

    @property
    def blocks(self) -> list:
        return [block for _, beside in self.rows for block in beside]


class Section:
    def __init__(self, label: str, *blocks):
        self.label, self.blocks = label, blocks


class Fold(Section):
    """A `details` element, closed at first."""


class Tabs:
    def __init__(self, *sections: Section):
        self.blocks = sections


@dataclass(frozen=True)
class Look:
    menu: Literal["bar", "side", "tiles"]
    fields: Literal["for", "wrapped", "table"]
    rows: Literal["table", "list", "cards"]
    buttons: Literal["button", "input"]
    saved: str
    """What the site says after a change."""


@dataclass(frozen=True)
class Place:
    path: str
    """Of the page that shows the thing. A page shows itself."""
    trail: tuple[str, ...]
    """The pages and sections that lead to it."""
    thing: Page | Form | Deed


class Site:
    """The pages among `blocks` make the menu, and the rest the home page."""

    def __init__(self, name: str, look: Look, *blocks, footer: tuple[Page, ...] = ()):
        self.name, self.look, self.footer = name, look, footer
        self.menu = [block for block in blocks if isinstance(block, Page)]
        self.home = Page(name, *(block for block in blocks if block not in self.menu))
        self.places = [Place("/", (), self.home), *_places((*blocks, *footer), "/", ())]
        self.pages = {p.path: p.thing for p in self.places if isinstance(p.thing, Page)}

    def first_state(self) -> State:
        things = [place.thing for place in self.places]
        state: State = {deed.key: False for deed in things if isinstance(deed, Deed)}
        forms = [form for form in things if isinstance(form, Form)]
        return state | {field.label: field.value for form in forms for field in form.fields}

    def place_of(self, key: str, kind: type | tuple[type, ...] = (Form, Deed)) -> Place:
        """The one field, deed or page of that name."""
        (found,) = [p for p in self.places if isinstance(p.thing, kind) and key in _keys(p.thing)]
        return found


def below(path: str, label: str) -> str:
    return f"{path.rstrip('/')}/{slug(label)}"


def _places(blocks, path: str, trail: tuple[str, ...]) -> Iterator[Place]:
    for block in blocks:
        match block:
            case Form() | Deed():
                yield Place(path, trail, block)
            case Page():
                yield (page := Place(below(path, block.label), (*trail, block.label), block))
                yield from _places(block.blocks, page.path, page.trail)
            case Section():
                yield from _places(block.blocks, path, (*trail, block.label))
            case Rows() | Tabs():
                yield from _places(block.blocks, path, trail)


def _keys(thing: Page | Form | Deed) -> list[str]:
    if isinstance(thing, Form):
        return [field.label for field in thing.fields]
    return [thing.key if isinstance(thing, Deed) else thing.label]
