"""Downloads every model that is lacking, and checks that the language model runs."""

from typing import Any

from sayso.errors import SaysoError
from sayso.events import Message
from sayso.models import catalogue
from sayso.models.downloads import fetch, first_available, local_folder
from sayso.models.engine import Prompt, Sampling
from sayso.models.files import Damaged, size_text
from sayso.models.first_use import Fetched, ensure_models
from sayso.models.machine import this_machine
from sayso.privacy.weights import DETECTORS
from sayso.store import Store
from sayso.workers.jobs import Progress, Report


def run(store: Store, report: Report, name: str | None = None, use: bool = True) -> dict[str, Any]:
    def tell(message: str, fraction: float | None) -> None:
        report(Progress(message, fraction))

    # The last detector is the one that the shield cannot do without.
    detector = [] if any(map(local_folder, DETECTORS)) else [DETECTORS[-1]]
    if name is None:
        fetched = ensure_models(store, tell, also=detector)
    else:
        _check_size(name)
        fetch([name, *(each.name for each in catalogue.ENCODERS), *detector], tell)
        fetched = Fetched(name)
    if detector:
        first_available(DETECTORS, tell)
    if name or not catalogue.chosen_server(store.settings.get()):
        tell(f"Preparing {catalogue.label(fetched.model)}", None)
        try:
            _try_out(store, fetched.model)
        except Damaged:
            fetch([fetched.model], tell, verify=True)
            _try_out(store, fetched.model)
    notice = _use(store, name) if name and use else fetched.notice
    return {"model": fetched.model, "notice": notice}


def _check_size(name: str) -> None:
    """Loading would say so too, but only after the download."""
    known, machine = catalogue.entry(name), this_machine()
    if known and not local_folder(name) and not catalogue.fits(known, machine):
        raise SaysoError(
            f"{known.label} is too large for {size_text(machine.memory)} of memory. "
            f"Choose {catalogue.pick(machine).name} instead."
        )


def _try_out(store: Store, name: str) -> None:
    from sayso.models.loading import load_engine

    engine = load_engine(name, catalogue.prepared_folder(store.home))
    list(engine.stream(Prompt((Message(role="user", content="Hello"),)), Sampling(max_tokens=1)))


def _use(store: Store, name: str) -> str | None:
    """Make `name` the model in use. Returns what else the user should know."""
    notices = []
    adapter = store.settings.get().adapter
    if adapter and local_folder(store.adapters.get(adapter).base_model) != local_folder(name):
        notices.append(
            f"The adapter {adapter} was trained for another model, so it is now off. Your feedback "
            "is kept: train again on the Learning page, or with `sayso train`."
        )
        adapter = None
    settings = store.settings.update(model=name, model_server=None, adapter=adapter)
    if (chosen := catalogue.chosen_model(settings)) != name:
        notices.append(f"While SAYSO_MODEL is set, {chosen} is used instead.")
    return " ".join(notices) or None
