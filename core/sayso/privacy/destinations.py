"""The remote models that text may go to, and whether each send to them is reviewed."""

import ipaddress
from urllib.parse import urlsplit

from sayso.errors import InputError
from sayso.store import Store
from sayso.store.settings import Remote, Settings


def remote_named(store: Store, name: str) -> Remote:
    if remote := store.settings.get().remotes.get(name):
        return remote
    raise InputError(f"There is no remote model “{name}”. Add it with `sayso remote add`.")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def set_reviewed(store: Store, name: str, reviewed: bool) -> None:
    def changes(now: Settings) -> dict[str, object]:
        changed = remote_named(store, name).model_copy(update={"reviewed": reviewed})
        return {"remotes": now.remotes | {name: changed}}

    store.settings.change(changes)
