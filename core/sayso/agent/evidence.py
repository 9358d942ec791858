"""Finds the passages of the user's files that best answer a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.agent.matching import telling
from sayso.agent.wording import is_form_among, terms
from sayso.agent.work import Work
from sayso.errors import Cancelled
from sayso.store.live import Live
from sayso.tools.documents import Passage
from sayso.tools.search import Search, search
from sayso.tools.tables import TABLES

# Scores are the reranker's logits, less a penalty for each subject that the document lacks.
SURELY_ANSWERS, ANSWERS, MAY_ANSWER = 2.0, -3.5, -7.0
_LACKING_SUBJECT = 4.0
_SYNONYM = 0.5
_ENOUGH_SUBJECTS = 3
_BY_WORDS, _BY_MEANING, _MOST_TO_EMBED, _FINALISTS = 16, 8, 300, 4
_LONGEST_VOCABULARY = 600
_FILES_BETWEEN_REPORTS = 20
_FEW_FILES = 200
# Words that frame a question, which an answer need not hold.
_FRAMING = frozenset(
    """according again allowed anyone ask back check currently day does due exactly find first
    get give go going got happen just know last like long look many mean mention much need
    next no now often out per please pls put remember remind said say should show still
    supposed take tell time told up use want we whom whose why mr mrs
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Evidence:
    passage: Passage
    score: float


def gather(
    work: Work, paths: Sequence[Path], *, by_meaning: bool = True
) -> tuple[Search, list[Evidence]]:
    """What was read, and the best few passages, best first."""
    question = work.words
    found = search(_reporting(work, paths), question, _BY_WORDS)
    candidates = list(
        dict.fromkeys([*found.hits, *(_by_meaning(work, found) if by_meaning else ())])
    )
    finalists = _reranked(work, candidates)[:_FINALISTS]
    lacking = {
        path: _lacking(work, found, path) for path in {each.passage.path for each in finalists}
    }
    evidence = [
        Evidence(each.passage, each.score - _LACKING_SUBJECT * lacking[each.passage.path])
        for each in finalists
    ]
    return found, sorted(evidence, key=lambda each: -each.score)


def glance(work: Work) -> tuple[Search, list[Evidence]]:
    """A look that nobody asked for, and so a quick one: by words, and only among few files."""
    files = work.workspace.files()
    return gather(work, files if len(files) <= _FEW_FILES else [], by_meaning=False)


def narrowed(work: Work, passage: Passage) -> Passage:
    """Of a list, or of sentences that stand one to a line, the one that answers."""
    lines = passage.text.splitlines()
    is_item = re.compile(r"\s*(?:[-*•]|\d+[.)]|[\w ]+:) |[A-Z].*[.!?]\s*$").match
    if len(lines) < 3 or not all(map(is_item, lines)):
        return passage
    best, second, *_ = _reranked(work, [replace(passage, text=line.strip()) for line in lines])
    return best.passage if best.score - second.score > 2 else passage


def _reporting(work: Work, paths: Sequence[Path]) -> Iterator[Path]:
    for number, path in enumerate(paths):
        if work.step.cancelled():
            raise Cancelled
        if number and number % _FILES_BETWEEN_REPORTS == 0:
            work.step.show(Live("Reading your files", fraction=number / len(paths)))
        yield path


def _by_meaning(work: Work, found: Search) -> list[Passage]:
    """Passages that answer in other words, sought in the likeliest files first."""
    likely = {hit.path: place for place, hit in reversed(list(enumerate(found.hits)))}
    prose = [each for each in found.passages if each.path.suffix.lower() not in TABLES]
    pool = sorted(prose, key=lambda each: likely.get(each.path, _BY_WORDS))[:_MOST_TO_EMBED]
    vectors = work.resources.embedder.embed([work.words, *map(_in_context, pool)])
    nearest = (-(vectors[1:] @ vectors[0])).argsort(kind="stable")[:_BY_MEANING]
    return [pool[index] for index in nearest]


def _reranked(work: Work, passages: Sequence[Passage]) -> list[Evidence]:
    scores = work.resources.reranker.score(work.words, [_in_context(each) for each in passages])
    return sorted(map(Evidence, passages, scores), key=lambda each: -each.score)


def _lacking(work: Work, found: Search, path: Path) -> int:
    """How many of the question's subjects the document has no word or synonym for.

    The reranker alone takes any date of expiry for the answer to "When does my visa expire?".
    """
    own = [each for each in found.passages if each.path == path]
    vocabulary = list(dict.fromkeys(terms(" ".join([*path.parts[-2:], *map(_in_context, own)]))))
    asked = [word for word in telling(work.words) if word not in _FRAMING and len(word) > 2]
    absent = [word for word in asked if not is_form_among(word, vocabulary)]
    if not absent:
        return 0
    words = [word for word in vocabulary if word.isalpha()][:_LONGEST_VOCABULARY]
    vectors = work.resources.embedder.embed([*absent, *words])
    likeness = vectors[: len(absent)] @ vectors[len(absent) :].T
    lacking = int((likeness.max(axis=1, initial=0) < _SYNONYM).sum())
    # A long question is bound to hold some word that its answer does not.
    return max(lacking - (len(asked) - lacking >= _ENOUGH_SUBJECTS), 0)


def _in_context(passage: Passage) -> str:
    title = re.sub(r"[\W_]+", " ", passage.path.stem)
    return ". ".join(filter(None, [title, passage.heading, passage.text]))
