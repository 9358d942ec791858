"""The folders that every task may work in."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.app.tasks import PathLike, existing_folder
from sayso.assets import asset
from sayso.events import Citation
from sayso.paths import expanded
from sayso.store import Store, erasing
from sayso.store.erasing import Loss
from sayso.workers.jobs import Job

if TYPE_CHECKING:
    from sayso.tools.sources import Source

__all__ = ["Folders", "Source"]


class Folders:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Path]:
        return [Path(folder) for folder in self._store.settings.get().folders]

    def grant(self, folder: PathLike) -> Path:
        path = existing_folder(folder)
        self._store.settings.change(
            lambda now: {"folders": list(dict.fromkeys([*now.folders, str(path)]))}
        )
        return path

    def grant_sample(self) -> Path:
        """Grant the user's own copy of the sample folder, making it if need be."""
        copy = self._store.home / "Sample"
        if not copy.exists():
            partial = copy.with_name(".Sample.partial")
            shutil.copytree(
                asset("sample"), partial, copy_function=shutil.copyfile, dirs_exist_ok=True
            )
            partial.rename(copy)
        return self.grant(copy)

    def index(self) -> Job:
        """Read all of them ahead of any question. The job's result has `read` and `skipped`."""
        return Job("index", self._store.home, {})

    def source(self, citation: Citation) -> "Source":
        """The text around a citation's quote. It reads the file, and so may take a moment."""
        from sayso.tools.sources import source_of  # It loads numpy.

        return source_of(self._store.index, citation)

    def loss_from_revoking(self, folder: PathLike) -> Loss:
        return erasing.loss_from_folder(self._store, expanded(folder).resolve())

    def revoke(self, folder: PathLike) -> None:
        """Withdraw a folder, and erase what tasks copied from it. Its files are not touched."""
        path = expanded(folder).resolve()
        self._store.settings.change(
            lambda now: {"folders": [f for f in now.folders if not Path(f).is_relative_to(path)]}
        )
        erasing.erase_folder(self._store, path)
