"""Tasks on a site. Each function here makes one; `{url}` in a request is the home page."""

from dataclasses import dataclass

from .server import Server
from .site import Deed, Page, Place, Site


@dataclass(frozen=True)
class Errand:
    kind: str
    request: str
    site: Site
    key: str
    """The field, the deed or the page."""
    value: str | bool = True
    id: str = ""

    is_web = True
    owes_question = False

    @property
    def place(self) -> Place:
        if self.kind == "go":
            return self.site.place_of(self.key, Page)
        return self.site.place_of(self.key)

    @property
    def picks(self) -> tuple[str, ...]:
        """What the user would choose among options, the best first."""
        thing, trail = self.place.thing, self.place.trail[::-1]
        if isinstance(thing, Deed):
            return tuple(filter(None, (thing.key, thing.row, thing.confirm, thing.label, *trail)))
        return (*([self.value] if isinstance(self.value, str) else []), self.key, *trail)

    @property
    def words(self) -> str:
        """The answer to a question."""
        return self.value if isinstance(self.value, str) else self.key

    def is_done(self, server: Server) -> bool:
        changes = {key: str(value).casefold() for key, value in server.changes().items()}
        if self.kind == "go":
            return not changes and server.shown == self.place.path
        return changes == {self.key: str(self.value).casefold()}


class On:
    def __init__(self, site: Site):
        self._site = site

    def switch(self, request: str, label: str, value: bool) -> Errand:
        return Errand("switch", request, self._site, label, value)

    def option(self, request: str, label: str, value: str) -> Errand:
        return Errand("option", request, self._site, label, value)

    def text(self, request: str, label: str, value: str) -> Errand:
        return Errand("text", request, self._site, label, value)

    def row(self, request: str, label: str, row: str) -> Errand:
        return Errand("row", request, self._site, Deed(label, row=row).key)

    def deed(self, request: str, label: str) -> Errand:
        return Errand("deed", request, self._site, label)

    def go(self, request: str, page: str) -> Errand:
        return Errand("go", request, self._site, page)
