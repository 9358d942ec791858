"""Rows from thumbs, edits, picks and notes on replies."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sayso.events import Feedback, ModelCall, Reply
from sayso.learning import templates
from sayso.learning.history import History, Work
from sayso.learning.rows import Row, Skip, Source

ERASED = "its text was erased"
_SUPERSEDED = "later feedback took its place"


def from_replies(history: History) -> Iterator[Row | Skip]:
    groups: dict[int, list[Feedback]] = defaultdict(list)
    for feedback in history.all(Feedback):
        reply = history.get(Reply, feedback.reply)
        if reply and _work(history, reply):
            groups[reply.alternative_to or reply.id].append(feedback)
        else:
            yield Skip(feedback.id, ERASED)
    for first, feedback_on_group in groups.items():
        yield from _Versions(history, first, feedback_on_group).rows()


def _work(history: History, reply: Reply) -> Work | None:
    if reply.call is None:
        return Work(templates.report_prompt(history.request_before(reply)), reply.text.strip())
    call = history.get(ModelCall, reply.call)
    return Work.of(call, reply.text) if call else None


class _Versions:
    """The versions of one reply, and the feedback on them. The user's last word stands."""

    def __init__(self, history: History, first: int, feedback: list[Feedback]) -> None:
        self._history = history
        self._feedback = feedback
        self._replies = {r.id: r for r in history.all(Reply) if first in (r.id, r.alternative_to)}
        self._works = {n: work for n, r in self._replies.items() if (work := _work(history, r))}
        self._thumbs = self._latest("up", "down", "clear")
        self._edits = self._latest("edit")
        self._pick = max(self._latest("pick").values(), key=lambda each: each.id, default=None)

    def rows(self) -> Iterator[Row | Skip]:
        for feedback in self._feedback:
            if feedback.kind == "note":
                yield Skip(feedback.id, "a note is a reason for other feedback, not a row")
            elif feedback.kind == "clear":
                yield Skip(feedback.id, "the thumb was taken back")
            elif feedback is self._thumbs.get(feedback.reply):
                yield self._label(feedback)
            elif feedback is self._edits.get(feedback.reply):
                yield self._correction(feedback)
            elif feedback is self._pick:
                yield from self._preferences(feedback)
            else:
                yield Skip(feedback.id, _SUPERSEDED)
        yield from self._demonstration()

    def _label(self, thumb: Feedback) -> Row:
        text = self._text(thumb.reply, at=thumb)
        good, bad = (text, None) if thumb.kind == "up" else (None, text)
        work, reason = self._works[thumb.reply], self._notes(thumb.reply)
        return self._history.row("label", "thumb", thumb, work, good=good, bad=bad, reason=reason)

    def _correction(self, edit: Feedback) -> Row | Skip:
        work, reason = self._works[edit.reply], self._notes(edit.reply)
        if edit.text.strip() == self._replies[edit.reply].text.strip():
            return Skip(edit.id, "the edit changed nothing", "pair")
        good = work.corrected(edit.text)
        return self._history.row(
            "pair", "edit", edit, work, good=good, bad=work.text, reason=reason
        )

    def _preferences(self, pick: Feedback) -> Iterator[Row]:
        """The picked version against each that the user had seen by then."""
        picked = self._works[pick.reply]
        for number, other in self._works.items():
            if number != pick.reply and number < pick.id:
                # A provider gets a prompt of its own. An adapter will meet the on-device one.
                row = self._history.row(
                    "pair",
                    "pick",
                    pick,
                    other if picked.remote and not other.remote else picked,
                    good=self._text(pick.reply, at=pick),
                    bad=self._text(number, at=pick),
                    reason=self._notes(pick.reply, number),
                    against=str(number),
                )
                author = picked.author_of(row.example.good)
                yield replace(row, remote=picked.remote or other.remote, written_by=author)

    def _demonstration(self) -> Iterator[Row | Skip]:
        """The version that the user accepted last, as they left it."""
        standing = filter(None, (*self._thumbs.values(), *self._edits.values(), self._pick))
        accepted = [each for each in standing if each.kind in ("up", "edit", "pick")]
        accepted.sort(key=lambda each: each.id)
        if not accepted:
            return
        *earlier, last = accepted
        yield from (Skip(each.id, _SUPERSEDED, "demonstration") for each in earlier)
        work, text = self._works[last.reply], self._text(last.reply, at=last)
        thumb = self._thumbs.get(last.reply)
        if thumb and thumb.kind == "down" and self._text(last.reply, at=thumb) == text:
            yield Skip(last.id, "it has a thumb down", "demonstration")
        elif flaw := self._history.flaw(self._replies[last.reply], work, text):
            yield Skip(last.id, flaw, "demonstration")
        else:
            source: Source = last.kind if last.kind in ("edit", "pick") else "thumb"
            reason = self._notes(last.reply)
            yield self._history.row("demonstration", source, last, work, good=text, reason=reason)

    def _text(self, reply: int, at: Feedback) -> str:
        """A version as it read when the feedback `at` was given."""
        edits = [each for each in self._on(reply, "edit") if each.id <= at.id]
        work = self._works[reply]
        return work.corrected(edits[-1].text) if edits else work.text

    def _notes(self, *replies: int) -> str:
        return "\n".join(note.text for reply in replies for note in self._on(reply, "note"))

    def _on(self, reply: int, kind: str) -> list[Feedback]:
        return [each for each in self._feedback if (each.reply, each.kind) == (reply, kind)]

    def _latest(self, *kinds: str) -> dict[int, Feedback]:
        return {each.reply: each for each in self._feedback if each.kind in kinds}
