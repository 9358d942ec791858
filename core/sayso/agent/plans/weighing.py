"""Decides among findings by comparing them with the best of the whole job.

The model's scale differs from topic to topic, so no fixed threshold would do.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sayso.agent.plans import values
from sayso.agent.plans.graph import LIKELY
from sayso.agent.plans.topics import Topic
from sayso.events.plans import Finding

_OF_THE_BEST = 0.78
_BESIDE_THE_VERY_WORDS = 0.88
"""A model takes a set-up fee for much the same as a late fee. So where the documents use the user's
own words for a value, another wording has to fit almost as well."""
_LEAST_FIT = 0.42
_WORTH_OF_THE_VERY_WORDS = 0.12
_WORTH_OF_NEARNESS = 0.5
_FIT_AS_MARGIN, _LEAST_MARGIN = 5.0, -1.5
_CLEAR_MARGIN, _REFUSING_MARGIN = 3.0, -3.0
_ONCE_A_FILE = (*values.NAMES, "email", "phone", "link", "address")


def weighed(
    findings: Sequence[Finding], others: Iterable[Finding], *, is_each: bool
) -> tuple[Finding, ...]:
    """`findings`, each with its chance as judged against them all and the `others`."""
    if all(each.fit is None for each in findings):
        return tuple(findings)
    standards: dict[str, _Standard] = defaultdict(_Standard)
    for each in (*findings, *others):
        standards[each.topic].take(each, is_each)
    return tuple(
        each.model_copy(update={"chance": standards[each.topic].chance(each, is_each)})
        for each in findings
    )


@dataclass
class _Standard:
    """What the job has found of one topic."""

    fit: float = 0.0
    worth: float = 0.0
    has_literal_value: bool = False
    is_answered: bool = False

    def take(self, finding: Finding, is_each: bool) -> None:
        self.fit = max(self.fit, finding.fit or 0.0)
        self.worth = max(self.worth, _worth(finding, is_each))
        self.has_literal_value |= finding.is_literal and bool(finding.value)
        self.is_answered |= (finding.margin or 0.0) > 0

    def chance(self, finding: Finding, is_each: bool) -> float:
        if finding.fit is None:
            return finding.chance
        if self.is_answered and finding.margin is not None:
            lead = (_as_an_answer(finding) - _FIT_AS_MARGIN * self.fit - _LEAST_MARGIN) / 20
        else:
            share = (
                _BESIDE_THE_VERY_WORDS if self.has_literal_value and not is_each else _OF_THE_BEST
            )
            lead = min(_worth(finding, is_each) - share * self.worth, finding.fit - _LEAST_FIT)
            lead += _WORTH_OF_THE_VERY_WORDS * finding.is_literal
        if is_each and _is_something_else(finding):
            lead = min(lead, -_WORTH_OF_THE_VERY_WORDS)
        least = LIKELY if finding.is_literal and finding.value else 0.0
        return round(min(max(LIKELY + lead, least), 1.0), 3)


def _is_something_else(finding: Finding) -> bool:
    """A file may lack the thing, and so may they all. Then its best candidate is no answer."""
    if finding.is_literal or finding.margin is None:
        return False
    is_unfit = (finding.fit or 0.0) < _LEAST_FIT
    return finding.margin <= (_CLEAR_MARGIN if is_unfit else _REFUSING_MARGIN)


def best_of_each(findings: Sequence[Finding]) -> list[Finding]:
    """For "the rent in each lease": of a file's candidates, the one that fits best."""
    best: dict[tuple[str, str], Finding] = {}
    for each in sorted((e for e in findings if e.fit is not None), key=_rank, reverse=True):
        best.setdefault((each.path, each.topic), each)
    return [each for each in findings if each.fit is None or best[each.path, each.topic] is each]


def _rank(finding: Finding) -> tuple[bool, float]:
    if finding.margin is not None:
        return True, _as_an_answer(finding) + finding.is_literal
    return False, _worth(finding, True) + _WORTH_OF_THE_VERY_WORDS * finding.is_literal


def _as_an_answer(finding: Finding) -> float:
    return (finding.margin or 0.0) + _FIT_AS_MARGIN * (finding.fit or 0.0)


def distinct(findings: Sequence[Finding], topics: Sequence[Topic]) -> list[Finding]:
    """A name is listed once a file, in its fullest form, and a date once a sentence."""
    if len(topics) > 1:  # "Accidents and injuries" find the same sentences.
        likeliest = sorted(findings, key=lambda each: each.chance)
        one = {(each.path, each.sentence, each.value): each for each in likeliest}
        findings = [each for each in findings if one[each.path, each.sentence, each.value] is each]
    once = {topic.name for topic in topics if topic.form in _ONCE_A_FILE}
    kept: dict[tuple[str, ...], Finding] = {}
    for each in findings:
        within = "" if each.topic in once and each.value else " ".join(each.quote.split())
        kept.setdefault((each.path, each.topic, each.value.casefold(), within), each)
    parts = {
        (each.path, each.topic, word)
        for each in kept.values()
        if each.topic in once and " " in each.value
        for word in each.value.split()
    }
    return [each for each in kept.values() if (each.path, each.topic, each.value) not in parts]


def _worth(finding: Finding, is_each: bool) -> float:
    """One answer from each file is a named thing, such as a notice period, which the encoder knows.

    An instance of a kind, such as a symptom, it does not.
    """
    return (
        0.0
        if finding.fit is None
        else finding.fit + _WORTH_OF_NEARNESS * finding.nearness * is_each
    )
