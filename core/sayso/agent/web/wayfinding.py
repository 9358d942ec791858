"""An errand that names a goal and not the clicks, such as "stop the newsletter".

At each page the policy picks one of the moves that `ways` finds. `Visit` makes it, and asks the
user exactly as it would for any other.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urljoin

from sayso.agent.forks.model import FINISH, MOST_MOVES, RETURN, Stride, commitment
from sayso.agent.pauses import ask, insist, numbered
from sayso.agent.web import catalogue, details, following, forms
from sayso.agent.web.aims import BASKET, Aim
from sayso.agent.web.consent import Stuck
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.web.ways import ASK, OPEN, Way, place_of, twins_of
from sayso.agent.web.weighing import fork_at
from sayso.agent.wording import terms
from sayso.events import Browsed, Decision, Event
from sayso.events.forks import Change, Forked, Move, Went
from sayso.tools.web import addresses, risk
from sayso.tools.web.items import PRICE, offers
from sayso.tools.web.page import FIELD_ROLES, Page
from sayso.tools.wording import quoted

_MOST_OPTIONS = 12
_PURPOSE = "way"
_DOUBTFUL = 0.4
"""The match below which a deed is more often wrong than right, on the tuning tasks."""
_LOGGING_IN = re.compile(r"(?i)\b(?:log|sign) ?(?:in|on)\b")
_SPELT_OUT = re.compile(
    r"(?i)(?:click|tap|press|push|hit|focus|follow|submit|close (?:the |this )?(?:dialog|pop|ban)"
    r"|dismiss|enter|type|input|scroll|expand|unfold|go back|back|search|look up|google"
    r"|open (?:the )?(?:\w+ )?(?:result|link|one|item|tab)|download|check ?out|summari[sz]e|sum up"
    r"|read|translate|explain|fill)\b"
)
_A_PAGE = re.compile(r"(?i)\bthe (?!home|main|front|web)([\w-]+) page\b")
_FOR_A_PAGE = re.compile(
    r"(?i)\b(?:find(?: me)?|where(?:['’]s| is)) (?:the|a) (?:right )?page\b"
    r"|\? (?:open that|(?:pull|bring) that up) (?:on|at)\b"
)
_BEFORE_AN_ADDRESS = "from|at|on|in|via|using|of|with|go to|open|visit"
_ON_A_FIELD = ("pick", "untick", "enter")
_ORDERING = re.compile(r"(?i)\b(?:(?:re-?)?order|buy|purchase|book|reserve|restock)\b")
_ASKING = re.compile(
    r"(?i)(?:^|[.,:;!?-] |\b(?:please|you|and) )(?:wh(?:at|en|o|ich|y)"
    r"|(?:where|how)(?! (?:can|do) I)"
    r"|(?:is|are|do|does|can I)\b.*\?|tell me|check|compare|list"
    r"|(?:get|find|look up|give)(?: me| out)? (?:the|their|its|wh\w+|if))(?!\w)"
)


def goal_in(request: str, site: str = "") -> str:
    """Without the site's address, and the word that leads to it."""
    written = addresses.written_in(request)
    own = [each for each in written if addresses.site_of(addresses.complete(each)) == site]
    for address in own or written:
        place = rf"(?i)(?:\b(?:{_BEFORE_AN_ADDRESS}) )?<?\(?{re.escape(address)}\)?>?"
        request = re.sub(place, " ", request)
    return re.sub(r" ([,.?!:])", r"\1", " ".join(request.split())).strip(" ,:-–")


def is_a_goal(page: Page, request: str, aims: Sequence[Aim]) -> bool:
    """Not a question, an order in a shop, a form to fill in, or clicks that are spelt out."""
    if _FOR_A_PAGE.search(request):
        return True
    verbs = {aim.verb for aim in aims}
    if verbs & {"add", "check_out", "download"} or any(_SPELT_OUT.match(a.words) for a in aims):
        return False
    if any(_names_a_control(page, aim) for aim in aims):
        return False
    if not aims[0].words:  # Only an address, or a page of that site.
        named = _A_PAGE.search(goal_in(request))
        return bool(named and not set(terms(named[1])) & set(terms(f"{page.title} {page.url}")))
    if verbs & {"read", "find"} and _ASKING.search(goal_in(request)):
        return False
    fields = [
        each
        for each in page.usable
        if each.role in FIELD_ROLES and each.region != "nav" and not risk.is_search_box(each, page)
    ]
    if verbs <= {*_ON_A_FIELD, "press"}:
        is_instructing = re.match(r"(?i)select|choose|pick|(?:un)?(?:tick|check)", aims[0].words)
        return not (fields and verbs & {*_ON_A_FIELD}) and not (is_instructing and len(aims) > 1)
    has_basket = any(re.search(rf"(?i)\b{BASKET}\b", each.name) for each in page.controls)
    has_prices = any(PRICE in found for _, found in offers(page))
    is_ordering = "buy" in verbs and _ORDERING.match(aims[0].words) and catalogue.search_box(page)
    is_form = len(fields) > ("fill" not in verbs) and forms.button_of(page)
    return not (has_basket or has_prices or is_ordering or is_form)


def _names_a_control(page: Page, aim: Aim) -> bool:
    """As "Open Pricing" and "Select File > Print" do. A deed may go on to a confirmation."""
    if aim.verb not in ("press", "pick") or aim.rest == aim.words:
        return False
    names = {name.casefold() for name in following.names_in(aim)}
    return any(each.label.casefold() in names for each in page.usable if each.label)


