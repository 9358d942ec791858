"""Answers from a page, searches of the web, and downloads."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import quote_plus

from sayso.agent import oversight
from sayso.agent.changes import make
from sayso.agent.composing import transform
from sayso.agent.pauses import approve, ask, granted, insist, numbered
from sayso.agent.web import consent
from sayso.agent.web.aims import Aim
from sayso.agent.web.consent import Stuck
from sayso.agent.web.finding import explore, find, target_of
from sayso.agent.web.forms import hand_over_any
from sayso.agent.web.visit import Visit
from sayso.agent.wording import block_quote, bullets, escaped, terms
from sayso.agent.work import Result, Work
from sayso.events import Decision
from sayso.rules.actions import Action
from sayso.tools.changes import Change, writing
from sayso.tools.names import FreeNames, printable
from sayso.tools.web import addresses, risk
from sayso.tools.web.items import NAME, best_list
from sayso.tools.web.page import Control, Page
from sayso.tools.wording import quoted
from sayso.tools.workspace import Workspace

_ON_THE_WEB = re.compile(
    r"(?i)^(?:please )?(?:(?:search|look|check|browse)(?: on)? "
    r"(?:the web|the internet|online|google)"
    r"(?: for)?|google|look up|search for)\b|\b(?:online|on the (?:web|internet))\W*$"
)
_SUMMING_UP = re.compile(r"(?i)summar|sum up|gist|explain|translate|\babout\W*$|tl;?dr")
_INTO = re.compile(
    r"(?i)\s*\b(?:and (?:save|put) (?:it|them) )?(?:to|into|in|under) "
    r"(?:my |the )?([^,]+?)(?: folder)?\W*$"
)
_WORDS_TO_SUM_UP, _WORDS_TO_SHOW, _WORDS_A_PASSAGE = 900, 120, 45
_MOST_PASSAGES, _MOST_RESULTS, _HOPS = 40, 5, 2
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


def keep_download(visit: Visit) -> None:
    """The bytes wait with the task, so they are fetched once, however long the approval takes."""
    if visit.page.download:
        name, path = visit.page.download
        name = printable(PurePosixPath(name.replace("\\", "/")).name).lstrip(". ") or "download"
        step = visit.work.step
        digest = step.store.versions.save(step.task, Path(name), Path(path).read_bytes())
        visit.note("download", "download", label=name, text=digest)


def download(visit: Visit, aim: Aim) -> Result:
    into = _INTO.search(aim.rest)
    target = target_of(
        re.sub(r"(?i)\b(?:file|copy|it|this)\b", "", aim.rest[: into.start()] if into else aim.rest)
    )
    while not (fetched := [each for each in visit.trail() if each.action == "download"]):
        links = [c for c in visit.page.usable if c.role in ("link", "button")]
        files = [
            c
            for c in links
            if re.search(
                r"(?i)download|export|\.(?:pdf|csv|xlsx|docx|zip|txt)\b", f"{c.label} {c.href}"
            )
        ]
        described = [
            c.model_copy(update={"hints": f"{c.hints} {c.href} {_row_of(visit.page, c)}"})
            for c in files
        ]
        control = (
            find(visit, target, described)
            or find(visit, target, links)
            or (files[0] if len(files) == 1 else None)
        )
        if control and len(visit.did("fetch")) < _HOPS:
            visit.click(visit.page.control(control.ref) or control, "fetch")
            keep_download(visit)
        elif control or not explore(visit):
            raise Stuck(f"I found no {target if target.name else 'file'} to download on this page.")
    work, name = visit.work, fetched[-1].label
    content = work.step.store.versions.load(work.step.task, fetched[-1].text)
    folder = _folder_for(work, into[1] if into else "")
    oversight.permit(
        work,
        Action(
            "browse", ("download",), f"Download {name}", site=fetched[-1].url, into=(folder / name,)
        ),
    )

    def plan(workspace: Workspace) -> Change:
        path = workspace.resolve(FreeNames().claim(folder / name), writing=True)
        words = f"Save {workspace.display(path)}", f"Saved {workspace.display(path)}"
        change = writing(workspace, path, None, content, words)
        site = addresses.site_of(fetched[-1].url)
        return replace(
            change, preview=f"{name}, {len(content):,} bytes, from {site}", preview_format="text"
        )

    return make(work, plan)


def _row_of(page: Page, control: Control) -> str:
    items = (item for items in page.lists for item in items if control.ref in item.controls)
    return " ".join(cell.text for item in items for cell in item.cells)


def _folder_for(work: Work, named: str) -> Path:
    roots = list(work.workspace.folders)
    if not roots or re.match(r"[~/]|[A-Z]:\\", named):
        said = (
            named
            if roots or "/" in named
            else ask(work, "Which folder should it go in?", "Give its whole path.")
        )
        return granted(work, lambda: work.workspace.resolve(Path(said).expanduser(), writing=True))
    folders = [
        *roots,
        *(each for root in roots for each in sorted(root.iterdir()) if each.is_dir()),
    ]
    wanted = terms(named or "Downloads")
    if fit := next((each for each in folders if terms(each.name) == wanted), None):
        return fit
    if len(roots) == 1:
        return roots[0] / printable(named) if named and len(named.split()) < 3 else roots[0]
    card = Decision(
        kind="choice",
        prompt="Which folder should it go in?",
        options=numbered(list(map(str, roots))),
    )
    return Path(insist(work, card).label)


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
    ways = [
        c
        for c in page.usable
        if c.label and c.label not in tried and risk.leave_for(c, page) == "read"
        and (c.expanded is False or (c.href and addresses.site_of(c.href) == visit.site))
    ][:150]  # fmt: skip
    if not ways:
        return False
    wanted, *labels = visit.work.resources.embedder.embed([question, *(c.label for c in ways)])
    nearness = [float(each @ wanted) for each in labels]
    if max(nearness) > 0.2:
        visit.click(ways[nearness.index(max(nearness))], "explore")
    return max(nearness) > 0.2


def _source(page: Page) -> str:
    return escaped(
        f"From {quoted(page.title, 80)}, {page.url}" if page.title else f"From {page.url}"
    )
