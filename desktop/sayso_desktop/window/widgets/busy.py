"""Shows long work: its progress, a way to cancel it, and how it ended."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import isValid

from sayso.app import Job, Progress
from sayso_desktop.window.theme.scale import M, S
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.focus import reveal
from sayso_desktop.window.widgets.labels import Label, Note, announce
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, row
from sayso_desktop.window.work import Running, Work

T = TypeVar("T")

_STEPS = 1000


class Bar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setTextVisible(False)

    def set_fraction(self, fraction: float | None) -> None:
        self.setRange(0, 0 if fraction is None else _STEPS)
        self.setValue(round((fraction or 0) * _STEPS))


class Busy(QWidget):
    """Takes no room until there is something to show. `controls` are disabled during the work."""

    progressed = Signal(object)
    ended = Signal()

    def __init__(self, work: Work, *controls: QWidget) -> None:
        super().__init__()
        self.working = False
        self._work = work
        self._controls = list(controls)
        self._running: Running | None = None
        self._left: QWidget | None = None
        """The control that had the focus until the work disabled it."""
        self._message = Label(look="muted")
        self._bar = Bar()
        self._cancel = Button("Cancel", self.cancel)
        progress = column(STRETCH, self._message, self._bar, STRETCH, gap=S)
        self._progress = frame(row((progress, 1), self._cancel, gap=M))
        self._note = Note()
        self.setLayout(column(self._progress, self._note))
        self.hide()

    def guard(self, control: QWidget) -> None:
        self._controls.append(control)

    def run(
        self, message: str, start: Callable[[], Job], then: Callable[[dict[str, Any]], object]
    ) -> None:
        if self._begin(message, cancellable=True):
            self._running = self._work.job(self, start, self._ending(then), self.say, self._advance)

    def call(self, message: str, function: Callable[[], T], then: Callable[[T], object]) -> None:
        """For work in this process, which cannot be cancelled."""
        if self._begin(message, cancellable=False):
            self._work.call(self, function, self._ending(then), self.say)

    def cancel(self) -> None:
        if self._running:
            self._message.setText("Cancelling…")
            self._running.cancel()

    def say(self, message: str, look: str = "error") -> None:
        """End with a message, or with none."""
        self._set_working(False)
        self._running = None
        self._note.say(message, look)
        self.setVisible(bool(message))
        if message and self.window().isModal():  # A dialog may be too tall to show all at once.
            QTimer.singleShot(0, self, lambda: reveal(self))
        self.ended.emit()

    def _begin(self, message: str, cancellable: bool) -> bool:
        if self.working:
            return False
        self._note.hide()
        self._cancel.setVisible(cancellable)
        self._message.setText(message)
        self._bar.set_fraction(None)
        self.show()
        self._bar.setAccessibleDescription(message)
        self._set_working(True)
        return True

    def _set_working(self, working: bool) -> None:
        """The focus waits on the bar, from which Tab goes to Cancel, and then goes back."""
        focused = self.window().focusWidget() or self
        if working and any(control.isAncestorOf(focused) for control in self._controls):
            self._left = focused
            self._progress.show()
            self._bar.setFocus()
        elif working:
            announce(self, self._message.text())
        if working != self.working:
            for control in self._controls:
                control.setEnabled(not working)
        if not working and self._left:
            if isValid(self._left) and self._progress.isAncestorOf(focused):
                self._left.setFocus()
            self._left = None
        self.working = working
        self._progress.setVisible(working)

    def _advance(self, progress: Progress) -> None:
        self._message.setText(progress.message)
        self._bar.set_fraction(progress.fraction)
        self.progressed.emit(progress)

    def _ending(self, then: Callable[[T], object]) -> Callable[[T], None]:
        def end(result: T) -> None:
            self.say("")
            then(result)

        return end
