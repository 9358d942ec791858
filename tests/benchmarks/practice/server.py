"""One site on loopback, in its first state, for one task."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from .markup import Markup, address_of
from .site import Deed, Form, Page, Site, State, slug


class Server(ThreadingHTTPServer):
    def __init__(self, site: Site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.state = site, site.first_state()
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.shown = ""
        """The path that was served last."""
        self.targets = {
            address_of(place.path, place.thing): place
            for place in site.places
            if not isinstance(place.thing, Page)
        }
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def changes(self) -> State:
        return dict(self.state.items() - self.site.first_state().items())

    def take(self, thing: Form | Deed, sent: dict[str, str]) -> None:
        if isinstance(thing, Deed):
            self.state[thing.key] = True
            return
        for field in thing.fields:
            value = sent.get(field.name, "").strip()
            if isinstance(field.value, bool):
                self.state[field.label] = bool(value)
            else:
                self.state[field.label] = {slug(o): o for o in field.options}.get(value, value)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        place = server.targets.get(address.path)
        if address.path in server.site.pages:
            markup = Markup(server.site, server.state, address.path)
            text = markup.page(saved=address.query == "ok")
        elif place and isinstance(place.thing, Deed) and place.thing.confirm:
            text = Markup(server.site, server.state, place.path).confirmation(place.thing)
        else:
            return self.send_error(404)
        server.shown = address.path
        return self._send(200, {"Content-Type": "text/html; charset=utf-8"}, text.encode())

    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if (place := self.server.targets.get(urlsplit(self.path).path)) is None:
            return self.send_error(404)
        self.server.take(place.thing, dict(parse_qsl(sent)))
        return self._send(303, {"Location": f"{place.path}?ok"})

    def _send(self, status: int, headers: dict[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
