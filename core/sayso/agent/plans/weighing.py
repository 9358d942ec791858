"""Decides among findings by comparing them with the best of the whole job.

The model's scale differs from topic to topic, so no fixed threshold would do.
"""

from collections.abc import Iterable, Sequence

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
_AS_GOOD = 0.02
_ONCE_A_FILE = (*values.NAMES, "email", "phone", "link", "address")


def weighed(
    findings: Sequence[Finding], others: Iterable[Finding], *, is_each: bool
) -> tuple[Finding, ...]:
    """`findings`, each with its chance as judged against them all and the `others`."""
    if all(each.fit is None for each in findings):
        return tuple(findings)
    best: dict[str, float] = {}
    literal = set()
    for each in (*findings, *others):
        best[each.topic] = max(best.get(each.topic, 0.0), _worth(each, is_each))
        if each.is_literal and each.value:
            literal.add(each.topic)

    def chance(finding: Finding) -> float:
        if finding.fit is None:
            return finding.chance
        share = _BESIDE_THE_VERY_WORDS if finding.topic in literal and not is_each else _OF_THE_BEST
        margin = min(
            _worth(finding, is_each) - share * best[finding.topic], finding.fit - _LEAST_FIT
        )
        margin += _WORTH_OF_THE_VERY_WORDS * finding.is_literal
        least = LIKELY if finding.is_literal and finding.value else 0.0
        return round(min(max(LIKELY + margin, least), 1.0), 3)

    return tuple(each.model_copy(update={"chance": chance(each)}) for each in findings)


def best_of_each(findings: Sequence[Finding]) -> list[Finding]:
    """For "the rent in each lease": of a file's candidates, the one that fits best."""
    ranks = [_worth(each, True) + _WORTH_OF_THE_VERY_WORDS * each.is_literal for each in findings]
    best: dict[tuple[str, str], float] = {}
    for each, rank in zip(findings, ranks, strict=True):
        best[each.path, each.topic] = max(best.get((each.path, each.topic), 0), rank)
    return [
        each
        for each, rank in zip(findings, ranks, strict=True)
        if each.fit is None or rank >= best[each.path, each.topic] - _AS_GOOD
    ]


def distinct(findings: Sequence[Finding], topics: Sequence[Topic]) -> list[Finding]:
    """A name is listed once a file, in its fullest form, and a date once a sentence."""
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
