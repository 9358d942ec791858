"""The user's own Ollama, LM Studio or llama.cpp server, standing in for the built-in engine.

It sees real values, so every request passes the gate, which admits it only while the user has the
server marked as on-device.
"""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import httpx2

from sayso.errors import Cancelled, SaysoError
from sayso.events import Message, Sent
from sayso.models.chat import alternating, with_tools_listed
from sayso.models.engine import Grammar, Prompt, Sampling, never
from sayso.models.steering import Continue, Token, rate, steer
from sayso.privacy.gate import pass_gate
from sayso.privacy.shielded import Shielded, for_this_device
from sayso.remote.failures import cut_off, explained
from sayso.remote.protocol import connection
from sayso.remote.provider import result_of
from sayso.store import Store
from sayso.store.settings import Remote

_BYTES_A_TOKEN = 3
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_ALTERNATIVES = {"logprobs": True, "top_logprobs": 20}


class OwnServer:
    """An `Engine` for one task, in whose log `record` writes down each request."""

    adapter = None
    parameters = 0
    context = 4096
    """Ollama's default, past which it cuts a prompt without saying so."""

    def __init__(
        self, store: Store, remote: Remote, task: str, record: Callable[[Sent], Sent]
    ) -> None:
        if remote.api != "openai":
            raise SaysoError(
                f"{remote.name} can stand in for the built-in engine only over the OpenAI "
                "protocol. Add it again with `--api openai`."
            )
        self.name = remote.model
        self._store = store
        self._remote = remote
        self._task = task
        self._record = record

    def count_tokens(self, text: str) -> int:
        """An estimate on the high side, since the tokenizer is the server's."""
        return -(-len(text.encode(errors="replace")) // _BYTES_A_TOKEN)

    def stream(
        self,
        prompt: Prompt,
        sampling: Sampling,
        grammar: Grammar | None = None,
        cancelled: Callable[[], bool] = never,
    ) -> Generator[str, None, bool]:
        options: dict[str, object] = {"temperature": sampling.temperature}
        if sampling.seed is not None:
            options["seed"] = sampling.seed
        go_on = self._continuing(prompt, options | (_ALTERNATIVES if grammar else {}), cancelled)
        return steer(go_on, prompt.prefill, grammar, sampling.max_tokens)

    def score(
        self, prompt: Prompt, options: Sequence[str], cancelled: Callable[[], bool] = never
    ) -> list[float]:
        go_on = self._continuing(prompt, {"temperature": 0, **_ALTERNATIVES}, cancelled)
        return rate(go_on, prompt.prefill, options)

    def use_adapter(self, folder: Path | None) -> None:
        if folder is not None:
            raise SaysoError(
                f"An adapter cannot be loaded into {self._remote.name}. "
                "Go back to the built-in engine with `sayso models use`."
            )

    def _continuing(
        self, prompt: Prompt, options: dict[str, object], cancelled: Callable[[], bool]
    ) -> Continue:
        turns = [{"role": message.role, "content": message.content} for message in prompt.messages]
        turns = with_tools_listed(turns, list(prompt.tools)) if prompt.tools else turns
        system = turns[:1] if turns and turns[0]["role"] == "system" else []
        messages = list(map(Message.model_validate, system + alternating(turns[len(system) :])))
        size = self.count_tokens("".join([*(each.content for each in messages), prompt.prefill]))
        if size >= self.context:
            raise SaysoError(
                f"That is about {size:,} tokens, and {self._remote.name} is given at most "
                f"{self.context:,} at once. Try a shorter text, or one part at a time."
            )

        def go_on(written: str, limit: int) -> Generator[Token, None, None]:
            opening = [Message(role="assistant", content=written)] if written else []
            shielded = for_this_device([*messages, *opening], ())
            return self._send(shielded, options | {"max_tokens": limit}, cancelled)

        return go_on

    def _send(
        self, shielded: Shielded, options: dict[str, object], cancelled: Callable[[], bool]
    ) -> Generator[Token, None, None]:
        if cancelled():
            raise Cancelled
        remote, key = self._remote, self._store.keys.get(self._remote.name)
        pass_gate(self._store, self._task, remote, shielded, None, self._record)
        turns = [{"role": each.role, "content": each.content} for each in shielded.messages]
        body = {"model": remote.model, "messages": turns, "stream": True} | _NO_THINKING | options
        with explained(remote, key), asyncio.Runner() as runner:
            http = connection(remote, {"authorization": f"Bearer {key}"} if key else {})
            choices = _choices(http, f"{remote.url.rstrip('/')}/chat/completions", body)
            try:
                while choice := result_of(runner.get_loop(), anext(choices, None), cancelled):
                    yield from _tokens(choice)
                    if choice.get("finish_reason"):
                        return
            except httpx2.TransportError as error:
                raise _Failure(None, None) from error
            finally:
                runner.get_loop().run_until_complete(choices.aclose())
        raise cut_off(remote)


class _Failure(Exception):
    """Has the shape of the SDKs' errors, which is what `explained` reads."""

    def __init__(self, response: httpx2.Response | None, body: object) -> None:
        self.response, self.body = response, body


async def _choices(
    http: httpx2.AsyncClient, url: str, body: dict[str, Any]
) -> AsyncGenerator[dict[str, Any], None]:
    async with http, http.stream("POST", url, json=body) as response:
        if not response.is_success:
            await response.aread()
            is_json = "json" in response.headers.get("content-type", "")
            raise _Failure(response, response.json() if is_json else response.text)
        async for line in response.aiter_lines():
            if line.startswith("data:") and (data := line[5:].strip()) != "[DONE]":
                chunk = json.loads(data)
                if chunk.get("error"):
                    raise _Failure(response, chunk)
                for choice in chunk.get("choices") or ():
                    yield choice


def _tokens(choice: dict[str, Any]) -> Iterator[Token]:
    text = (choice.get("delta") or {}).get("content")
    measured = (choice.get("logprobs") or {}).get("content") or [{}]
    listed = measured[0].get("top_logprobs") or ()
    likeliest = tuple((bytes(e.get("bytes") or e["token"].encode()), e["logprob"]) for e in listed)
    if text:
        yield Token(text.encode(errors="replace"), likeliest)
    if choice.get("finish_reason") == "stop":
        yield Token(b"", () if text else likeliest)
