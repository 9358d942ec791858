"""Which adapter is in use. A worker loads it before its next step."""

from sayso.errors import InputError
from sayso.store import Store
from sayso.store.adapters import Adapter


def use(store: Store, adapter: str | None) -> None:
    with store.db.transaction():
        current = store.settings.get().adapter
        if adapter is not None and adapter != current:
            store.adapters.save(_intact(store, adapter).model_copy(update={"replaced": current}))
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
            _intact(store, earlier)
        store.settings.update(adapter=earlier)
    return earlier


def _intact(store: Store, name: str) -> Adapter:
    adapter, folder = store.adapters.get(name), store.adapters.folder(name)
    if not (folder / "adapter_model.safetensors").is_file():
        raise InputError(
            f"The files of adapter {name} are gone from {folder}. Use another, or train again."
        )
    return adapter
