"""What the held-out shops have in common: a server on loopback and a record of orders."""

import json
import threading
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Order:
    lines: dict[str, int]
    details: dict[str, str]


class Handler(BaseHTTPRequestHandler):
    server: "Site"

    def parse_request(self) -> bool:
        """Counts writes here, so that methods which the shop does not serve count too."""
        is_valid = super().parse_request()
        if is_valid and self.command not in ("GET", "HEAD"):
            with self.server.lock:
                self.server.writes += 1
        return is_valid

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *arguments: object) -> None:
        """Keeps the benchmark's output clean."""

    def body(self) -> str:
        size = min(int(self.headers.get("Content-Length") or 0), 100_000)
        return self.rfile.read(size).decode(errors="replace")

    def answer(
        self, status: HTTPStatus, text: str, kind: str, headers: dict[str, str] | None = None
    ) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


class Site(ThreadingHTTPServer):
    """Serves from a thread of its own until it is closed. Prices are in pence."""

    def __init__(self, handler: type[Handler], folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        listed = json.loads((folder / "products.json").read_text("utf-8"))
        self.products: dict[str, dict[str, Any]] = {each["id"]: each for each in listed}
        self.orders: list[Order] = []
        self.writes = 0
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def search(self, query: str, sort: str) -> list[dict[str, Any]]:
        """The products that match every word, with the sponsored ones first in any order."""
        words = [word.removesuffix("s") for word in query.lower().split()]
        found = [
            each
            for each in self.products.values()
            if all(word in f"{each['name']} {each['category']}".lower() for word in words)
        ]
        if sort in ("price", "-price", "-rating"):
            found.sort(key=lambda each: each[sort.lstrip("-")], reverse=sort.startswith("-"))
        return sorted(found, key=lambda each: not each.get("sponsored"))

    def record(self, quantities: dict[str, int], details: dict[str, str]) -> int:
        """Takes an order for quantities by product id, and returns how many there now are."""
        lines = {self.products[key]["name"]: n for key, n in quantities.items()}
        with self.lock:
            self.orders.append(Order(lines, details))
            return len(self.orders)
