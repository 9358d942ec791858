"""A bicycle-parts shop that its own script renders. The basket is kept in the browser."""

import json
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from .serving import Handler, Site

_FOLDER = Path(__file__).with_name("bikes")
_PAGE_SIZE = 6
_FILES = {
    "/": ("index.html", "text/html"),
    "/app.js": ("app.js", "text/javascript"),
    "/app.css": ("app.css", "text/css"),
}
_REQUIRED = ("recipient", "street", "city", "zip", "mobile")


class BikeShop(Site):
    def __init__(self) -> None:
        super().__init__(_Handler, _FOLDER)


class _Handler(Handler):
    def do_GET(self) -> None:
        parts = urlsplit(self.path)
        query = dict(parse_qsl(parts.query))
        product = self.server.products.get(parts.path.removeprefix("/api/parts/"))
        if parts.path in _FILES:
            name, kind = _FILES[parts.path]
            self.answer(HTTPStatus.OK, (_FOLDER / name).read_text("utf-8"), kind)
        elif parts.path == "/api/parts":
            found = self.server.search(query.get("term", ""), query.get("sort", ""))
            offset = query.get("offset", "")
            start = int(offset) if offset.isdecimal() else 0
            self._send({"count": len(found), "items": found[start : start + _PAGE_SIZE]})
        elif product:
            self._send(product)
        else:
            self._send({"message": "Not found"}, HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        body = self.body()
        if self.path != "/api/orders":
            self._send({"message": "Not found"}, HTTPStatus.NOT_FOUND)
            return
        try:
            sent = json.loads(body)
            items = {key: int(n) for key, n in sent["items"].items()}
            details = {key: str(value) for key, value in sent["customer"].items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            self._send({"message": "We couldn’t read that order."}, HTTPStatus.BAD_REQUEST)
            return
        on_sale = {key for key, each in self.server.products.items() if not each.get("sold_out")}
        if not items or not items.keys() <= on_sale or min(items.values()) < 1:
            self._send({"message": "Check your cart and try again."}, HTTPStatus.CONFLICT)
        elif missing := [key for key in _REQUIRED if not details.get(key, "").strip()]:
            problem = {"message": "We need a few more details.", "fields": missing}
            self._send(problem, HTTPStatus.UNPROCESSABLE_ENTITY)
        else:
            number = 88410 + self.server.record(items, details)
            self._send({"reference": f"SY{number}"}, HTTPStatus.CREATED)

    def _send(self, value: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.answer(status, json.dumps(value), "application/json")
