"""A loopback server that speaks the OpenAI and Anthropic protocols, and records all that arrives.

    with RecordingServer(Say("Dear [PERSON_1],")) as server:
        app.remotes.add("test", url=server.url, model="test-model")
        ...
        assert b"Okafor" not in server.received

Each chat request takes the next item of `script`; the last one repeats. An item may be a function
of the request's JSON body.
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "test-model"


@dataclass
class Say:
    text: str = "Done."
    calls: tuple = ()
    """Pairs of a tool's name and its arguments, as an object or as raw text."""
    piece: int = 4
    """Characters to a chunk."""
    ending: str = "stop"
    """stop, length, error (inside the stream), cut (no finish reason) or hang."""


@dataclass
class Refuse:
    status: int
    message: str = "refused"
    code: str = "error"
    headers: dict = field(default_factory=dict)


@dataclass
class Arrival:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def echo(body):
    """Replies with the text of the last message."""
    content = body["messages"][-1]["content"]
    return Say(content if isinstance(content, str) else content[-1]["text"])


class RecordingServer(ThreadingHTTPServer):
    def __init__(self, *script, key=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = list(script) or [Say()]
        self.key = key
        self.requests = []
        self.connections = 0
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    @property
    def received(self):
        """Every byte of every request, with JSON's escapes undone, so that a search finds all."""
        bodies = [json.dumps(r.json, ensure_ascii=False) if r.body else "" for r in self.requests]
        heads = [f"{request.path} {request.headers}" for request in self.requests]
        return "\n".join(heads + bodies).encode()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self._admit():
            model = {"id": MODEL, "object": "model", "type": "model"}
            self._send_json(200, {"object": "list", "data": [model], "has_more": False})

    def do_POST(self):
        if not (arrival := self._admit()):
            return
        script = self.server.script
        turn = script.pop(0) if len(script) > 1 else script[0]
        turn = turn(arrival.json) if callable(turn) else turn
        if isinstance(turn, Refuse):
            self._refuse(turn)
            return
        turn = Say(turn) if isinstance(turn, str) else turn
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        anthropic = self.path.endswith("/messages")
        with contextlib.suppress(ConnectionError):
            for event in _anthropic_events(turn) if anthropic else _openai_events(turn):
                name = f"event: {event['type']}\n" if anthropic else ""
                data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
                self.wfile.write(f"{name}data: {data}\n\n".encode())
        if turn.ending == "hang":
            self.server.closing.wait()

    def log_message(self, *_):
        pass

    def _admit(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        arrival = Arrival(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.requests.append(arrival)
        key = self.server.key
        offered = (self.headers.get("x-api-key"), self.headers.get("Authorization"))
        if key and key not in offered and f"Bearer {key}" not in offered:
            self._refuse(Refuse(401, "Incorrect API key", "authentication_error"))
            return None
        return arrival

    def _refuse(self, refusal):
        error = {"message": refusal.message, "type": refusal.code, "code": refusal.code}
        self._send_json(refusal.status, {"type": "error", "error": error}, refusal.headers)

    def _send_json(self, status, value, headers=None):
        body = json.dumps(value).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, header in (usual | (headers or {})).items():
            self.send_header(name, str(header))
        self.end_headers()
        self.wfile.write(body)


def _pieces(value, size):
    text = value if isinstance(value, str) else json.dumps(value)
    return [text[start : start + size] for start in range(0, len(text), size)]


def _openai_events(turn):
    def chunk(delta, finish=None):
        return {"id": "c", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    yield chunk({"role": "assistant", "content": None})
    yield from (chunk({"content": piece}) for piece in _pieces(turn.text, turn.piece))
    for index, (name, arguments) in enumerate(turn.calls):
        opening = {"index": index, "id": f"call_{index}", "function": {"name": name}}
        yield chunk({"tool_calls": [opening]})
        for piece in _pieces(arguments, turn.piece):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    if turn.ending == "error":
        yield {"error": {"message": "The server had an error", "type": "server_error"}}
    elif turn.ending in ("stop", "length"):
        yield chunk(None, "tool_calls" if turn.calls and turn.ending == "stop" else turn.ending)
        yield {"id": "c", "choices": [], "usage": {"prompt_tokens": 21, "completion_tokens": 8}}
        yield "[DONE]"


def _anthropic_events(turn):
    usage = {"input_tokens": 21, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    blocks = [({"type": "text", "text": ""}, "text_delta", "text", turn.text)]
    for index, (name, arguments) in enumerate(turn.calls):
        block = {"type": "tool_use", "id": f"call_{index}", "name": name, "input": {}}
        blocks.append((block, "input_json_delta", "partial_json", arguments))
    for index, (block, kind, key, content) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for piece in _pieces(content, turn.piece):
            delta = {"type": kind, key: piece}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    if turn.ending == "error":
        yield {
            "type": "error",
            "error": {"type": "api_error", "message": "The server had an error"},
        }
    elif turn.ending in ("stop", "length"):
        reason = (
            "max_tokens" if turn.ending == "length" else "tool_use" if turn.calls else "end_turn"
        )
        delta = {"stop_reason": reason}
        yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": 8}}
        yield {"type": "message_stop"}
