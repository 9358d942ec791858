"""The MCP servers in Settings, each with its tools and what they may do."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from sayso.app import Added, Server, ServerTool
from sayso_desktop.window import wording
from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.pages.server_dialogs import ON_DEVICE, ImportDialog, ServerDialog
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, M, S
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Check, IconButton, Select
from sayso_desktop.window.widgets.dialogs import confirm
from sayso_desktop.window.widgets.fold import Fold
from sayso_desktop.window.widgets.labels import Label, Line, Note
from sayso_desktop.window.widgets.layout import Flow, column, frame, refill

_LEAVES = [("Ask first", "ask"), ("Run unasked", "allow"), ("Off", "off")]
_NO_KEYRING = "This system has no keyring, so its secrets will last only until Sayso closes."


class Servers(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._servers = session.sayso.servers
        self._shown: object = None
        self._rows: list[_Row] = []
        self._list = column()
        self._busy = Busy(session.work)
        add = Button(
            "Add a server", lambda: ServerDialog(session, self, self._added).open(), glyph="plus"
        )
        bring = Button(
            "Import",
            lambda: ImportDialog(session, self, self._added).open(),
            glyph="download-simple",
        )
        self.setLayout(column(self._list, self._busy, Flow(add, bring), gap=M))
        self._watch = Watch(session, self, self._servers.all, self._draw)

    def _draw(self, servers: list[Server]) -> None:
        # A changed setting is drawn by its own control, which must keep the keyboard's focus.
        shapes = [(s.name, s.binding, [tool.digest for tool in s.tools]) for s in servers]
        if shapes != self._shown:
            self._shown = shapes
            self._rows = [_Row(self._session, each, self._heading(each)) for each in servers]
            refill(self._list, [*self._rows])
        for each, server in zip(self._rows, servers, strict=True):
            each.show_settings(server)

    def _heading(self, server: Server) -> QLayout:
        name = server.name
        test = Button("Test", partial(self._test, [name]), "quiet")
        test.setAccessibleName(f"Test {name}")
        remove = IconButton(f"Remove {name}", "trash", partial(self._offer_to_remove, name))
        return item(
            "globe" if server.url else "terminal-window", name, server.address, test, remove
        )

    def _added(self, added: Added) -> None:
        if problems := [*added.skipped, *([_NO_KEYRING] if added.unsaved else [])]:
            self._session.failed.emit(" ".join(problems))
        self._watch.refresh()
        self._test(added.servers)

    def _test(self, names: Sequence[str], said: str = "") -> None:
        def report(result: dict[str, Any]) -> None:
            self._watch.refresh()
            if names[1:]:
                self._test(names[1:], f"{said}{result['message']} ")
            else:
                self._busy.say(said + result["message"], "good")

        self._busy.run(f"Asking {names[0]}…", partial(self._servers.check, names[0]), report)

    def _offer_to_remove(self, name: str) -> None:
        def remove() -> None:
            forget = partial(self._servers.remove, name)
            self._busy.call("Removing…", forget, lambda _: self._watch.refresh())

        terms = Label("Its secrets are forgotten. The record of what was sent stays.", "muted")
        confirm(self, f"Remove {name}?", [terms], "Remove", remove, "danger")


class _Row(QWidget):
    def __init__(self, session: Session, server: Server, heading: QLayout) -> None:
        super().__init__()
        self._session, self._server = session, server
        self._controls: dict[str, tuple[Select, Note]] = {}
        self._here = Check(ON_DEVICE)
        self._here.setAccessibleName(f"{server.name} passes nothing on")
        mark = partial(session.sayso.servers.set_on_device, server.name)
        self._here.clicked.connect(lambda on: session.do(partial(mark, on)))
        tools: QWidget = Label("No tool is known yet. Test it to list them.", "small")
        if server.tools:
            names = ", ".join(tool.name for tool in server.tools)
            title = wording.count(len(server.tools), "tool")
            tools = Fold(icon("wrench"), title, names, self._tools)
        self.setLayout(column(well(heading, self._here, tools)))

    def show_settings(self, server: Server) -> None:
        self._server = server
        self._here.setChecked(server.on_device)
        for name, (select, note) in self._controls.items():
            tool = server.tool(name)
            select.setCurrentIndex(select.findData(tool.leave))
            note.setVisible(tool.was is not None)

    def _tools(self) -> QWidget:
        lines = [self._tool(each) for each in self._server.tools]
        inside = frame(column(*lines, gap=M, margins=(XS, 0, XS, S)))
        self.show_settings(self._server)
        return inside

    def _tool(self, tool: ServerTool) -> QLayout:
        select = Select(f"What {tool.name} may do", _LEAVES)
        rule = partial(self._session.sayso.servers.set_leave, self._server.name, tool)
        select.activated.connect(lambda _: self._session.do(partial(rule, select.currentData())))
        note = Note("The server has changed this tool since you last saw it.", "warning")
        self._controls[tool.name] = select, note
        about = Label(" ".join(tool.description.split())[:2000], "small")
        return Flow((column(Line(tool.name, "strong"), about, note, gap=2), 1), select, gap=M)
