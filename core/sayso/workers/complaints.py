"""Groups the user's notes by meaning. Nothing of the result is stored."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sayso.learning.complaints import complaints
from sayso.models.catalogue import EMBEDDER
from sayso.models.downloads import fetch
from sayso.store import Store
from sayso.workers.jobs import Report, telling


def run(store: Store, report: Report) -> dict[str, Any]:
    def embed(texts: Sequence[str]) -> Any:
        from sayso.models.encoders import Embedder

        fetch([EMBEDDER], telling(report))
        return Embedder().embed(texts)

    return {"complaints": [asdict(each) for each in complaints(store.log, embed)]}
