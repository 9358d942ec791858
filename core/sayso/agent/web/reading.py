"""Answers from a page, and searches of the web."""

import re
from dataclasses import replace
from urllib.parse import quote_plus

from sayso.agent import oversight
from sayso.agent.composing import transform
from sayso.agent.pauses import approve
from sayso.agent.web import consent
from sayso.agent.web.aims import Aim
from sayso.agent.web.consent import Stuck
from sayso.agent.web.finding import nearest
from sayso.agent.web.forms import hand_over_any
from sayso.agent.web.visit import Visit
from sayso.agent.wording import block_quote, bullets, escaped, terms
from sayso.agent.work import Result, Work
from sayso.events import Decision, Proposal
from sayso.rules.actions import Action
from sayso.tools.web import addresses, risk
from sayso.tools.web.items import NAME, Fields, best_list
from sayso.tools.web.page import Control, Page
from sayso.tools.wording import quoted

_ON_THE_WEB = re.compile(
    r"(?i)^(?:please )?(?:(?:search|look|check|browse)(?: on)? "
    r"(?:the web|the internet|online|google)"
    r"(?: for)?|google|look up|search for)\b|\b(?:online|on the (?:web|internet))\W*$"
)
_SUMMING_UP = re.compile(r"(?i)summar|sum up|gist|explain|translate|\babout\W*$|tl;?dr")
_WORDS_TO_SUM_UP, _WORDS_TO_SHOW, _WORDS_A_PASSAGE = 900, 120, 45
_MOST_PASSAGES, _MOST_RESULTS, _HOPS = 40, 5, 2
_WORTH_A_LOOK = 0.2
_ANSWERS = -1.0
"""The reranker's score above which a passage answers a question."""


def read(visit: Visit, aim: Aim) -> Result:
    page, work = visit.page, visit.work
    if len(page.text.split()) < _WORDS_TO_SHOW:
        hand_over_any(visit)
    if not page.text.strip():
        raise Stuck("The page has no text to read.")
    if _SUMMING_UP.search(aim.words):
        words = page.text.split(" ")
        is_cut = len(words) > _WORDS_TO_SUM_UP and not work.remote
        text = " ".join(words[:_WORDS_TO_SUM_UP]) if is_cut else page.text
        result = transform(
            work, "summarise", f"{aim.words} this" if not aim.rest else aim.words, text
        )
        cut = f"That covers the first {_WORDS_TO_SUM_UP} of the page's {len(words):,} words."
        return replace(result, notes=(*result.notes, *[cut] * is_cut))
    if not set(terms(aim.rest)) - {"say", "read", "page", "out"}:
        return shown(page)
    while (passage := _answer(work, aim.words, visit.page)) is None:
        if work.argument("or_elsewhere"):
            again = Proposal(tool="reread", request=work.words)
            return Result("The open page does not say", then=(again,))
        if len(visit.did("explore")) >= _HOPS or not _look_further(visit, aim.words):
            return Result("Found no answer", f"I did not find that on {escaped(visit.site)}.")
    return Result(
        f"Read {visit.site}", f"{block_quote(passage)}\n\n{_source(visit.page)}", value=passage
    )


def shown(page: Page, opening: str = "") -> Result:
    """How the page begins."""
    said = "\n".join(dict.fromkeys([*page.alerts, *page.text.splitlines()[:12]]))
    words = said.split(" ")
    text = " ".join(words[:_WORDS_TO_SHOW]) + " …" * (len(words) > _WORDS_TO_SHOW)
    reply = "\n\n".join(filter(None, [opening, block_quote(text), _source(page)]))
    return Result(f"Browsed {addresses.site_of(page.url)}", reply, value=page.text)


def search_the_web(visit: Visit, words: str) -> Result:
    work, provider = visit.work, visit.work.step.store.settings.get().search
    if not visit.did("start"):
        query, hidden = consent.shielded_query(work, _ON_THE_WEB.sub("", words).strip(" ?.,:"))
        site = addresses.site_of(provider)
        action = Action(
            "browse", ("visit", "type"), "Search the web", site=provider, text=query, leaves=True
        )
        card = Decision(
            kind="disclosure",
            prompt=f"Search {site} for this?",
            why="These words would leave this "
            f"device.{' Personal details were taken out.' * bool(hidden)}",
            preview=query,
            draft=query,
            destination=site,
            warnings=tuple(oversight.check(work, action)),
        )
        answer = approve(work, card)
        if answer.edited is not None:
            query = " ".join(answer.edited.split())
            oversight.permit(work, replace(action, text=query))
        if not query:
            raise Stuck("With the personal details taken out, nothing was left to search for.")
        url = provider.replace("{query}", quote_plus(query))
        consent.note_sent(work, url, query, answer.decision, hidden)
        visit.open(url, "start")
    else:
        visit.begin(None)
    return results(visit)


def results(visit: Visit) -> Result:
    found = [
        fields
        for item, fields in best_list(visit.page)
        if item.controls and "Sponsored" not in fields
    ]
    if not found:
        return shown(visit.page)
    lines = [
        f"**{escaped(each[NAME])}**: {escaped(' '.join(list(each.values())[1:])[:240])}".rstrip(
            ": "
        )
        for each in found[:_MOST_RESULTS]
    ]
    reply = (
        f"{escaped(visit.site)} lists these first. You can tell me to open one.\n\n{bullets(lines)}"
    )
    return Result(f"Searched {visit.site}", reply, value="\n".join(each[NAME] for each in found))


def _answer(work: Work, question: str, page: Page) -> str | None:
    lines, passages = page.text.splitlines(), []
    for place, line in enumerate(lines):
        parts = (
            re.split(r"(?<=[.!?]) (?=[A-Z])", line)
            if len(line.split()) > _WORDS_A_PASSAGE
            else [line]
        )
        is_heading = len(line.split()) < 8 and place + 1 < len(lines)
        passages += ["\n".join(lines[place : place + 2])[:600]] if is_heading else []
        passages += [" ".join(parts[start : start + 2]) for start in range(max(1, len(parts) - 1))]
    asked = set(terms(question))
    passages = sorted(dict.fromkeys(passages), key=lambda each: -len(asked & set(terms(each))))[
        :_MOST_PASSAGES
    ]
    scores = work.resources.reranker.score(question, passages) if passages else []
    return passages[scores.index(max(scores))] if scores and max(scores) > _ANSWERS else None


def _look_further(visit: Visit, question: str) -> bool:
    page, tried = visit.page, {each.label for each in visit.did("explore")}
    listed = {
        ref
        for item, fields in best_list(page)
        for ref in item.controls
        if len(fields) > 1 and _is_unrelated(question, fields)
    }

    def may_lead(control: Control) -> bool:
        is_here = control.expanded is False or addresses.site_of(control.href) == visit.site
        is_new = control.label not in (*tried, "") and control.ref not in listed
        return is_here and is_new and risk.leave_for(control, page) == "read"

    if ways := nearest(visit, question, list(filter(may_lead, page.usable))[:150], _WORTH_A_LOOK):
        visit.click(ways[0], "explore")
    return bool(ways)


def _is_unrelated(question: str, fields: Fields) -> bool:
    """An item says what it is about, so one that lacks the question's subject is no lead."""
    return not set(terms(question)[-1:]) & set(terms(" ".join(fields.values())))


def _source(page: Page) -> str:
    return escaped(
        f"From {quoted(page.title, 80)}, {page.url}" if page.title else f"From {page.url}"
    )
