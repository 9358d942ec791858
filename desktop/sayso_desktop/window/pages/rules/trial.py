"""A box in which to see what the rules would say of an action."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from sayso_desktop.window.pages.parts import section
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Field
from sayso_desktop.window.widgets.layout import Flow, column

_VERDICTS = {
    "stop": ("Sayso would stop.", "error"),
    "ask": ("Sayso would ask you.", "warning"),
    "allow": ("No rule is in the way.", "good"),
}


class Trial(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._words = Field("Action to try", "Email the lease to sam@example.org", self._try)
        button = Button("Try it", self._try, glyph="flask")
        self._busy = Busy(session.work, button)
        about = "See what the rules that are on would say. Nothing is done."
        box = section("Try an action", about, Flow((self._words, 1), button), self._busy)
        self.setLayout(column(box))

    def _try(self) -> None:
        start = partial(self._session.sayso.rules.try_action, self._words.text())
        self._busy.run("Checking…", start, self._show)

    def _show(self, result: dict[str, Any]) -> None:
        verdict, look = _VERDICTS[result["verdict"]]
        lines = (f"{verdict} It read that as {result['read_as']}.", *result["reasons"])
        self._busy.say("\n".join(lines), look)
