"""Tries, mixes, imports and exports adapters."""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sayso.errors import InputError, SaysoError
from sayso.learning.adapters import choosing
from sayso.learning.adapters.verdicts import in_words
from sayso.learning.tuning.recipe import MAX_RANK
from sayso.learning.writing import check_file, check_folder
from sayso.models import catalogue
from sayso.models.downloads import Report as Tell
from sayso.models.downloads import fetch, require_folder
from sayso.models.files import Checkpoint
from sayso.models.first_use import ensure_models
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.workers.jobs import Report, telling
from sayso.workers.pacing import Pacer

if TYPE_CHECKING:
    from sayso.models.lora import Lora


def run(store: Store, report: Report, action: str, **arguments: Any) -> dict[str, Any]:
    actions: dict[str, Callable[..., dict[str, Any]]] = {
        "trial": trial,
        "mix": _mix,
        "import": _import,
        "export": _export,
    }
    tell = paced(report, Pacer(store, telling(report), when_idle=False))
    return actions[action](store, tell if action == "trial" else telling(report), **arguments)


def trial(store: Store, tell: Tell, adapter: str) -> dict[str, Any]:
    from sayso.agent.harness import Harness
    from sayso.learning.adapters.trials import try_adapter
    from sayso.models.encoders import Embedder
    from sayso.models.loading import load_engine

    model = choosing.intact(store, adapter).base_model
    fetch([model, *(each.name for each in catalogue.ENCODERS)], tell)
    tell("Comparing before and after", None)
    engine = load_engine(model, catalogue.prepared_folder(store.home))
    found, samples = try_adapter(store, engine, Harness(Embedder()), adapter, tell)
    with store.db.transaction():
        tried = store.adapters.get(adapter)
        if tried.trial and tried.trial.against == found.against:
            votes = tried.trial.model_dump(include={"votes_for", "votes_against"})
            found = found.model_copy(update=votes)
        store.adapters.save(tried.model_copy(update={"trial": found}))
    return {
        "adapter": adapter,
        "trial": found.model_dump(),
        "summary": in_words(found),
        "samples": [asdict(each) for each in samples],
    }


def promote(store: Store, tell: Tell, adapter: Adapter) -> dict[str, Any]:
    """Try a new adapter, and put it to use if it is better."""
    try:
        tried = trial(store, tell, adapter.id)
    except SaysoError as error:
        raise SaysoError(
            f"Adapter {adapter.id} is trained but not in use. It could not be tried: {error}"
        ) from error
    with store.db.transaction():
        # The user may have chosen another adapter or model meanwhile.
        is_same_model = catalogue.chosen_model(store.settings.get()) == adapter.base_model
        has_held = choosing.in_use(store, adapter.base_model) == tried["trial"]["against"]
        if in_use := is_same_model and has_held and tried["trial"]["verdict"] == "better":
            choosing.use(store, adapter.id)
    return tried | {"in_use": in_use}


def paced(report: Report, pace: Callable[[], None]) -> Tell:
    """Work that reports often gives way at each report."""

    def tell(message: str, fraction: float | None) -> None:
        pace()
        telling(report)(message, fraction)

    return tell


def refuse_a_server(store: Store) -> None:
    if server := catalogue.chosen_server(store.settings.get()):
        raise InputError(
            f"The on-device model is the server “{server.name}”, which cannot load Sayso's "
            "adapters. Choose a built-in model, or train elsewhere on `sayso export`."
        )


def fetched_model(store: Store, tell: Tell) -> str:
    if name := catalogue.chosen_model(store.settings.get()):
        fetch([name], tell)
        return name
    fetched = ensure_models(store, tell)
    if fetched.notice:
        tell(fetched.notice, None)
    return fetched.model


def _mix(store: Store, tell: Tell, weights: dict[str, float], name: str) -> dict[str, Any]:
    from sayso.learning.adapters.files import mixed, read_adapter

    parts = [choosing.intact(store, each) for each in weights]
    if len(models := {each.base_model for each in parts}) > 1:
        raise InputError(f"Those adapters are for different models: {', '.join(sorted(models))}.")
    model = _checkpoint(parts[0].base_model, tell)
    lora = mixed([(read_adapter(store.adapters.folder(a), model), w) for a, w in weights.items()])
    if (rank := max(len(each.down) for each in lora.values())) > MAX_RANK:
        raise InputError(f"The mix would have a rank of {rank}, over {MAX_RANK}. Mix fewer.")
    adapter = Adapter(
        id=store.adapters.new_id(),
        base_model=parts[0].base_model,
        method="mixed",
        rows=sum(each.rows for each in parts),
        name=name,
        parts=weights,
    )
    return _keep(store, adapter, lora, set().union(*map(store.adapters.tasks, weights)))


def _import(store: Store, tell: Tell, folder: str, name: str) -> dict[str, Any]:
    from sayso.learning.adapters.files import read_adapter

    refuse_a_server(store)
    model = fetched_model(store, tell)
    lora = read_adapter(Path(folder), _checkpoint(model, tell))
    adapter = Adapter(id=store.adapters.new_id(), base_model=model, method="imported", name=name)
    return _keep(store, adapter, lora, ())


def _export(store: Store, tell: Tell, adapter: str, format: str, out: str) -> dict[str, Any]:
    from sayso.learning.adapters import files
    from sayso.learning.formats import model_name

    base, path = choosing.intact(store, adapter).base_model, Path(out)
    (check_file if format == "gguf" else check_folder)(path)
    if path.is_relative_to(store.adapters.root):
        raise InputError(f"{path} is among Sayso's own adapters. Choose another place.")
    model = _checkpoint(base, tell)
    lora = files.read_adapter(store.adapters.folder(adapter), model)
    if format == "gguf":
        files.write_gguf(lora, model, path)
    else:
        (files.write_peft if format == "peft" else files.write_mlx)(lora, model_name(base), path)
    return {"adapter": adapter, "path": out, "model": base}


def _checkpoint(model: str, tell: Tell) -> Checkpoint:
    fetch([model], tell)
    return Checkpoint.read(require_folder(model))


def _keep(store: Store, adapter: Adapter, lora: "Lora", tasks: Iterable[str]) -> dict[str, Any]:
    from sayso.learning.adapters.files import write_peft

    folder = store.adapters.folder(adapter.id)
    try:
        write_peft(lora, adapter.base_model, folder)
        store.adapters.save(adapter, tasks)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return {"adapter": adapter.id}
