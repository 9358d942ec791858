"""Gets every model that a task needs, in one step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayso.errors import SaysoError
from sayso.models import catalogue
from sayso.models.downloads import Report, fetch, local_folder
from sayso.models.engine import never
from sayso.store import Store


@dataclass(frozen=True)
class Fetched:
    model: str
    notice: str | None = None
    """Says so when the catalogue's pick could not be had."""


def ensure_models(
    store: Store, report: Report, cancelled: Callable[[], bool] = never, *, also: Sequence[str] = ()
) -> Fetched:
    """Fetch the language model, the encoders and `also`. With all on disk, use no network."""
    settings = store.settings.get()
    others = [*(each.name for each in catalogue.ENCODERS), *also]
    if server := catalogue.chosen_server(settings):
        fetch(others, report, cancelled)
        return Fetched(server.model)
    if chosen := catalogue.chosen_model(settings):
        fetch([chosen, *others], report, cancelled)
        return Fetched(chosen)
    fetched = _pick_or_fallback(others, report, cancelled)
    store.settings.update(fetched_model=fetched.model)
    return fetched


def _pick_or_fallback(
    others: Sequence[str], report: Report, cancelled: Callable[[], bool]
) -> Fetched:
    pick = catalogue.pick()
    try:
        fetch([pick.name, *others], report, cancelled)
    except SaysoError:
        if pick.name == catalogue.FALLBACK or local_folder(pick.name):
            raise
    else:
        return Fetched(pick.name)
    fetch([catalogue.FALLBACK, *others], report, cancelled)
    return Fetched(
        catalogue.FALLBACK,
        f"{pick.label} could not be downloaded, so Sayso is using the smaller "
        f"{catalogue.label(catalogue.FALLBACK)}. To try again, choose it in Settings or run "
        f"`sayso models use {pick.name}`.",
    )
