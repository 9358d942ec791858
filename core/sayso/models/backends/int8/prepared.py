"""Weights converted to 8 bits once. After that they are mapped from disk, which takes no time."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock

from sayso.models.backends.int8.compiling import Array
from sayso.models.backends.int8.matrices import GROUP, pack
from sayso.models.backends.int8.vectors import COLUMNS
from sayso.models.backends.layout import FUSED, Layout, Weights
from sayso.models.files import Checkpoint, check_digests, fingerprint, weight_files

_FORMAT = f"2-{GROUP}x{COLUMNS}"
_MODELS_KEPT = 3
_ROWS_AT_ONCE = 4096


def prepared(checkpoint: Checkpoint, layout: Layout, cache: Path) -> dict[str, Array]:
    """Arrays by name: `codes` and `scales` of each matrix, the embedding, and the small ones."""
    sources = [checkpoint.folder / "config.json", *weight_files(checkpoint.folder)]
    model = hashlib.sha256(bytes(checkpoint.folder)).hexdigest()[:12]
    folder = cache / f"{model}-{fingerprint(sources)}-{_FORMAT}"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        if (arrays := _mapped(folder)) is None:
            check_digests(checkpoint.folder)
            _make_room(cache, model)
            _write(Weights(checkpoint, layout), layout, folder)
            arrays = _mapped(folder)
        folder.touch()
    assert arrays is not None
    return arrays


def _mapped(folder: Path) -> dict[str, Array] | None:
    """None unless every file is there and whole."""
    with suppress(OSError, ValueError, EOFError):
        names = (folder / "contents").read_text().split()
        # Copy on write, only because numba compiles apart for arrays that are read-only.
        return {name: np.asarray(np.load(folder / f"{name}.npy", "c")) for name in names} or None
    return None


def _make_room(cache: Path, model: str) -> None:
    """Remove this model's earlier forms, and the models that have not been used for longest."""
    folders = sorted(filter(Path.is_dir, cache.iterdir()), key=lambda path: -path.stat().st_mtime)
    kept = [folder for folder in folders if not folder.name.startswith(model)][: _MODELS_KEPT - 1]
    for folder in set(folders) - set(kept):
        shutil.rmtree(folder, ignore_errors=True)


def _write(weights: Weights, layout: Layout, folder: Path) -> None:
    """Each array is written as its pieces come, so that the whole model is never in memory."""
    folder.mkdir(exist_ok=True)
    files = {}
    try:
        with ExitStack() as stack:
            for name, length, piece in _pieces(weights, layout):
                if name not in files:
                    files[name] = stack.enter_context((folder / f"{name}.npy").open("wb"))
                    header = np.lib.format.header_data_from_array_1_0(piece)
                    shape = (length, *piece.shape[1:])
                    np.lib.format.write_array_header_1_0(files[name], header | {"shape": shape})
                files[name].write(np.ascontiguousarray(piece).data)
            for file in files.values():
                file.flush()
                os.fsync(file.fileno())
        (folder / "contents").write_text(" ".join(files))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _pieces(weights: Weights, layout: Layout) -> Iterator[tuple[str, int, Array]]:
    """The name of an array, its whole length, and its next rows."""
    layers, nothing = layout.layers, torch.empty(0, layout.head_width)
    for layer in range(layers):
        for name in FUSED:
            weight, bias = weights.projection(layer, name)
            codes, scales = pack(weight)
            yield f"{name}.codes", layers, codes[None]
            yield f"{name}.scales", layers, scales[None]
            if name == "qkv":
                yield "bias", layers, _floats(nothing[:, 0] if bias is None else bias)[None]
        norms = weights.head_norms(layer) if layout.head_norms else nothing
        yield "head_norms", layers, _floats(norms)[None]
        yield "norms", 2 * layers + 1, _floats(weights.norms(layer))
    yield "norms", 2 * layers + 1, _floats(weights.final_norm())[None]
    embedding = weights.embedding()
    for rows in embedding.split(_ROWS_AT_ONCE):
        yield "embedding", layout.vocabulary, rows.half().numpy()
    panels = -(-layout.vocabulary // COLUMNS)
    for rows in (embedding if weights.tied else weights.head()).split(_ROWS_AT_ONCE):
        codes, scales = pack(rows)
        yield "head.codes", panels, codes
        yield "head.scales", panels, scales


def _floats(tensor: torch.Tensor) -> Array:
    return tensor.float().contiguous().numpy()
