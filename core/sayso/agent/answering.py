"""Whether a passage answers a question, or is only about the same sort of thing.

Neither model can be trusted alone: both take any date of expiry for the answer to "When does my
visa expire?". The weights are those of a logistic fit to the look-up benchmark's tuning questions,
rounded, with the two that stand for rules of thumb set higher.
"""

import re
from collections.abc import Collection, Mapping

from sayso.agent.retrieval import Hit
from sayso.agent.wording import is_among, is_form_among, terms
from sayso.models.encoders import Embedder, Span

SURELY, ANSWERS, MAY_ANSWER, ON_THE_SUBJECT = 2.0, 0.0, -1.0, -3.0

_BIAS, _RELEVANCE, _MARGIN, _YES_OR_NO = 1.0, 0.11, 0.3, 1.0
_RELEVANCE_ALONE = 0.18
_UNSAID, _OTHER_NAME, _OTHER_KIND = -5.0, -1.5, -3.5
_WIDEST_MARGIN = 10.0

# Words that frame a question, which an answer need not hold.
_FRAMING = frozenset(
    """according again allowed anyone ask back check currently day does due exactly find first
    get give go going got happen just know last like long look many mean mention much need
    next no now often out per please pls put remember remind said say should show still
    supposed take tell time told up use want we whom whose why mr mrs ms dr prof professor
    attached document documents file files pdf
    """.split()  # noqa: SIM905
)
_NAME_OR_NUMBER = re.compile(r"(?<=[^.?!]\s)[A-Z]\w+|\w*\d\w*")
_CLOSED = re.compile(r"(?:can|is|are|does|do|am|may|will|has|have|did|was|must)\b", re.IGNORECASE)
_HOURS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_KINDS = {
    r"\b(?:phone|telephone|mobile|fax) (?:number|no)\b": r"\d[\d ().-]{5,}\d",
    r"\be-?mail address\b": r"\w@\w",
    r"\bwhat time\b": (
        rf"\d[:.h]\d\d|\d ?[ap]\.?m|noon|mid(?:night|day)|o.clock|dawn|dusk|sun(?:rise|set)"
        rf"|\b(?:at|by|from|until|past|to) (?:\d|(?:{_HOURS})\b)|\b\d{{4}} ?h"
    ),
}


class Question:
    def __init__(
        self, text: str, holders: Mapping[str, Collection[int]], embedder: Embedder
    ) -> None:
        """`holders` has, for each word, the files that hold some form of it."""
        self.text, self._holders, self._embedder = text, holders, embedder
        words = [word for word in holders if word not in _FRAMING and len(word) > 1]
        shorn = [re.sub(rf"(?i)\b{re.escape(word)}\b", "", text) for word in words]
        vectors = embedder.embed([text, *shorn])
        self.vector = vectors[0]
        # A word matters as much as the question's meaning moves without it.
        self._weights = dict(zip(words, (1 - vectors[1:] @ self.vector).tolist(), strict=True))
        is_cased = not (text.isupper() or text.istitle())
        self._names = {word.lower() for word in _NAME_OR_NUMBER.findall(text) if is_cased}

    def odds(self, hit: Hit, relevance: float, span: Span | None) -> float:
        """The log-odds that it answers, given the reranker's logit and the extractor's span."""
        context = terms(hit.lead + hit.passage.text)
        lacking = [word for word in self._weights if not self._is_in(word, context, hit.file)]
        is_about_another = any(
            word in self._names and hit.file not in self._holders[word] for word in lacking
        )
        is_of_another_kind = any(
            re.search(asked, self.text, re.I) and not re.search(shape, hit.passage.text, re.I)
            for asked, shape in _KINDS.items()
        )
        if span is None:
            by_models = _RELEVANCE_ALONE * relevance
        else:
            by_models = (
                _RELEVANCE * relevance
                + _MARGIN * max(-_WIDEST_MARGIN, min(span.margin, _WIDEST_MARGIN))
                + _YES_OR_NO * bool(_CLOSED.match(self.text))  # The extractor never saw these.
            )
        return (
            _BIAS
            + by_models
            + _UNSAID * self._unsaid(lacking, context)
            + _OTHER_NAME * is_about_another
            + _OTHER_KIND * is_of_another_kind
        )

    def _is_in(self, word: str, context: list[str], file: int) -> bool:
        is_there = is_form_among if file in self._holders[word] else is_among
        return all(is_there(term, context) for term in terms(word))

    def _unsaid(self, lacking: list[str], context: list[str]) -> float:
        """How much of the question's meaning lies in words that have no like in the passage."""
        own = [word for word in dict.fromkeys(context) if word.isalpha()]
        vectors = self._embedder.embed_words([*lacking, *own])
        likeness = (vectors[: len(lacking)] @ vectors[len(lacking) :].T).max(axis=1, initial=0)
        pairs = zip(lacking, likeness.tolist(), strict=True)
        return float(sum(self._weights[word] * (1 - like) for word, like in pairs))
