"""Carries out one order on one tab, and lets the page settle. It runs off the GUI thread."""

import time
from pathlib import Path

from PySide6.QtCore import QUrl

from sayso.tools import limits
from sayso.tools.web import addresses, secrecy
from sayso.tools.web.page import Page, Trouble
from sayso.tools.web.protocol import Order
from sayso_desktop.browser.devices import TICK, Devices, Stopped
from sayso_desktop.browser.frames import Frames, OnGui, Reading, Silent
from sayso_desktop.browser.tab import Tab

_SECONDS_TO_LOAD, _SECONDS_FOR_A_CALL, _SECONDS_OF_CHURN, _SECONDS_TO_DOWNLOAD = 30, 4, 2, 300
_QUIET, _QUIET_AFTER_TYPING = 0.15, 0.45  # Suggestions come after a pause in the typing.
_SECONDS_TO_SEND = 1.2
_CAUSES = {
    "NAME_NOT_RESOLVED": "There is no site of that name, or this computer is offline.",
    "CONNECTION_REFUSED": "Nothing answers at that address.",
    "INTERNET_DISCONNECTED": "This computer is offline.",
    "CERT": "The site's certificate cannot be trusted.",
    "TOO_MANY_REDIRECTS": "The site sends the browser round in circles.",
    "EMPTY_RESPONSE": "The site hung up without answering.",
    "CONNECTION_RESET": "The site hung up without answering.",
}


