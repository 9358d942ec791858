"""Whether a passage answers a question, or is only about the same sort of thing.

Neither model can be trusted alone: both take any date of expiry for the answer to "When does my
visa expire?". The weights are those of a logistic fit to the look-up benchmark's tuning questions,
rounded, and then adjusted on the same questions.
"""

import re
from collections.abc import Collection, Mapping

from sayso.agent.retrieval import Hit
from sayso.agent.wording import is_among, is_form_among, terms
from sayso.models.encoders import Embedder, Span

SURELY, ANSWERS, MAY_ANSWER, ON_THE_SUBJECT = 1.0, 0.0, -1.0, -3.0

_BIAS, _YES_OR_NO, _TOPIC = 1.2, 1.0, 1.0
# Of the reranker's logit and the extractor's margin.
_FOR_A_FACT, _FOR_A_TOPIC, _WITH_NO_EXTRACTOR = (0.11, 0.3), (0.2, 0.12), (0.18, 0.0)
_UNSAID, _OTHER_THING, _OTHER_NAME, _OTHER_KIND = -5.0, -0.8, -1.5, -3.5
_WIDEST_MARGIN = 10.0

# Words that frame a question, which an answer need not hold.
_FRAMING = frozenset(
    """according again allowed anyone ask back check currently day does due exactly find first
    get give go going got happen just know last like long look many mean mention much need
    next no now often out per please pls put remember remind said say should show still
    supposed take tell time told up use want we whom whose why mr mrs ms dr prof professor
    attached document documents file files pdf mine ours anything something rule rules forgot
    """.split()  # noqa: SIM905
)
_NAME_OR_NUMBER = re.compile(r"(?<=[^.?!]\s)[A-Z]\w+|\w*\d\w*")
_THING = re.compile(r"\b(?:my|our|the) (\w+)")
_ABOUT = re.compile(
    r"(?i)\b(?:says?|said|anything|something|me|information|details|know) (?:about|on|regarding)\b"
    r"|\b(?:polic(?:y|ies)|rules?|terms) (?:on|about|for|regarding)\b"
)
_ASKING = re.compile(r"(?i)\b(?:wh\w+|how|is|are|am|was|can|may|do|does|did|tell|find|look)\b")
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
        self._things = set(_THING.findall(text.lower()))
        # The extractor learnt from neither of these kinds of question, and doubts them all.
        self._is_topic = bool(_ABOUT.search(text) or not _ASKING.search(text))
        self._allowance = _TOPIC if self._is_topic else _YES_OR_NO * bool(_CLOSED.match(text))

    def odds(self, hit: Hit, relevance: float, span: Span | None) -> float:
        """The log-odds that it answers, given the reranker's logit and the extractor's span."""
        context = terms(hit.lead + hit.passage.text)
        lacking = [word for word in self._weights if not self._is_in(word, context, hit.file)]
        absent = {word for word in lacking if hit.file not in self._holders[word]}
        is_of_another_kind = any(
            re.search(asked, self.text, re.I) and not re.search(shape, hit.passage.text, re.I)
            for asked, shape in _KINDS.items()
        )
        margin = max(-_WIDEST_MARGIN, min(span.margin, _WIDEST_MARGIN)) if span else 0.0
        weights = _FOR_A_TOPIC if self._is_topic else _FOR_A_FACT
        of_relevance, of_margin = weights if span else _WITH_NO_EXTRACTOR
        return (
            _BIAS
            + of_relevance * relevance
            + of_margin * margin
            + (self._allowance if span else 0.0)
            + _UNSAID * self._unsaid(lacking, context)
            + _OTHER_THING * bool(absent & self._things)
            + _OTHER_NAME * bool(absent & self._names)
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
