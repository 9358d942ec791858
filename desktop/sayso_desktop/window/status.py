"""The line at the foot: which model is working, and whether anything has left this device."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from sayso_desktop.window import wording
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import S, em
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.layout import STRETCH, row


class _Reading(NamedTuple):
    working: tuple[str | None, ...]
    """For each running task, the model that it is using, if any."""
    sends: int
    sends_here: int | None
    has_browsed: bool


class StatusLine(QFrame):
    page_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._task: str | None = None
        self._running: Sequence[str] = ()
        self._working: tuple[str | None, ...] = ()
        self.model = Button("", lambda: self.page_wanted.emit("Settings"), "link", "laptop")
        self.traffic = Button("", lambda: self.page_wanted.emit("Privacy"), "link", "lock-key")
        self.setLayout(row(self.model, STRETCH, self.traffic, margins=(S, 2, S, 2)))
        for button in (self.model, self.traffic):
            button.setMinimumWidth(em(4))
        self.setProperty("look", "footer")
        session.model_changed.connect(self._show_model)
        self._show_model()
        self._watch: Watch[_Reading] | None = None
        session.model_changed.connect(self._refresh)

    def follow(self, task: str | None, running: Sequence[str]) -> None:
        if (task, running) != (self._task, self._running):
            self._task, self._running = task, running
            self._refresh()

    def _refresh(self) -> None:
        """Like the model, it is first read when the window is ready for use."""
        if self._watch:
            self._watch.refresh()
        elif self._session.model:
            self._watch = Watch(self._session, self, self._read, self._show)

    def _read(self) -> _Reading:
        sayso, task = self._session.sayso, self._task
        lives = [sayso.tasks.live(each) for each in self._running]
        return _Reading(
            tuple(live.model if live else None for live in lives),
            sayso.privacy.sent_count(),
            sayso.privacy.sent_count(task) if task else None,
            sayso.web.was_used(task),
        )

    def _show(self, reading: _Reading) -> None:
        self._working = reading.working
        self._show_model()
        sends = wording.count(reading.sends_here or reading.sends, "send")
        if reading.sends_here:
            text = f"{sends} from this task left this device"
        elif reading.has_browsed and not (reading.sends and reading.sends_here is None):
            text = "Only visits to web pages have left this device"
        elif not reading.sends:
            text = "Nothing in your tasks has left this device"
        elif reading.sends_here == 0:
            text = f"Nothing from this task has left this device · {sends} from others"
        else:
            text = f"{sends} left this device"
        if reading.sends_here or (reading.sends and reading.sends_here is None):
            self.traffic.set_glyph("cloud-arrow-up", "attention")
        else:
            self.traffic.set_glyph("lock-key", "accent")
        self.traffic.set_label(text)

    def _show_model(self) -> None:
        model, remotes = self._session.model, self._session.settings.remotes.values()
        away = [
            remote
            for remote in remotes
            if not remote.on_device and {remote.name, remote.model} & set(self._working)
        ]
        glyph = "laptop"
        if away:
            glyph, text = "cloud", f"{away[0].model} is working at {away[0].name}"
        elif model is None:
            text = "Looking for the model…"
        elif not model.ready:
            glyph, text = "download-simple", f"{model.label} is not ready yet"
        else:
            tuned = " with your adapter" if model.adapter else ""
            text = f"{model.label}{tuned}{' is working' if self._working else ''} on this device"
        self.model.set_glyph(glyph)
        self.model.set_label(text)
