"""A small shop on loopback, on which the Web job can be tried offline. It sells nothing."""

import json
import math
import secrets
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from http import HTTPStatus
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jinja2

from sayso.assets import asset

USUAL_PORT = 8642
_PAGE_SIZE = 4
_DELIVERIES = {"Standard": Decimal("0.00"), "Express": Decimal("3.95")}
_PROTECTION = Decimal("1.99")


@dataclass(frozen=True)
class Purchase:
    number: int
    customer: str
    lines: dict[str, int]
    details: dict[str, str]
    total: Decimal


class Shop(ThreadingHTTPServer):
    """Serves from a thread of its own until it is closed. Baskets and orders go with it."""

    def __init__(self, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        listed = json.loads(asset("shop/products.json").read_text("utf-8"), parse_float=Decimal)
        self.products: dict[str, dict[str, Any]] = {each["name"]: each for each in listed}
        self.baskets: dict[str, Counter[str]] = defaultdict(Counter)
        self.orders: list[Purchase] = []
        self.pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(asset("shop")), autoescape=True, trim_blocks=True
        )
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def cost(self, lines: Counter[str]) -> Decimal:
        return sum((self.products[name]["price"] * n for name, n in lines.items()), Decimal("0.00"))


class _Handler(BaseHTTPRequestHandler):
    server: Shop

    def do_GET(self) -> None:
        path, query = self._begin()
        shop = self.server
        if path == "/":
            self._search(query.get("q", ""), query.get("page", ""))
        elif path == "/product" and query.get("name") in shop.products:
            self._show("product", product=shop.products[query["name"]])
        elif path == "/basket" or (path == "/checkout" and not self._basket):
            self._show("basket")
        elif path == "/checkout":
            self._show("checkout", given={"delivery": "Standard", "protection": "on"}, errors={})
        elif path in ("/orders", "/thanks"):
            own = [each for each in shop.orders if each.customer == self._customer]
            self._show("orders", orders=own[::-1], is_new=path == "/thanks" and own)
        else:
            self._show("missing", HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        path, _ = self._begin()
        size = min(int(self.headers.get("Content-Length") or 0), 100_000)
        form = dict(parse_qsl(self.rfile.read(size).decode(errors="replace")))
        product = self.server.products.get(form.get("product", ""))
        if path == "/basket" and product and not product.get("sold_out"):
            quantity = form.get("quantity", "")
            self._basket[product["name"]] += min(int(quantity), 99) if quantity.isdecimal() else 1
            self._redirect("/basket")
        elif path == "/basket/remove" and product:
            del self._basket[product["name"]]
            self._redirect("/basket")
        elif path == "/checkout" and self._basket:
            self._check_out(form)
        else:
            self._show("missing", HTTPStatus.BAD_REQUEST)

    def log_message(self, format: str, *arguments: object) -> None:
        """What the user looks for is no one's business."""

    def _begin(self) -> tuple[str, dict[str, str]]:
        known = SimpleCookie(self.headers.get("Cookie", "")).get("customer")
        self._customer = known.value if known and known.value.isalnum() else secrets.token_hex(8)
        self._basket = self.server.baskets[self._customer]
        parts = urlsplit(self.path)
        return parts.path, dict(parse_qsl(parts.query))

    def _search(self, query: str, page: str) -> None:
        words = [word.removesuffix("s") for word in query.lower().split()]
        found = [
            each
            for each in self.server.products.values()
            if all(word in each["name"].lower() for word in words)
        ]
        found.sort(key=lambda each: not each.get("sponsored"))
        pages = max(1, math.ceil(len(found) / _PAGE_SIZE))
        number = min(max(int(page), 1), pages) if page.isdecimal() else 1
        shown = found[(number - 1) * _PAGE_SIZE : number * _PAGE_SIZE]
        self._show("search", query=query, found=shown, total=len(found), page=number, pages=pages)

    def _check_out(self, form: dict[str, str]) -> None:
        errors = {key: "Please fill this in." for key in ("name", "address") if not form.get(key)}
        if "@" not in form.get("email", "@"):
            errors["email"] = "That is not an email address."
        if errors or form.get("delivery") not in _DELIVERIES:
            self._show("checkout", HTTPStatus.UNPROCESSABLE_ENTITY, given=form, errors=errors)
            return
        extras = _DELIVERIES[form["delivery"]] + _PROTECTION * ("protection" in form)
        total, orders = self.server.cost(self._basket) + extras, self.server.orders
        orders.append(Purchase(1001 + len(orders), self._customer, dict(self._basket), form, total))
        self._basket.clear()
        self._redirect("/thanks")

    def _show(self, name: str, status: HTTPStatus = HTTPStatus.OK, **values: object) -> None:
        shop = self.server
        markup = shop.pages.get_template(f"{name}.html").render(
            basket=self._basket,
            products=shop.products,
            subtotal=shop.cost(self._basket),
            deliveries=_DELIVERIES,
            protection=_PROTECTION,
            **values,
        )
        self._answer(status, markup.encode(), {"Content-Type": "text/html; charset=utf-8"})

    def _redirect(self, path: str) -> None:
        self._answer(HTTPStatus.SEE_OTHER, b"", {"Location": path})

    def _answer(self, status: HTTPStatus, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        cookie = f"customer={self._customer}; Path=/; HttpOnly; SameSite=Lax"
        for name, value in (headers | {"Set-Cookie": cookie, "Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
