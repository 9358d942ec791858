"""The MCP servers that the user has added, and what they allow each tool."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field

from sayso.errors import InputError
from sayso.events import Record
from sayso.store.database import Database

Leave = Literal["off", "ask", "allow"]


class ServerTool(Record):
    name: str
    description: str = ""
    parameters: dict[str, Any] = Field(default_factory=dict)
    leave: Leave = "ask"
    was: str | None = None
    """If the server has changed the tool since the user last ruled on it: its description then."""

    @property
    def digest(self) -> str:
        """Of all that a model is told, since a parameter's description can mislead it too."""
        return _digest([self.name, self.description, self.parameters])


class Server(Record):
    """Any of its texts may hold `${NAME}`, which stands for a secret or an environment variable."""

    name: str
    command: tuple[str, ...] = ()
    """The program and its arguments, for a server that Sayso starts."""
    folder: str | None = None
    env: dict[str, str] = Field(default_factory=dict)
    url: str | None = None
    headers: dict[str, str] = Field(default_factory=dict)
    secrets: tuple[str, ...] = ()
    """The names that have a value in the keyring."""
    on_device: bool = False
    """The user says that it passes nothing on, so it may see real values."""
    timeout: float = 60
    tools: tuple[ServerTool, ...] = ()
    """As last listed."""

    @property
    def address(self) -> str:
        return self.url or " ".join(self.command)

    @property
    def binding(self) -> str:
        """What the user allows holds for one program or address."""
        return _digest([self.command, self.folder, self.env, self.url, self.headers])

    def tool(self, name: str) -> ServerTool:
        for tool in self.tools:
            if tool.name == name:
                return tool
        raise InputError(
            f"{self.name} has no tool “{name}”. `sayso mcp tools {self.name}` lists them."
        )

    def key_for(self, secret: str) -> str:
        return f"mcp:{self.name}:{secret}"


class ServerStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Server]:
        rows = self._db.rows("SELECT data FROM servers ORDER BY name")
        return [Server.model_validate_json(data) for (data,) in rows]

    def find(self, name: str) -> Server | None:
        data = self._db.value("SELECT data FROM servers WHERE name = ?", name)
        return Server.model_validate_json(data) if data else None

    def get(self, name: str) -> Server:
        if server := self.find(name):
            return server
        raise InputError(f"There is no server “{name}”. `sayso mcp list` shows them.")

    def save(self, server: Server) -> None:
        self._db.execute(
            "REPLACE INTO servers VALUES (?, ?)", server.name, server.model_dump_json()
        )

    def delete(self, name: str) -> None:
        self._db.execute("DELETE FROM servers WHERE name = ?", name)

    def change(self, name: str, changes_to: Callable[[Server], dict[str, object]]) -> Server:
        with self._db.transaction():
            server = self.get(name)
            self.save(changed := server.model_copy(update=changes_to(server)))
        return changed

    def set_leave(self, name: str, tool: ServerTool, leave: Leave) -> None:
        """Rule on a tool as it was shown. If it has changed since, it may only be switched off."""

        def changes(server: Server) -> dict[str, object]:
            now = server.tool(tool.name)
            if now.digest != tool.digest and leave != "off":
                raise InputError(f"{name} has just changed “{tool.name}”. Read it again first.")
            ruled = now.model_copy(update={"leave": leave, "was": None})
            return {"tools": tuple(ruled if each is now else each for each in server.tools)}

        self.change(name, changes)

    def note_tools(self, name: str, listed: list[ServerTool]) -> Server:
        """Take in a server's list. A tool that has changed loses its leave to run unasked."""

        def changes(server: Server) -> dict[str, object]:
            known = {tool.name: tool for tool in server.tools}
            # A tool that is off stays off, even if it is left out of one list and comes back.
            names = {tool.name for tool in listed}
            off = [each for each in server.tools if each.leave == "off" and each.name not in names]
            return {"tools": (*(_updated(known.get(each.name), each) for each in listed), *off)}

        return self.change(name, changes)


def _updated(known: ServerTool | None, listed: ServerTool) -> ServerTool:
    if known is None or known.digest == listed.digest:
        return known or listed
    was = known.description if known.was is None else known.was
    return listed.model_copy(update={"leave": "off" if known.leave == "off" else "ask", "was": was})


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
