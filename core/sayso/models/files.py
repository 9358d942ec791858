"""What a model's folder must hold, and what is wrong with one that does not."""

import hashlib
import json
import math
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sayso.errors import SaysoError

WEIGHTS = "model.safetensors"
SHARD_INDEX = "model.safetensors.index.json"
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "spm.model", "tokenizer.model")
_PICKLES = (".bin", ".pt", ".pth", ".ckpt", ".pkl")

ONLY_PICKLES = "its weights are a pickle, which can run code, and Sayso loads only safetensors"


class Damaged(SaysoError):
    """A file is missing or broken, so a new download may help."""


@dataclass(frozen=True)
class Checkpoint:
    """What a model's files say about it, read without loading its weights."""

    folder: Path
    config: dict[str, Any]
    shapes: dict[str, list[int]]

    @classmethod
    def read(cls, folder: Path) -> "Checkpoint":
        shapes = [tensor_shapes(path) for path in weight_files(folder)]
        merged = {name: shape for shard in shapes for name, shape in shard.items()}
        return cls(folder, read_json(folder / "config.json"), merged)

    @property
    def parameters(self) -> int:
        copy = "lm_head.weight" if self.config.get("tie_word_embeddings") else None
        return sum(math.prod(shape) for name, shape in self.shapes.items() if name != copy)


def read_json(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise Damaged(f"{path.name} is missing") from None
    except OSError as error:
        raise Damaged(f"{path.name} cannot be read ({error.strerror})") from error
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise Damaged(f"{path.name} is damaged")
    return value


def weight_files(folder: Path) -> list[Path]:
    if (folder / WEIGHTS).exists() or not (folder / SHARD_INDEX).exists():
        return [folder / WEIGHTS]
    shards = read_json(folder / SHARD_INDEX).get("weight_map")
    if not shards or not isinstance(shards, dict):
        raise Damaged(f"{SHARD_INDEX} is damaged")
    return [folder / Path(str(shard)).name for shard in sorted(set(shards.values()))]


def tensor_shapes(path: Path) -> dict[str, list[int]]:
    """Read a safetensors header, and check that the file is as long as the header says."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            (length,) = struct.unpack("<Q", file.read(8))
            header = json.loads(file.read(min(length, 100_000_000)))
        header.pop("__metadata__", None)
        end = max(tensor["data_offsets"][1] for tensor in header.values())
        if 8 + length + end == size:
            return {name: tensor["shape"] for name, tensor in header.items()}
    except FileNotFoundError:
        raise Damaged(f"{path.name} is missing") from None
    except OSError as error:
        raise Damaged(f"{path.name} cannot be read ({error.strerror})") from error
    except (struct.error, ValueError, LookupError, TypeError, AttributeError):
        pass
    raise Damaged(f"{path.name} is damaged or cut short")


def fault(folder: Path) -> str | None:
    """Why `folder` is not a whole model, as a clause, or None if it is one."""
    if not any(folder.glob("*.safetensors")):
        if any(folder.glob("*.gguf")):
            return "it is in GGUF format, which needs a server such as Ollama or llama-server"
        if any(path.suffix in _PICKLES for path in folder.glob("*")):
            return ONLY_PICKLES
    try:
        read_json(folder / "config.json")
        for path in weight_files(folder):
            tensor_shapes(path)
    except SaysoError as error:
        return str(error)
    if not any((folder / name).is_file() for name in _VOCABULARIES):
        return "tokenizer.json is missing"
    return None


def check_digests(folder: Path) -> None:
    """The hub's cache names a large file after its SHA-256, which shows damage of any kind."""
    for path in weight_files(folder):
        if re.fullmatch("[0-9a-f]{64}", expected := path.resolve().name):
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                    raise Damaged(f"{path.name} is damaged")


def fingerprint(paths: list[Path]) -> str:
    """Changes whenever one of the files does, without reading them."""
    stats = [
        (str(path.resolve()), path.is_file() and (path.stat().st_size, path.stat().st_mtime_ns))
        for path in paths
    ]
    return hashlib.sha256(repr(stats).encode()).hexdigest()[:16]


def size_text(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
