"""How well a sentence fits a topic that has no grammar of its own, such as "allergies".

The encoder shortlists. The language model is never asked yes or no, at which a small one is poor.
It is asked to name the sentence's category, and the measure is how much likelier the sentence makes
the user's own words than a sentence about nothing does.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from sayso.agent.plans.sentences import Sentence
from sayso.agent.plans.topics import Topic
from sayso.agent.plans.values import DATE, MONEY
from sayso.agent.wording import is_form_among, terms
from sayso.agent.work import Work
from sayso.events import Message
from sayso.models.engine import Prompt

_EXAMPLES = {
    "Shoes must be left at the door.": "house rules",
    "She plays the cello on Sundays.": "musical instruments",
    "The meeting room was rather warm.": "general remarks",
    "We flew to Crete for a week in June.": "holidays",
}
_OPENING = (
    Message(role="system", content="Name the category of information that each sentence gives."),
    *(
        message
        for sentence, category in _EXAMPLES.items()
        for message in (
            Message(role="user", content=sentence),
            Message(role="assistant", content=f"Category: {category}"),
        )
    ),
)
_ABOUT_NOTHING = (
    "This page has been left as it was.",
    "There is more about this elsewhere.",
    "The company opened an office in 1998.",
    "He said that it had gone well.",
)
_FIGURES = re.compile(rf"{DATE}|{MONEY}|(?-i:[A-Z]*)-?\d+", re.IGNORECASE)
_WORTH_OF_A_HEADING = 0.6


class Likeness:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._vectors: dict[str, NDArray[np.float32]] = {}
        self._scores: dict[tuple[str, str], float] = {}

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        if new:
            self._vectors.update(zip(new, self._work.resources.embedder.embed(new), strict=True))
        return np.stack([self._vectors[text] for text in texts])

    def nearness(self, topic: Topic, sentences: Sequence[Sentence]) -> list[float]:
        """By the encoder alone: the whole sentence, and its nearest word to each of the topic's."""
        whole = self.vectors([each.text for each in sentences]) @ self.vectors([topic.name])[0]
        asked = self.vectors([word.lower() for word in topic.about] or [topic.name])
        words = [[w for w in terms(each.text) if w.isalpha()] or ["."] for each in sentences]
        self.vectors([word for each in words for word in each])
        return [
            float(near + (asked @ self.vectors(own).T).max(1).mean() / 2)
            for near, own in zip(whole, words, strict=True)
        ]

    def fit(self, topic: Topic, sentence: Sentence) -> float:
        """About 0 for a sentence that says nothing of the topic, and 1 for a perfect instance."""
        text = f"{sentence.lead} {sentence.text}".strip()
        blank = fmean(self._score(topic.category, each) for each in _ABOUT_NOTHING)
        return 1 - self._score(topic.category, text) / min(blank, -1.0)

    def _score(self, category: str, text: str) -> float:
        """Sentences of one shape are scored once."""
        key = category, shape(text)
        if key not in self._scores:
            prompt = Prompt((*_OPENING, Message(role="user", content=text)), "Category:")
            self._scores[key] = self._work.step.score("category", prompt, [f" {category}"])[0]
        return self._scores[key]


@lru_cache(50_000)
def shape(text: str) -> str:
    """A sentence less its dates, amounts and other figures."""
    return _FIGURES.sub("0", " ".join(text.split()))


def shared(topic: Topic, sentence: Sentence) -> float:
    """The share of the topic's words that the sentence has, or else its heading."""
    own, above = terms(f"{sentence.lead} {sentence.text}"), terms(sentence.heading)
    asked = [term for word in topic.about for term in terms(word)]
    worth = [is_form_among(w, own) or _WORTH_OF_A_HEADING * is_form_among(w, above) for w in asked]
    return fmean(worth) if worth else 0.0
