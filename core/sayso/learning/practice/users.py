"""A simulated user, who knows what they want and answers each pause from that."""

import re
from dataclasses import dataclass, field

from sayso.events import (
    APPROVE,
    HANDED_BACK,
    MORE,
    SKIP,
    WAYS_OUT,
    Answer,
    Decision,
    Option,
    Record,
)
from sayso.learning.practice.wordings import words_of
from sayso.tools.names import fold

_PATHS = ("file", "folder")
_CUES = {
    "intent": r"what would you like me to do|what do you want",
    "site": r"which site",
    "person": r"full name",
    "address": r"delivery address|whole address",
    "name": r"\bcalled\b",
    "new": r"\bbecome\b",
    "folder": r"which folder",
    "file": r"which (?:file|table|list)",
    "text": r"should I (?:add|replace|take out|look for)|file say|which line",
    "value": r"should go in|what should .* be|which (?:option|value)|\bnew\b",
    "item": r"\bwhich\b|would you like",
}
"""How a question shows its topic. The first that the user knows about counts."""


class User(Record):
    facts: dict[str, str]
    """What they would say on each topic. "intent" is the request in plain words."""
    untold: tuple[str, ...] = ()
    """The topics that the request leaves open. Each is owed a pause."""
    patience: int = 2
    """How many needless questions they answer before they give up."""
    likes: tuple[str, ...] = ()
    """The attributes of the option that they prefer."""


@dataclass
class Conversation:
    """One episode, as the user lives it."""

    user: User
    site: str = ""
    settled: set[str] = field(default_factory=set)
    needless: int = 0

    def answer(self, decision: Decision) -> Answer | None:
        """None when they walk away: they have no answer, or no patience left."""
        if decision.needs_approval:
            return Answer(decision=decision.id, option=APPROVE.id)
        topic, option, words = self._response(decision)
        if topic in self.user.untold and topic not in self.settled:
            self.settled.add(topic)
        elif option != MORE:
            self.needless += 1
        if self.needless > self.user.patience or not (option or words):
            return None
        return Answer(decision=decision.id, option=option.id if option else None, text=words)

    def _response(self, decision: Decision) -> tuple[str, Option | None, str | None]:
        user = self.user
        if HANDED_BACK in decision.options:
            return "", None, None
        facts = {topic: fact.replace("{site}", self.site) for topic, fact in user.facts.items()}
        facts |= {"site": self.site} if self.site else {}
        offered = [option for option in decision.options if option.id not in WAYS_OUT]
        for topic in sorted(facts, key=lambda topic: topic not in user.untold):
            if option := _naming(facts[topic], offered, exactly=topic in _PATHS):
                return topic, option, None
        liked = set(map(fold, user.likes))
        if option := next((each for each in offered if fold(each.label) in liked), None):
            return "item", option, None
        if MORE in decision.options and "item" in facts:
            return "", MORE, None
        for topic, cue in _CUES.items():
            if topic in facts and re.search(cue, decision.prompt, re.IGNORECASE):
                return topic, None, facts[topic]
        return "", SKIP if SKIP in decision.options else None, None


def _naming(fact: str, options: list[Option], *, exactly: bool) -> Option | None:
    """The option that is the fact, or else the shortest that holds all of its words."""
    for option in options:
        if fold(option.label).removeprefix("make ") == fold(fact):
            return option
    wanted = set(words_of(fact))
    holding = [each for each in options if wanted <= set(words_of(f"{each.label} {each.detail}"))]
    return None if exactly or not wanted else min(holding, key=_length, default=None)


def _length(option: Option) -> int:
    return len(option.label)
