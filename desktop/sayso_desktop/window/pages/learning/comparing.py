"""A trial's verdict, and the answers before and after, which are shown unnamed until a vote."""

import random
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from sayso_desktop.window.pages.parts import section
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import M, em
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import Label, Line, Note
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, row
from sayso_desktop.window.widgets.text import TextBlock

LOOKS = {"better": "good", "unsure": "well", "worse": "warning"}
_UNNAMED = ("A", "B")
_MS_TO_LAY_OUT = 50


class Comparison(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._adapters = session, session.sayso.learning.adapters
        self._adapter = ""
        self._samples: list[dict[str, Any]] = []
        self._sides: list[list[str]] = []
        self._named: set[int] = set()
        self._at = 0
        self._verdict, self._request, self._place = Note(), Line(look="strong"), Label(look="small")
        self._titles = [Label(look="caption") for _ in _UNNAMED]
        self._answers = [TextBlock(f"Answer {name}", tallest=em(16)) for name in _UNNAMED]
        self._votes = [
            Button(f"{name} is better", partial(self._vote, side))
            for side, name in enumerate(_UNNAMED)
        ]
        self._reveal = Button("Show which is which", self._name_sides, "quiet")
        self._switch = Button("Use this adapter", self._use_or_roll_back, "primary")
        panes = [
            (frame(column(title, answer, STRETCH, row(vote, STRETCH), margins=M), "well"), 1)
            for title, answer, vote in zip(self._titles, self._answers, self._votes, strict=True)
        ]
        onward = Button("Next request", self._next, "quiet", "caret-right")
        card = section(
            "Before and after",
            "",
            self._verdict,
            self._request,
            row(*panes),
            row(self._place, STRETCH, self._reveal, onward),
            action=self._switch,
        )
        self.setLayout(column(card))
        self.hide()
        session.settings_changed.connect(self._draw_switch)
        self._feedback: set[int] = set()
        entries = session.sayso.learning.entries
        Watch(session, self, lambda: {each.feedback for each in entries()}, self._check_sources)

    def present(self, result: dict[str, Any]) -> None:
        self._adapter, self._samples = result["adapter"], result["samples"]
        self._sides = [random.sample(["before", "after"], 2) for _ in self._samples]
        self._named, self._at = set(), 0
        self._feedback = {each["feedback"] for each in self._samples} - {None}
        self._verdict.say(result["summary"], LOOKS[result["trial"]["verdict"]])
        self._draw_switch()
        self._draw()
        self.show()
        QTimer.singleShot(_MS_TO_LAY_OUT, self, self._come_into_view)

    def _come_into_view(self) -> None:
        page = self.parentWidget()
        while page and not isinstance(page, QScrollArea):
            page = page.parentWidget()
        if isinstance(page, QScrollArea) and self.isVisible():
            page.ensureWidgetVisible(self)

    def _check_sources(self, feedback: set[int]) -> None:
        """A sample must not outlive the task that it came from."""
        if not self._feedback <= feedback:
            self.hide()

    def _draw(self) -> None:
        sample, is_named = self._samples[self._at], self._at in self._named
        self._request.setText(sample["request"])
        self._place.setText(f"{self._at + 1} of {len(self._samples)}")
        for index, side in enumerate(self._sides[self._at]):
            self._titles[index].setText(side.title() if is_named else f"Answer {_UNNAMED[index]}")
            self._answers[index].set_text(sample[side])
        for control in (*self._votes, self._reveal):
            control.setHidden(is_named)

    def _vote(self, side: int) -> None:
        is_better = self._sides[self._at][side] == "after"
        self._session.do(partial(self._adapters.vote, self._adapter, is_better))
        self._name_sides()

    def _name_sides(self) -> None:
        self._named.add(self._at)
        self._draw()

    def _next(self) -> None:
        self._at = (self._at + 1) % len(self._samples)
        self._draw()

    def _draw_switch(self) -> None:
        is_in_use = self._session.settings.adapter == self._adapter
        self._switch.set_label("In use: roll back" if is_in_use else "Use this adapter")

    def _use_or_roll_back(self) -> None:
        is_in_use = self._session.settings.adapter == self._adapter
        adapters = self._adapters
        self._session.do(adapters.rollback if is_in_use else partial(adapters.use, self._adapter))
