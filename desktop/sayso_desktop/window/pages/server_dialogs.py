"""Adds an MCP server by hand, or several from another program's settings."""

import os
import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sayso.app import Added
from sayso.errors import InputError
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Check, Editor, Field, captioned
from sayso_desktop.window.widgets.dialogs import Dialog, pick_files
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import STRETCH, Part, row

Then = Callable[[Added], object]

ON_DEVICE = "It passes nothing on, so it may see personal details"
_TRUST = "A command runs with your own rights, so add only a server that you trust."
_EXAMPLE = '{"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}}'


class ServerDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, then: Then) -> None:
        self._servers, self._then = session.sayso.servers, then
        self._name = Field("Name", "What to call it", self.accept)
        self._where = Field("Command or address", "uvx mcp-server-time, or https://…", self.accept)
        hint = "NAME=value, one on each line. The values are kept in the system keyring."
        self._values = Editor("Variables or headers", hint=hint, lines=3)
        self._here = Check(ON_DEVICE)
        self._busy = Busy(session.work)
        fields = map(captioned, (self._name, self._where, self._values))
        body: list[Part] = [Label(_TRUST, "muted"), *fields, self._here, self._busy]
        super().__init__(parent, "Add a tool server", body, "Add")
        self._name.setFocus()

    def accept(self) -> None:
        texts = self._name.text(), self._where.text().strip(), self._values.text()
        self._busy.call("Saving…", partial(self._add, *texts, self._here.isChecked()), self._added)

    def _add(self, name: str, where: str, values: str, on_device: bool) -> Added:
        if any(each.name == name.strip() for each in self._servers.all()):
            raise InputError(f"You already have a server called {name}. Remove it first.")
        add = partial(self._servers.add, name, on_device=on_device)
        if "://" in where.partition(" ")[0]:
            return add(url=where, headers=_pairs(values))
        return add(command=_words(where), env=_pairs(values))

    def _added(self, added: Added) -> None:
        super().accept()
        self._then(added)


class ImportDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, then: Then) -> None:
        self._servers, self._then = session.sayso.servers, then
        self._text = Editor("Settings as JSON", hint=_EXAMPLE, lines=9)
        self._busy = Busy(session.work)
        choose = Button(
            "Choose a file",
            lambda: pick_files(self, lambda paths: self._import(paths[0])),
            glyph="file",
        )
        about = Label(f"Paste the mcpServers settings of another program. {_TRUST}", "muted")
        body: list[Part] = [about, self._text, row(choose, STRETCH), self._busy]
        super().__init__(parent, "Import tool servers", body, "Import")
        self._text.setFocus()

    def accept(self) -> None:
        self._import(self._text.text())

    def _import(self, source: str | Path) -> None:
        self._busy.call("Saving…", partial(self._servers.import_from, source), self._added)

    def _added(self, added: Added) -> None:
        super().accept()
        self._then(added)


def _words(command: str) -> list[str]:
    """Split as a shell would, though none is run. On Windows, a backslash is part of a path."""
    try:
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError("The command has a quotation mark that is not closed.") from error


def _pairs(text: str) -> dict[str, str]:
    pairs = {}
    for number, line in enumerate(text.splitlines(), 1):
        marks = [at for mark in "=:" if (at := line.find(mark)) > 0]
        if marks:
            pairs[line[: min(marks)].strip()] = line[min(marks) + 1 :].strip()
        elif line.strip():
            raise InputError(f"Write line {number} as NAME=value.")
    return pairs
