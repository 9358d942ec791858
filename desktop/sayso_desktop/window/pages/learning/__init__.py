"""Learning: what the user has taught, training on it, the adapters, and export."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sayso.app import LearningSummary
from sayso_desktop.window.pages.learning.adapters import AdapterList
from sayso_desktop.window.pages.learning.complaints import Complaints
from sayso_desktop.window.pages.learning.entries import Entries
from sayso_desktop.window.pages.learning.exporting import Exporting
from sayso_desktop.window.pages.learning.practising import Practising
from sayso_desktop.window.pages.learning.training import Training
from sayso_desktop.window.pages.parts import Page
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import M, S
from sayso_desktop.window.widgets.controls import Tabs
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, row

_FEEDBACK = {
    "decision": "Decisions",
    "up": "Good",
    "down": "Poor",
    "edit": "Edits",
    "pick": "Picks",
    "note": "Notes",
}


class LearningPage(Page):
    def __init__(self, session: Session) -> None:
        self._counts = {kind: Label("–", "title", wrap=False) for kind in _FEEDBACK}
        tiles = [
            (frame(column(count, Label(_FEEDBACK[kind], "small"), gap=0, margins=M), "card"), 1)
            for kind, count in self._counts.items()
        ]
        self._training, self._exporting = Training(session), Exporting(session)
        self._parts: dict[str, QWidget] = {
            "Training": self._training,
            "Practice": Practising(session, partial(self._open, "Adapters")),
            "Feedback": Entries(session, self._train_on),
            "Complaints": Complaints(session, self._train_on),
            "Adapters": AdapterList(session),
            "Export": self._exporting,
        }
        self._tabs = Tabs({name: name for name in self._parts})
        self._tabs.chosen.connect(self._open)
        super().__init__(
            "Learning",
            "Every thumb, edit and decision is a lesson. It stays on this device.",
            row(*tiles, gap=S),
            row(self._tabs, STRETCH),
            *self._parts.values(),
        )
        self._open("Training")
        Watch(session, self, session.sayso.learning.summary, self._show_summary)

    def _open(self, name: str) -> None:
        self._tabs.set_current(name)
        for each, part in self._parts.items():
            part.setVisible(each == name)

    def _train_on(self, feedback: list[int], name: str) -> None:
        self._training.narrow(feedback, name)
        self._open("Training")

    def _show_summary(self, summary: LearningSummary) -> None:
        for kind, label in self._counts.items():
            label.setText(f"{summary.feedback.get(kind, 0):,}")
            label.setAccessibleName(f"{_FEEDBACK[kind]}: {label.text()}")
        self._exporting.show_counts(summary.rows)
