"""The MCP servers that the user has added, and what each of their tools may do."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from sayso.errors import InputError
from sayso.store import Store
from sayso.store.servers import Leave, Server, ServerTool
from sayso.tools.encoding import decode
from sayso.tools.servers.definitions import Definition, defined, entries_in
from sayso.workers.jobs import Job


@dataclass(frozen=True)
class Added:
    servers: tuple[str, ...]
    unsaved: tuple[str, ...] = ()
    """Secrets that last for this run only, since there is no keyring."""
    skipped: tuple[str, ...] = ()
    """A sentence for each entry that was not added."""


class Servers:
    """Adding and removing may block while the keyring asks to be unlocked."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Server]:
        return self._store.servers.all()

    def get(self, name: str) -> Server:
        return self._store.servers.get(name)

    def add(
        self,
        name: str,
        *,
        command: Sequence[str] = (),
        env: Mapping[str, str] = {},
        url: str = "",
        headers: Mapping[str, str] = {},
        on_device: bool = False,
        timeout: float = 60,
    ) -> Added:
        """Add a server, or replace one. Nothing is started: its tools are known after `check`."""
        if not (math.isfinite(timeout) and timeout > 0):
            raise InputError("The time-out must be a number of seconds above 0.")
        if (env and url) or (headers and not url):
            raise InputError("Variables go with a command, and headers with an address.")
        program, *arguments = command or [""]
        entry = {"command": program, "args": arguments, "env": env, "url": url, "headers": headers}
        definition = defined(name, entry)
        unsaved = self._keep(definition, on_device=on_device, timeout=timeout)
        return Added((definition.server.name,), unsaved)

    def import_from(self, source: str | bytes | Path) -> Added:
        """Add the servers of an `mcpServers` file, or of its text. Those already added stay.

        What the file says may run unasked is ignored: only the user allows that.
        """
        names: list[str] = []
        unsaved: list[str] = []
        skipped: list[str] = []
        for name, entry in entries_in(_text(source)).items():
            try:
                definition = defined(name, entry)
                if isinstance(entry, dict) and entry.get("disabled") is True:
                    raise InputError(f"{name} is disabled there.")
                if self._store.servers.find(definition.server.name):
                    raise InputError(f"You already have a server called {name}.")
            except InputError as error:
                skipped.append(str(error) if name in str(error) else f"{name}: {error}")
            else:
                unsaved += self._keep(definition)
                names.append(definition.server.name)
        if not names:
            raise InputError(" ".join(["No server was added.", *skipped]))
        return Added(tuple(names), tuple(unsaved), tuple(skipped))

    def check(self, name: str) -> Job:
        """Start or reach the server and list its tools. None of the user's text is sent.

        The result has `tools`, their names, and `message`, a sentence for the user.
        """
        self.get(name)
        return Job("check_server", self._store.home, {"name": name}, self._store.keys.in_memory)

    def set_leave(self, name: str, tool: str | ServerTool, leave: Leave) -> None:
        """Switch a tool "off", have it "ask" each time, or "allow" it to run unasked.

        Pass the `ServerTool` that the user saw, so that leave is not given to a changed one.
        """
        if leave not in get_args(Leave):
            raise InputError(f"There is no setting “{leave}”. Choose off, ask or allow.")
        shown = self.get(name).tool(tool) if isinstance(tool, str) else tool
        self._store.servers.set_leave(name, shown, leave)

    def set_on_device(self, name: str, on_device: bool) -> None:
        """Whether the server passes nothing on, and so may see real values with no disclosure."""
        self._store.servers.change(name, lambda _: {"on_device": on_device})

    def remove(self, name: str) -> None:
        """Forget a server and its secrets. The record of what was sent to it stays."""
        server = self.get(name)
        self._store.servers.delete(name)
        for secret in server.secrets:
            self._store.keys.forget(server.key_for(secret))

    def _keep(self, definition: Definition, **settings: object) -> tuple[str, ...]:
        server = definition.server
        if before := self._store.servers.find(server.name):
            self.remove(server.name)
            settings["tools"] = tuple(tool for tool in before.tools if tool.leave == "off")
        self._store.servers.save(server.model_copy(update=settings))
        return tuple(
            name
            for name, value in definition.secrets.items()
            if not self._store.keys.set(server.key_for(name), value)
        )


def _text(source: str | bytes | Path) -> str:
    if isinstance(source, Path):
        from sayso.tools.content import read_bytes

        return decode(source.name, read_bytes(source)).text
    return decode("The input", source).text if isinstance(source, bytes) else source
