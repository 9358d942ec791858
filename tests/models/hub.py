"""A model hub on loopback, which can drop a connection or send a wrong byte."""

import contextlib
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "c" * 40


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = {}
        self.requests = []
        self.sent = []
        """The name and first byte of each download."""
        self.tamper = lambda name, content: content
        self.resumes = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def publish(self, name, folder):
        self.models[name] = {path.name: path.read_bytes() for path in folder.iterdir()}

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        hub.requests.append(path)
        name, _, file = path.removeprefix("/api/models").strip("/").partition(f"/resolve/{COMMIT}/")
        if name not in hub.models:
            self._answer(404, b"{}")
        elif not file:
            siblings = [{"rfilename": each} for each in hub.models[name]]
            self._answer(
                200, json.dumps({"id": name, "sha": COMMIT, "siblings": siblings}).encode()
            )
        else:
            self._send_file(file, hub.models[name][file])

    do_HEAD = do_GET

    def _send_file(self, file, content):
        hub = self.server
        asked = self.headers.get("Range", "bytes=0-") if hub.resumes else "bytes=0-"
        start = int(asked.removeprefix("bytes=").rstrip("-"))
        large = file.endswith(".safetensors")
        blob = b"blob %d\0" % len(content) + content
        digest = (hashlib.sha256(content) if large else hashlib.sha1(blob)).hexdigest()
        if self.command == "GET":
            hub.sent.append((file, start))
        headers = {"ETag": digest, "X-Repo-Commit": COMMIT, "Content-Length": len(content) - start}
        self._answer(206 if start else 200, hub.tamper(file, content[start:]), headers)

    def _answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in (headers or {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass
