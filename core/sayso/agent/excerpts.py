"""Fits a long document into a small model's context, and says what was left out."""

from dataclasses import dataclass

from sayso.agent.work import Work
from sayso.tools.documents import Document, passages
from sayso.tools.search import rank

_BY_WORDS, _MOST_TO_EMBED = 5, 400


@dataclass(frozen=True)
class Excerpt:
    name: str
    text: str
    note: str = ""


def excerpt(work: Work, document: Document, tokens: int) -> Excerpt:
    """All of the document if it fits. Else its opening, and what bears most on the request."""
    count, name = work.step.engine.count_tokens, document.path.name
    if len(document.text) < 8 * tokens and count(document.text) <= tokens:
        return Excerpt(name, document.text)
    pieces = passages(document)
    spread = pieces[:: len(pieces) // _MOST_TO_EMBED + 1]
    hits = rank(pieces, work.words.replace(name, " "), _BY_WORDS)
    pool = list(dict.fromkeys(spread))
    vectors = work.resources.embedder.embed([work.words, *(piece.text for piece in pool)])
    worth = vectors[1:] @ (vectors[0] + vectors[1:].mean(0))
    order = [*pieces[:2], *hits, *(pool[index] for index in (-worth).argsort(kind="stable"))]
    kept = set()
    for piece in order:
        cost = count(piece.text) + 2
        if piece not in kept and cost <= tokens:
            kept.add(piece)
            tokens -= cost
    text = "\n\n".join(piece.text for piece in dict.fromkeys(pieces) if piece in kept)
    share = max(100 * len(text) // len(document.text), 1)
    note = (
        f"{name} is too long for the model on this device, which read about {share}% of it: "
        "the opening, and the passages closest to your request."
    )
    return Excerpt(name, text, note)
