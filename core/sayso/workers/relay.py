"""A browser in another process. Orders and pages are numbered lines, so that they may overlap."""

import contextlib
import itertools
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import IO

from sayso.tools.web.page import Page, Trouble
from sayso.tools.web.protocol import Browser, Order
from sayso.turns import aside
from sayso.workers.browsing import answer, page_in

_ENDED = Page(trouble=Trouble(kind="crashed", text="The browser ended unexpectedly."))


class Relay:
    """The end that gives orders. Whoever reads the way back hands each line to `hear`."""

    def __init__(self, pipe: IO[str]) -> None:
        self._pipe = pipe
        self._mutex = threading.Lock()
        self._numbers = itertools.count()
        self._awaited: dict[int, Future[str | None]] = {}
        self.is_closed = False

    def perform(self, order: Order) -> Page:
        heard: Future[str | None] = Future()
        with aside():
            with self._mutex:
                if self.is_closed:
                    return _ENDED
                self._awaited[number := next(self._numbers)] = heard
                with contextlib.suppress(OSError, ValueError):  # It has ended: `close` follows.
                    print(number, order.model_dump_json(), file=self._pipe, flush=True)
            line = heard.result()
        return _ENDED if line is None else page_in(line)

    def hear(self, line: str) -> None:
        number, _, page = line.partition(" ")
        if heard := self._awaited.pop(int(number), None):
            heard.set_result(page)

    def close(self) -> None:
        """No more pages will come."""
        with self._mutex:
            self.is_closed = True
            while self._awaited:
                self._awaited.popitem()[1].set_result(None)


def attend(browser: Browser | None, orders: Iterable[str], send: Callable[[str], None]) -> None:
    """The browser's end. It returns when the orders run out; `send` is called on other threads."""
    mutex = threading.Lock()

    def carry_out(line: str) -> None:
        number, _, order = line.partition(" ")
        page = answer(browser, order)
        with mutex, contextlib.suppress(OSError, ValueError):  # The other end has gone.
            send(f"{number} {page}")

    with contextlib.suppress(OSError, ValueError):
        for line in orders:
            threading.Thread(target=carry_out, args=(line,), daemon=True).start()
