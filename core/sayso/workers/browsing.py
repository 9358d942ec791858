"""The browser belongs to the front end, so a worker's orders reach it as lines through a pipe."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from sayso.errors import SaysoError, unexpected
from sayso.tools.web.page import Page
from sayso.tools.web.protocol import Browser, Order

NO_BROWSER = "This program gave Sayso no browser, so I can't go online."


class Borrowed:
    """A job's end. It does one thing at a time, so the next line that it hears is the page."""

    def __init__(self, send: Callable[..., None], heard: Iterator[dict[str, Any]]) -> None:
        self._send, self._heard = send, heard

    def perform(self, order: Order) -> Page:
        self._send(browse=order.model_dump_json())
        return page_in(next(self._heard)["page"])

    def close(self) -> None:
        """The front end closes its own browser."""


def answer(browser: Browser | None, order: str | bytes) -> str:
    """The browser's end: one line for one order, whatever goes wrong."""
    try:
        if browser is None:
            raise SaysoError(NO_BROWSER)
        page = browser.perform(Order.model_validate_json(order))
        return page.model_dump_json(exclude_defaults=True)
    except Exception as error:
        return json.dumps(str(error) if isinstance(error, SaysoError) else unexpected(error))


def page_in(line: str) -> Page:
    if line.startswith('"'):
        raise SaysoError(json.loads(line))
    return Page.model_validate_json(line)
