"""Carries out one order on one tab, with real input events. It runs off the GUI thread."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt, QUrl
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent

from sayso.tools import limits
from sayso.tools.web import addresses
from sayso.tools.web.page import Page, Session, Trouble
from sayso.tools.web.protocol import Order
from sayso_desktop.browser import secrecy
from sayso_desktop.browser.frames import Frames, OnGui, Silent
from sayso_desktop.browser.tab import Tab

_SECONDS_TO_LOAD, _SECONDS_FOR_A_CALL, _SECONDS_OF_CHURN, _SECONDS_TO_DOWNLOAD = 30, 8, 2, 300
_QUIET, _QUIET_AFTER_TYPING = 0.15, 0.45  # Suggestions come after a pause in the typing.
_TICK, _SECONDS_TO_SEND = 0.025, 1.2
_LEFT, _NO_BUTTON, _PLAIN = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.NoButton,
    Qt.KeyboardModifier.NoModifier,
)
_CAUSES = {
    "NAME_NOT_RESOLVED": "There is no site of that name, or this computer is offline.",
    "CONNECTION_REFUSED": "Nothing answers at that address.",
    "INTERNET_DISCONNECTED": "This computer is offline.",
    "CERT": "The site's certificate cannot be trusted.",
    "TOO_MANY_REDIRECTS": "The site sends the browser round in circles.",
    "EMPTY_RESPONSE": "The site hung up without answering.",
    "CONNECTION_RESET": "The site hung up without answering.",
}


class _Stopped(Exception):
    def __init__(self, kind: Any, text: str) -> None:
        self.trouble = Trouble(kind=kind, text=text)


class Driver:
    def __init__(self, tab: Tab, on_gui: OnGui, linger: float) -> None:
        """`linger` is how long a highlight shows before its control is used."""
        self.tab = tab
        self._on_gui = on_gui
        self._linger = linger
        self._frames = Frames(tab, on_gui)
        self._document = ""
        self._kept: object = None

    def perform(self, order: Order) -> Page:
        tab, trouble, reading = self.tab, None, None
        self._on_gui(lambda: self._begin(order))
        try:
            try:
                self._act(order)
                self._check_loading()
            except _Stopped as stopped:
                trouble = stopped.trouble
            reading = self._frames.read(order.seek)
            tab.storage |= self._frames.call(0, "stored") or {}
            is_unrepeatable = tab.traffic.posted or tab.restored
            markup = (self._frames.call(0, "markup") or "") if is_unrepeatable else ""
        except Silent:
            trouble, markup = Trouble(kind="hung", text="The page has stopped responding."), ""
        if tab.has_crashed:
            trouble = Trouble(kind="crashed", text="The page crashed.")
        return self._on_gui(lambda: self._reporter(reading or {}, trouble, markup))()

    def _begin(self, order: Order) -> None:
        tab = self.tab
        if order.action == "claim":
            tab.let_user_drive(False)
        tab.traffic.begin(order.leave)
        tab.traffic.sites.update(order.sites)
        tab.said, tab.asked, tab.confirms, tab.download, tab.failure = (
            "",
            "",
            order.confirms,
            None,
            "",
        )
        for stale in tab.downloads.iterdir():
            stale.unlink(missing_ok=True)

    def _act(self, order: Order) -> None:
        match order.action:
            case "claim" | "look":
                self._wait_for_load()
                return
            case "point":
                self._spot(order.ref)
                return
            case "open" | "peek" | "restore":
                self._open(order.text, order.session.markup if order.session else "")
            case "back":
                self._input(self.tab.view.back)
            case "scroll":
                self._frames.call(0, "scrollOn")
            case "hover":
                self._point_at(order.ref)
            case "click":
                self._click(order.ref, self._point_at(order.ref))
            case "select":
                self._point_at(order.ref)
                self._set(order.ref, order.text)
            case "type":
                self._type(order.ref, order.text)
            case "enter":
                self._point_at(order.ref)
                self._prepare(order.ref, clear=False)
                with self._arriving(order.ref):
                    self._press(Qt.Key.Key_Return, "\r")
        deadline = time.monotonic() + _SECONDS_TO_SEND * (order.leave == "send")
        while time.monotonic() < deadline and not (self.tab.traffic.sent or self.tab.asked):
            time.sleep(
                _TICK
            )  # A script may check the form first, and the leave ends with the order.
        self._settle(_QUIET_AFTER_TYPING if order.action in ("type", "scroll", "hover") else _QUIET)
        self._wait_for_download()

    def _open(self, url: str, markup: str) -> None:
        tab = self.tab
        if why := addresses.refusal(url, tab.traffic.sites):
            raise _Stopped("refused", why)

        def load() -> None:
            tab.traffic.opening = QUrl(url).toString(QUrl.ComponentFormattingOption.FullyEncoded)
            tab.is_loading = True
            if markup:
                tab.show_again(markup, url)
            elif QUrl(url).hasFragment() and tab.page.url() == QUrl(url):
                tab.page.triggerAction(tab.page.WebAction.Reload)
            else:
                tab.page.load(QUrl(url))

        self._input(load, touches=False)

    def _point_at(self, ref: str) -> QPointF:
        self._frames.aim(ref)
        time.sleep(self._linger)
        point = self._spot(ref)  # Scrolling may have moved things.
        self._mouse(QEvent.Type.MouseMove, point, _NO_BUTTON, _NO_BUTTON)
        return point

    @contextmanager
    def _arriving(self, ref: str) -> Iterator[None]:
        """Input reaches the page in its own time. This waits until it has."""

        def released() -> object:
            return (self._frames.on(ref, "pulse") or {}).get("released")

        before, deadline = released(), time.monotonic() + _SECONDS_OF_CHURN
        yield
        while released() == before and time.monotonic() < deadline:
            time.sleep(_TICK)

    def _spot(self, ref: str) -> QPointF:
        spot = self._frames.aim(ref)
        if (cover := spot.get("covered")) is not None:
            raise _Stopped("covered", f"Something lies over it{f': “{cover}”' if cover else ''}.")
        if "x" not in spot:
            raise _Stopped("gone", "It is no longer on the page.")
        return QPointF(spot["x"], spot["y"]) * self._on_gui(self.tab.view.zoomFactor)

    def _click(self, ref: str, point: QPointF) -> None:
        with self._arriving(ref):
            self._mouse(QEvent.Type.MouseButtonPress, point, _LEFT, _LEFT)
            self._mouse(QEvent.Type.MouseButtonRelease, point, _LEFT, _NO_BUTTON)

    def _type(self, ref: str, text: str) -> None:
        point = self._point_at(ref)
        if self._prepare(ref, clear=False) == "set":
            return self._set(ref, text)
        self._click(ref, point)
        if self._prepare(ref, clear=True) == "line":
            text = " ".join(text.split())
        self._press(Qt.Key.Key_Delete, "")
        for letter in text:
            if letter.isprintable() and ord(letter) < 0x10000:
                self._press(ord(letter.upper()[0]), letter)
            else:  # As a key, a line break could send the message, and a tab leave the field.
                self._send(lambda letter=letter: _committing(letter))  # type: ignore[misc]
        return None

    def _prepare(self, ref: str, *, clear: bool) -> str:
        self._send(lambda: QFocusEvent(QEvent.Type.FocusIn))
        how = self._frames.on(ref, "prepare", clear)
        if how in (None, "refused"):
            raise _Stopped("gone", "The field does not take typing.")
        return str(how)

    def _set(self, ref: str, text: str) -> None:
        self._input(lambda: None)
        if not self._frames.on(ref, "set", text):
            raise _Stopped("gone", "The field does not offer that.")

    def _press(self, key: int, text: str) -> None:
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            self._send(lambda kind=kind: QKeyEvent(kind, key, _PLAIN, text))  # type: ignore[misc]

    def _mouse(
        self, kind: QEvent.Type, at: QPointF, button: Qt.MouseButton, held: Qt.MouseButton
    ) -> None:
        view = self.tab.view
        self._send(lambda: QMouseEvent(kind, at, view.mapToGlobal(at), button, held, _PLAIN))

    def _send(self, event: Callable[[], QEvent]) -> None:
        view = self.tab.view
        self._input(lambda: QCoreApplication.sendEvent(view.focusProxy() or view, event()))

    def _input(self, give: Callable[[], object], *, touches: bool = True) -> None:
        def unless_taken() -> None:
            if self.tab.traffic.user_drives:
                raise _Stopped("taken", "You have taken over the page.")
            self.tab.traffic.touched |= touches
            give()

        self._on_gui(unless_taken)

    def _settle(self, quiet: float) -> None:
        """Until it has loaded, its scripts have their answers, and it has stopped changing."""
        traffic, deadline = self.tab.traffic, time.monotonic() + _SECONDS_TO_LOAD
        since, calls, answered = time.monotonic(), traffic.calls, None
        while time.monotonic() < deadline and not self.tab.has_crashed:
            if self._wait_for_load():
                since, answered = time.monotonic() - quiet / 2, None
            pulse = self._frames.call(0, "pulse") or {"quiet": 0, "answered": 0, "ready": False}
            if answered is None:
                answered, calls = pulse["answered"], min(calls, traffic.calls)
            waited = time.monotonic() - since
            is_owed = traffic.calls - calls > pulse["answered"] - answered
            is_still = pulse["ready"] and pulse["quiet"] > quiet * 1000
            is_done = is_still or waited > _SECONDS_OF_CHURN
            if waited > quiet and is_done and (not is_owed or waited > _SECONDS_FOR_A_CALL):
                return
            time.sleep(_TICK)

    def _wait_for_load(self) -> bool:
        """Whether there was one. A page that never ends is cut off, and read as it stands."""
        tab, deadline = self.tab, time.monotonic() + _SECONDS_TO_LOAD
        was_loading = tab.is_loading
        while tab.is_loading and not tab.download:
            if time.monotonic() > deadline:
                self._on_gui(tab.view.stop)
                tab.is_loading = False
                raise _Stopped(
                    "hung", f"The site had not answered in full after {_SECONDS_TO_LOAD} seconds."
                )
            time.sleep(_TICK)
        return was_loading and not tab.download

    def _wait_for_download(self) -> None:
        request, deadline = self.tab.download, time.monotonic() + _SECONDS_TO_DOWNLOAD
        if request is None:
            return
        self.tab.is_loading = False
        while True:
            size = self._on_gui(lambda: max(request.totalBytes(), request.receivedBytes()))
            if size > limits.FILE_BYTES or time.monotonic() > deadline:
                self._on_gui(request.cancel)
                large = f"The file is over the limit of {limits.FILE_BYTES // 10**6} MB."
                raise _Stopped(
                    "file", large if size > limits.FILE_BYTES else "The download stalled."
                )
            if self._on_gui(request.isFinished):
                break
            time.sleep(_TICK)
        if self._on_gui(request.state) != request.DownloadState.DownloadCompleted:
            raise _Stopped("file", "The download broke off.")

    def _check_loading(self) -> None:
        tab = self.tab
        if tab.traffic.refused:
            raise _Stopped("refused", tab.traffic.refused)
        if tab.failure and not (tab.traffic.held or tab.download):
            known = (cause for code, cause in _CAUSES.items() if code in tab.failure)
            raise _Stopped("unreachable", next(known, f"The page did not load ({tab.failure})."))

    def _reporter(
        self, reading: dict[str, Any], trouble: Trouble | None, markup: str
    ) -> Callable[[], Page]:
        """Takes what it needs from the tab, and leaves the slow part for another thread."""
        tab, traffic, download = self.tab, self.tab.traffic, self.tab.download
        tab.secrets.update(reading.pop("secrets", ()))
        if not addresses.site_of(reading.get("url", "")):
            reading = {
                "url": tab.page.url().toString()
                if addresses.site_of(tab.page.url().toString())
                else ""
            }
        if reading.get("document") != self._document:
            self._document, traffic.touched = reading.get("document", ""), False
        kept, self._kept = self._kept, (tab.cookies, dict(tab.storage))
        shown, tab.shown = [move.model_dump() for move in tab.shown], []
        held = traffic.held and traffic.held.model_dump()
        told = {"said": tab.said, "asked": tab.asked, "shown": shown, "held": held}
        rest = {
            "trouble": trouble,
            "sent": traffic.sent or (traffic.leave == "send" and kept != self._kept),
        }
        if download and not trouble:
            path = Path(download.downloadDirectory(), download.downloadFileName())
            rest["download"] = (download.suggestedFileName(), str(path))
        traffic.leave, traffic.opening = "read", ""
        secrets, cookies = set(tab.secrets), tab.cookies

        def report() -> Page:
            seen = secrecy.without(secrets, reading | told)
            session = Session(
                url=seen["url"],
                cookies=cookies,
                storage=tab.storage,
                markup=secrecy.without(secrets, markup),
                signed_in=tab.signed_in,
            )
            return Page.model_validate(seen | rest | {"session": session})

        return report


def _committing(text: str) -> QInputMethodEvent:
    event = QInputMethodEvent()
    event.setCommitString(text)
    return event
