"""Serves a tiny model as llama-server does, with prefills and log-probabilities."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from sayso.events import Message
from sayso.models.chat import Chat
from sayso.models.engine import Prompt
from sayso.models.vocabulary import Vocabulary


@contextlib.contextmanager
def serving(folder, backend):
    chat, one_at_a_time = Chat(folder), threading.Lock()
    vocabulary = Vocabulary(chat)
    spellings = [vocabulary.spell([token]) for token in range(chat.size)]
    unreadable = [token for token, text in enumerate(spellings) if not text.isascii()]

    def choices(body):
        turns = [Message(**turn) for turn in body["messages"]]
        prefill = turns.pop().content if turns[-1].role == "assistant" else ""
        tokens = chat.encode(Prompt(tuple(turns), prefill))
        random = np.random.default_rng(body.get("seed"))
        for _ in range(body["max_tokens"]):
            with one_at_a_time:
                logits = backend.read(tokens, 0, 1)[0, : chat.size]
            logits[unreadable + list(chat.markup)] = -1e9
            logits -= np.logaddexp.reduce(logits)
            tokens.append(
                int(np.argmax(logits + body["temperature"] * random.gumbel(size=chat.size)))
            )
            top = [
                {"bytes": list(spellings[token]), "logprob": float(logits[token])}
                for token in np.argsort(-logits)[: body.get("top_logprobs", 0)]
            ]
            delta = {"content": spellings[tokens[-1]].decode()}
            yield {"delta": delta, "logprobs": {"content": [{"top_logprobs": top}]}}
        yield {"delta": {}, "finish_reason": "length"}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()
            with contextlib.suppress(ConnectionError):
                for choice in choices(body):
                    self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
