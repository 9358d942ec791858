"""A text as the policy sees it: its request, its sentences and its details, as vectors."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import normalize

from sayso.privacy.coarsening import rough
from sayso.privacy.detector import Findings
from sayso.privacy.kinds import KINDS, Span
from sayso.privacy.mentions import key_of
from sayso.privacy.reader import Reader
from sayso.privacy.words import split_sentences, split_words

SENTENCE = "sentence"
CHUNK_KINDS = (*KINDS, SENTENCE)
CHUNK_CLUES = len(CHUNK_KINDS) + 12

_AT_ONCE = 60
_FIRST_PERSON = frozenset({"i", "my", "me", "im", "we", "our"})
_QUESTION = re.compile(
    r"[?？]|^\W*(?:what|which|who|when|where|why|how|is|are|am|do|does|should|can i)\b",
    re.IGNORECASE,
)
_BIDDING = re.compile(
    r"\W*(?:please|pls|can you|could you|help|write|draft|compose|rewrite|reply|summari[sz]e"
    r"|explain|translate|proofread|improve|check|edit|simplify|polish|review|format|shorten|fix"
    r"|make|list|tell|give|suggest|recommend|find|convert|turn|sort|refactor|debug|tailor|what"
    r"|why|how|should|which)\b",
    re.IGNORECASE,
)
_WISH = re.compile(
    r"(?i)\b(?:need|want|would like|looking for|wonder)|'d like"
    r"|^(?:book|plan|search|show|compare)\b"
)
_TELLING = re.compile(r"(?i)\b(?:i|my|we|our|he|she|they|his|her|is|are|was|were|has|had)\b|\.$")


@dataclass(frozen=True)
class Request:
    """What is being asked, which may be nothing."""

    words: frozenset[str]
    meanings: Tensor
    is_question: bool = False
    is_statement: bool = False
    """It tells something and asks for nothing, so it needs none of its own details."""

    @classmethod
    def read(cls, reader: Reader, text: str) -> "Request":
        is_question = bool(_QUESTION.search(text))
        asks = is_question or _BIDDING.match(text) or _WISH.search(text)
        is_statement = not asks and bool(_TELLING.search(text))
        return cls(frozenset(key_of(text)), reader.embed(text), is_question, is_statement)


@dataclass(frozen=True)
class Chunks:
    """Some consecutive sentences, each followed by its details."""

    spans: list[Span]
    homes: list[int]
    """For each chunk, the row of its sentence."""
    vectors: Tensor
    """For each chunk: its own meaning, its sentence's, and the request's."""
    clues: Tensor
    can_coarsen: Tensor


def asking_part(text: str) -> str:
    """The sentences of a message that ask for something. They stand at its start or its end."""
    words = split_words(text)
    sentences = [text[words[s[0]].start : words[s[-1]].end] for s in split_sentences(words)]
    ends = dict.fromkeys(sentences[:1] + sentences[-3:])
    asking = [each for each in ends if each.endswith(("?", "？")) or _BIDDING.match(each)]
    return " ".join(asking or (sentences if len(sentences) == 1 else []))


def chunks_of(findings: Findings, request: Request) -> Iterator[Chunks]:
    canvas = findings.canvas()
    details = [(canvas.under(span), span) for span in reversed(findings.spans)]
    rows: list[tuple[range, Span, int]] = []
    for sentence in split_sentences(findings.words):
        if len(rows) > _AT_ONCE:
            yield _described(findings, request, rows)
            rows = []
        home = len(rows)
        rows.append((sentence, canvas.over(sentence, SENTENCE), home))
        while details and details[-1][0].start < sentence.stop:
            rows.append((*details.pop(), home))
    if rows:
        yield _described(findings, request, rows)


def _described(
    findings: Findings, request: Request, rows: Sequence[tuple[range, Span, int]]
) -> Chunks:
    homes = [home for _, _, home in rows]
    own = normalize(torch.stack([findings.meanings[w.start : w.stop].mean(0) for w, _, _ in rows]))
    asked = normalize(request.meanings.mean(0), dim=0)
    near = (own @ normalize(request.meanings).T).amax(1)
    alike = own @ asked
    first, last = rows[0][0].start, max(words.stop for words, _, _ in rows)
    folded = [word.text.casefold() for word in findings.words[first:last]]
    personal = sum(word in _FIRST_PERSON for word in folded) / len(folded)
    clues = []
    for words, span, home in rows:
        mine = set(folded[words.start - first : words.stop - first])
        around = set(folded[rows[home][0].start - first : rows[home][0].stop - first])
        clues.append(
            [span.kind == kind for kind in CHUNK_KINDS]
            + [len(mine & request.words) / len(mine), len(around & request.words) / len(around)]
            + [bool(around & _FIRST_PERSON), min(personal * 10, 1), not request.words]
            + [math.log(len(words)) / 3, homes.count(home) / 4]
        )
    likeness = [near, alike, alike[homes], alike - alike.mean(), (alike - alike.mean())[homes]]
    return Chunks(
        spans=[span for _, span, _ in rows],
        homes=homes,
        vectors=torch.stack([own, own[homes], asked.expand_as(own)], 1),
        clues=torch.cat([torch.tensor(clues, dtype=torch.float), 3 * torch.stack(likeness, 1)], 1),
        can_coarsen=torch.tensor([bool(rough(s.kind, s.of(findings.text))) for _, s, _ in rows]),
    )
