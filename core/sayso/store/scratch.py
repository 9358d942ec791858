"""Working folders in the home. One that a killed process left behind is swept away."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from sayso.store.home import private_folder


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    folder = private_folder(home / "scratch") / secrets.token_hex(8)
    with _owning(folder):
        yield private_folder(folder)


def sweep(home: Path) -> None:
    for folder in list(home.glob("scratch/*/")):
        with suppress(Timeout), _owning(folder):
            pass


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    lock = FileLock(folder.with_suffix(".lock"), timeout=0, mode=0o600)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            folder.with_suffix(".lock").unlink()
