"""Answering a question with a passage from the user's files, or saying that it is not there."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sayso.agent.composing import compose
from sayso.agent.evidence import (
    ANSWERS,
    MAY_ANSWER,
    SURELY_ANSWERS,
    Evidence,
    gather,
    glance,
    narrowed,
)
from sayso.agent.locating import NotFound, need_folder, one_file
from sayso.agent.matching import telling
from sayso.agent.skills.writing import talk
from sayso.agent.wording import block_quote, escaped
from sayso.agent.work import Result, Work, beyond_me
from sayso.events import Citation, Proposal
from sayso.tools.documents import READABLE, Document, Page, Passage
from sayso.tools.search import Search
from sayso.tools.tables import TABLES
from sayso.tools.wording import counted, listed

_CLOSE_SECOND = 1.0
_QUESTION = re.compile(r"^(?:wh(?:at|en|ere|o|ich)|how)|\?\s*$", re.IGNORECASE)
_AN_AMOUNT = re.compile(r"\bhow (?:much|many)\b", re.IGNORECASE)


def look_up(work: Work) -> Result:
    workspace = work.workspace
    if not (workspace.folders or workspace.attachments):
        has_context = work.last_written or re.search(r"[.!?:]\s+\w", work.words)
        if has_context or work.remote or not need_folder(work, "Answer without my files"):
            return talk(work)
    found, evidence = gather(work, _scope(work))
    if not evidence or evidence[0].score < MAY_ANSWER:
        return talk(work) if work.again else _not_there(work, found)
    if work.remote or work.again:
        return _with_help(work, evidence)
    return _over_rows(work, evidence) or _quoted(work, found, evidence)


def answer(work: Work) -> Result:
    """Ordinary talk, unless it is a question that the user's own files plainly answer."""
    is_own = not (work.attachments or work.remote or work.again or work.argument("details"))
    if is_own and _QUESTION.search(work.words) and len(telling(work.words)) > 1:
        found, evidence = glance(work)
        if evidence and evidence[0].score > SURELY_ANSWERS:
            return _quoted(work, found, evidence)
    return talk(work)


def _scope(work: Work) -> list[Path]:
    if work.request.attachments:
        return work.attachments
    if telling(phrase := work.argument("source")):
        with contextlib.suppress(NotFound):
            return [one_file(work, phrase, suffixes=READABLE, guess=True)]
    return work.workspace.files()


def _over_rows(work: Work, evidence: list[Evidence]) -> Result | None:
    """An amount that is spread over rows of a table is a sum, and one row would mislead."""
    paths = {each.passage.path for each in evidence if each.score > evidence[0].score - 3}
    path = evidence[0].passage.path
    if paths != {path} or path.suffix.lower() not in TABLES or not _AN_AMOUNT.search(work.words):
        return None
    adding = Proposal(tool="query_table", request=work.words, arguments={"source": work.name(path)})
    return Result("Found it in a table", then=(adding,))


def _quoted(work: Work, found: Search, evidence: list[Evidence]) -> Result:
    best = evidence[0].score
    floor = max(best - _CLOSE_SECOND, MAY_ANSWER)
    shown = [narrowed(work, each.passage) for each in evidence[:2] if each.score >= floor]
    parts = [f"{_place(work, each)}:\n\n{block_quote(each.text)}" for each in shown]
    if best < ANSWERS:
        parts.insert(0, "I did not find a clear answer in your files. This comes closest.")
    return Result(
        f"Searched {counted(len(found.read), 'file')}",
        "\n\n".join(parts),
        detail=_skipped(work, found),
        files=(shown[0].path,),
        value=shown[0].text.lstrip("-*• "),
        citations=_citations(shown),
    )


def _with_help(work: Work, evidence: list[Evidence]) -> Result:
    shown = [each.passage for each in evidence if each.score >= MAY_ANSWER]
    work.note_sources(each.path for each in shown)
    documents = [Document(each.path, (Page(each.page, each.text),)) for each in shown]
    return replace(compose(work, "look_up", documents), citations=_citations(shown))


def _not_there(work: Work, found: Search) -> Result:
    if not found.read and len(found.skipped) == 1:
        work.read(found.skipped[0][0])  # Raises the error that names the cause.
    reply = f"I did not find that in the {counted(len(found.read), 'file')} that I read."
    if names := list(dict.fromkeys(work.name(path) for path, _ in found.skipped[:50])):
        reply += f" I could not read all of {listed(names, 5)}."
    return replace(
        beyond_me(work, escaped(reply)), summary="Found nothing", detail=_skipped(work, found)
    )


def _place(work: Work, passage: Passage) -> str:
    page = f", page {passage.page}" if passage.page else ""
    return f"From **{escaped(work.name(passage.path))}**{page}"


def _citations(passages: Sequence[Passage]) -> tuple[Citation, ...]:
    return tuple(
        Citation(path=str(each.path), page=each.page, quote=each.text) for each in passages
    )


def _skipped(work: Work, found: Search) -> str:
    work.note_sources(path for path, _ in found.skipped[:50])
    return "\n".join(reason for _, reason in found.skipped[:50])
