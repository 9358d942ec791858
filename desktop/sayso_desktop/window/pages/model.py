"""Getting the on-device model, and choosing another."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from sayso.app import ModelOffer
from sayso_desktop.window import wording
from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.pages.provider_dialog import ProviderDialog
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import XS, M, S
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Field, Select
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import STRETCH, Flow, column, frame, refill, row

_ANOTHER = "Another model, by its hub name or folder"


class ModelSetup(QWidget):
    """The model in use, with a button to download whatever it lacks."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._state = column()
        self._get = Button("Download", self.fetch, "primary", "download-simple")
        self._offer = frame(row(self._get, STRETCH))
        self.busy = Busy(session.work, self._get)
        self.setLayout(column(self._state, self._offer, self.busy, gap=M))
        session.model_changed.connect(self._draw)
        self._draw()

    def fetch(self, name: str | None = None) -> None:
        fetch = partial(self._session.sayso.models.fetch, name)
        self.busy.run("Starting…", fetch, self._fetched)

    def _fetched(self, result: dict[str, Any]) -> None:
        session = self._session
        self.busy.say(result.get("notice") or "", "warning")
        session.look_for_model()
        session.do(session.sayso.warm_up)

    def _draw(self) -> None:
        model = self._session.model
        self._offer.setVisible(bool(model and model.downloads))
        if model is None:
            return
        lines = [
            row((Label(each.label), 1), Label(_size(each.bytes), "muted", wrap=False))
            for each in model.downloads
        ]
        wells: list[QWidget] = []
        if model.ready:
            ready = Label("Ready", "advice", wrap=False)
            about = "Your own server" if model.server else wording.place(Path(model.name))
            ready.setContentsMargins(S, 0, S, 0)
            wells.append(well(item("cpu", model.label, about, ready)))
        if lines:
            wells.append(frame(column(*lines, margins=M), "well"))
        refill(self._state, wells)
        known = all(each.bytes for each in model.downloads)
        total = sum(each.bytes for each in model.downloads)
        self._get.set_label(f"Download {wording.size(total)}" if known else "Download")


class ModelChooser(QWidget):
    def __init__(self, session: Session, setup: ModelSetup) -> None:
        super().__init__()
        self._session = session
        self._setup = setup
        self._offers = Select("Change to")
        self._name = Field("Hub name or folder", "owner/model, or a folder", self._use)
        self._switch = Button("Use it", self._use)
        self._engine = Select("Run with")
        server = Button(
            "Add your own server", lambda: ProviderDialog(session, self, own=True).open()
        )
        models = column(
            Label("Change to", "caption"), Flow((self._offers, 1), self._switch), gap=XS
        )
        engines = column(Label("Run with", "caption"), Flow((self._engine, 1), server), gap=XS)
        self.setLayout(column(models, self._name, engines, gap=M))
        self._name.hide()
        setup.busy.guard(self)
        self._offers.currentIndexChanged.connect(self._enable)
        self._name.textChanged.connect(self._enable)
        self._engine.activated.connect(self._use_server)
        session.model_changed.connect(self._load)
        session.settings_changed.connect(self._list_servers)
        self._load()
        self._list_servers()

    def _load(self) -> None:
        self._session.work.command(self, self._session.sayso.models.catalogue, self._list_models)

    def _list_models(self, offers: list[ModelOffer]) -> None:
        options = [(_described(offer), offer.name) for offer in offers]
        model = self._session.model
        self._offers.offer([*options, (_ANOTHER, "")], model and model.name)

    def _list_servers(self) -> None:
        settings = self._session.settings
        own = [(each.name, each.name) for each in settings.remotes.values() if each.on_device]
        self._engine.offer([("Sayso's own engine", None), *own], settings.model_server)

    def _wanted(self) -> str:
        return str(self._offers.currentData() or self._name.text().strip())

    def _enable(self) -> None:
        model = self._session.model
        self._name.setVisible(self._offers.currentData() == "")
        self._switch.setEnabled(self._wanted() not in ("", model and model.name))

    def _use(self) -> None:
        if name := self._wanted():
            self._setup.fetch(name)

    def _use_server(self) -> None:
        models = self._session.sayso.models
        self._session.do(partial(models.use_server, self._engine.currentData()))


def _size(byte_count: int) -> str:
    return wording.size(byte_count) if byte_count else "Size not known"


def _described(offer: ModelOffer) -> str:
    facts = [offer.label, "downloaded" if offer.on_disk else _size(offer.bytes), offer.licence]
    if offer.recommended or not offer.fits:
        facts.append("recommended" if offer.fits else "too large for this computer")
    return " · ".join(facts)
