"""Finds the memories that bear on a request, by meaning."""

import numpy as np
from numpy.typing import NDArray

from sayso.memory.notebook import Notebook
from sayso.models.encoders import Embedder
from sayso.store.memories import Item, Kind


def packed(vector: NDArray[np.float32]) -> bytes:
    """In 8 bits, which is ample for ranking and keeps 10,000 memories under 4 MB."""
    return bytes(np.round(vector / np.abs(vector).max() * 127).astype(np.int8))


def nearest(
    notebook: Notebook, embedder: Embedder, kind: Kind, request: str, *, floor: float, most: int
) -> list[Item]:
    """The pinned items of a kind, and the `most` that are likest the request. Oldest first."""
    memories = notebook.store.memories
    rows = memories.vectors(kind, notebook.before)
    if not rows:
        return []
    lacking = memories.with_ids(number for number, _, vector in rows if vector is None)
    wanted, *fresh = embedder.embed([request, *(item.text for item in lacking)])
    made = {item.id: packed(vector) for item, vector in zip(lacking, fresh, strict=True)}
    with notebook.store.db.transaction():
        for number, vector in made.items():
            memories.set_vector(number, vector)
    blank = bytes(len(wanted))  # For one that was forgotten this instant.
    stored = b"".join(vector or made.get(number, blank) for number, _, vector in rows)
    matrix = np.frombuffer(stored, np.int8).reshape(len(rows), -1).astype(np.float32)
    likeness = matrix @ wanted / np.sqrt(np.einsum("ij,ij->i", matrix, matrix)).clip(1)
    best = [rows[index][0] for index in np.argsort(-likeness)[:most] if likeness[index] >= floor]
    return memories.with_ids([*best, *(number for number, pinned, _ in rows if pinned)])
