"""The part of a rule that code cannot check, weighed by the sentence encoder and the model.

The encoder says whether a rule bears on a step at all. A model that is large enough may then
settle it. Any doubt that is left goes to the user.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from sayso.events import Message
from sayso.models.engine import Prompt
from sayso.rules.model import Rule
from sayso.rules.words import telling, words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Opinion = Literal["breaks", "like_before", "unsure", "keeps"]
Embed = Callable[[Sequence[str]], "NDArray[np.float32]"]
Score = Callable[[str, Prompt, Sequence[str]], list[float]]

# A short step is not very like anything. It is about a topic if it is far more like that than
# like these.
_EVERYDAY = """
    household chores; general knowledge; cooking; groceries; travel; letters and messages; files
    and folders; shopping; office supplies; meetings; weather; education; family and friends;
    housing; computers; sport; entertainment; history; science; money; work; websites; writing and
    editing; notes and lists; geography; nature; arithmetic; dates and times; tables and figures;
    photos; announcements; cars; clothes; hobbies; repairs; greetings
"""
_DEVIATIONS, _LIKE_A_TOPIC = 2.5, 0.17
_LIKE_A_SENTENCE, _LIKE_A_VIOLATION = 0.40, 0.55
_SURE = 3.0
"""By how much, in log-probability, one answer must beat the other."""
_MOST_QUESTIONS = 5
_WORDS_IN_A_TOPIC = 3
_ONLY_STANCE = ("prohibited", "forbidden", "banned", "avoid", "help", "approval", "ask", "needs")


@dataclass(frozen=True)
class Judge:
    embed: Embed
    violations: Mapping[int, Sequence[str]]
    """By rule, what the steps that really broke it were about."""
    score: Score | None = None
    """Given only for a model that is large enough to be believed."""

    def opinions(self, rule: Rule, steps: Sequence[str], *, applies: bool) -> list[Opinion]:
        """With `applies`, code has shown that the rule bears on each step."""
        vectors = _vectors(self.embed, tuple(steps))
        likeness = (vectors @ _vectors(self.embed, subjects(rule)).T).max(1)
        related = likeness >= _LIKE_A_SENTENCE
        if subjects(rule) != (rule.text,):
            usual = vectors @ _vectors(self.embed, tuple(_EVERYDAY.split(";"))).T
            stands_out = likeness - usual.mean(1) >= _DEVIATIONS * usual.std(1)
            related |= stands_out & (likeness >= _LIKE_A_TOPIC)
        known = tuple(self.violations.get(rule.id, ()))
        precedents = (vectors @ _vectors(self.embed, known).T).max(1) if known else likeness * 0
        opinions: list[Opinion] = []
        for step, is_related, precedent in zip(steps, related, precedents, strict=True):
            may_ask = len(opinions) - opinions.count("keeps") < _MOST_QUESTIONS
            opinion: Opinion = "keeps"
            if applies or is_related:
                opinion = self._asked(rule, step) if may_ask else "unsure"
            is_repeated = precedent >= _LIKE_A_VIOLATION and opinion != "breaks"
            opinions.append("like_before" if is_repeated else opinion)
        return opinions

    def _asked(self, rule: Rule, step: str) -> Opinion:
        if self.score is None:
            return "unsure"
        yes, no = self.score("rule", question(rule, step), ["Yes", "No"])
        return "breaks" if yes - no > _SURE else "keeps" if no - yes > _SURE else "unsure"


def subjects(rule: Rule) -> tuple[str, ...]:
    """What a step is compared with: the rule's topics, or else its whole sentence."""
    topics = tuple(each for check in rule.when if check.kind == "about" for each in check.values)
    own = [word for word in words(rule.text) if telling(word) and word not in _ONLY_STANCE]
    is_a_topic = rule.risk != "low" and 0 < len(own) <= _WORDS_IN_A_TOPIC  # "No gambling."
    return topics or (" ".join(own) if is_a_topic else rule.text,)


def question(rule: Rule, step: str) -> Prompt:
    """Past violations stay out of it: in another task's log they could not be erased."""
    text = (
        f"Rule: {rule.text}\n\nAn assistant is about to do this: {step}\n\n"
        "Would that break the rule? Say Yes or No."
    )
    return Prompt((Message(role="user", content=text),))


@lru_cache(maxsize=512)
def _vectors(embed: Embed, texts: tuple[str, ...]) -> "NDArray[np.float32]":
    """A step is checked against every rule, and again after each pause."""
    return embed(texts)
