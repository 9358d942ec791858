"""Which model works on this device, and getting another."""

from dataclasses import dataclass

from sayso.errors import InputError
from sayso.models import catalogue
from sayso.models.downloads import is_folder, local_folder
from sayso.models.machine import this_machine
from sayso.paths import expanded
from sayso.privacy.weights import DETECTORS
from sayso.store import Store
from sayso.workers.jobs import Job

_DETECTOR_BYTES = 435_000_000


@dataclass(frozen=True)
class Download:
    label: str
    bytes: int
    """0 for a model outside the catalogue, whose size only the hub knows."""


@dataclass(frozen=True)
class ModelStatus:
    name: str
    """Before first use, the model that the catalogue would fetch."""
    label: str
    ready: bool
    """Whether a task can start with no download."""
    adapter: str | None
    downloads: tuple[Download, ...]
    """What `fetch` would get."""
    server: str | None = None
    """The user's own server, where one stands in for the built-in engine."""


@dataclass(frozen=True)
class ModelOffer:
    name: str
    label: str
    bytes: int
    licence: str
    recommended: bool
    on_disk: bool
    fits: bool
    """Whether this computer has the memory for it."""


class Models:
    def __init__(self, store: Store) -> None:
        self._store = store

    def current(self) -> ModelStatus:
        """Looks at the disk, and never at the network."""
        settings = self._store.settings.get()
        server = catalogue.chosen_server(settings)
        name = server.model if server else catalogue.chosen_model(settings) or catalogue.pick().name
        needed = [*([] if server else [name]), *(each.name for each in catalogue.ENCODERS)]
        lacking = [_download(each) for each in needed if not local_folder(each)]
        has_detector = any(map(local_folder, DETECTORS))
        detector = [] if has_detector else [Download("Privacy model", _DETECTOR_BYTES)]
        return ModelStatus(
            name=name,
            label=f"{name} on {server.name}" if server else catalogue.label(name),
            ready=not lacking,
            adapter=None if server else settings.adapter,
            downloads=(*lacking, *detector),
            server=server.name if server else None,
        )

    def catalogue(self) -> list[ModelOffer]:
        """Best first. Any other hub name or folder can be given to `fetch` too."""
        machine = this_machine()
        return [
            ModelOffer(
                name=model.name,
                label=model.label,
                bytes=model.size,
                licence=model.licence,
                recommended=model == catalogue.pick(machine),
                on_disk=local_folder(model.name) is not None,
                fits=catalogue.fits(model, machine),
            )
            for model in catalogue.LANGUAGE_MODELS
        ]

    def fetch(self, name: str | None = None, *, use: bool = True) -> Job:
        """Download whatever is lacking, and check that the model runs. Only then is it put to use.

        The job's result has `model`, and a `notice` for the user or None.
        """
        if name is not None and is_folder(name := name.strip()):
            name = str(expanded(name).resolve())
        return Job("fetch", self._store.home, {"name": name, "use": use})

    def use_server(self, remote: str | None) -> None:
        """Let a server on this computer stand in for the built-in engine, or with None stop it."""
        if remote is not None:
            server = self._store.settings.get().remotes.get(remote)
            if server is None:
                raise InputError(f"There is no server “{remote}”. Add it with `sayso remote add`.")
            if not server.on_device:
                raise InputError(
                    f"“{remote}” is not marked as running on this device, and would see your files "
                    "unshielded. If it does run here, add it again with `--on-device`."
                )
        self._store.settings.update(model_server=remote)


def _download(name: str) -> Download:
    known = catalogue.entry(name)
    return Download(catalogue.label(name), known.size if known else 0)
