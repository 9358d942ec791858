"""Answering a question with a passage from the user's files, or saying that it is not there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.agent.locating import NotFound, need_folder, one_file
from sayso.agent.matching import telling
from sayso.agent.skills import writing
from sayso.agent.wording import block_quote, escaped
from sayso.agent.work import Result, Work, miss
from sayso.events import Citation
from sayso.tools.documents import READABLE, Document, Page, Passage
from sayso.tools.search import Search, search
from sayso.tools.tables import TABLES
from sayso.tools.wording import counted, listed

# The reranker's logits. See docs/benchmarks.md for how they were set.
_ANSWERS = -2.0
_MAY_ANSWER = -7.0
_SURELY_ANSWERS = 3.0
_CLOSE_SECOND = 1.5
_BY_WORDS, _BY_MEANING, _MOST_TO_EMBED = 16, 10, 500


@dataclass(frozen=True)
class Evidence:
    passage: Passage
    score: float


def look_up(work: Work) -> Result:
    workspace = work.workspace
    has_files = workspace.folders or workspace.attachments
    has_talked = work.last_written is not None
    if not has_files and (has_talked or work.request.remote or _brings_its_own_text(work.words)):
        return writing.talk(work)
    if not has_files:
        need_folder(work)
    found, evidence = _gather(work, _scope(work))
    if not evidence or evidence[0].score < _MAY_ANSWER:
        return _not_there(work, found)
    if work.request.remote:
        return _with_help(work, evidence)
    return _quoted(work, found, evidence)


def answer(work: Work) -> Result:
    """Ordinary talk, unless it is a question that the user's own files plainly answer."""
    is_question = work.words.rstrip().endswith("?") and len(telling(work.words)) > 1
    if (
        is_question
        and work.workspace.folders
        and not (work.attachments or work.request.remote or work.again)
    ):
        found, evidence = _gather(work, _everything(work), by_meaning=False)
        if evidence and evidence[0].score > _SURELY_ANSWERS:
            return _quoted(work, found, evidence)
    return writing.talk(work)


def _scope(work: Work) -> list[Path]:
    if work.request.attachments:
        return work.attachments
    if phrase := work.argument("source"):
        try:
            return [one_file(work, phrase, suffixes=READABLE, guess=True)]
        except NotFound:
            pass
    return _everything(work)


def _everything(work: Work) -> list[Path]:
    return work.workspace.files()


def _gather(
    work: Work, paths: Sequence[Path], *, by_meaning: bool = True
) -> tuple[Search, list[Evidence]]:
    question = work.words
    found = search(paths, question, _BY_WORDS)
    candidates = found.hits
    if by_meaning:
        # Passages that use other words are sought in the likeliest files first.
        likely = {hit.path: place for place, hit in reversed(list(enumerate(found.hits)))}
        prose = [each for each in found.passages if each.path.suffix.lower() not in TABLES]
        pool = sorted(prose, key=lambda each: likely.get(each.path, _BY_WORDS))[:_MOST_TO_EMBED]
        vectors = work.resources.embedder.embed([question, *map(_in_context, pool)])
        nearest = (-(vectors[1:] @ vectors[0])).argsort(kind="stable")[:_BY_MEANING]
        candidates = list(dict.fromkeys([*candidates, *(pool[index] for index in nearest)]))
    scores = work.resources.reranker.score(question, [_in_context(each) for each in candidates])
    evidence = [Evidence(*pair) for pair in zip(candidates, scores, strict=True)]
    return found, sorted(evidence, key=lambda each: -each.score)


def _in_context(passage: Passage) -> str:
    title = re.sub(r"[\W_]+", " ", passage.path.stem)
    return ". ".join(filter(None, [title, passage.heading, passage.text]))


def _quoted(work: Work, found: Search, evidence: list[Evidence]) -> Result:
    best = evidence[0].score
    shown = [
        each.passage for each in evidence[:2] if each.score > max(best - _CLOSE_SECOND, _MAY_ANSWER)
    ]
    parts = [f"{_place(work, each)}:\n\n{block_quote(each.text)}" for each in shown]
    if best < _ANSWERS:
        parts.insert(0, "I did not find a clear answer in your files. This comes closest.")
    return Result(
        f"Searched {counted(len(found.read), 'file')}",
        "\n\n".join(parts),
        detail=_skipped(work, found),
        files=(shown[0].path,),
        value=shown[0].text,
        citations=_citations(shown),
    )


def _with_help(work: Work, evidence: list[Evidence]) -> Result:
    shown = [each.passage for each in evidence[:4] if each.score >= _MAY_ANSWER]
    work.note_sources(each.path for each in shown)
    documents = [Document(each.path, (Page(each.page, each.text),)) for each in shown]
    return replace(writing.compose(work, "look_up", documents), citations=_citations(shown))


def _not_there(work: Work, found: Search) -> Result:
    if not found.read and len(found.skipped) == 1:
        work.read(found.skipped[0][0])  # Raises the error that names the cause.
    reply = f"I did not find that in the {counted(len(found.read), 'file')} that I read."
    if names := list(dict.fromkeys(work.name(path) for path, _ in found.skipped[:50])):
        reply += f" I could not read all of {listed(names, 5)}."
    return replace(miss(escaped(reply)), summary="Found nothing", detail=_skipped(work, found))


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


def _brings_its_own_text(words: str) -> bool:
    return len(words.split()) > 25 or len(re.findall(r"[.!?:]\s+\w", words)) > 0
