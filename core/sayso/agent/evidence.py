"""Finds the passages of the user's files that answer a question, and says how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.agent.answering import ANSWERS, MAY_ANSWER, Question
from sayso.agent.extracting import fetch_extractor
from sayso.agent.recency import latest_like, timeless
from sayso.agent.retrieval import Hit, Query
from sayso.agent.shelf import Shelf, shelve
from sayso.agent.work import Work
from sayso.errors import Cancelled
from sayso.models.catalogue import EXTRACTOR
from sayso.models.downloads import local_folder
from sayso.models.encoders import Span
from sayso.tools.documents import Passage
from sayso.tools.documents.pieces import item_at
from sayso.tools.indexing import is_heavy

_CANDIDATES, _FINALISTS, _MOST_RIVALS = 12, 3, 8
# In the reranker's logits: how far behind the best a passage is still read.
_FINALIST_GAP, _RIVAL_GAP = 5.0, 2.5
_WORTH_A_GLANCE = -3.0
# Of passages that all seem to answer, the reranker knows better which is about the right thing.
_RELEVANCE_IN_ORDER = 0.4
_SURE_OF_THE_LINE = 5.0
_SECONDS_FOR_A_GLANCE = 3.0
# What is spent on top, when the first search finds no answer and the index is not complete.
_SECONDS_FOR_MORE_TEXT, _SECONDS_FOR_PICTURES, _SECONDS_FOR_MEANING = 5.0, 15.0, 5.0


@dataclass(frozen=True)
class Evidence:
    hit: Hit
    relevance: float
    span: Span | None
    score: float
    """The log-odds that the passage answers."""
    is_wanted: bool = False
    """The user has asked for this file's answer."""
    is_latest: bool = False
    """Of several like documents, the question asks for this one."""

    @property
    def standing(self) -> float:
        return self.score + _RELEVANCE_IN_ORDER * self.relevance

    @property
    def passage(self) -> Passage:
        return self.hit.passage

    @property
    def answer(self) -> str:
        return self.passage.text[slice(*self.span[:2])] if self.span else self.passage.text

    @property
    def quote(self) -> str:
        """The passage or, of a list, the one item that plainly answers."""
        if self.span and self.span.margin > _SURE_OF_THE_LINE:
            return item_at(self.passage.text, self.span.start, self.span.end)
        return self.passage.text

    @property
    def line(self) -> str:
        """The item that most likely answers, for a later step to copy."""
        span = self.span
        return item_at(self.passage.text, span.start, span.end) if span else self.passage.text


def gather(work: Work, paths: Sequence[Path]) -> tuple[Shelf, list[Evidence]]:
    """What was read, and the best few passages, best first. Each has just been seen in its file."""
    shelf = shelve(work, paths)
    fetch_extractor(work)
    evidence = _search(work, shelf)
    is_found = any(each.score > ANSWERS for each in evidence)
    if not is_found and any(each.need not in ("", "retry") for each in shelf.entries.values()):
        shelf.catch_up("text", shelf.needing("text"), _SECONDS_FOR_MORE_TEXT)
        shelf.catch_up("pictures", shelf.needing("pictures"), _SECONDS_FOR_PICTURES)
        evidence = _search(work, shelf, _SECONDS_FOR_MEANING)
    return shelf, evidence


def glance(work: Work) -> tuple[Shelf, list[Evidence]]:
    """A look that nobody asked for, and so a quick one."""
    shelf = Shelf(work, work.workspace.files())
    light = [each for each in shelf.needing("text") if not is_heavy(each)]
    shelf.catch_up("text", light, _SECONDS_FOR_A_GLANCE)
    return shelf, _search(work, shelf, floor=_WORTH_A_GLANCE)


def _search(
    work: Work, shelf: Shelf, seconds: float | None = None, floor: float = float("-inf")
) -> list[Evidence]:
    if not shelf.count:
        return []
    resources, asked = work.resources, timeless(work.words)
    query = Query(shelf, asked)
    query.embed_likeliest(seconds)
    question = Question(asked, query.holders, resources.embedder)
    hits = query.hits(question.vector, _CANDIDATES)
    scores = resources.reranker.score(asked, [each.lead + each.passage.text for each in hits])
    ranked = sorted(zip(hits, scores, strict=True), key=lambda pair: -pair[1])
    evidence: list[Evidence] = []
    for hit, relevance in ranked:
        if relevance < floor or not _is_worth_reading(hit, ranked[0][1] - relevance, evidence):
            continue
        if work.step.cancelled():
            raise Cancelled
        if shelf.holds(hit.passage):
            evidence.append(_read(work, question, hit, relevance))
    evidence.sort(key=lambda each: -each.standing)
    if asked != work.words and evidence and evidence[0].score > MAY_ANSWER:
        best = evidence[0]
        latest = latest_like(best.hit, query, question.vector)
        if latest and shelf.holds(latest.passage):
            read = _read(work, question, latest, best.relevance)
            first = replace(read, score=max(read.score, best.score), is_latest=True)
            return [first, *(each for each in evidence if each.hit != latest)]
    return evidence


def _is_worth_reading(hit: Hit, gap: float, so_far: Sequence[Evidence]) -> bool:
    """Beyond the first few, only another file's like answer: it may be another person's."""
    if len(so_far) < _FINALISTS:
        return not so_far or gap < _FINALIST_GAP
    is_rival = gap < _RIVAL_GAP and all(each.hit.file != hit.file for each in so_far)
    answering = {each.hit.file for each in so_far if each.score > ANSWERS}
    return is_rival and len(answering) > 1 and len(so_far) < _MOST_RIVALS


def _read(work: Work, question: Question, hit: Hit, relevance: float) -> Evidence:
    span = None
    if local_folder(EXTRACTOR):
        span = work.resources.extractor.find(question.text, hit.passage.text, hit.lead)
    return Evidence(hit, relevance, span, question.odds(hit, relevance, span))
