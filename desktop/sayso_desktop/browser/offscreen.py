"""A browser with no window, in a process of its own, which starts when a page is first opened."""

import contextlib
import os
import subprocess
import sys
import threading

from sayso.errors import logs_everything
from sayso.tools.web.page import Page
from sayso.tools.web.protocol import Order
from sayso.workers.process import reap
from sayso.workers.relay import Relay


class OffscreenBrowser:
    """Give it to `Sayso(browser=…)`, which closes it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._relay: Relay | None = None
        self._mutex = threading.RLock()

    def perform(self, order: Order) -> Page:
        with self._mutex:
            if self._relay is None:
                if order.action not in ("open", "restore", "peek"):
                    return Page()
                self._process = _start()
                self._relay = _relay_to(self._process)
            relay = self._relay
        page = relay.perform(order)
        with self._mutex:
            if relay.is_closed and relay is self._relay:
                self.close()
        return page

    def close(self) -> None:
        with self._mutex:
            process, self._process, self._relay = self._process, None, None
        if process and process.stdin:
            with contextlib.suppress(OSError):
                process.stdin.close()
            reap(process)


def _relay_to(process: subprocess.Popen[str]) -> Relay:
    assert process.stdin
    relay = Relay(process.stdin)

    def listen() -> None:
        with contextlib.closing(relay), contextlib.suppress(OSError, ValueError):
            for line in process.stdout or ():
                if line.endswith("\n"):  # Else it died in mid-line.
                    relay.hear(line)

    threading.Thread(target=listen, daemon=True).start()
    return relay


def _start() -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "sayso_desktop.browser"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if logs_everything() else subprocess.DEVNULL,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        encoding="utf-8",
        start_new_session=True,
    )
