"""The page that a step works on. Every act on it comes through here, whoever thought of it."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from sayso.agent import oversight
from sayso.agent.outside import NotDone, Unsure, once, outcome_of, settled
from sayso.agent.pauses import approve, confirm
from sayso.agent.step import call_key
from sayso.agent.web import consent
from sayso.agent.web.consent import Stuck
from sayso.agent.web.details import is_personal_field
from sayso.agent.work import Work
from sayso.errors import Cancelled
from sayso.events import Acting, Answer, Browsed, Event, Paused
from sayso.events.web import Gesture
from sayso.rules.actions import Action
from sayso.store.live import Live
from sayso.tools.web import addresses, risk
from sayso.tools.web.items import NAME, Fields
from sayso.tools.web.page import Control, Page
from sayso.tools.web.protocol import Browser
from sayso.tools.web.tab import Tab
from sayso.tools.wording import quoted

Leave = Literal["read", "search", "send"]

MOVES_BEFORE_ASKING = 40
_DISMISSING = re.compile(
    r"(?i)\W*(?:reject|decline|(?:only|just) (?:\w+ )?(?:necessary"
    r"|essential)|(?:necessary|essential)"
    r"(?: \w+)? only|no,? thanks|not now|maybe later|close|dismiss"
    r"|got it|continue shopping)\b|[x×✕]$"
)


class Moved(Exception):
    """The page is not as it was when the move was chosen, so the move has to be chosen again."""


class Visit:
    def __init__(self, work: Work, browser: Browser) -> None:
        self.work = work
        self.tab = Tab(work.step.store, browser, work.step.task)
        self.aim = -1
        self.doubts: tuple[str, ...] = ()
        """Warnings for the next approval."""
        self._counted = 0
        self._events: list[Event] = []

    @property
    def page(self) -> Page:
        return self.tab.page

    @property
    def site(self) -> str:
        return addresses.site_of(self.page.url)

    def trail(self) -> list[Browsed]:
        """This step's moves, less those that turned out not to have gone through."""
        step, events = self.work.step, self._events
        events += step.store.log.events(step.task, after=events[-1].id if events else step.since)
        outcomes = {e.id: outcome_of(e, events) for e in events if isinstance(e, Acting)}
        done = {None, *(n for n, acted in outcomes.items() if acted and acted.result == "done")}
        return [e for e in events if isinstance(e, Browsed) and e.acting in done]

    def did(self, *purposes: str) -> list[Browsed]:
        """For the present aim."""
        return [e for e in self.trail() if e.aim == self.aim and e.purpose in purposes]

    def note(self, action: Any, purpose: str, **fields: Any) -> None:
        event = Browsed(action=action, url=self.page.url, aim=self.aim, purpose=purpose, **fields)
        self.tab.note(event)

    def begin(self, url: str | None) -> None:
        """Take up the page where this step left it, or else open `url`."""
        work, events = self.work, self.work.step.events()
        for acting in (event for event in events if isinstance(event, Acting)):
            settled(work, acting.key)
        work.step.show(Live("Opening the browser"))
        if url and not self.did("start"):
            self._order("claim")
            self.open(url, "start", is_composed=url not in self.words() or "?" in url)
            return
        self.tab.attach()
        browsed = [each for each in events if isinstance(each, Browsed) and each.action != "arrive"]
        if browsed and browsed[-1].acting and browsed[-1] not in self.trail():
            self.tab.rewind(browsed[-1])  # It did not go through, and may have left an error page.
        if self._has_just_been_approved() and not self.tab.is_fresh and self.tab.can_restore():
            self.tab.restore()  # The site may have changed a price while the task waited.
        last = [event for event in self.trail() if event.action != "arrive"][-1:]
        if last and last[0].purpose == "held":
            self.open(last[0].text, "follow")
        self._check(self.page)

    def words(self) -> str:
        """What the user has said in this task. A model's paraphrase is not among it."""
        events = (*self.work.history, *self.work.step.events())
        return "\n".join(
            getattr(e, "text", "") or "" for e in events if e.type in ("request", "answer")
        )

    def open(self, url: str, purpose: str, *, is_composed: bool = False) -> None:
        consent.to_visit(self.work, self.tab, url)
        consent.to_put_in_address(self.work, url, is_composed=is_composed)
        if is_composed and url not in self.words() and risk.looks_like_an_act(url):
            confirm(self.work, "Open this address?", "It may buy, send or delete something.", url)
        self.work.step.show(Live(f"Opening {addresses.site_of(url)}"))
        move = Browsed(action="open", url=url, aim=self.aim, purpose=purpose)
        self._check(self._order("open", move, text=url))

    def go(self, action: Literal["back", "scroll"], purpose: str) -> None:
        move = Browsed(action=action, url=self.page.url, aim=self.aim, purpose=purpose)
        self._check(self._order(action, move))

    def click(
        self,
        control: Control,
        purpose: str,
        *,
        item: Fields | None = None,
        leave: Leave | None = None,
    ) -> None:
        """A `leave` below the control's own is safe: the browser holds back what goes further."""
        if control.role == "file":
            raise Stuck("Sayso gives no file to a site. Take over the page to pick one yourself.")
        if control.secret:
            return self.hand_over([control])
        state = "" if control.checked is None else "off" if control.checked else "on"
        leave = leave or risk.leave_for(control, self.page)
        return self._use("click", control, state, purpose, leave, item)

    def hover(self, control: Control, purpose: str) -> None:
        self._use("hover", control, "", purpose, "read")

    def enter(self, control: Control, purpose: str, leave: Leave | None = None) -> None:
        self._use("enter", control, "", purpose, leave or risk.leave_to_enter(control, self.page))

    def fill(
        self,
        values: Mapping[Control, str],
        purpose: str,
        *,
        unbidden: bool = False,
        is_query: bool = False,
    ) -> None:
        """Type, select or tick. `unbidden` values are a model's, and so are always shown first."""
        if secrets := [control for control in values if control.secret]:
            return self.hand_over(secrets)
        work, typed = self.work, {c: v for c, v in values.items() if c.checked is None}
        for url in dict.fromkeys(control.origin or self.page.url for control in typed):
            own = {c: v for c, v in typed.items() if (c.origin or self.page.url) == url}
            lines = {c: f"{c.name}: {value}" for c, value in own.items()}
            personal = [lines[c] for c in own if unbidden or self._is_personal(c, own[c], is_query)]
            consent.to_disclose(work, url, personal, "A site can read it as soon as it is typed.")
            if rest := "\n".join(line for line in lines.values() if line not in personal):
                action = Action(
                    "browse", ("type",), "Fill in a page", site=url, text=rest, leaves=True
                )
                oversight.permit(work, action)
        document = self.page.document
        for control, value in values.items():
            if self.page.document != document:
                raise Moved
            if control.checked is None:
                gesture: Gesture = "select" if control.role == "select" else "type"
                self._use(gesture, control, value, purpose, "read")
            else:
                self.click(control, purpose)
        return None

    def hand_over(self, secrets: list[Control]) -> None:
        self._order("point", ref=secrets[0].ref)
        consent.hand_over(self.work, self.page, secrets)

    def _is_personal(self, control: Control, value: str, is_query: bool) -> bool:
        if is_personal_field(control) and not is_query:
            return True
        is_free = control.role != "select" and not (value.isdecimal() and len(value) < 5)
        is_search = is_query or risk.is_search_box(control, self.page)
        said = consent.SEARCHING.format(value) if is_search else f"{control.label}: {value}"
        return is_free and bool(value) and consent.is_personal(self.work, said)

    def _use(
        self,
        gesture: Gesture,
        control: Control,
        text: str,
        purpose: str,
        leave: Leave,
        item: Fields | None = None,
    ) -> None:
        if leave == "send":
            return self._submit(gesture, control, text, purpose, item)
        before = self.page
        self.work.step.show(Live(f"Using {quoted(control.name)}"))
        move = self.tab.move(gesture, control, text=text, aim=self.aim, purpose=purpose)
        page = self._order(gesture, ref=control.ref, text=text, leave=leave)
        is_held = page.held and page.held.why == "sends" and gesture not in ("type", "hover")
        is_field = control.checked is not None or gesture == "select"
        if page.asked or (
            is_held and page.held and (page.held.navigates or is_field or page.text == before.text)
        ):
            if is_field:  # As it was, so that the approved use does the same again.
                self._order(gesture, ref=control.ref, text=control.value)
            return self._submit(gesture, control, text, purpose, item)
        if not _came_to_nothing(page):
            self.tab.note(move.model_copy(update={"repeatable": not (page.download or page.held)}))
        self.tab.note_arrival(before)
        return self._check(page, control)

    def _submit(
        self, gesture: Gesture, control: Control, text: str, purpose: str, item: Fields | None
    ) -> None:
        work, before = self.work, self.page
        which = f" for {item[NAME]}" if item else ""
        summary = f"Press {quoted(control.name)}{which} on {self.site}"
        if gesture != "click" or control.checked is not None:
            summary = f"Send {quoted(control.name)} to {self.site}"
        own = {move.label for move in self.tab.moves_here}
        card = consent.submission(work, before, control, summary, own, item)
        card = card.model_copy(update={"warnings": (*self.doubts, *card.warnings)})
        boxes = [e.text for e in self.did("asked") if e.label == control.label]
        if boxes:
            card = card.model_copy(
                update={"why": f"The page asks: {quoted(boxes[-1], 300)} {card.why}"}
            )
        turn = sum(e.label == control.label and e.acting is not None for e in self.trail())
        key = call_key(before.url, control.label, card.preview, turn)
        move = self.tab.move(gesture, control, text=text, aim=self.aim, purpose=purpose)

        def ask() -> str:
            self._check(self._order("point", ref=control.ref), control)
            return approve(work, card).decision

        def act() -> str:
            acting = work.step.store.log.latest_id(work.step.task, Acting)
            self.tab.note(move.model_copy(update={"acting": acting, "repeatable": False}))
            form = before.form_of(control)
            if form and not addresses.refusal(form.action, self.tab.typed):
                self.tab.sites.add(addresses.site_of(form.action))  # The card said where it goes.
            confirms = boxes[-1] if boxes else ""
            page = self.tab.order(
                gesture, ref=control.ref, text=text, leave="send", confirms=confirms
            )
            if _came_to_nothing(page) or (page.asked and not page.sent):
                raise NotDone(page.asked or (page.trouble.text if page.trouble else ""))
            if (
                page.trouble
                and page.trouble.kind != "refused"
                and page.status not in range(400, 500)
            ):
                raise Unsure(page.trouble.text)
            if not page.sent and page.document == before.document:
                self.tab.note(move.model_copy(update={"aim": None, "purpose": "again"}))
            return "\n".join([*page.alerts, page.text[:500]])

        try:
            once(work, summary, self.site, key, ask, act)
        except NotDone:
            if self.page.asked:
                self.note("skip", "asked", label=control.label, text=self.page.asked)
                raise Moved from None
        finally:
            self.tab.note_arrival(before)
        self._check(self.page, control, is_answer=True)

    def _order(self, action: Any, log: Browsed | None = None, **fields: Any) -> Page:
        if self.work.step.cancelled():
            raise Cancelled
        laps = (
            sum(e.by == "agent" and e.action != "arrive" for e in self.trail())
            // MOVES_BEFORE_ASKING
        )
        if laps > self._counted:
            confirm(
                self.work, f"That was {laps * MOVES_BEFORE_ASKING} moves on the web. Shall I go on?"
            )
            self._counted = laps
        before = self.page
        page = self.tab.order(action, **fields)
        if log and not (page.trouble and page.trouble.kind == "taken"):
            self.tab.note(log)
            self.tab.note_arrival(before)
        return page

    def _check(self, page: Page, used: Control | None = None, *, is_answer: bool = False) -> None:
        """Deal with what the page threw up, or end the errand with what was seen."""
        if page.said:
            self.work.step.tell(f"The page says: {quoted(page.said, 300)}")
        if page.held and page.held.why == "site":
            self.note("skip", "held", text=page.held.url)
            return self.open(page.held.url, "follow")
        if page.held and page.held.navigates:
            self.work.step.tell("The page tried to submit something by itself. I held that back.")
        if (trouble := page.trouble) is None or (is_answer and page.status in range(400, 500)):
            return None
        if trouble.kind == "taken":
            raise Cancelled
        if used and trouble.kind in ("gone", "covered") and len(self.did("lost")) < 3:
            self.note("skip", "lost", label=used.label, text=trouble.text)
            ways = [c for c in page.usable if c.ref != used.ref and _DISMISSING.match(c.label)]
            if trouble.kind == "covered" and ways:
                self.click(ways[0], "dismiss", leave="read")
            raise Moved
        what = f"I could not use {quoted(used.name)}. " if used else ""
        raise Stuck(f"{what}{trouble.text}")

    def _has_just_been_approved(self) -> bool:
        events = self.work.step.events()
        asked = {e.decision.id: e.decision.kind for e in events if isinstance(e, Paused)}
        last = [e for e in events if isinstance(e, Answer | Browsed)][-1:]
        return any(
            isinstance(e, Answer) and e.approved and asked.get(e.decision) == "approval"
            for e in last
        )


def _came_to_nothing(page: Page) -> bool:
    return bool(page.trouble and page.trouble.kind in ("gone", "covered", "taken"))
