"""One MCP server, reached through the official SDK from code that is not asynchronous.

The SDK runs on a thread of its own, so a call stays open while its question waits for the user.
"""

import asyncio
import contextlib
import os
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import Future, InvalidStateError, wait
from dataclasses import dataclass, field
from typing import Any, TextIO, TypeVar

import httpx2
import psutil
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError

from sayso.errors import Cancelled, SaysoError
from sayso.privacy.destinations import is_loopback
from sayso.privacy.secrets import without_secrets
from sayso.store.servers import ServerTool
from sayso.tools.servers.definitions import Definition
from sayso.tools.servers.results import Returned, returned
from sayso.turns import aside

T = TypeVar("T")

MOST_TOOLS = 1000
MOST_MEMORY = 256 * 2**20
"""The SDK gathers a reply of any length, so the growth of this process is watched instead."""
_LEAST_SECONDS_TO_START = 30
_POLL_SECONDS = 0.02
_NEVER_RUN = (types.METHOD_NOT_FOUND, types.INVALID_PARAMS)


class Broken(SaysoError):
    """No answer came. A call may or may not have taken effect."""


class Rejected(SaysoError):
    """The server turned the request down without running it."""


@dataclass(frozen=True)
class Question:
    number: int
    message: str
    form: dict[str, Any]
    reply: Future[dict[str, Any] | None] = field(default_factory=Future)
    """Takes the filled form, or None to decline."""


