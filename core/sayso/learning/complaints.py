"""Groups the user's notes into the complaints that recur, each with its rate week by week."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from sayso.events import Answer, Feedback, Paused, Reply
from sayso.learning.harvest import harvest
from sayso.store.log import Log

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_WEEKS = 12
_MOST_NOTES = 1000
_ALIKE = 0.42
_POINTS = re.compile(r"(?<=[.!?])\s+|[;\n]|,\s+(?:and|but|also)\s+")
# An embedding puts "too long" beside "too short", and far from "wordy". These ends of a scale
# draw notes together, and keep them from the other end's.
_SCALES = [
    [re.compile(rf"\b(?:{end})", re.IGNORECASE) for end in scale]
    for scale in (
        (
            r"too (?:\w+ )?long|short(?:er|en)|wordy|verbose|rambl|concise|briefer"
            r"|(?:keep|make) \w+ (?:short|brief)|too (?:much (?:text|detail)|many words)",
            r"too (?:short|brief|terse)|longer|(?:more|not enough|too little) detail|elaborate",
        ),
        (
            r"too (?:formal|stiff)|less formal|stuffy|friendlier|more (?:casual|relaxed|friendly)",
            r"too (?:casual|informal|chatty)|more (?:formal|professional)|unprofessional",
        ),
    )
]


@dataclass(frozen=True)
class Note:
    text: str
    time: datetime
    feedback: int


@dataclass(frozen=True)
class Complaint:
    title: str
    """The most typical of its notes."""
    count: int
    examples: list[str]
    feedback: list[int]
    """The feedback that it came with, to show or train on."""
    weeks: list[date]
    rates: list[float]
    """For each week in which Sayso was used, the share of its answers that drew this complaint."""


def complaints(log: Log, embed: Embed) -> list[Complaint]:
    """The commonest first. One that was made only once is none."""
    notes = sorted(_notes(log), key=lambda note: note.time)[-_MOST_NOTES:]
    if len(notes) < 2:
        return []
    likeness = _likeness([note.text for note in notes], embed)
    answers = Counter(_week(e.time) for kind in (Reply, Paused) for _, e in log.of_type(kind))
    weeks, found = sorted(answers)[-_WEEKS:], []
    for group in _groups(likeness):
        typical = sorted(group, key=lambda n: -likeness[n, group].sum())
        texts = list(dict.fromkeys(notes[n].text for n in typical))
        occasions = {notes[n].feedback: _week(notes[n].time) for n in group}
        made = Counter(occasions.values())
        rates = [min(made[week] / answers[week], 1.0) for week in weeks]
        if len(occasions) > 1:
            found.append(Complaint(texts[0], len(occasions), texts[:4], [*occasions], weeks, rates))
    return sorted(found, key=lambda each: -each.count)


def _notes(log: Log) -> Iterator[Note]:
    """Each point of each note, but for those that come with praise."""
    found = harvest(log)
    given = {each.id: each for each in found.feedback}
    covered, told = set(), set()
    for entry in found.entries:
        feedback = given[entry.feedback]
        covered.add(about := feedback.reply if isinstance(feedback, Feedback) else feedback.id)
        is_theirs = entry.source != "verdict" and not entry.dropped
        if entry.bad is not None and is_theirs and about not in told:
            told.add(about)  # A reply's notes go with each piece of feedback on it.
            yield from _points(entry.reason, entry.time, entry.feedback)
    disclosures = {p.decision.id for _, p in log.of_type(Paused) if p.decision.kind == "disclosure"}
    for each in found.feedback:
        if isinstance(each, Feedback) and each.kind == "note" and each.reply not in covered:
            yield from _points(each.text, each.time, each.id)
        elif isinstance(each, Answer) and each.id not in covered and not each.approved:
            reason = "" if each.decision in disclosures else each.reason or ""
            yield from _points(reason, each.time, each.id)


def _points(text: str, time: datetime, feedback: int) -> Iterator[Note]:
    points = (point.strip(" .") for point in _POINTS.split(text))
    return (Note(point, time, feedback) for point in points if any(map(str.isalpha, point)))


def _likeness(texts: Sequence[str], embed: Embed) -> NDArray[np.float64]:
    vectors = embed(texts).astype(float)
    ends = np.array(
        [[bool(a.search(text)) - bool(b.search(text)) for a, b in _SCALES] for text in texts]
    )
    agreement = ends @ ends.T
    apart = np.outer(ends.any(1), ends.any(1)) & (agreement <= 0)
    return np.where(apart, -1.0, np.maximum(vectors @ vectors.T, 0.7 * (agreement > 0)))


def _groups(likeness: NDArray[np.float64]) -> list[list[int]]:
    """Joins the two groups that are most alike on average, until none are alike enough."""
    groups = {n: [n] for n in range(len(likeness))}
    between = likeness.copy()
    np.fill_diagonal(between, -np.inf)
    while between.max() >= _ALIKE:
        kept, joined = divmod(int(between.argmax()), len(between))
        sizes = [len(groups[kept]), len(groups[joined])]
        between[kept] = between[:, kept] = np.average(between[[kept, joined]], 0, sizes)
        between[joined] = between[:, joined] = -np.inf
        groups[kept] += groups.pop(joined)
    return list(groups.values())


def _week(time: datetime) -> date:
    day = time.astimezone().date()
    return day - timedelta(day.weekday())
