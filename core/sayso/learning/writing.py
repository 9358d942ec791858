"""Writes files whole or not at all, for their owner's eyes only."""

import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sayso.errors import InputError, SaysoError
from sayso.learning.formats import Json, with_arguments_as_text


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def check_file(path: Path) -> None:
    """Fail now, not after the long work, if `path` cannot be written."""
    check_folder(path.parent)
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a device. Name a file, such as rows.jsonl.")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Name another.") from error


def check_folder(folder: Path) -> None:
    """Fail if `folder` can be neither made nor written in. Nothing is made yet."""
    try:
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(
            f"Sayso cannot write in {folder}: {error.strerror}. Choose another place."
        ) from error


def write_records(path: Path, records: Sequence[Json]) -> None:
    with replacing(path) as file:
        if is_parquet(path):
            _write_parquet(file, records)
        else:
            file.writelines(f"{_one_line(record)}\n".encode() for record in records)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _sweep(path.parent)
        number, partial = tempfile.mkstemp(".partial", f".sayso-{os.getpid()}-", path.parent)
        try:
            os.close(number)
            with Path(partial).open("wb") as file:
                yield file
                if not file.closed:
                    file.flush()
                    os.fsync(file.fileno())
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise SaysoError(
            f"{path} could not be written: {error.strerror or error}. "
            "Free some space, or choose another place."
        ) from error


def _sweep(folder: Path) -> None:
    """Remove what a process that was killed left half written."""
    import psutil

    for partial in folder.glob(".sayso-[0-9]*-*.partial"):
        with suppress(OSError, ValueError, psutil.AccessDenied):
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(int(partial.name.split("-")[1])).status() != psutil.STATUS_ZOMBIE:
                    continue
            partial.unlink()


def _one_line(record: Json) -> str:
    """JSON allows these three line breaks inside a string, but some readers split on them."""
    escapes = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return json.dumps(record, ensure_ascii=False).translate(escapes)


def _write_parquet(file: IO[bytes], records: Sequence[Json]) -> None:
    import pyarrow
    import pyarrow.parquet

    rows = [with_arguments_as_text(record) for record in records]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
