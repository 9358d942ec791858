"""The `browse` tool: finds out where to go, and sees the request's aims through in order."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from sayso.agent import prompts
from sayso.agent.pauses import ask
from sayso.agent.web import catalogue, checkout, downloading, following, forms, reading, shopping
from sayso.agent.web.aims import BASKET, QUOTED, Aim, Verb, aims_in
from sayso.agent.web.consent import Stuck
from sayso.agent.web.following import NoSuchControl
from sayso.agent.web.steering import steer
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.web.wayfinding import find_way, is_a_goal
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work, beyond_me, miss
from sayso.events import Acting
from sayso.tools.web import addresses
from sayso.tools.web.items import NAME, PRICE, best_list, offers
from sayso.tools.wording import listed

_INSTRUCTIONS: dict[str, Callable[[Visit, Aim], None]] = {
    "press": following.press,
    "pick": following.pick,
    "untick": following.pick,
    "enter": following.enter,
    "expand": following.expand,
    "search": following.look_for,
    "fill": following.fill,
}
_ANYWHERE = re.compile(r"(?i)\b(?:the web|the internet|online|google)\b")
_NEEDING_A_SITE = ("buy", "add", "fill", "download", "check_out", "press", "pick", "enter")
_TO_A_PLACE = r"\b(?:at|on|via|using|from|go to|open|visit)"
_MOST_TRIES = 60


def browse(work: Work) -> Result:
    if work.resources.browser is None:
        return beyond_me(work, "This program gave Sayso no browser, so I can't go online.")
    visit, aims = Visit(work, work.resources.browser), aims_in(work.words)
    visit.tab.seek = tuple(filter(None, (name for aim in aims for name in following.names_in(aim))))
    try:
        url = _address(visit, aims)
        is_here = work.argument("here") or aims[0].verb in _NEEDING_A_SITE
        if url is None and (_ANYWHERE.search(work.words) or not (is_here and visit.tab.address)):
            return reading.search_the_web(visit, f"{work.words} {work.argument('details')}".strip())
        visit.begin(url)
        downloading.keep_download(visit)
        is_a_file = any(each.action == "download" for each in visit.trail())
        if is_a_file and all(aim.verb != "download" for aim in aims):
            aims = [Aim("download", "", "")]
        if _is_a_goal(visit, aims):
            find_way(visit)
            return reading.shown(visit.page, _account(visit, "I came to this page"))
        results = [_seen_through(visit, place, aims) for place in range(len(aims))]
    except Stuck as stuck:
        way_on = " You can take over the page, or tell me what to do next." * bool(visit.page.url)
        return miss(escaped(f"{stuck}{way_on}"))
    last = results[-1] or reading.shown(visit.page, _account(visit))
    replies = [each.reply for each in results[:-1] if each]
    return last if not replies else Result(last.summary, "\n\n".join([*replies, last.reply]))


def _address(visit: Visit, aims: list[Aim]) -> str | None:
    """None to stay on the task's page, or to search the web."""
    work = visit.work
    texts = (
        work.argument("site"),
        QUOTED.sub("", work.words),
        work.words * (not visit.tab.address),
    )
    written = [address for text in texts for address in addresses.written_in(text)]
    if (
        not written
        and (visit.did("start") or not visit.tab.address)
        and aims[0].verb in _NEEDING_A_SITE
    ):
        why = "Sayso goes only where you send it. Give the address, such as shop.example.org."
        earlier = list(dict.fromkeys(reversed(addresses.written_in(visit.words()))))[:3]
        written = _asked_for(work, why, earlier)
    elif _is_in_doubt(written, work.words):
        written = _asked_for(work, "Your request names more than one.", [*dict.fromkeys(written)])
    return addresses.complete(written[0]) if written else None


def _asked_for(work: Work, why: str, offered: list[str]) -> list[str]:
    while not (said := addresses.written_in(ask(work, "Which site should I use?", why, offered))):
        why = "That is no web address. It looks like shop.example.org."
    return said


def _is_in_doubt(written: list[str], words: str) -> bool:
    """In "Renew a.example at b.example", the first address may be no place to go."""
    is_a_place = [re.search(rf"(?i){_TO_A_PLACE} {re.escape(each)}", words) for each in written]
    return any(is_a_place) and not is_a_place[0] and written[0] in words


