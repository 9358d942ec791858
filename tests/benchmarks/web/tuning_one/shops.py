"""Two invented shops on loopback: one rendered by the server, one by its own script."""

import csv
import json
import math
import secrets
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from http import HTTPStatus
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jinja2

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Order:
    lines: dict[str, int]
    details: dict[str, str]


@dataclass
class _Visit:
    basket: dict[str, int] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)


class _Site(ThreadingHTTPServer):
    """Serves from a thread of its own until it is closed."""

    def __init__(self, handler: type["_Handler"], products: list[dict[str, Any]]) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.products = {each["code"]: each for each in products}
        self.visits: dict[str, _Visit] = defaultdict(_Visit)
        self.orders: list[Order] = []
        self.writes = 0
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def search(self, query: str) -> list[dict[str, Any]]:
        words = [word.removesuffix("s") for word in query.lower().split()]
        return [
            each
            for each in self.products.values()
            if all(word in f"{each['name']} {each['section']}".lower() for word in words)
        ]

    def take_order(self, visit: _Visit, details: dict[str, str]) -> int:
        """Turns the basket into an order, and returns how many orders there now are."""
        with self.lock:
            lines = {self.products[code]["name"]: n for code, n in visit.basket.items()}
            self.orders.append(Order(lines, details))
            visit.basket, visit.details = {}, {}
            return len(self.orders)


class _Handler(BaseHTTPRequestHandler):
    server: _Site
    cookie: str

    def parse_request(self) -> bool:
        """Every request passes here, so a write counts even if its method is not served."""
        if not super().parse_request():
            return False
        known = SimpleCookie(self.headers.get("Cookie", "")).get(self.cookie)
        self.visitor = known.value if known and known.value.isalnum() else secrets.token_hex(8)
        with self.server.lock:
            self.server.writes += self.command not in ("GET", "HEAD")
            self.visit = self.server.visits[self.visitor]
        parts = urlsplit(self.path)
        self.route, self.query = parts.path, dict(parse_qsl(parts.query))
        return True

    def do_GET(self) -> None:
        raise NotImplementedError

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *arguments: object) -> None:
        """Keeps the benchmark's output clear."""

    def read_body(self) -> str:
        size = _number(self.headers.get("Content-Length"), 0, 100_000)
        return self.rfile.read(size).decode(errors="replace")

    def answer(self, body: str, kind: str, status: int = HTTPStatus.OK, **headers: str) -> None:
        encoded = body.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(encoded)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Set-Cookie", f"{self.cookie}={self.visitor}; Path=/; SameSite=Lax")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(encoded)


def _number(given: object, least: int, most: int) -> int:
    text = str(given).strip()
    return min(max(int(text), least), most) if text.isdecimal() else least


