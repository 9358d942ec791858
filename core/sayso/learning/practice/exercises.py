"""An exercise is a request, the user who makes it, and a result that can be checked."""

from typing import Literal

from sayso.events import Record
from sayso.events.forks import Change
from sayso.learning.practice.users import User

__all__ = ["SITE", "Exercise", "Origin", "Prop"]

Origin = Literal["sample", "folder"]

SITE = "{site}"


class Prop(Record):
    """A file that is put into the scratch folder for one exercise."""

    path: str
    text: str = ""
    like: str = ""
    """A file of the folder whose bytes it has, in place of `text`."""


class Exercise(Record):
    id: str
    kind: str
    origin: Origin
    """With "sample", all of its text ships with Sayso."""
    request: str
    """A site's address stands as `SITE`."""
    place: str
    """The site or folder, by a name that is the same in every process."""
    is_web: bool = False
    topic: str = ""
    """On a site, the library's entry that it is about, however this site words it."""
    goal: tuple[Change, ...] = ()
    """The changes that meet the request. An edit may bring in `extras` beside its value."""
    user: User

    equals: tuple[tuple[Change, ...], ...] = ()
    """Other changes that meet it as well. In a tie, `goal` is the one that the user prefers."""
    props: tuple[Prop, ...] = ()
    original: str = ""
    """The file whose bytes a new one must have."""
    loses: str = ""
    """The words that an edit must take out."""
    extras: str = ""
    """The words that an edit may bring in."""
    answer: str = ""
    """What the reply must say."""
    found: str = ""
    """The file that the reply must point to."""
    state: dict[str, str] = {}  # noqa: RUF012
    """Exactly what the site's ledger must hold."""
    equal_states: tuple[dict[str, str], ...] = ()
