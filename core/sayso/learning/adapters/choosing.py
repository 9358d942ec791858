"""Which adapter is in use. A worker loads it before its next step."""

import shutil

from sayso.errors import InputError
from sayso.store import Store
from sayso.store.adapters import Adapter


def use(store: Store, adapter: str | None) -> None:
    with store.db.transaction():
        current = store.settings.get().adapter
        if adapter is not None and adapter != current:
            store.adapters.save(intact(store, adapter).model_copy(update={"replaced": current}))
        store.settings.update(adapter=adapter)


def rollback(store: Store) -> str | None:
    with store.db.transaction():
        current = store.settings.get().adapter
        if current is None:
            raise InputError(
                "No adapter is in use, so there is nothing to roll back. "
                "`sayso adapters use` turns one on."
            )
        earlier = store.adapters.get(current).replaced
        if earlier is not None:
            intact(store, earlier)
        store.settings.update(adapter=earlier)
    return earlier


def delete(store: Store, name: str) -> None:
    """If it is in use, the model goes on alone."""
    with store.db.transaction():
        gone = store.adapters.get(name)
        for other in store.adapters.all():
            if other.replaced == name:
                earlier = None if gone.replaced == other.id else gone.replaced
                store.adapters.save(other.model_copy(update={"replaced": earlier}))
        if store.settings.get().adapter == name:
            store.settings.update(adapter=None)
        store.adapters.delete(name)
    shutil.rmtree(store.adapters.folder(name), ignore_errors=True)


def in_use(store: Store, model: str) -> str | None:
    """The chosen adapter applies only to the model that it was made for."""
    chosen = store.settings.get().adapter
    return chosen if chosen and store.adapters.get(chosen).base_model == model else None


def unfinished(store: Store) -> Adapter | None:
    return next((each for each in store.adapters.all() if each.unfinished), None)


def intact(store: Store, name: str) -> Adapter:
    adapter, folder = store.adapters.get(name), store.adapters.folder(name)
    if adapter.unfinished:
        raise InputError(f"Adapter {name} is not trained yet. `sayso train --resume` goes on.")
    if not (folder / "adapter_model.safetensors").is_file():
        raise InputError(
            f"The files of adapter {name} are gone from {folder}. Use another, or train again."
        )
    return adapter
