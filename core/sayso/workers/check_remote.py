"""Tests a remote model's address and key by asking for its list of models."""

from typing import Any

from sayso.privacy.destinations import remote_named
from sayso.remote.provider import Provider
from sayso.store import Store
from sayso.workers.jobs import Progress, Report


def run(store: Store, report: Report, name: str) -> dict[str, Any]:
    remote = remote_named(store, name)
    report(Progress(f"Asking {remote.url} for its models"))
    models = Provider(store, remote).models()
    listed = any(remote.model in model for model in models)
    offer = f"offers {remote.model}" if listed else f"does not list {remote.model} among its models"
    return {"models": models, "message": f"{name} answers, and {offer}."}
