"""A remote model, behind the gate: one request for each send, and no retry."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import Awaitable, Callable, Generator, Iterator
from dataclasses import dataclass
from typing import TypeVar

from sayso.errors import Cancelled, SaysoError
from sayso.events import Sent, ToolCall
from sayso.models.engine import never
from sayso.privacy.gate import pass_gate
from sayso.privacy.shielded import Shielded
from sayso.remote.failures import cut_off, explained
from sayso.remote.protocol import Client, Ending, PartialCall, connection
from sayso.store import Store
from sayso.store.settings import Remote
from sayso.turns import aside

T = TypeVar("T")

_POLL_SECONDS = 0.05
_CUT_SHORT = ("length", "max_tokens", "model_context_window_exceeded", "content_filter", "refusal")


@dataclass(frozen=True)
class Finish:
    complete: bool
    tool_calls: tuple[ToolCall, ...]
    tokens_in: int | None
    tokens_out: int | None


class Provider:
    def __init__(self, store: Store, remote: Remote) -> None:
        self._store = store
        self._remote = remote

    def models(self) -> list[str]:
        with self._session() as (loop, client):
            return sorted(result_of(loop, asyncio.wait_for(client.models(), 30), never))

    def send(
        self,
        task: str,
        shielded: Shielded,
        decision: str | None,
        record: Callable[[Sent], Sent],
        cancelled: Callable[[], bool] = never,
    ) -> Generator[str, None, Finish]:
        """Pass the gate, then yield the reply in pieces, with its stand-ins still in it."""
        pass_gate(self._store, task, self._remote, shielded, decision, record)
        ending = Ending()
        with self._session() as (loop, client):
            pieces = client.stream(shielded, ending)
            while (piece := result_of(loop, anext(pieces, None), cancelled)) is not None:
                yield piece
        if ending.reason is None:
            raise cut_off(self._remote)
        complete = ending.reason not in _CUT_SHORT
        if ending.calls and not complete:  # Half a call can parse as a whole one.
            raise cut_off(self._remote)
        calls = tuple(map(self._parsed, ending.calls.values()))
        return Finish(complete, calls, ending.tokens_in, ending.tokens_out)

    def _parsed(self, call: PartialCall) -> ToolCall:
        try:
            arguments = json.loads(call.arguments.strip() or "{}")
            name = call.id or f"call_{secrets.token_hex(6)}"
            return ToolCall(id=name, name=call.name, arguments=arguments)
        except (ValueError, RecursionError) as error:
            raise SaysoError(
                f"{self._remote.name} asked for a tool in a form that cannot be read, so nothing "
                "was run. Try again, or choose another model."
            ) from error

    @contextlib.contextmanager
    def _session(self) -> Iterator[tuple[asyncio.AbstractEventLoop, Client]]:
        """The SDKs' asynchronous clients are used because only they can stop in mid-read."""
        remote, key = self._remote, self._store.keys.get(self._remote.name)
        client: Client
        with explained(remote, key), asyncio.Runner() as runner:
            if remote.api == "anthropic":
                from sayso.remote.anthropic_api import AnthropicClient

                http = connection(remote, {"x-api-key": key} if key else {})
                client = AnthropicClient(remote, http)
            else:
                from sayso.remote.openai_api import OpenAIClient

                http = connection(remote, {"authorization": f"Bearer {key}"} if key else {})
                client = OpenAIClient(remote, http)
            try:
                yield runner.get_loop(), client
            finally:
                runner.get_loop().run_until_complete(http.aclose())


def result_of(
    loop: asyncio.AbstractEventLoop, work: Awaitable[T], cancelled: Callable[[], bool]
) -> T:
    future = asyncio.ensure_future(work, loop=loop)
    with aside():
        while not future.done():
            if cancelled():
                future.cancel()
                loop.run_until_complete(asyncio.wait([future]))
                raise Cancelled
            loop.run_until_complete(asyncio.wait([future], timeout=_POLL_SECONDS))
    return future.result()