class Driver:
    def __init__(self, tab: Tab, on_gui: OnGui, linger: float) -> None:
        self.tab = tab
        self._on_gui = on_gui
        self._frames = Frames(tab, on_gui)
        self._devices = Devices(tab, self._frames, on_gui, linger)
        self._document = ""
        self._kept: Reading = {}

    def perform(self, order: Order) -> Page:
        tab, trouble, reading, markup = self.tab, None, None, ""
        self._on_gui(lambda: self._begin(order))
        try:
            try:
                self._act(order)
                self._check_loading()
            except Stopped as stopped:
                trouble = stopped.trouble
            reading = self._frames.read(order.seek)
            tab.storage |= self._frames.call(0, "stored") or {}
            if tab.traffic.posted or tab.restored:
                markup = self._frames.call(0, "markup") or ""
        except Silent:
            trouble = Trouble(kind="hung", text="The page has stopped responding.")
        if tab.has_crashed:
            trouble = Trouble(kind="crashed", text="The page crashed.")
        seen, known, secrets = self._on_gui(lambda: self._end(reading or {}, trouble))
        seen = secrecy.without(secrets, seen)
        known["session"] |= {"url": seen["url"], "markup": secrecy.without(secrets, markup)}
        return Page.model_validate(seen | known)

    def _begin(self, order: Order) -> None:
        tab = self.tab
        if order.action == "claim":
            tab.let_user_drive(False)
        tab.traffic.begin(order.leave)
        tab.traffic.sites.update(order.sites)
        tab.said = tab.asked = tab.failure = ""
        tab.confirms, tab.download = order.confirms, None
        for stale in tab.downloads.iterdir():
            stale.unlink(missing_ok=True)

    def _act(self, order: Order) -> None:
        devices = self._devices
        match order.action:
            case "claim" | "look":
                self._wait_for_load()
                return
            case "point":
                devices.highlight(order.ref)
                return
            case "open" | "peek" | "restore":
                self.tab.traffic.sealed = order.action == "peek"
                self._open(order.text, order.session.markup if order.session else "")
            case "back":
                devices.unless_taken(self.tab.view.back)
            case "scroll":
                self._frames.call(0, "scrollOn")
            case "hover":
                devices.hover(order.ref)
            case "click":
                devices.click(order.ref)
            case "select":
                devices.select(order.ref, order.text)
            case "type":
                devices.type(order.ref, order.text)
            case "enter":
                devices.enter(order.ref)
        # A script may check a form before it sends it, and the leave to send ends with the order.
        deadline = time.monotonic() + _SECONDS_TO_SEND * (order.leave == "send")
        while time.monotonic() < deadline and not (self.tab.traffic.sent or self.tab.asked):
            time.sleep(TICK)
        self._settle(_QUIET_AFTER_TYPING if order.action in ("type", "scroll", "hover") else _QUIET)
        self._wait_for_frames()
        self._wait_for_download()

    def _open(self, url: str, markup: str) -> None:
        tab = self.tab
        if why := addresses.refusal(url, tab.traffic.sites):
            raise Stopped("refused", why)

        def load() -> None:
            tab.traffic.opening = QUrl(url).toString(QUrl.ComponentFormattingOption.FullyEncoded)
            tab.is_loading = True
            if markup:
                tab.show_again(markup, url)
            elif QUrl(url).hasFragment() and tab.page.url() == QUrl(url):
                tab.page.triggerAction(tab.page.WebAction.Reload)
            else:
                tab.page.load(QUrl(url))

        self._devices.unless_taken(load, touches=False)

    def _settle(self, quiet: float) -> None:
        """Until it has loaded, its scripts have their answers, and it has stopped changing."""
        traffic, since = self.tab.traffic, time.monotonic()
        deadline, has_loaded = since + _SECONDS_TO_LOAD, False
        while time.monotonic() < deadline and not self.tab.has_crashed:
            if self._wait_for_load():
                since, has_loaded = time.monotonic() - quiet / 2, True
            pulse = self._frames.call(0, "pulse") or {"quiet": 0, "answered": 0, "ready": False}
            waited = time.monotonic() - since
            if pulse.get("inert") and not self.tab.is_loading and (has_loaded or waited > _QUIET):
                return
            patience = _SECONDS_TO_LOAD / 2 if traffic.sent else _SECONDS_FOR_A_CALL
            if traffic.calls < pulse["answered"] or waited > patience:
                traffic.calls = pulse["answered"]  # A call that stays open is waited for once.
            is_still = pulse["ready"] and pulse["quiet"] > quiet * 1000
            is_done = is_still or waited > _SECONDS_OF_CHURN
            if waited > quiet and is_done and traffic.calls == pulse["answered"]:
                return
            time.sleep(TICK)

    def _wait_for_load(self) -> bool:
        """Whether there was one. A load that never ends is cut off."""
        tab, deadline = self.tab, time.monotonic() + _SECONDS_TO_LOAD
        was_loading = tab.is_loading
        while tab.is_loading and not tab.download:
            if time.monotonic() > deadline:
                self._on_gui(tab.view.stop)
                tab.is_loading = False
                raise Stopped(
                    "hung", f"The site had not answered in full after {_SECONDS_TO_LOAD} seconds."
                )
            time.sleep(TICK)
        return was_loading and not tab.download

    def _wait_for_frames(self) -> None:
        """Qt does not say when a frame has loaded, so this waits for two readings that agree."""
        traffic, deadline = self.tab.traffic, time.monotonic() + _SECONDS_OF_CHURN
        before = None
        while traffic.framed and time.monotonic() < deadline:
            if (now := self._frames.read(())) == before:
                break
            before = now
            time.sleep(2 * _QUIET)
        traffic.framed = False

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
                raise Stopped(
                    "file", large if size > limits.FILE_BYTES else "The download stalled."
                )
            if self._on_gui(request.isFinished):
                break
            time.sleep(TICK)
        if self._on_gui(request.state) != request.DownloadState.DownloadCompleted:
            raise Stopped("file", "The download broke off.")

    def _check_loading(self) -> None:
        tab = self.tab
        if tab.traffic.refused:
            raise Stopped("refused", tab.traffic.refused)
        if tab.failure and not (tab.traffic.held or tab.download):
            known = (cause for code, cause in _CAUSES.items() if code in tab.failure)
            raise Stopped("unreachable", next(known, f"The page did not load ({tab.failure})."))

    def _end(self, reading: Reading, trouble: Trouble | None) -> tuple[Reading, Reading, set[str]]:
        """The page's fields that may hold a secret, those that cannot, and the secrets."""
        tab, traffic, download = self.tab, self.tab.traffic, self.tab.download
        tab.secrets.update(reading.pop("secrets", ()))
        if not addresses.site_of(reading.get("url", "")):  # It is blank, or an error's stand-in.
            url = tab.page.url().toString()
            reading = {"url": url if addresses.site_of(url) else ""}
        if reading.get("document") != self._document:
            self._document, traffic.touched = reading.get("document", ""), False
        shown, tab.shown = [move.model_dump() for move in tab.shown], []
        held = traffic.held and traffic.held.model_dump()
        seen = reading | {"said": tab.said, "asked": tab.asked, "shown": shown, "held": held}
        before, self._kept = self._kept, {"cookies": tab.cookies, "storage": dict(tab.storage)}
        known: Reading = {
            "trouble": trouble,
            "sent": traffic.sent or (traffic.leave == "send" and before != self._kept),
            "session": self._kept | {"signed_in": tab.signed_in},
        }
        if download and not trouble:
            path = Path(download.downloadDirectory(), download.downloadFileName())
            known["download"] = (download.suggestedFileName(), str(path))
        traffic.leave, traffic.opening = "read", ""
        return seen, known, set(tab.secrets)
