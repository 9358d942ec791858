"""Finds a topic's facts in sentences. Each is a piece of its sentence, so none is invented."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from sayso.agent.plans import cues, values
from sayso.agent.plans.graph import LIKELY
from sayso.agent.plans.likeness import Likeness, shared
from sayso.agent.plans.names import Names
from sayso.agent.plans.sentences import Sentence
from sayso.agent.plans.topics import Topic
from sayso.agent.plans.values import Span
from sayso.agent.wording import is_form_among, terms
from sayso.agent.work import Work
from sayso.events.plans import Finding

SURE = 0.9
_DOUBTFUL, _UNLIKELY = 0.35, 0.1
_PLAINLY_NEAR, _NEAR = 0.7, 0.42
_SHORTLIST, _SHORTLISTED_SHARE = 4, 0.06
_LIKE_A_FACT, _SECOND_LOOKS = 0.5, 3
# A fit counts against the best that the job has found, since the scale differs with the topic.
_OF_THE_BEST, _OF_THE_BEST_IN_EACH, _LEAST_FIT = 0.77, 0.7, 0.45
_CONFIRMING_A_CUE, _REFUTING_A_CUE = 0.6, 0.15
_WITH_A_PARTY = ("duty", "ban", "action")
_ALSO_BY_MEANING = ("decision", "risk")
_CLAUSE_END = re.compile(r"[,;] | (?:and|but|while|plus) ")

Numbered = Mapping[int, Sentence]


class Finder:
    def __init__(self, work: Work) -> None:
        self._likeness = Likeness(work)
        self._names = Names(work.step)

    def find(self, topic: Topic, sentences: Numbered, effort: int = 1) -> list[Finding]:
        """What code and the encoder make of it. All below `SURE` is for the model to check."""
        candidates, is_open = self._candidates(topic, sentences)
        if not is_open:
            found = candidates
            if topic.sense in _ALSO_BY_MEANING and not topic.about:
                known = {each.sentence for each in found}
                rest = [
                    _finding(topic, n, s, "", _UNLIKELY)
                    for n, s in sentences.items()
                    if n not in known
                ]
                found += self._shortlisted(topic, rest, sentences, effort)
            return found
        return self._shortlisted(topic, candidates, sentences, effort)

    def judged(self, topic: Topic, finding: Finding, sentence: Sentence) -> Finding:
        fit = self._likeness.fit(topic, sentence)
        if finding.is_by_meaning:
            return finding.model_copy(update={"fit": fit})
        is_fact = fit > (_REFUTING_A_CUE if finding.chance >= LIKELY else _CONFIRMING_A_CUE)
        return finding.model_copy(update={"chance": SURE if is_fact else 0.0})

    def overlooked(
        self, topic: Topic, sentences: Numbered, seen: set[int], examples: Sequence[str]
    ) -> list[Finding]:
        """Sentences that are like facts found elsewhere, though unlike the words of the request."""
        rest = [each for each in self._candidates(topic, sentences)[0] if each.sentence not in seen]
        if not (rest and examples):
            return []
        vectors = self._likeness.vectors
        likeness = vectors([sentences[each.sentence].text for each in rest]) @ vectors(examples).T
        ranked = sorted(zip(likeness.max(1), rest, strict=True), key=lambda each: -each[0])
        return [
            self.judged(topic, _by_meaning(each, _UNLIKELY), sentences[each.sentence])
            for near, each in ranked[:_SECOND_LOOKS]
            if near >= _LIKE_A_FACT
        ]

    def in_sentence(self, topic: Topic, number: int, sentence: Sentence) -> list[Finding]:
        """The facts of a sentence that is known to have one."""
        found = [each for each in self._valued(topic, number, sentence) if each.chance >= LIKELY]
        found = found or list(self._valued(topic, number, sentence))[:1]
        found = found or [_finding(topic, number, sentence, "", 1.0)]
        return [
            each.model_copy(update={"chance": 1.0}) for each in found if _is_within(topic, each)
        ]

    def _candidates(self, topic: Topic, sentences: Numbered) -> tuple[list[Finding], bool]:
        """All that has the right form and grammar, and whether meaning has still to choose."""
        found = [
            each
            for number, sentence in sentences.items()
            for each in self._valued(topic, number, sentence)
            if each.chance and _is_within(topic, each) and _has_names(topic, sentence)
        ]
        if topic.sense in _WITH_A_PARTY and topic.about:
            own = [each for each in found if _is_party(topic, sentences[each.sentence])]
            if own or topic.names_a_party:
                return own, False
        is_open = bool(set(topic.about) - set(topic.names)) or not topic.is_known
        return [each for each in found if each.chance >= LIKELY or not is_open], is_open

    def _valued(self, topic: Topic, number: int, sentence: Sentence) -> Iterator[Finding]:
        text = sentence.text
        if topic.form is None:
            chance = cues.CHANCES[topic.sense](sentence) if topic.sense else 1.0
            if not text.endswith(":"):
                yield _finding(topic, number, sentence, "", chance)
            return
        find = self._names.spans if topic.form in values.NAMES else values.spans
        spans = find(topic.form, text)
        meant = _meant(topic, text, spans)
        for (_, since), span in pairwise([(0, 0), *spans]):
            chance = cues.deadline(sentence, span, since) if topic.sense == "deadline" else 1.0
            if span in meant:
                yield _finding(topic, number, sentence, text[span[0] : span[1]], chance)

    def _shortlisted(
        self, topic: Topic, candidates: Sequence[Finding], sentences: Numbered, effort: int
    ) -> list[Finding]:
        if not candidates:
            return []
        nearness = self._likeness.nearness(topic, [sentences[each.sentence] for each in candidates])
        ranked = sorted(zip(nearness, candidates, strict=True), key=lambda each: -each[0])
        most = effort * max(_SHORTLIST, round(_SHORTLISTED_SHARE * len(sentences)))
        return [
            _by_meaning(each, 1 - _DOUBTFUL if near >= _PLAINLY_NEAR else _DOUBTFUL)
            for place, (near, each) in enumerate(ranked)
            if place < most or near >= _PLAINLY_NEAR or (place < 3 * most and near >= _NEAR)
        ]


def is_doubtful(finding: Finding) -> bool:
    return finding.fit is None and 0 < finding.chance < SURE


def weighed(finding: Finding, best: float, *, is_each: bool) -> Finding:
    if finding.fit is None:
        return finding
    floor = max(best * (_OF_THE_BEST_IN_EACH if is_each else _OF_THE_BEST), _LEAST_FIT)
    return finding.model_copy(update={"chance": min(max(LIKELY + finding.fit - floor, 0.0), 1.0)})


def _finding(topic: Topic, number: int, sentence: Sentence, value: str, chance: float) -> Finding:
    return Finding(
        topic=topic.name,
        value=value,
        quote=sentence.quote,
        path=str(sentence.passage.path),
        sentence=number,
        chance=chance,
    )


def _by_meaning(finding: Finding, chance: float) -> Finding:
    return finding.model_copy(update={"is_by_meaning": True, "chance": chance})


def _meant(topic: Topic, text: str, spans: list[Span]) -> list[Span]:
    """In "The rent is £900 and the deposit £1,200", the value whose own clause has the words."""
    if len(spans) < 2 or not topic.about:
        return spans
    gaps = [_CLAUSE_END.search(text, left[1], right[0]) for left, right in pairwise(spans)]
    cuts = [gap.end() if gap else span[1] for gap, span in zip(gaps, spans, strict=False)]
    counts = [
        sum(is_form_among(term, terms(text[start:end])) for term in terms(" ".join(topic.about)))
        for start, end in pairwise([0, *cuts, len(text)])
    ]
    return [span for span, count in zip(spans, counts, strict=True) if count == max(counts)]


def _is_within(topic: Topic, finding: Finding) -> bool:
    if (bounds := topic.bounds) is None:
        return True
    text = finding.value or finding.quote
    return any(bounds.admits(text[start:end]) for start, end in values.spans(bounds.form, text))


def _has_names(topic: Topic, sentence: Sentence) -> bool:
    """No likeness of meaning makes "Acme" of another firm."""
    around = [Path(sentence.passage.path).stem, sentence.heading, sentence.lead, sentence.text]
    said = terms(" ".join(around))
    return all(is_form_among(term, said) for term in terms(" ".join(topic.names)))


def _is_party(topic: Topic, sentence: Sentence) -> bool:
    said = terms(sentence.text if topic.sense == "action" else cues.subject(sentence))
    is_shared = topic.sense != "action" and "party" in said and topic.names_a_party
    return is_shared or (
        shared(topic, sentence) > 0
        and all(is_form_among(term, said) for term in terms(" ".join(topic.about)))
    )
