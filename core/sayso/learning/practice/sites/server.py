"""Serves one practice site at a time on loopback, and writes down what is done to it."""

import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import jinja2

from sayso.assets import asset
from sayso.learning.practice.sites.errands import DONE
from sayso.learning.practice.sites.layout import Page, Site

_LARGEST_FORM = 100_000


class Portal(ThreadingHTTPServer):
    """Serves from a thread of its own until it is closed."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.site = Site("", {})
        self.ledger: dict[str, str] = {}
        """How the site differs from its start: each field's new value, and each deed done."""
        self._notice = ""
        pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(asset("practice")),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._template = pages.get_template("page.html")
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def show(self, site: Site) -> None:
        """Serve this site, as it is at its start."""
        self.site, self.ledger, self._notice = site, {}, ""

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def markup(self, path: str) -> str | None:
        page = self.site.pages.get(path)
        if path == self.site.log_out[1]:
            self.ledger[path] = DONE
            page = Page(path, "Goodbye", "Your visit has ended.")
        if page is None:
            return None
        notice, self._notice = self._notice, ""
        return self._template.render(site=self.site, page=page, ledger=self.ledger, notice=notice)

    def receive(self, path: str, form: dict[str, str]) -> str | None:
        """Carry a form out. Returns where to go next, or None if the site has no such form."""
        for page in self.site.pages.values():
            if page.fields and path == page.save[1]:
                return self._save(page, form)
            for deed in (*page.deeds, *(deed for row in page.rows for deed in row.deeds)):
                if path == deed.action:
                    self.ledger[path], self._notice = DONE, "Thank you. That has been done."
                    return _listing(page).path
        return None

    def _save(self, page: Page, form: dict[str, str]) -> str:
        for field in page.fields:
            value = form.get(field.name, "off" if field.control == "checkbox" else "").strip()
            self.ledger[field.name] = value
            if value == field.value:
                del self.ledger[field.name]
        self._notice = "Your changes have been saved."
        return page.path


def _listing(page: Page) -> Page:
    """The page of the library to which a confirmation, or a row's own page, belongs."""
    return _listing(page.parent) if page.parent and not page.plan else page


class _Handler(BaseHTTPRequestHandler):
    server: Portal

    def do_GET(self) -> None:
        # A form with no fields that asks for a page adds a bare question mark.
        markup = self.server.markup(self.path.removesuffix("?"))
        self._answer(HTTPStatus.OK if markup else HTTPStatus.NOT_FOUND, markup or "No such page")

    def do_POST(self) -> None:
        size = min(int(self.headers.get("Content-Length") or 0), _LARGEST_FORM)
        form = dict(parse_qsl(self.rfile.read(size).decode(errors="replace")))
        if onward := self.server.receive(self.path, form):
            self._answer(HTTPStatus.SEE_OTHER, "", Location=onward)
        else:
            self._answer(HTTPStatus.NOT_FOUND, "No such form")

    def log_message(self, format: str, *arguments: object) -> None:
        """The ledger is the only record."""

    def _answer(self, status: HTTPStatus, text: str, **headers: str) -> None:
        body = text.encode()
        self.send_response(status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        for name, value in (usual | headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