def _is_a_goal(visit: Visit, aims: list[Aim]) -> bool:
    """The first page settles it. Until it has practised, a capable model steers by itself."""
    if not visit.did("goal", "routine"):
        is_goal = is_a_goal(visit.page, visit.work.words, aims) and (
            visit.work.resources.policy.takes_forks or not _is_capable(visit)
        )
        visit.note("skip", "goal" if is_goal else "routine")
    return bool(visit.did("goal"))


def _seen_through(visit: Visit, place: int, aims: list[Aim]) -> Result | None:
    visit.aim = place
    for _ in range(_MOST_TRIES):
        try:
            if visit.did("finished"):
                return None
            result = _pursue(visit, aims[place], is_last=place == len(aims) - 1)
        except Moved:
            continue
        if result is None:
            visit.note("skip", "finished")
        return result
    raise Stuck("The page keeps changing under me.")


def _pursue(visit: Visit, aim: Aim, *, is_last: bool) -> Result | None:
    if visit.did("steer"):
        steer(visit, aim.words)
        return None
    aim = replace(aim, verb=_verb_here(visit, aim))
    match aim.verb:
        case "buy" | "add" | "find":
            reply = shopping.shop(visit, aim)
            return Result(f"Shopped on {visit.site}", reply, value=_chosen(visit))
        case "check_out":
            return Result(f"Shopped on {visit.site}", checkout.check_out(visit))
        case "read":
            return reading.read(visit, aim)
        case "download":
            return downloading.download(visit, aim)
        case "back" | "scroll":
            visit.go(aim.verb, "do")
        case "other":
            steer(visit, aim.words)
        case verb:
            try:
                _INSTRUCTIONS[verb](visit, aim)
            except NoSuchControl:
                if not _is_capable(visit):
                    raise
                steer(visit, aim.words)
            if is_last and verb == "search" and best_list(visit.page):
                return reading.results(visit)
            if is_last and verb in ("enter", "pick", "untick"):
                following.offer_to_submit(visit)
    return None


def _verb_here(visit: Visit, aim: Aim) -> Verb:
    """Where the words leave it open, the first page settles what kind of errand this is."""
    if aim.verb not in ("other", "find", "buy"):
        return aim.verb
    if not visit.did("kind"):
        page, button = visit.page, forms.button_of(visit.page)
        has_prices = any(PRICE in fields for _, fields in offers(page))
        has_basket = any(re.search(rf"(?i)\b{BASKET}\b", each.name) for each in page.controls)
        is_form = button and len(page.fields_with(button)) > 1 and not (has_prices or has_basket)
        has_choice = any(each.options or each.role == "radio" for each in page.controls)
        is_shop = has_prices or has_basket or catalogue.search_box(page)
        if aim.verb == "find":
            verb = "find" if is_shop else "read"
        elif aim.verb == "buy":
            is_booking = re.search(r"(?i)\b(?:book|reserve)\b", aim.words) or not has_choice
            asks_who = is_form and button and checkout.asks_who(page, button)
            verb = "fill" if asks_who and is_booking and not catalogue.search_box(page) else "buy"
        elif is_shop and not is_form:
            verb = "buy"
        else:
            verb = "other" if _is_capable(visit) else "fill" if is_form else "read"
        visit.note("skip", "kind", text=verb)
    return cast(Verb, visit.did("kind")[-1].text)


def _is_capable(visit: Visit) -> bool:
    return visit.work.step.engine.parameters >= prompts.CAPABLE


def _chosen(visit: Visit) -> str:
    picks = [each.items[0] for each in visit.trail() if each.action == "choose"]
    return "\n".join(
        f"{each[NAME]} ({each[PRICE]})" if PRICE in each else each[NAME] for each in picks
    )


def _account(visit: Visit, idle: str = "Done") -> str:
    """From the log: what was submitted, if anything."""
    done = {each.acting for each in visit.trail()}
    sent = [e.summary for e in visit.work.step.events() if isinstance(e, Acting) and e.id in done]
    return escaped(
        f"Done: {listed(sent)}. The page now says:"
        if sent
        else f"{idle}, and nothing was submitted. The page now says:"
    )
