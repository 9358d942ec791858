"""The connections that a worker keeps open, since a server may hold state between calls."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sayso.store import Store
from sayso.store.servers import Server
from sayso.tools.servers.definitions import revealed

if TYPE_CHECKING:
    from sayso.tools.servers.connection import Connection

_MOST_WAITING = 8


class Pool:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._idle: dict[str, Connection] = {}
        self._waiting: dict[int, Connection] = {}

    def known(self) -> list[Server]:
        return self._store.servers.all()

    def reach(self, name: str, cancelled: Callable[[], bool]) -> tuple[Server, "Connection"]:
        """A live connection, and the server with its tools as it lists them at this moment."""
        from sayso.tools.servers.connection import Broken, Connection

        definition = revealed(self._store.servers.get(name), self._store.keys)
        for gone in self._idle.keys() - {each.name for each in self.known()}:
            self._idle.pop(gone).close()
        kept = self._idle.pop(name, None)
        if kept and not (kept.is_open and _is_same(kept.definition.server, definition.server)):
            kept.close()
            kept = None
        connection = self._idle[name] = kept or Connection(definition, cancelled)
        try:
            listed = connection.tools(cancelled)
        except Broken:
            if kept is None:
                raise
            return self.reach(name, cancelled)  # It died while idle, and listing is safe to repeat.
        return self._store.servers.note_tools(name, listed), connection

    def set_aside(self, acting: int, connection: "Connection") -> None:
        """Hold a call whose question waits. Other tasks get a connection of their own."""
        self._idle = {name: each for name, each in self._idle.items() if each is not connection}
        self._waiting[acting] = connection
        if len(self._waiting) > _MOST_WAITING:
            self._waiting.pop(min(self._waiting)).close()

    def waiting(self, acting: int) -> "Connection | None":
        connection = self._waiting.get(acting)
        return connection if connection and connection.is_open else None

    def take_back(self, acting: int) -> None:
        if connection := self._waiting.pop(acting, None):
            name = connection.definition.server.name
            if self._idle.setdefault(name, connection) is not connection:
                connection.close()

    def close(self) -> None:
        for connection in (*self._idle.values(), *self._waiting.values()):
            connection.close()
        self._idle, self._waiting = {}, {}


def _is_same(one: Server, other: Server) -> bool:
    return (one.binding, one.timeout, one.on_device) == (
        other.binding,
        other.timeout,
        other.on_device,
    )