class Connection:
    def __init__(self, definition: Definition, cancelled: Callable[[], bool]) -> None:
        """Starts or reaches the server. Raises `Broken` if it cannot."""
        self.definition = definition
        self._server = definition.server
        self._complaints: deque[str] = deque(maxlen=3)
        self._status = 0
        self._questions: deque[Question] = deque()
        self._call: Future[types.CallToolResult] = Future()
        self._closing: Future[None] = Future()
        self._ended: Future[None] = Future()
        opened: Future[tuple[asyncio.AbstractEventLoop, Client]] = Future()
        threading.Thread(target=self._run, args=(opened,), daemon=True).start()
        self._wait(opened, cancelled, max(self._server.timeout, _LEAST_SECONDS_TO_START))
        self._loop, self._client = opened.result()

    @property
    def is_open(self) -> bool:
        return not (self._closing.done() or self._ended.done())

    def tools(self, cancelled: Callable[[], bool]) -> list[ServerTool]:
        listing = self._submit(self._list())
        self._wait(listing, cancelled, self._server.timeout)
        return self._result(listing)

    def call(self, tool: str, arguments: dict[str, Any]) -> None:
        """Begin a call. `next` gives what comes of it."""
        self._questions.clear()
        self._call = self._submit(self._client.call_tool(tool, arguments))

    def next(self, cancelled: Callable[[], bool]) -> Returned | Question:
        """The call's result, or its first question that has no reply."""
        self._wait(self._call, cancelled, self._server.timeout, or_until=self._question)
        if not self._call.done() and (question := self._question()):
            return question
        result = returned(self._result(self._call))
        return Returned(self._discreet(result.text), result.is_error)

    def close(self) -> None:
        """Returns once the server's process has gone."""
        with contextlib.suppress(InvalidStateError):
            self._closing.set_result(None)
        wait([self._ended], timeout=10)

    def _question(self) -> Question | None:
        return next((each for each in tuple(self._questions) if not each.reply.done()), None)

    def _submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        try:
            return asyncio.run_coroutine_threadsafe(work, self._loop)
        except RuntimeError:  # The loop has ended, and `_wait` says why.
            work.close()
            return Future()

    def _wait(
        self,
        future: Future[Any],
        cancelled: Callable[[], bool],
        seconds: float,
        or_until: Callable[[], object] = lambda: None,
    ) -> None:
        """However else this ends, the server is not left working."""
        name, process = self._server.name, psutil.Process()
        deadline, ceiling = time.monotonic() + seconds, process.memory_info().rss + MOST_MEMORY
        with aside() as absence, contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            while (not wait([future], _POLL_SECONDS).done or future.cancelled()) and not or_until():
                if cancelled():
                    raise Cancelled
                if self._ended.done():
                    raise Broken(self._explained(self._ended.exception()))
                if time.monotonic() > deadline:
                    raise Broken(f"{name} did not answer in {seconds:g} seconds, so I closed it.")
                # Another task may have loaded a model, so then only a real shortage counts.
                if process.memory_info().rss > ceiling and not (
                    absence.others_have_worked and psutil.virtual_memory().available > MOST_MEMORY
                ):
                    raise Broken(f"{name} sent far more than can be read, so I closed it.")
            on_failure.pop_all()

    def _result(self, future: Future[T]) -> T:
        error = future.exception()
        if error is None:
            return future.result()
        if self._status in (401, 403) or (isinstance(error, MCPError) and error.code in _NEVER_RUN):
            raise Rejected(self._explained(error)) from None
        self.close()
        raise Broken(self._explained(error)) from None

    def _explained(self, error: BaseException | None) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        name, cause = self._server.name, error and (error.__cause__ or error)
        if isinstance(error, SaysoError):
            text = str(error)
        elif self._status in (401, 403):
            text = f"{name} refused access ({self._status}). Check the key in its headers."
        elif isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
            text = f"{name} cannot be reached. Check its address, and that it is running."
        elif isinstance(error, OSError) and not self._server.url:
            text = f"{name} could not be started: {error.strerror} ({error.filename})."
        elif self._status >= 400:
            text = f"{name} answered with HTTP status {self._status}. Check its address."
        elif error is None or isinstance(error, ConnectionClosedError):
            said = " ".join(self._complaints)
            text = f"{name} ended before it answered." + (f" It said: {said}" if said else "")
        elif isinstance(error, MCPError):
            text = f"{name} reported an error: {error}"
        else:
            text = f"{name} sent something that is not MCP ({type(error).__name__})."
        return self._discreet(text)[:600]

    def _discreet(self, text: str) -> str:
        """A server may quote its own key. Short values are settings, such as "true"."""
        values = [each.removeprefix("Bearer ") for each in self.definition.secrets.values()]
        for secret in values:
            if len(secret) >= 8 and not secret.replace("/", "").replace("_", "").isalpha():
                text = text.replace(secret, "[SECRET]")
        return text

    def _run(self, opened: Future[tuple[asyncio.AbstractEventLoop, Client]]) -> None:
        try:
            asyncio.run(self._serve(opened))
        except BaseException as error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)

    async def _serve(self, opened: Future[tuple[asyncio.AbstractEventLoop, Client]]) -> None:
        async def hold() -> None:
            async with self._connected() as client:
                opened.set_result((asyncio.get_running_loop(), client))
                await asyncio.Future()

        holding = asyncio.ensure_future(hold())
        closing = asyncio.wrap_future(self._closing)
        await asyncio.wait([holding, closing], return_when=asyncio.FIRST_COMPLETED)
        holding.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await holding

    @contextlib.asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        server = self._server
        async with contextlib.AsyncExitStack() as stack:
            if server.url:
                http = httpx2.AsyncClient(
                    headers={"user-agent": "Sayso"} | server.headers,
                    timeout=httpx2.Timeout(None, connect=10),
                    trust_env=not (server.on_device or is_loopback(server.url)),
                    event_hooks={"response": [self._note_status]},
                )
                transport = streamable_http_client(
                    server.url,
                    http_client=await stack.enter_async_context(http),
                    max_sse_event_size=None,
                    keep_open_on_network_error=True,
                )
            else:
                program, *arguments = server.command
                parameters = StdioServerParameters(
                    command=program, args=arguments, env=server.env, cwd=server.folder
                )
                transport = stdio_client(parameters, stack.enter_context(self._listening()))
            client = Client(
                transport,
                client_info=types.Implementation(name="Sayso", version="1"),
                elicitation_callback=self._asked,
                elicitation_capabilities=types.ElicitationCapability(),  # Forms, and no links.
                validate_tool_results=False,
                cache=None,  # A changed tool must be seen before it is called.
            )
            yield await stack.enter_async_context(client)

    @contextlib.contextmanager
    def _listening(self) -> Iterator[TextIO]:
        """A pipe for the server's standard error, of which only the last lines are kept."""
        source, sink = os.pipe()

        def listen() -> None:
            with os.fdopen(source, encoding="utf-8", errors="replace") as lines:
                while line := lines.readline(4096):
                    if line.strip():
                        self._complaints.append(without_secrets(self._discreet(line)).strip()[:200])

        listener = threading.Thread(target=listen, daemon=True)
        listener.start()
        try:
            with os.fdopen(sink, "w", encoding="utf-8") as pipe:
                yield pipe
        finally:
            listener.join(0.5)

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self._status = response.status_code

    async def _list(self) -> list[ServerTool]:
        tools: dict[str, ServerTool] = {}
        cursor = None
        while len(tools) <= MOST_TOOLS:
            page = await self._client.list_tools(cursor=cursor)
            for each in page.tools:
                description = each.description or each.title or ""
                tools[each.name] = ServerTool(
                    name=each.name, description=description, parameters=each.input_schema
                )
            if not (cursor := page.next_cursor) and len(tools) <= MOST_TOOLS:
                return list(tools.values())
        raise SaysoError(f"{self._server.name} lists more than {MOST_TOOLS:,} tools.")

    async def _asked(
        self, context: object, params: types.ElicitRequestParams
    ) -> types.ElicitResult:
        if not isinstance(params, types.ElicitRequestFormParams):
            return types.ElicitResult(action="decline")
        question = Question(len(self._questions), params.message, params.requested_schema)
        self._questions.append(question)
        content = await asyncio.shield(asyncio.wrap_future(question.reply))
        return types.ElicitResult(
            action="decline" if content is None else "accept", content=content
        )
