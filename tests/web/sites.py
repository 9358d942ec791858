"""A site on loopback, made of the pages that a test gives it."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


class Site(ThreadingHTTPServer):
    """A page is markup, or a function of the query or form that gives markup or (status, headers,
    body). Its key is its path, with "POST " in front for a form's target."""

    def __init__(self, pages):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages = pages
        self.asked = []
        self.posts = []
        self.cookies = []
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        self.server.asked.append(self.path)
        self._serve(parts.path, dict(parse_qsl(parts.query)))

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        form = dict(parse_qsl(body)) or body
        self.server.posts.append((self.path, form))
        self._serve(f"POST {self.path}", form)

    def _serve(self, key, values):
        self.server.cookies.append(self.headers.get("Cookie", ""))
        page = self.server.pages.get(key, (404, {}, "<h1>Not here</h1>"))
        page = page(values) if callable(page) else page
        if page is None:
            return  # Hang up.
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else f"<!doctype html>{body}".encode())

    def log_message(self, *_):
        pass