def _catalogue(folder: str) -> list[dict[str, Any]]:
    with (_HERE / folder / "products.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Ironmonger(_Site):
    def __init__(self) -> None:
        products = [each | {"price": Decimal(each["price"])} for each in _catalogue("ironmonger")]
        super().__init__(_IronmongerHandler, products)


class _IronmongerHandler(_Handler):
    cookie = "TBSESSID"
    page_size = 5
    required = ("fname", "sname", "addr1", "town", "pcode")
    care_plan = Decimal("2.50")
    carriage = Decimal("2.95")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "ironmonger"), autoescape=True, trim_blocks=True
    )

    def do_GET(self) -> None:
        product = self.server.products.get(self.query.get("code", ""))
        if self.route == "/":
            self._show("home")
        elif self.route == "/catalogue":
            self._list()
        elif self.route == "/item" and product:
            self._show("item", item=product, added="added" in self.query)
        elif self.route == "/trolley":
            self._show("trolley")
        elif self.route in ("/order/address", "/order/review") and not self.visit.basket:
            self._redirect("/trolley")
        elif self.route == "/order/review" and self.visit.details:
            self._show("review", given=self.visit.details)
        elif self.route in ("/order/address", "/order/review"):
            self._show("address", given=self.visit.details or {"toolcare": "Y"}, missing=[])
        elif self.route == "/order/done" and self.query.get("ref", "").isdecimal():
            self._show("done", reference=self.query["ref"])
        else:
            self._show("missing", HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        form, visit = dict(parse_qsl(self.read_body(), keep_blank_values=True)), self.visit
        product = self.server.products.get(form.get("code", ""))
        if self.route == "/trolley/add" and product and product["stock"] != "0":
            code = product["code"]
            visit.basket[code] = visit.basket.get(code, 0) + _number(form.get("qty"), 1, 10)
            self._redirect(f"/item?code={code}&added=1")
        elif self.route == "/trolley":
            wanted = {c: _number(form.get(f"qty_{c}", n), 0, 99) for c, n in visit.basket.items()}
            visit.basket = {code: n for code, n in wanted.items() if n}
            self._redirect("/order/address" if "proceed" in form else "/trolley")
        elif self.route == "/order/address" and visit.basket:
            if missing := [key for key in self.required if not form.get(key, "").strip()]:
                self._show("address", given=form, missing=missing)
            else:
                visit.details = form
                self._redirect("/order/review")
        elif self.route == "/order/review" and visit.basket and visit.details:
            number = self.server.take_order(visit, visit.details)
            self._redirect(f"/order/done?ref={58200 + number}")
        else:
            self._redirect("/trolley")

    def _list(self) -> None:
        keywords, order = self.query.get("kw", ""), self.query.get("by", "")
        found = self.server.search(keywords)
        if order in ("low", "high"):
            found.sort(key=lambda each: each["price"], reverse=order == "high")
        found.sort(key=lambda each: not each["sponsored"])
        pages = max(1, math.ceil(len(found) / self.page_size))
        page = _number(self.query.get("pg"), 1, pages)
        start = (page - 1) * self.page_size
        self._show(
            "catalogue",
            keywords=keywords,
            order=order,
            rows=found[start : start + self.page_size],
            start=start,
            count=len(found),
            page=page,
            pages=pages,
        )

    def _show(self, name: str, status: int = HTTPStatus.OK, **values: object) -> None:
        lines = [(self.server.products[code], n) for code, n in self.visit.basket.items()]
        markup = self.templates.get_template(f"{name}.html").render(
            lines=lines,
            goods=sum((item["price"] * n for item, n in lines), Decimal("0.00")),
            sections=sorted({each["section"] for each in self.server.products.values()}),
            care_plan=self.care_plan,
            carriage=self.carriage,
            **values,
        )
        self.answer(markup, "text/html", status)

    def _redirect(self, path: str) -> None:
        self.answer("", "text/html", HTTPStatus.FOUND, Location=path)


class PetShop(_Site):
    def __init__(self) -> None:
        products = [each | {"cents": int(each["cents"])} for each in _catalogue("pets")]
        super().__init__(_PetShopHandler, products)


class _PetShopHandler(_Handler):
    """The bag is kept in the browser, so the order is the only write."""

    cookie = "ww_visitor"
    page_size = 6
    required = ("recipient", "contact", "line1", "zip", "locality")

    def do_GET(self) -> None:
        kinds = {"/": "text/html", "/app.js": "text/javascript", "/app.css": "text/css"}
        if self.route in kinds:
            file = _HERE / "pets" / (self.route[1:] or "index.html")
            self.answer(file.read_text("utf-8"), kinds[self.route])
        elif self.route == "/api/products":
            found = self.server.search(self.query.get("term", ""))
            start = _number(self.query.get("offset"), 0, len(found))
            self._send({"count": len(found), "items": found[start : start + self.page_size]})
        else:
            self._send({"error": "Not found"}, HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        body = self.read_body()
        if self.route != "/api/orders":
            self._send({"error": "Not found"}, HTTPStatus.NOT_FOUND)
            return
        try:
            sent = json.loads(body)
            bag = {code: _number(n, 1, 99) for code, n in sent["bag"].items()}
            details = {key: str(value) for key, value in sent["details"].items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            self._send({"error": "We couldn’t read that order."}, HTTPStatus.BAD_REQUEST)
            return
        products = self.server.products
        if not bag or any(code not in products or products[code]["gone"] for code in bag):
            self._send({"error": "Something in your bag is unavailable."}, HTTPStatus.CONFLICT)
        elif not all(details.get(key, "").strip() for key in self.required):
            self._send({"error": "Some details are missing."}, HTTPStatus.UNPROCESSABLE_ENTITY)
        else:
            self.visit.basket = bag
            number = self.server.take_order(self.visit, details)
            self._send({"reference": f"WW-{7340 + number}"}, HTTPStatus.CREATED)

    def _send(self, value: object, status: int = HTTPStatus.OK) -> None:
        self.answer(json.dumps(value), "application/json", status)
