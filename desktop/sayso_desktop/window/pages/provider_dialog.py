"""Adds a remote model, or changes one. A preset needs only a key."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from sayso.app import Remote
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import M
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Check, Field, Select, captioned
from sayso_desktop.window.widgets.dialogs import Dialog
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column, frame, row

_NO_KEYRING = "This system has no keyring, so the key will last only until Sayso closes."


class ProviderDialog(Dialog):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        remote: Remote | None = None,
        models: Sequence[str] = (),
        *,
        own: bool = False,
    ) -> None:
        """Changes `remote`, if given. `own` starts from a server on this device."""
        self._session = session
        self._changing = remote is not None
        self._presets = {preset.name: preset for preset in session.sayso.remotes.presets()}
        presets = [(preset.label, preset.name) for preset in self._presets.values()]
        self._preset = Select("Provider", [*presets, ("Another server", None)])
        self._name = Field("Name", "What to call it", self.accept)
        self._api = Select("Protocol", [("OpenAI", "openai"), ("Anthropic", "anthropic")])
        self._url = Field("Address", "https://example.com/v1", self.accept)
        self._model = Field("Model", "As its provider spells it", self.accept)
        self._key = Field("Key", "Kept in the system keyring", self.accept)
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._model.setCompleter(completer := QCompleter(list(models), self._model))
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._here = Check("It runs on this device, and may see my text unshielded")
        names = row((captioned(self._name), 2), (captioned(self._api), 1))
        self._server = frame(column(names, captioned(self._url), self._here, gap=M))
        self._busy = Busy(session.work)
        chooser = frame(captioned(self._preset))
        about = "It is asked only when you choose it, and personal details are hidden first."
        if own:
            about = "A server such as llama-server or Ollama can stand in for Sayso's engine."
        last = row((captioned(self._key), 1), (captioned(self._model), 1))
        title = "Add your own server" if own else "Add a provider"
        super().__init__(
            parent,
            f"Change {remote.name}" if remote else title,
            [Label(about, "muted"), chooser, self._server, last, self._busy],
            "Save" if remote else "Add",
        )
        self._preset.currentIndexChanged.connect(self._fill)
        if remote or own:
            chooser.hide()
            self._preset.setCurrentIndex(len(presets))
        self._fill()
        if remote:
            self._show(remote.name, remote.url, remote.model, remote.api, remote.on_device)
            self._name.setEnabled(False)
            self._key.setPlaceholderText("Leave empty to keep it")
        (self._name if own else self._key).setFocus()

    def accept(self) -> None:
        name = self._name.text().strip()
        if name in self._session.settings.remotes and not self._changing:
            self._busy.say(f"You already have a provider called {name}. Change it in Settings.")
        elif self._preset.currentData() and not self._key.text().strip():
            self._busy.say(f"{name} needs a key. Paste the one from your account there.")
        else:
            add = partial(
                self._session.sayso.remotes.add,
                name,
                url=self._url.text(),
                model=self._model.text(),
                api=self._api.currentData(),
                key=self._key.text(),
                on_device=self._here.isChecked(),
            )
            self._busy.call("Saving…", add, self._saved)

    def _saved(self, key_kept: bool) -> None:
        self._session.poll()
        if not key_kept:
            self._session.failed.emit(_NO_KEYRING)
        super().accept()

    def _fill(self) -> None:
        preset = self._presets.get(self._preset.currentData())
        self._server.setVisible(preset is None)
        self._busy.say("")
        if preset:
            self._show(preset.label, preset.url, preset.model, preset.api, False)
        else:
            self._show("", "", "", "openai", False)

    def _show(self, name: str, url: str, model: str, api: str, on_device: bool) -> None:
        self._name.setText(name)
        self._url.setText(url)
        self._model.setText(model)
        self._api.setCurrentIndex(self._api.findData(api))
        self._here.setChecked(on_device)
