"""The providers and the folders, as both Settings and the first run show them."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from sayso.app import Remote
from sayso_desktop.window import wording
from sayso_desktop.window.folders import choose_folder, offer_to_revoke, sample_folder
from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.pages.provider_dialog import ProviderDialog
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import glyph_of
from sayso_desktop.window.theme.scale import M
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Check, IconButton
from sayso_desktop.window.widgets.dialogs import confirm
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import Flow, column, refill


class Providers(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._remotes = session.sayso.remotes
        self._shown: list[Remote] | None = None
        self._models: dict[str, list[str]] = {}
        self._ticks: dict[str, Check] = {}
        self._list = column()
        self._busy = Busy(session.work)
        add = Button("Add a provider", lambda: ProviderDialog(session, self).open(), glyph="plus")
        self.setLayout(column(self._list, self._busy, Flow(add), gap=M))
        session.settings_changed.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        remotes = list(self._session.settings.remotes.values())
        # A tick is drawn by its own box, which must keep the keyboard's focus.
        shapes = [remote.model_copy(update={"reviewed": True}) for remote in remotes]
        if shapes != self._shown:
            self._shown, self._ticks = shapes, {}
            refill(self._list, [self._row(remote) for remote in remotes])
        for remote in remotes:
            if remote.name in self._ticks:
                self._ticks[remote.name].setChecked(remote.reviewed)

    def _row(self, remote: Remote) -> QWidget:
        name = remote.name
        test = Button("Test", partial(self._test, name), "quiet")
        test.setAccessibleName(f"Test {name}")
        line = item(
            glyph_of(remote),
            name,
            f"{remote.model} · {remote.url}",
            test,
            IconButton(f"Change {name}", "pencil-simple", partial(self._change, remote)),
            IconButton(f"Remove {name}", "trash", partial(self._offer_to_remove, name)),
        )
        if remote.on_device:
            return well(line, Label("On this device, so it sees your text unshielded.", "small"))
        tick = self._ticks[name] = Check("Show me each send first")
        tick.setAccessibleName(f"Show me each send to {name} first")
        tick.clicked.connect(
            lambda on: self._session.do(partial(self._remotes.set_reviewed, name, on))
        )
        return well(line, tick)

    def _test(self, name: str) -> None:
        def report(result: dict[str, Any]) -> None:
            self._models[name] = result["models"]
            self._busy.say(result["message"], "good")

        self._busy.run(f"Asking {name}…", partial(self._remotes.check, name), report)

    def _change(self, remote: Remote) -> None:
        ProviderDialog(self._session, self, remote, self._models.get(remote.name, ())).open()

    def _offer_to_remove(self, name: str) -> None:
        def remove() -> None:
            forget = partial(self._remotes.remove, name)
            self._busy.call("Removing…", forget, lambda _: self._session.poll())

        terms = Label("Its key is forgotten. The record of what was sent to it stays.", "muted")
        confirm(self, f"Remove {name}?", [terms], "Remove", remove, "danger")


class Folders(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[str, ...] | None = None
        self._list = column()
        self._busy = Busy(session.work)
        choose = Button(
            "Choose a folder", lambda: choose_folder(session, self), glyph="folder-plus"
        )
        grant = partial(session.do, session.sayso.folders.grant_sample)
        self._sample = Button("Use the sample folder", grant, glyph="flask")
        self.setLayout(column(self._list, self._busy, Flow(choose, self._sample), gap=M))
        session.settings_changed.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        if (folders := self._session.settings.folders) != self._shown:
            self._shown = folders
            refill(self._list, [self._row(Path(folder)) for folder in folders])
            self._sample.setHidden(sample_folder(self._session) is not None)

    def _row(self, folder: Path) -> QWidget:
        ask = partial(offer_to_revoke, self._session, self._busy, folder)
        revoke = Button("Revoke", ask, "quiet")
        revoke.setAccessibleName(f"Revoke {folder.name}")
        if folder == sample_folder(self._session):
            return well(item("flask", folder.name, "Invented files to try things on", revoke))
        return well(item("folder-simple", folder.name, wording.place(folder), revoke))
