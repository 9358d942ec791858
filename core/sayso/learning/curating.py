"""Feedback as the user browses it, and their corrections to the rows that it gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sayso.events import BaseEvent, Curated, Feedback
from sayso.learning.history import History
from sayso.learning.rows import Example, Kind, Row, Skip, Source


@dataclass(frozen=True)
class Entry:
    """One piece of feedback. Its rows are corrected and dropped together."""

    task: str
    feedback: int
    time: datetime
    source: Source
    kinds: tuple[Kind, ...]
    request: str
    prompt: str
    """The last message that the model saw, which may hold a document too."""
    good: str | None
    bad: str | None
    reason: str
    remote: str
    dropped: bool
    corrected: bool

    def matches(self, words: str) -> bool:
        text = "\n".join([self.request, self.good or "", self.bad or "", self.reason]).casefold()
        return all(word in text for word in words.casefold().split())


def curated(history: History, found: Sequence[Row | Skip]) -> tuple[list[Row | Skip], list[Entry]]:
    """`found` with the user's changes made, and an entry for each piece of feedback with a row."""
    by_feedback: dict[int, list[Row]] = defaultdict(list)
    for row in found:
        if isinstance(row, Row):
            by_feedback[row.event].append(row)
    kept: list[Row | Skip] = [each for each in found if isinstance(each, Skip)]
    entries = []
    for feedback, rows in by_feedback.items():
        # A drop holds no text, so the correction before it comes back with the rows.
        changes = [each for each in history.all(Curated) if each.feedback == feedback]
        text = next((each.text for each in reversed(changes) if each.text is not None), None)
        reason = next((each.reason for each in reversed(changes) if each.reason is not None), None)
        if text:
            rows = list(_corrected(rows, text))
        if reason is not None:
            rows = [replace(row, reason=reason) for row in rows]
        dropped = bool(changes) and changes[-1].dropped
        kept += [Skip(feedback, "you dropped it")] if dropped else rows
        entries.append(_entry(history, rows, dropped, corrected=bool(text)))
    return kept, entries


def _corrected(rows: Sequence[Row], text: str) -> Iterator[Row]:
    """`text` takes the good answer's place, and is preferred to whatever was turned down."""
    first = rows[0]

    def made(kind: Kind, bad: str | None) -> Row:
        name = f"{first.task}-{first.event}-{kind}"
        return replace(first, id=name, kind=kind, example=Example(first.example.prompt, text, bad))

    added = (
        [] if any(row.kind == "demonstration" for row in rows) else [made("demonstration", None)]
    )
    if not any(row.kind == "pair" for row in rows):
        added.append(made("pair", first.example.bad or first.example.good))
    for row in (*rows, *added):
        if row.example.good is None:
            yield row
        else:
            yield replace(row, example=replace(row.example, good=text), written_by="user")


def _entry(history: History, rows: Sequence[Row], dropped: bool, corrected: bool) -> Entry:
    first, examples = rows[0], [row.example for row in rows]
    feedback = history.get(Feedback, first.event)
    judged = history.get(BaseEvent, feedback.reply if feedback else first.event)
    return Entry(
        task=first.task,
        feedback=first.event,
        time=first.time,
        source=first.source,
        kinds=tuple(dict.fromkeys(row.kind for row in rows)),
        request=history.request_before(judged) if judged else "",
        prompt=first.example.prompt[-1].content if first.example.prompt else "",
        good=next((each.good for each in examples if each.good is not None), None),
        bad=next((each.bad for each in examples if each.bad is not None), None),
        reason=first.reason,
        remote=next((row.remote for row in rows if row.remote), ""),
        dropped=dropped,
        corrected=corrected,
    )
