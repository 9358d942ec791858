"""The core's `Browser`, in a process that runs a Qt application."""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from sayso.errors import SaysoError

if TYPE_CHECKING:
    from sayso.tools.web.page import Page, Session
    from sayso.tools.web.protocol import Order
    from sayso_desktop.browser.driver import Driver
    from sayso_desktop.browser.tab import Tab

T = TypeVar("T")

_MOST_TABS = 4
_SIZE = (1100, 800)
_SWITCHES = "--disable-background-networking --disable-component-update --log-level=3"


def prepare() -> None:
    """Call this before the application is made."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    switches = f"{os.environ.get('QTWEBENGINE_CHROMIUM_FLAGS', '')} {_SWITCHES}"
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        switches += " --disable-gpu"
        os.environ.setdefault("QT_QUICK_BACKEND", "software")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium's sandbox refuses to run as root.
        switches += " --no-sandbox"
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = switches.strip()


class Host(QObject):
    """Chromium is loaded by the first order that opens a page."""

    used = Signal(str)
    """An order has come for this task's page."""
    closing = Signal(str)
    _posted = Signal(object)

    def __init__(self, linger: float = 0.0) -> None:
        super().__init__()
        self._linger = linger
        self._drivers: dict[str, Driver] = {}
        self._busy: set[str] = set()
        self._freed = threading.Condition()
        self._is_closed = False
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def tab(self, task: str | None) -> "Tab | None":
        return self._drivers[task].tab if task in self._drivers else None

    def perform(self, order: "Order") -> "Page":
        from sayso.tools.web.page import Page, Session  # Late, to keep the window's start quick.

        name = f"{order.task} aside" if order.action == "peek" else order.task
        with self._to_itself(name):
            if order.action in ("close", "restore"):
                self._on_gui(lambda: self.discard(name))
            if name not in self._drivers and order.action in ("open", "restore", "peek"):
                self._add(name, order.session or Session())
            if name not in self._drivers or not (driver := self._on_gui(lambda: self._use(name))):
                return Page()
            page = driver.perform(order)
            if order.action == "peek" or (
                page.trouble and page.trouble.kind in ("crashed", "hung")
            ):
                self._on_gui(lambda: self.discard(name))
            return page

    def discard(self, task: str) -> None:
        if driver := self._drivers.pop(task, None):
            self.closing.emit(task)
            driver.tab.close()
            shutil.rmtree(driver.tab.downloads, ignore_errors=True)

    def close(self) -> None:
        """On the GUI thread."""
        self._is_closed, had_tabs = True, bool(self._drivers)
        for task in list(self._drivers):
            self.discard(task)
        for _ in range(2 * had_tabs):  # The pages, and then their profiles.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @contextmanager
    def _to_itself(self, name: str) -> Iterator[None]:
        """A page takes one order at a time. Orders for different pages overlap."""
        with self._freed:
            self._freed.wait_for(lambda: name not in self._busy)
            self._busy.add(name)
        try:
            yield
        finally:
            with self._freed:
                self._busy.remove(name)
                self._freed.notify_all()

    def _use(self, name: str) -> "Driver | None":
        if driver := self._drivers.pop(name, None):
            self._drivers[name] = driver  # The newest, and so the last to be given up.
            self.used.emit(name)
        return driver

    def _add(self, task: str, session: "Session") -> None:
        try:
            from sayso_desktop.browser.driver import Driver
            from sayso_desktop.browser.tab import Tab
        except ImportError as error:
            raise SaysoError(f"The browser could not be loaded: {error}") from error

        def make() -> None:
            idle = [
                name
                for name, each in self._drivers.items()
                if not (name in self._busy or each.tab.traffic.user_drives)
            ]
            for name in idle[: max(0, len(self._drivers) + 1 - _MOST_TABS)]:
                self.discard(name)
            tab = Tab(session, Path(tempfile.mkdtemp(prefix="sayso-")))
            keep_unseen(tab)
            self._drivers[task] = Driver(tab, self._on_gui, self._linger)

        self._on_gui(make)

    def _on_gui(self, function: Callable[[], T], /) -> T:
        result: Future[T] = Future()
        self._posted.emit((function, result))
        while not wait([result], 0.1).done:
            if self._is_closed:
                raise SaysoError("The browser has been closed.")
        return result.result()

    def _run(self, posted: tuple[Callable[[], T], Future[T]]) -> None:
        function, result = posted
        try:
            result.set_result(function())
        except Exception as error:
            result.set_exception(error)


def keep_unseen(tab: "Tab") -> None:
    """A hidden page takes no input, so one that is in no pane is shown, but on no screen."""
    tab.view.setParent(None)
    tab.view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    tab.view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    tab.view.resize(*_SIZE)
    tab.view.show()
