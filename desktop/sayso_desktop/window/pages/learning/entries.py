"""The feedback that gives rows, to browse, filter, correct and drop."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from sayso.app import Entry
from sayso_desktop.window import wording
from sayso_desktop.window.pages.parts import empty_state
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import XS, M, em
from sayso_desktop.window.widgets.controls import Button, Editor, Field, Select, captioned
from sayso_desktop.window.widgets.dialogs import Dialog
from sayso_desktop.window.widgets.labels import Glyph, Label, Line
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, refill, row
from sayso_desktop.window.widgets.text import TextBlock

TrainOn = Callable[[list[int], str], object]
"""Takes some feedback, and a few words on the taste that it shows."""

_A_PAGE = 20
_CLIPPED = 300
_SOURCES = {
    "thumb": "Thumb",
    "edit": "Edit",
    "pick": "Pick",
    "choice": "Choice",
    "approval": "Approval",
    "denial": "Denial",
    "undo": "Undo",
    "verdict": "Check",
}
_FILTERS: dict[str, Callable[[Entry], bool]] = {
    "Everything": lambda _: True,
    "Thumbs": lambda each: each.source == "thumb",
    "Edits and picks": lambda each: each.source in ("edit", "pick"),
    "Choices": lambda each: each.source == "choice",
    "Approvals and denials": lambda each: each.source in ("approval", "denial", "undo"),
    "Checks of the result": lambda each: each.source == "verdict",
    "With a reason": lambda each: bool(each.reason),
    "From a remote model": lambda each: bool(each.remote),
    "Dropped": lambda each: each.dropped,
}


class Entries(QWidget):
    def __init__(self, session: Session, train_on: TrainOn) -> None:
        super().__init__()
        self._session, self._learning = session, session.sayso.learning
        self._entries: list[Entry] = []
        self._shown = _A_PAGE
        self._search = Field("Search the feedback", "Search")
        self._filter = Select("Kind of feedback", [(name, name) for name in _FILTERS])
        self._count, self._list = Label(look="small"), column()
        self._more = Button("Show more", self._show_more)
        self._train = Button("Train on these", lambda: train_on(*self._taste()), "quiet", "funnel")
        self._search.textChanged.connect(self._start_over)
        self._filter.currentIndexChanged.connect(self._start_over)
        self.setLayout(
            column(
                row((self._search, 2), (self._filter, 1)),
                row((self._count, 1), self._train),
                self._list,
                row(STRETCH, self._more, STRETCH),
            )
        )
        Watch(session, self, self._learning.entries, self._arrived)

    def _arrived(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._draw()

    def _start_over(self) -> None:
        self._shown = _A_PAGE
        self._draw()

    def _show_more(self) -> None:
        self._shown += _A_PAGE
        self._draw()

    def _found(self) -> list[Entry]:
        wanted, words = _FILTERS[self._filter.currentText()], self._search.text()
        return [each for each in self._entries if wanted(each) and each.matches(words)]

    def _taste(self) -> tuple[list[int], str]:
        name = self._search.text().strip() or self._filter.currentText()
        return [each.feedback for each in self._found()], name

    def _draw(self) -> None:
        found = self._found()
        self._count.setText(f"{len(found):,} of {len(self._entries):,}" if self._entries else "")
        self._train.setHidden(not 0 < len(found) < len(self._entries))
        self._more.setHidden(len(found) <= self._shown)
        about = "Thumbs, edits, picks and your answers to decisions will show here."
        nothing = [] if self._entries else [empty_state("thumbs-up", "No feedback yet", about)]
        refill(self._list, [*map(self._card, found[: self._shown]), *nothing])

    def _card(self, entry: Entry) -> QWidget:
        facts = (
            _SOURCES[entry.source],
            wording.moment(entry.time),
            "dropped" if entry.dropped else wording.listing(entry.kinds),
            "corrected" if entry.corrected else "",
            entry.remote and f"written by {entry.remote}",
        )
        toggle = partial(self._session.do, partial(self._learning.drop, entry, not entry.dropped))
        buttons = [Button("Restore" if entry.dropped else "Drop", toggle, "quiet")]
        lines = []
        if not entry.dropped:
            buttons.insert(0, Button("Correct", partial(self._correct, entry), "quiet"))
            lines += [_line("check", "accent", "Wanted", entry.good)] if entry.good else []
            lines += [_line("x", "danger", "Not wanted", entry.bad)] if entry.bad else []
            lines += [_line("chat-text", "muted", "Reason", entry.reason)] if entry.reason else []
        for button in buttons:
            button.setAccessibleName(f"{button.text()}: {entry.request[:60]}")
        about = Line(" · ".join(filter(None, facts)), "small")
        title = column(Line(entry.request[:_CLIPPED], "strong"), about, gap=2)
        return frame(column(row((title, 1), *buttons, gap=XS), *lines, margins=M), "card")

    def _correct(self, entry: Entry) -> None:
        shown = entry.good or entry.bad or ""
        answer, reason = Editor("The answer that you wanted", shown), Field("Why")
        reason.setText(entry.reason)

        def save() -> None:
            text = None if answer.text() == shown else answer.text()
            why = reason.text() if reason.isModified() else None
            if (text, why) != (None, None):
                self._session.do(partial(self._learning.correct, entry, text, why))

        request = TextBlock("Prompt", entry.prompt, tallest=em(7))
        dialog = Dialog(self, "Correct", [request, captioned(answer), captioned(reason)], "Save")
        dialog.accepted.connect(save)
        dialog.open()


def _line(glyph: str, ink: Ink, name: str, text: str) -> QLayout:
    words = Line(text[:_CLIPPED], "muted")
    words.setAccessibleName(f"{name}: {words.text()}")
    return row(Glyph(icon(glyph, ink), 1.1, centred=True), (words, 1))
