"""A browser with no window, in a process of its own, which starts when a page is first opened."""

import contextlib
import os
import subprocess
import sys
import threading

from sayso.tools.web.page import Page, Trouble
from sayso.tools.web.protocol import Order
from sayso.workers.browsing import page_in
from sayso.workers.process import reap


class OffscreenBrowser:
    """Give it to `Sayso(browser=…)`, which closes it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._busy = threading.Lock()

    def perform(self, order: Order) -> Page:
        with self._busy:
            if self._process is None and order.action not in ("open", "restore", "peek"):
                return Page()
            process = self._process = self._process or _start()
            assert process.stdout
            with contextlib.suppress(OSError, ValueError):
                print(order.model_dump_json(), file=process.stdin, flush=True)
                if line := process.stdout.readline():
                    return page_in(line)
            self.close()
        return Page(trouble=Trouble(kind="crashed", text="The browser ended unexpectedly."))

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            with contextlib.suppress(OSError):
                process.stdin.close()
            reap(process)


def _start() -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "sayso_desktop.browser"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if os.environ.get("SAYSO_DEBUG") else subprocess.DEVNULL,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        encoding="utf-8",
        start_new_session=True,
    )
