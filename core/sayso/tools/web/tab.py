"""One task's page. What happens on it is logged, so that it can be brought back in any process."""

from collections.abc import Sequence
from typing import Any

from sayso.events import Answer, Browsed, Event, Request
from sayso.store import Store
from sayso.tools.web import addresses
from sayso.tools.web.page import TEXT_ROLES, Control, Page, Session
from sayso.tools.web.protocol import Browser, Order


class Tab:
    def __init__(self, store: Store, browser: Browser, task: str) -> None:
        self._store = store
        self._browser = browser
        self._task = task
        self.page = Page()
        self.seek: tuple[str, ...] = ()
        self.is_fresh = False
        """The page was loaded through this object, and has not been left waiting since."""
        events = store.log.events(task)
        self.typed = typed_sites(events) | {addresses.site_of(store.settings.get().search)}
        visited = (
            url for url in store.browsing.addresses_visited() if not addresses.is_private(url)
        )
        self.sites = self.typed | set(map(addresses.site_of, visited))
        kept = store.browsing.session(task)
        self._session = Session.model_validate_json(kept) if kept else None
        self._logged = [event for event in events if isinstance(event, Browsed)]

    @property
    def address(self) -> str:
        """Where the task last was."""
        return next((e.url for e in reversed(self._logged) if e.action == "arrive"), "")

    @property
    def moves_here(self) -> list[Browsed]:
        """What has been done on the page since it was loaded."""
        arrivals = [at for at, event in enumerate(self._logged) if event.action == "arrive"]
        return self._logged[arrivals[-1] + 1 :] if arrivals else []

    def attach(self, *, claim: bool = True) -> Page:
        """The page as it is. A browser that does not have it loads and fills it again."""
        kept = self._session
        page = self.order("claim" if claim else "look")
        # Another front end's browser may have taken the task further than this one's page.
        is_behind = kept and _plain(kept.url) != _plain(page.url) and not page.session.signed_in
        if self.address and (is_behind or not page.url):
            self._session = kept
            return self.restore()
        self.note_arrival(self.page)
        return self.page

    def can_restore(self) -> bool:
        """Whether loading the page again would lose nothing that is on it."""
        moves = self.moves_here
        sent = sum(not e.repeatable for e in moves) - sum(e.purpose == "again" for e in moves)
        is_lost = sent or any(e.by == "user" for e in moves)
        has_secret = any(each.secret and each.filled for each in self.page.controls)
        return not (is_lost or has_secret or self.page.session.markup)

    def restore(self) -> Page:
        session = self._starting_session()
        url, moves = session.url or self.address, self.moves_here
        self.order("restore", text=url, session=session)
        if _plain(self.page.url) != _plain(self.address) or self.page.trouble:
            self.note_arrival(self.page)
            return self.page
        for move in (each for each in moves if each.repeatable and each.role):
            self._repeat(move)
        return self.page

    def rewind(self, to: Browsed) -> Page:
        """Back to the page as it was just before an earlier move."""
        earlier = [event for event in self._logged if event.id < to.id]
        start = max(at for at, event in enumerate(earlier) if event.action == "arrive")
        self.note(Browsed(action="arrive", url=to.url, text=earlier[start].text))
        for move in (each for each in earlier[start:] if each.repeatable and each.role):
            self.note(move.model_copy(update={"aim": None, "purpose": "refill", "time": to.time}))
        self._session = self._starting_session().model_copy(update={"url": to.url, "markup": ""})
        return self.restore()

    def order(self, action: Any, **fields: Any) -> Page:
        before = self.page
        if action == "open" and not before.url:
            fields["session"] = self._starting_session().model_copy(update={"markup": ""})
        order = Order(
            task=self._task, action=action, seek=self.seek, sites=tuple(self.sites), **fields
        )
        self.page = page = self._browser.perform(order)
        self.is_fresh |= action == "restore" or before.document not in ("", page.document)
        for shown in page.shown:
            if shown.action == "open":
                self.typed.add(addresses.site_of(shown.url))
            elif _plain(shown.url) != _plain(self.address):
                self.note(Browsed(action="arrive", url=shown.url, by="user"))
            self.note(Browsed(by="user", **shown.model_dump()))
        self.sites |= self.typed
        if page.url and page.session != self._session:
            self._session = session = page.session
            self._store.browsing.keep_session(
                self._task, session.model_dump_json(), signed_in=session.signed_in
            )
        return page

    def peek(self, url: str) -> Page:
        """Read a page with this task's cookies, sending nothing, and leaving its own as it is."""
        session = self._starting_session().model_copy(update={"markup": ""})
        order = Order(
            task=self._task, action="peek", text=url, sites=tuple(self.sites), session=session
        )
        return self._browser.perform(order)

    def note(self, event: Browsed) -> Browsed:
        """Written even if the task has been stopped meanwhile: it happened all the same."""
        self._logged.append(stored := self._store.log.append(self._task, event))
        return stored

    def move(self, action: Any, control: Control, **fields: Any) -> Browsed:
        """A move on the page as it now is, for the log."""
        alike = self.page.alike(control.role, control.label)
        nth = next((at for at, each in enumerate(alike) if each.ref == control.ref), 0)
        place = {"role": control.role, "label": control.label, "nth": nth}
        return Browsed(action=action, url=self.page.url, **place | fields)

    def note_arrival(self, before: Page) -> None:
        """Log the page if it is another than `before`, or than the one that was last logged."""
        page = self.page
        is_new = page.document != before.document or _plain(page.url) != _plain(self.address)
        if page.url and is_new:
            self.note(Browsed(action="arrive", url=page.url, text=page.title))

    def _repeat(self, move: Browsed) -> None:
        """With leave only to read, so that nothing is sent a second time."""
        if move.role == "text":
            self.seek = (*self.seek, move.label)
            self.order("look")
        alike = self.page.alike(move.role, move.label)
        if not alike or (control := alike[min(move.nth, len(alike) - 1)]).secret:
            return
        if move.text in ("on", "off") and control.checked == (move.text == "on"):
            return
        if not (control.role in (*TEXT_ROLES, "select") and control.value == move.text):
            self.order(move.action, ref=control.ref, text=move.text)

    def _starting_session(self) -> Session:
        """The task's own cookies come last, and so stand over those of the kept log-ins."""
        own = self._session or Session()
        kept = [cookie for each in self._store.browsing.logins().values() for cookie in each]
        return own.model_copy(update={"cookies": tuple(dict.fromkeys([*kept, *own.cookies]))})


def typed_sites(events: Sequence[Event]) -> set[str]:
    """The sites that the user has named in this task. No page, file or model can add one."""
    written = [
        address
        for event in events
        if isinstance(event, Request | Answer)
        for address in addresses.written_in(event.text or "")
    ]
    written += [
        event.url
        for event in events
        if isinstance(event, Browsed) and (event.by, event.action) == ("user", "open")
    ]
    return {addresses.site_of(addresses.complete(each)) for each in written} - {""}


def _plain(url: str) -> str:
    """Without a fragment, unless that is a script's own path."""
    place, _, fragment = url.partition("#")
    return url if fragment.startswith(("/", "!")) else place
