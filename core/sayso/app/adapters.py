"""The adapters: which is in use, how they compare, and their way in and out."""

import math
from collections.abc import Mapping
from pathlib import Path

from sayso.app.tasks import PathLike
from sayso.errors import InputError
from sayso.learning.adapters import choosing, verdicts
from sayso.models.catalogue import chosen_model
from sayso.paths import expanded
from sayso.store import Store
from sayso.store.adapters import Adapter, Trial
from sayso.workers.jobs import Job

_MOST_WEIGHT = 2.0


class Adapters:
    formats = ("peft", "mlx", "gguf")
    export_warning = (
        "An adapter can repeat the text that it was trained on. Share it only with those who may "
        "read that text."
    )

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Adapter]:
        """Newest first. `Sayso.settings.adapter` names the one in use."""
        return [each for each in self._store.adapters.all() if not each.unfinished]

    def use(self, adapter: str | None) -> None:
        """Answer with this adapter from now on, or with none, whatever its trial showed."""
        model = chosen_model(self._store.settings.get())
        base = model if adapter is None else self._store.adapters.get(adapter).base_model
        if model not in (base, None):
            raise InputError(
                f"Adapter {adapter} was trained for {base}, and the model in use is {model}. "
                "Go back to that model, or train again."
            )
        choosing.use(self._store, adapter)

    def rollback(self) -> str | None:
        """Go back to whatever the adapter in use replaced, and return that."""
        return choosing.rollback(self._store)

    def delete(self, adapter: str) -> None:
        if self._store.adapters.get(adapter).unfinished and self._store.is_locked("training"):
            raise InputError(f"Adapter {adapter} is being trained. Pause that first.")
        choosing.delete(self._store, adapter)

    def evaluate(self, adapter: str | None = None) -> Job:
        """Try an adapter, by default the newest, beside the one in use. Nothing is activated.

        The result has the `trial`, its `summary` in words, and `samples`: each a `request` with
        the answers `before` and `after`.
        """
        if adapter is None and not (adapter := next((each.id for each in self.all()), None)):
            raise InputError("There are no adapters yet. `sayso train` makes one.")
        choosing.intact(self._store, adapter)
        return self._job("trial", adapter=adapter)

    def vote(self, adapter: str, is_better: bool) -> None:
        """Record which of two sample answers the user picked, not knowing whose each was."""
        with self._store.db.transaction():
            tried = self._store.adapters.get(adapter)
            if tried.trial is None:
                raise InputError(f"Adapter {adapter} has not been tried, so there is no vote yet.")
            side = "votes_for" if is_better else "votes_against"
            trial = tried.trial.model_copy(update={side: getattr(tried.trial, side) + 1})
            self._store.adapters.save(tried.model_copy(update={"trial": trial}))

    @staticmethod
    def describe(trial: Trial) -> str:
        return verdicts.in_words(trial)

    def mix(self, weights: Mapping[str, float], name: str = "") -> Job:
        """Make a new `adapter`, the weighted sum of others. A weight below 0 reverses a taste."""
        for adapter, weight in weights.items():
            choosing.intact(self._store, adapter)
            if math.isnan(weight) or abs(weight) > _MOST_WEIGHT:
                raise InputError(
                    f"A weight must be from -{_MOST_WEIGHT:g} to {_MOST_WEIGHT:g}, not {weight}."
                )
        if not (parts := {adapter: weight for adapter, weight in weights.items() if weight}):
            raise InputError("Give at least one adapter a weight other than 0.")
        return self._job("mix", weights=parts, name=name)

    def import_from(self, folder: PathLike, name: str = "") -> Job:
        """Copy in a PEFT or mlx-lm `adapter` for the model in use. It is not activated."""
        path = Path(absolute(folder))
        if not path.is_dir():
            raise InputError(
                f"{path} is not a folder. Name the one with adapter_config.json in it."
            )
        return self._job("import", folder=str(path), name=name or path.name)

    def export(self, adapter: str, format: str, out: PathLike) -> Job:
        """Write a folder, or for GGUF a file. Show the user `export_warning`."""
        if format not in self.formats:
            known = ", ".join(self.formats)
            raise InputError(f"There is no adapter format “{format}”. Choose from: {known}.")
        choosing.intact(self._store, adapter)
        return self._job("export", adapter=adapter, format=format, out=absolute(out))

    def _job(self, action: str, **arguments: object) -> Job:
        return Job("adapters", self._store.home, {"action": action} | arguments)


def absolute(path: PathLike) -> str:
    return str(expanded(path).resolve())
