"""Asks the extractive reader whether a sentence gives one particular thing, such as the deposit.

It tells a deposit from a rent, or an end date from a start date, far better than a small language
model does.
"""

from functools import cached_property

from sayso.agent.extracting import fetch_extractor
from sayso.agent.plans.likeness import shape
from sayso.agent.plans.sentences import Sentence
from sayso.agent.plans.topics import Topic
from sayso.agent.work import Work
from sayso.events.plans import Finding

_PLAINLY_NOT = -5.0
_SHARE_OF_ITS_SENTENCE = 0.6


class Answers:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._refused: dict[tuple[str, str], float] = {}

    def asked(self, topic: Topic, finding: Finding, sentence: Sentence) -> Finding:
        """With the reader's margin, and with its answer as the value if there was none."""
        if not self._is_here:
            return finding
        text, key = sentence.text, (topic.question, shape(sentence.text))
        if key in self._refused:
            return finding.model_copy(update={"margin": self._refused[key]})
        span = self._work.resources.extractor.find(topic.question, text, sentence.lead)
        answer, margin, value = text[span.start : span.end], round(span.margin, 2), finding.value
        if margin <= _PLAINLY_NOT:
            self._refused[key] = margin
        elif value and not (value in answer or answer in value):
            margin = _PLAINLY_NOT  # Another value of the sentence is the answer.
        elif not value and margin > 0 and len(answer) < _SHARE_OF_ITS_SENTENCE * len(text):
            value = answer
        return finding.model_copy(update={"margin": margin, "value": value})

    @cached_property
    def _is_here(self) -> bool:
        return fetch_extractor(self._work)