def find_way(visit: Visit) -> None:
    """Returns when the policy takes the goal to be met."""
    work, policy = visit.work, visit.work.resources.policy
    goal = goal_in(work.words, visit.site)
    while True:
        events = work.step.events()
        past, pending = strides_in(events)
        if past and past[-1].move.verb == FINISH:
            return
        if sum(isinstance(event, Went) for event in events) >= MOST_MOVES:
            raise Stuck(f"I made {MOST_MOVES} moves without finding where that is done.")
        before = visit.page
        if not pending and (not past or _is_walled(before, past[-1])):
            forms.hand_over_any(visit)
        fork, ways = fork_at(before, goal, past, policy.meanings)
        if pending is None:
            chosen, by = policy.choose(work.step, fork, past)
            pending = work.step.record(Forked(fork=fork, chosen=chosen, by=by, url=before.url))
        move = pending.fork.moves[pending.chosen]
        way = next((way for way in ways if way.words == move.words), None)
        if any(each.id > pending.id for each in visit.did(_PURPOSE)):  # Cut off after acting.
            change = _cut_off(pending, before, visit.did(_PURPOSE)[-1])
        elif way and fork.place == pending.fork.place:
            try:
                way = _settled(visit, way, ways, goal)
                visit.doubts = _doubts(made.move if (made := commitment(past)) else move)
                _make(visit, way, events)
            except Moved:
                continue
            change = _change(way, before, visit.page)
        else:  # The user has moved the page on.
            change = None
        work.step.record(Went(change=change))
        if change:
            stride = Stride(fork=pending.fork, chosen=pending.chosen, by=pending.by, change=change)
            policy.saw(stride, before, visit.page)


def strides_in(events: Sequence[Event]) -> tuple[list[Stride], Forked | None]:
    """The moves that were made, and the one that was picked and has yet to be."""
    past: list[Stride] = []
    pending = None
    for event in events:
        if isinstance(event, Forked):
            pending = event
        elif isinstance(event, Went) and pending:
            if event.change:
                made = {"fork": pending.fork, "chosen": pending.chosen, "by": pending.by}
                past.append(Stride.model_validate(made | {"change": event.change}))
            pending = None
    return past, pending


def _is_walled(page: Page, last: Stride) -> bool:
    """Whether a link to something else has led to a log-in."""
    passwords = [c for c in page.controls if c.secret == "login" and c.region != "nav"]
    buttons = (each.label for each in page.usable if each.submits and each.region != "nav")
    was_sought = _LOGGING_IN.search(last.move.thing) or last.change.kind != "open"
    return bool(passwords and not was_sought and any(map(_LOGGING_IN.search, buttons)))


def _doubts(deed: Move) -> tuple[str, ...]:
    if deed.facts.get("match", 0.0) >= _DOUBTFUL:
        return ()
    return ("Sayso found nothing that plainly fits your request, so this is a guess.",)


def _settled(visit: Visit, way: Way, ways: Sequence[Way], goal: str) -> Way:
    """The user fills in what their request leaves open. No policy can stand in for that."""
    control, work, why = way.control, visit.work, "Your request does not say."
    if control and way.verb == ASK:
        prompt, page = f"What should {quoted(way.thing)} be?", visit.page
        field = details.as_one(control, page.controls) if control.role == "radio" else control
        if field.options:
            options = numbered([each for each in field.options if each][:_MOST_OPTIONS])
            said = insist(
                work, Decision(kind="choice", prompt=prompt, why=why, options=options)
            ).label
        else:
            said = ask(work, prompt, why)
        if control.role == "radio":
            control, said = (
                next(c for c in page.alike("radio", said) if c.group == control.group),
                "on",
            )
        change = Change(kind="set", target=control.name, value=said)
        return replace(way, control=control, value=said, outcomes=(change, *way.outcomes[1:]))
    if len(twins := twins_of(way, ways, goal)) > 1:
        options = numbered([each.thing for each in twins])
        card = Decision(kind="choice", prompt="Which do you mean?", why=why, options=options)
        return twins[int(insist(work, card).id) - 1]
    return way


def _make(visit: Visit, way: Way, events: Sequence[Event]) -> None:
    control = way.control
    if way.verb in (OPEN, RETURN):
        urls = [e.url for e in events if isinstance(e, Forked) and way.recalls in e.fork.moves]
        visit.open(urljoin(urls[-1], way.value), _PURPOSE)
    elif control and control.role in FIELD_ROLES:
        visit.fill({control: way.value}, _PURPOSE)
    elif control:
        own = visit.page.fields_with(control) if control.submits else []
        if secrets := [each for each in own if each.secret and not each.filled]:
            visit.hand_over(secrets)
        forms.amend(visit, own)
        visit.click(control, _PURPOSE)


def _change(way: Way, before: Page, after: Page) -> Change:
    possible = {each.kind: each for each in way.outcomes}
    if way.verb == FINISH:
        return Change()
    form = before.form_of(way.control) if way.control and way.control.submits else None
    is_fetched = (
        way.verb in (OPEN, RETURN)
        or (way.control and way.control.href)
        or (form and form.method == "get")
    )
    is_new = after.document != before.document or place_of(after.url) != place_of(before.url)
    if after.sent and "send" in possible and not is_fetched:
        return possible["send"]
    if is_new:
        return Change(kind="open", target=place_of(after.url))
    if "set" in possible:
        return possible["set"]
    has_grown = (after.text, len(after.controls)) != (before.text, len(before.controls))
    return possible.get("reveal", Change()) if has_grown else Change()


def _cut_off(pending: Forked, page: Page, made: Browsed) -> Change:
    """What the move must have done, now that the page from before it is gone."""
    possible = {each.kind: each for each in pending.fork.moves[pending.chosen].outcomes}
    if made.acting and "send" in possible:
        return possible["send"]
    if place_of(page.url) != pending.fork.place:
        return Change(kind="open", target=place_of(page.url))
    return possible.get("set") or possible.get("reveal", Change())
