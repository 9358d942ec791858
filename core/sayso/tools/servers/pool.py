"""The connections that a worker keeps open, since a server may hold state between calls."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sayso.store import Store
from sayso.store.servers import Server
from sayso.tools.servers.definitions import revealed

if TYPE_CHECKING:
    from sayso.tools.servers.connection import Connection

_MOST_WAITING = 8


class Pool:
    """For threads that take turns: only its waits for a server overlap."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._idle: dict[str, Connection] = {}
        self._waiting: dict[int, Connection] = {}
        self._lent: dict[int, Connection | None] = {}

    def known(self) -> list[Server]:
        return self._store.servers.all()

    @contextmanager
    def borrowing(self) -> Iterator[None]:
        """What this thread reaches meanwhile is its alone. Others get a connection of their own."""
        self._lent[me := threading.get_ident()] = None
        try:
            yield
        finally:
            self._put_back(self._lent.pop(me))

    def reach(self, name: str, cancelled: Callable[[], bool]) -> tuple[Server, "Connection"]:
        """A live connection, and the server with its tools as it lists them at this moment."""
        from sayso.tools.servers.connection import Broken, Connection

        definition = revealed(self._store.servers.get(name), self._store.keys)
        if (me := threading.get_ident()) in self._lent:
            self._put_back(self._lent[me])
            self._lent[me] = None
        for gone in self._idle.keys() - {each.name for each in self.known()}:
            self._idle.pop(gone).close()
        kept = self._idle.pop(name, None)
        if kept and not (kept.is_open and _is_same(kept.definition.server, definition.server)):
            kept.close()
            kept = None
        connection = kept or Connection(definition, cancelled)
        if me in self._lent:
            self._lent[me] = connection
        else:
            self._idle[name] = connection
        try:
            listed = connection.tools(cancelled)
        except Broken:
            if kept is None:
                raise
            return self.reach(name, cancelled)  # It died while idle, and listing is safe to repeat.
        return self._store.servers.note_tools(name, listed), connection

    def set_aside(self, acting: int, connection: "Connection") -> None:
        """Hold a call whose question waits. Other tasks get a connection of their own."""
        self._lent[threading.get_ident()] = None
        self._waiting[acting] = connection
        if len(self._waiting) > _MOST_WAITING:
            self._waiting.pop(min(self._waiting)).close()

    def waiting(self, acting: int) -> "Connection | None":
        connection = self._waiting.get(acting)
        return connection if connection and connection.is_open else None

    def take_back(self, acting: int) -> None:
        self._put_back(self._waiting.pop(acting, None))

    def interrupt(self) -> None:
        """From any thread, end the calls that are under way."""
        for connection in filter(None, list(self._lent.values())):
            connection.close()

    def close(self) -> None:
        for connection in (*self._idle.values(), *self._waiting.values()):
            connection.close()
        self._idle, self._waiting = {}, {}

    def _put_back(self, connection: "Connection | None") -> None:
        if connection and connection.is_open:
            name = connection.definition.server.name
            if self._idle.setdefault(name, connection) is not connection:
                connection.close()


def _is_same(one: Server, other: Server) -> bool:
    return (one.binding, one.timeout, one.on_device) == (
        other.binding,
        other.timeout,
        other.on_device,
    )
