"""What a browser reports of a page. All of its text is data, from a source that is not trusted."""

from typing import Literal

from sayso.events import Record

Secret = Literal["login", "code", "payment", "captcha"]
TroubleKind = Literal[
    "unreachable", "refused", "gone", "covered", "crashed", "hung", "taken", "file"
]
TEXT_ROLES = ("textbox", "searchbox")
FIELD_ROLES = (*TEXT_ROLES, "select", "checkbox", "radio")


class Control(Record):
    ref: str
    """Names it in an order, until the page is next loaded."""
    role: str
    label: str
    value: str = ""
    """A secret field's value is never reported."""
    filled: bool = False
    checked: bool | None = None
    expanded: bool | None = None
    """For a tab, whether it is the one in view."""
    disabled: bool = False
    required: bool = False
    optional: bool = False
    """The page says so. Many leave both unsaid."""
    readonly: bool = False
    options: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    """The value that each option sends."""
    multiple: bool = False
    href: str = ""
    kind: str = ""
    """An input's type, such as "email"."""
    hints: str = ""
    """Its name, id, classes, `rel` and `autocomplete`, as words."""
    group: str = ""
    """The question that a radio button or a tick box answers."""
    form: str = ""
    submits: bool = False
    secret: Secret | None = None
    error: str = ""
    region: Literal["main", "nav", "dialog"] = "main"
    origin: str = ""
    """The address of its frame, if that is not the page's."""

    @property
    def name(self) -> str:
        return self.label.rstrip(":* ") or self.hints or self.role


class Form(Record):
    ref: str
    action: str
    method: str
    is_search: bool = False
    hidden: tuple[tuple[str, str], ...] = ()
    unseen: tuple[tuple[str, str], ...] = ()
    """Ordinary fields that hold a value, and are not in view."""


class Cell(Record):
    key: str
    """A column's heading, or else where the text stands in the item's markup."""
    text: str
    kind: Literal["text", "headed", "title", "link", "struck"] = "text"


class Item(Record):
    cells: tuple[Cell, ...]
    controls: tuple[str, ...] = ()


class Trouble(Record):
    kind: TroubleKind
    text: str


class Held(Record):
    """A request that the browser kept back."""

    url: str
    why: Literal["site", "sends"]
    navigates: bool


class Shown(Record):
    """A move that the user made while they had the page."""

    action: Literal["click", "type", "select", "open"]
    url: str
    role: str = ""
    label: str = ""
    text: str = ""
    repeatable: bool = False


class Session(Record):
    """What brings a page back in another process. It is kept apart from the log."""

    url: str = ""
    cookies: tuple[str, ...] = ()
    storage: dict[str, dict[str, dict[str, str]]] = {}  # noqa: RUF012
    """By origin, then "localStorage" or "sessionStorage"."""
    markup: str = ""
    """The page itself, if it answered a submitted form: to load it again would submit again."""
    signed_in: bool = False
    """The user has had the page, so the cookies may hold a log-in."""


class Page(Record):
    url: str = ""
    """Empty when the task has no page in this browser."""
    title: str = ""
    status: int = 200
    document: str = ""
    """Differs for each load."""
    controls: tuple[Control, ...] = ()
    forms: tuple[Form, ...] = ()
    lists: tuple[tuple[Item, ...], ...] = ()
    """Sets of repeated items, the fullest first."""
    text: str = ""
    """The main content, with a line for each block."""
    alerts: tuple[str, ...] = ()
    more_below: bool = False
    is_cut: bool = False
    """It has more controls, items or text than a browser reports."""
    trouble: Trouble | None = None
    held: Held | None = None
    said: str = ""
    """The message of an alert box, which was closed."""
    asked: str = ""
    """The question of a confirmation box, which was answered with no."""
    sent: bool = False
    """The order made the page send something, or change what it stores."""
    download: tuple[str, str] | None = None
    """A file's name, and where it lies until the next order."""
    shown: tuple[Shown, ...] = ()
    session: Session = Session()

    def control(self, ref: str) -> Control | None:
        return next((each for each in self.controls if each.ref == ref), None)

    def form_of(self, control: Control) -> Form | None:
        return next((each for each in self.forms if each.ref == control.form), None)

    def fields_with(self, control: Control) -> list[Control]:
        """Those of its form. Outside any form, all that no other button submits."""
        fields = [each for each in self.controls if each.role in FIELD_ROLES]
        if control.form:
            return [each for each in fields if each.form == control.form]
        taken = {each.form for each in self.controls if each.submits}
        return [each for each in fields if each.form not in taken]

    def alike(self, role: str, label: str) -> list[Control]:
        return [each for each in self.controls if (each.role, each.label) == (role, label)]

    @property
    def usable(self) -> list[Control]:
        """Those of an open dialog come first."""
        enabled = (each for each in self.controls if not each.disabled)
        return sorted(enabled, key=lambda each: each.region != "dialog")
