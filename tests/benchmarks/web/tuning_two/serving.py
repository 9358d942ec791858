"""What the shops share: a loopback server, a cart for each visitor, and a record of orders."""

import json
import math
import mimetypes
import re
import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from http import HTTPStatus
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jinja2

Product = dict[str, Any]


@dataclass(frozen=True)
class Order:
    number: int
    lines: dict[str, int]
    details: dict[str, str]
    total: Decimal


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    form: dict[str, str]
    cart: Counter[str]


@dataclass(frozen=True)
class Response:
    body: str = ""
    status: HTTPStatus = HTTPStatus.OK
    kind: str = "text/html"
    headers: dict[str, str] = field(default_factory=dict)


def redirect(path: str) -> Response:
    return Response(status=HTTPStatus.SEE_OTHER, headers={"Location": path})


def as_json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value, default=str), status, "application/json")


def whole_number(text: str | None, default: int = 1) -> int:
    return int(text) if text and text.isdecimal() else default


def blank(form: dict[str, str], keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not form.get(key, "").strip()]


def paginate(found: list[Product], page: str | None, size: int) -> dict[str, Any]:
    pages = max(1, math.ceil(len(found) / size))
    number = min(max(whole_number(page), 1), pages)
    shown = found[(number - 1) * size : number * size]
    return {"found": shown, "total": len(found), "page": number, "pages": pages}


class Site(ThreadingHTTPServer):
    """Serves `sites/<folder>` from a thread of its own until it is closed."""

    folder: str
    first_order: int

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        root = Path(__file__).parent / "sites" / self.folder
        listed = json.loads((root / "products.json").read_text("utf-8"), parse_float=Decimal)
        self.products: dict[str, Product] = {each["id"]: each for each in listed}
        self.files = {
            f"/assets/{each.name}": each
            for each in root.iterdir()
            if each.suffix in (".css", ".js", ".svg")
        }
        self.templates = jinja2.Environment(loader=jinja2.FileSystemLoader(root), autoescape=True)
        self.carts: dict[str, Counter[str]] = defaultdict(Counter)
        self.orders: list[Order] = []
        self.writes = 0
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def respond(self, request: Request) -> Response:
        raise NotImplementedError

    def render(self, name: str, status: HTTPStatus = HTTPStatus.OK, /, **values: Any) -> Response:
        return Response(self.templates.get_template(f"{name}.html").render(values), status)

    def search(self, query: str, *keys: str) -> list[Product]:
        """The products that have every word of the query under `keys`, sponsored ones first."""
        words = [word.removesuffix("s") for word in re.findall(r"\w+", query.lower())]
        found = [
            each
            for each in self.products.values()
            if all(any(word in each[key].lower() for key in keys) for word in words)
        ]
        return sorted(found, key=lambda each: not each.get("sponsored"))

    def cost(self, cart: Counter[str]) -> Decimal:
        return sum((self.products[key]["price"] * n for key, n in cart.items()), Decimal("0.00"))

    def place(self, cart: Counter[str], details: dict[str, str], extras: Decimal) -> Order:
        lines = {self.products[key]["name"]: n for key, n in cart.items()}
        order = Order(self.first_order + len(self.orders), lines, details, self.cost(cart) + extras)
        self.orders.append(order)
        cart.clear()
        return order

    def order(self, number: str | None) -> Order | None:
        return next((each for each in self.orders if str(each.number) == number), None)


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def parse_request(self) -> bool:
        """Counts writes before dispatch, so that methods no shop supports count too."""
        parsed = super().parse_request()
        if parsed and self.command not in ("GET", "HEAD"):
            with self.server.lock:
                self.server.writes += 1
        return parsed

    def do_GET(self) -> None:
        self._serve("GET", {})

    def do_HEAD(self) -> None:
        self._serve("GET", {})

    def do_POST(self) -> None:
        size = min(whole_number(self.headers.get("Content-Length"), 0), 100_000)
        body = self.rfile.read(size).decode(errors="replace")
        self._serve("POST", dict(parse_qsl(body, keep_blank_values=True)))

    def log_message(self, format: str, *arguments: object) -> None:
        """Keeps the benchmark's output clear."""

    def _serve(self, method: str, form: dict[str, str]) -> None:
        site, parts = self.server, urlsplit(self.path)
        known = SimpleCookie(self.headers.get("Cookie", "")).get(site.folder)
        visitor = known.value if known and known.value.isalnum() else secrets.token_hex(8)
        if file := site.files.get(parts.path):
            kind = mimetypes.guess_type(file)[0] or "text/plain"
            response = Response(file.read_text("utf-8"), kind=kind)
        else:
            query = dict(parse_qsl(parts.query))
            with site.lock:
                request = Request(method, parts.path, query, form, site.carts[visitor])
                response = site.respond(request)
        body = response.body.encode()
        headers = {
            "Content-Type": f"{response.kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            "Set-Cookie": f"{site.folder}={visitor}; Path=/; HttpOnly; SameSite=Lax",
        }
        self.send_response(response.status)
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
