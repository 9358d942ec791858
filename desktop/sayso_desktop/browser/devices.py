"""The agent's mouse and keyboard. A page cannot tell their events from a person's."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent

from sayso.tools.web.page import Trouble, TroubleKind
from sayso_desktop.browser.frames import Frames, OnGui
from sayso_desktop.browser.tab import Tab

TICK = 0.025
_SECONDS_TO_ARRIVE = 2
_LEFT, _NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
_PLAIN = Qt.KeyboardModifier.NoModifier


class Stopped(Exception):
    """The order goes no further."""

    def __init__(self, kind: TroubleKind, text: str) -> None:
        self.trouble = Trouble(kind=kind, text=text)


class Devices:
    def __init__(self, tab: Tab, frames: Frames, on_gui: OnGui, linger: float) -> None:
        """`linger` is how long a highlight shows before its control is used."""
        self._tab = tab
        self._frames = frames
        self._on_gui = on_gui
        self._linger = linger

    def highlight(self, ref: str) -> QPointF:
        spot = self._frames.aim(ref)
        if (cover := spot.get("covered")) is not None:
            raise Stopped("covered", f"Something lies over it{f': “{cover}”' if cover else ''}.")
        if "x" not in spot:
            raise Stopped("gone", "It is no longer on the page.")
        return QPointF(spot["x"], spot["y"]) * self._on_gui(self._tab.view.zoomFactor)

    def hover(self, ref: str) -> QPointF:
        self._frames.aim(ref)
        time.sleep(self._linger)
        point = self.highlight(ref)  # Scrolling may have moved things.
        self._mouse(QEvent.Type.MouseMove, point, _NONE, _NONE)
        return point

    def click(self, ref: str) -> None:
        point = self.hover(ref)
        with self._arriving(ref):
            self._mouse(QEvent.Type.MouseButtonPress, point, _LEFT, _LEFT)
            self._mouse(QEvent.Type.MouseButtonRelease, point, _LEFT, _NONE)

    def select(self, ref: str, text: str) -> None:
        self.hover(ref)
        self.unless_taken(lambda: None)
        if not self._frames.on(ref, "set", text):
            raise Stopped("gone", "The field does not offer that.")

    def type(self, ref: str, text: str) -> None:
        if self._focus(ref, clear=False) == "set":
            return self.select(ref, text)
        self.click(ref)
        is_one_line = self._focus(ref, clear=True) == "line"
        self._press(Qt.Key.Key_Delete, "")
        for letter in " ".join(text.split()) if is_one_line else text:
            if letter.isprintable() and ord(letter) < 0x10000:
                self._press(ord(letter.upper()[0]), letter)
            else:  # As a key, a line break could send the message, and a tab leave the field.
                self._send(partial(_committing, letter))
        return None

    def enter(self, ref: str) -> None:
        self.hover(ref)
        self._focus(ref, clear=False)
        with self._arriving(ref):
            self._press(Qt.Key.Key_Return, "\r")

    def unless_taken(self, act: Callable[[], object], *, touches: bool = True) -> None:
        def checked() -> None:
            if self._tab.traffic.user_drives:
                raise Stopped("taken", "You have taken over the page.")
            self._tab.traffic.touched |= touches
            act()

        self._on_gui(checked)

    @contextmanager
    def _arriving(self, ref: str) -> Iterator[None]:
        """Input reaches the page in its own time. This waits until it has."""

        def released() -> object:
            return (self._frames.on(ref, "pulse") or {}).get("released")

        before = released()
        yield
        deadline = time.monotonic() + _SECONDS_TO_ARRIVE
        while released() == before and time.monotonic() < deadline:
            time.sleep(TICK)

    def _focus(self, ref: str, *, clear: bool) -> str:
        self._send(partial(QFocusEvent, QEvent.Type.FocusIn))
        how = self._frames.on(ref, "prepare", clear)
        if how in (None, "refused"):
            raise Stopped("gone", "The field does not take typing.")
        return str(how)

    def _press(self, key: int, text: str) -> None:
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            self._send(partial(QKeyEvent, kind, key, _PLAIN, text))

    def _mouse(
        self, kind: QEvent.Type, at: QPointF, button: Qt.MouseButton, held: Qt.MouseButton
    ) -> None:
        view = self._tab.view
        self._send(lambda: QMouseEvent(kind, at, view.mapToGlobal(at), button, held, _PLAIN))

    def _send(self, event: Callable[[], QEvent]) -> None:
        view = self._tab.view
        self.unless_taken(lambda: QCoreApplication.sendEvent(view.focusProxy() or view, event()))


def _committing(text: str) -> QInputMethodEvent:
    event = QInputMethodEvent()
    event.setCommitString(text)
    return event
