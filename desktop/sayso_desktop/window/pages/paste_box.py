"""Shields text that is bound for another app, and restores that app's reply. Nothing is stored."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from sayso.app import Restored
from sayso.events import Mark, Passage
from sayso_desktop.window.pages.parts import section
from sayso_desktop.window.review.comparison import Comparison
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import L, M, em
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Editor
from sayso_desktop.window.widgets.labels import Note
from sayso_desktop.window.widgets.layout import STRETCH, Flow, column, frame, row
from sayso_desktop.window.widgets.text import TextBlock


class PasteBox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._marks: dict[str, Mark] = {}
        self._shielded: dict[str, Any] = {}
        self._text = Editor("Text to shield", hint="Paste what you would give another app")
        shield = Button("Shield it", self._shield, "primary", "shield-check")
        self._writing = frame(column(self._text, row(shield, STRETCH), gap=M))
        self.comparison = Comparison()
        self.comparison.marked.connect(self._mark)
        copy = Button("Copy the shielded text", self._copy_outgoing, "primary", "copy")
        again = Button("Start again", self._reset)
        self._reviewing = frame(column(Flow(copy, again), self.comparison, gap=M))
        self._busy = Busy(session.work, shield, copy, again, self._text)
        self._busy.ended.connect(lambda: self.comparison.freeze(False))

        self._reply = Editor("The other app's reply", hint="Paste its reply here", lines=5)
        self._reply.textChanged.connect(self._restore)
        self.restored = TextBlock("The restored reply", tallest=em(20))
        self._warnings = Note()
        copy_reply = Button("Copy the reply", self._copy_reply, glyph="copy")
        well = frame(column(self.restored, margins=M), "well")
        self._result = frame(column(well, self._warnings, row(copy_reply, STRETCH), gap=M))
        about = "The real names and details are put back, here on your device."
        self._restoring = section("Restore its reply", about, self._reply, self._result)
        about = "Use any other assistant without handing it your details. Nothing here is saved."
        shielding = section("Shield some text", about, self._writing, self._reviewing, self._busy)
        self.setLayout(column(shielding, self._restoring, gap=L))
        self._reset()

    def _reset(self) -> None:
        self._marks, self._shielded = {}, {}
        self._reply.clear()
        self._result.hide()
        self._show_stage()

    def _show_stage(self) -> None:
        self._writing.setHidden(bool(self._shielded))
        self._reviewing.setVisible(bool(self._shielded))
        self._restoring.setVisible(bool(self._shielded))

    def _mark(self, mark: Mark) -> None:
        self._shield(self._marks | {mark.text: mark})

    def _shield(self, marks: dict[str, Mark] | None = None) -> None:
        if not (text := self._text.text()).strip():
            self._busy.say("Paste some text first.", "well")
            return
        marks = marks or {}
        shield = partial(self._session.sayso.privacy.shield, text, marks=list(marks.values()))
        self._busy.run("Looking for personal details…", shield, partial(self._show, marks))

    def _show(self, marks: dict[str, Mark], shielded: dict[str, Any]) -> None:
        self._marks, self._shielded = marks, shielded
        self._show_stage()
        self.comparison.show_passages([Passage.model_validate(shielded["passage"])])
        self.comparison.take_focus()
        self._restore()

    def _restore(self) -> None:
        if self._shielded:
            restore = partial(
                self._session.sayso.privacy.restore, self._reply.text(), self._shielded
            )
            self._session.work.command(self, restore, self._show_restored)

    def _show_restored(self, restored: Restored) -> None:
        self._result.setVisible(bool(restored.text.strip()))
        self.restored.set_text(restored.text)
        self._warnings.say("\n".join(restored.warnings), "warning")

    def _copy_outgoing(self) -> None:
        self._session.copy(self._shielded["passage"]["outgoing"])

    def _copy_reply(self) -> None:
        self._session.copy(self.restored.toPlainText())
