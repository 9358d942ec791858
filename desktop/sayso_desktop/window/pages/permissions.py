"""Permissions, in Settings: all that Sayso may do without asking, and taking it back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QWidget

from sayso.app import Sayso
from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column, refill


@dataclass(frozen=True)
class _Permission:
    glyph: str
    text: str
    about: str
    key: str
    revoke: Callable[[], object] = field(compare=False)


class Permissions(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._list = column()
        self.setLayout(self._list)
        Watch(session, self, partial(_permissions, session.sayso), self._show)

    def _show(self, permissions: list[_Permission]) -> None:
        none = "None. When a decision offers not to ask again, and you agree, it is listed here."
        refill(self._list, [self._row(each) for each in permissions] or [Label(none, "small")])

    def _row(self, permission: _Permission) -> QWidget:
        revoke = Button("Revoke", partial(self._session.do, permission.revoke), "quiet")
        revoke.setAccessibleName(f"Revoke: {permission.text}")
        return well(item(permission.glyph, permission.text, permission.about, revoke))


def _permissions(sayso: Sayso) -> list[_Permission]:
    found = []
    for each in sayso.memory.all():
        if each.kind == "permission":
            forget = partial(sayso.memory.forget, each.id)
            found.append(_Permission("check-circle", each.text, each.title, each.id, forget))
    for remote in sayso.remotes.all():
        if not (remote.reviewed or remote.on_device):
            text = f"May send to {remote.name} without showing you"
            review = partial(sayso.remotes.set_reviewed, remote.name, True)
            found.append(_Permission("cloud", text, "Details are still hidden", remote.url, review))
    for server in sayso.servers.all():
        for tool in server.tools:
            if tool.leave == "allow":
                ask = partial(sayso.servers.set_leave, server.name, tool.name, "ask")
                found.append(_Permission("wrench", f"May run {tool.name}", server.name, "", ask))
    return found
