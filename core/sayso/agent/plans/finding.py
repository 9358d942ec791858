"""Finds a topic's facts in sentences. Each is a piece of its sentence, so none is invented."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from sayso.agent.plans import cues, values
from sayso.agent.plans.answers import Answers
from sayso.agent.plans.graph import LIKELY
from sayso.agent.plans.likeness import Likeness, shape, shared
from sayso.agent.plans.names import Names
from sayso.agent.plans.sentences import Sentence
from sayso.agent.plans.topics import Topic
from sayso.agent.plans.values import Span
from sayso.agent.wording import is_form_among, terms
from sayso.agent.work import Work
from sayso.events.plans import Finding

SURE = 0.9
_DOUBTFUL = 0.35
_PLAINLY_NEAR, _NEAR = 0.7, 0.42
_SHORTLISTED_SHARE = 0.06
_LIKE_A_FACT, _ALL_BUT_THE_SAME, _SECOND_LOOKS = 0.5, 0.8, 3
_CONFIRMING_A_CUE, _REFUTING_A_CUE = 0.5, 0.3
_WORTH_ASKING = 0.3
_WITH_A_PARTY = ("duty", "ban", "action")
_CLAUSE_END = re.compile(r"[,;] | (?:and|but|while|plus) ")

Numbered = Mapping[int, Sentence]


@dataclass(frozen=True)
class Effort:
    least: int
    """How many sentences to put before the model, however unlike the topic they seem."""
    tried: frozenset[str] = frozenset()
    """The shapes of those that other nodes have put forward."""


class Finder:
    def __init__(self, work: Work, *, is_each: bool) -> None:
        self._is_each = is_each
        self._answers = Answers(work)
        self._likeness = Likeness(work)
        self._names = Names(work.step)

    def find(self, topic: Topic, sentences: Numbered, effort: Effort) -> list[Finding]:
        """What code and the encoder make of it. All below `SURE` is for the model to check."""
        settled, undecided = self._candidates(topic, sentences)
        return settled + self._shortlisted(topic, undecided, sentences, effort)

    def judged(self, topic: Topic, finding: Finding, sentence: Sentence) -> Finding:
        fit = self._likeness.fit(topic, sentence)
        if finding.is_by_meaning:
            if not topic.sense and (topic.form or self._is_each) and fit > _WORTH_ASKING:
                finding = self._answers.asked(topic, finding, sentence)
            return finding.model_copy(update={"fit": fit})
        is_fact = fit > (_REFUTING_A_CUE if finding.chance >= LIKELY else _CONFIRMING_A_CUE)
        return finding.model_copy(update={"chance": SURE if is_fact else 0.0})

    def overlooked(
        self, topic: Topic, sentences: Numbered, seen: set[int], examples: Sequence[str]
    ) -> list[Finding]:
        """Sentences that are like facts found elsewhere, though unlike the words of the request."""
        rest = [each for each in self._candidates(topic, sentences)[1] if each.sentence not in seen]
        if not (rest and examples):
            return []
        vectors, rest = self._likeness.vectors, self._measured(topic, rest, sentences)
        likeness = vectors([sentences[each.sentence].text for each in rest]) @ vectors(examples).T
        ranked = sorted(zip(likeness.max(1), rest, strict=True), key=lambda each: -each[0])
        return [
            self.judged(topic, each, sentences[each.sentence])
            for place, (near, each) in enumerate(ranked)
            if near >= (_LIKE_A_FACT if place < _SECOND_LOOKS else _ALL_BUT_THE_SAME)
        ]

    def in_sentence(self, topic: Topic, number: int, sentence: Sentence) -> list[Finding]:
        """The facts of a sentence that is known to have one."""
        found = [each for each in self._valued(topic, number, sentence) if each.chance >= LIKELY]
        found = found or list(self._valued(topic, number, sentence))[:1]
        found = found or [_finding(topic, number, sentence, "", 1.0)]
        return [
            each.model_copy(update={"chance": 1.0}) for each in found if _is_within(topic, each)
        ]

    def _candidates(self, topic: Topic, sentences: Numbered) -> tuple[list[Finding], list[Finding]]:
        """Those that form and grammar settle, and those among which meaning has still to choose."""
        allowed = [
            each
            for number, sentence in sentences.items()
            for each in self._valued(topic, number, sentence)
            if each.chance != cues.NEVER and _is_within(topic, each) and _has_names(topic, sentence)
        ]
        found = [each for each in allowed if each.chance]
        if topic.sense in _WITH_A_PARTY and topic.about:
            own = [each for each in found if _is_party(topic, sentences[each.sentence])]
            if own or topic.names_a_party:
                return own, []
        if not topic.is_by_meaning:
            return found, []
        if topic.sense and not topic.about:  # Its grammar is a sign of it, and not a condition.
            return [e for e in found if e.chance >= LIKELY], [
                e for e in allowed if e.chance < LIKELY
            ]
        if topic.sense == "duty":  # "Reporting requirements" are put in many ways.
            return [], allowed
        return [], [each for each in found if each.chance >= LIKELY]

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
        self, topic: Topic, candidates: Sequence[Finding], sentences: Numbered, effort: Effort
    ) -> list[Finding]:
        """Wording that another node has put forward takes no place here, so boilerplate is free."""
        most = max(effort.least, round(_SHORTLISTED_SHARE * len(sentences)))
        found, new = [], set[str]()
        for each in sorted(self._measured(topic, candidates, sentences), key=lambda e: -e.nearness):
            wording = shape(each.quote)
            has_room = len(new) < (2 * most if each.nearness >= _NEAR else most)
            if has_room and wording not in effort.tried:
                new.add(wording)
            if wording in new or each.chance >= LIKELY:
                found.append(each)
        return found

    def _measured(
        self, topic: Topic, candidates: Sequence[Finding], sentences: Numbered
    ) -> list[Finding]:
        """With the encoder's view of each, which stands until the model has checked it."""
        own = [sentences[each.sentence] for each in candidates]
        nearness = self._likeness.nearness(topic, own) if own else []
        return [
            each.model_copy(
                update={
                    "is_by_meaning": True,
                    "is_literal": (is_literal := shared(topic, sentence) == 1),
                    "nearness": round(near, 3),
                    "chance": 1 - _DOUBTFUL if is_literal or near >= _PLAINLY_NEAR else _DOUBTFUL,
                }
            )
            for each, sentence, near in zip(candidates, own, nearness, strict=True)
        ]


def is_doubtful(finding: Finding) -> bool:
    return finding.fit is None and 0 < finding.chance < SURE


def _finding(topic: Topic, number: int, sentence: Sentence, value: str, chance: float) -> Finding:
    return Finding(
        topic=topic.name,
        value=value,
        quote=sentence.quote,
        path=str(sentence.passage.path),
        sentence=number,
        chance=chance,
    )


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
