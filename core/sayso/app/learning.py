"""Feedback as datasets, and the adapters that are trained on it."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from pathlib import Path

from sayso.app.tasks import PathLike
from sayso.errors import InputError
from sayso.events import Answer, Feedback
from sayso.learning import adapters
from sayso.learning.formats import FORMATS, ROW_FORMATS
from sayso.learning.harvest import harvest
from sayso.learning.recipe import Recipe
from sayso.models.catalogue import chosen_model
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.workers.jobs import Job


@dataclass(frozen=True)
class LearningSummary:
    feedback: dict[str, int]
    """How often the user gave each of: up, down, edit, pick, note, decision."""
    rows: dict[str, int]
    """Usable rows for each format but `events`. Training reads those of `sft`."""


class Learning:
    formats: tuple[str, ...] = FORMATS

    def __init__(self, store: Store) -> None:
        self._store = store

    def summary(self) -> LearningSummary:
        found = harvest(self._store.log)
        given = Counter(each.kind for each in found.feedback if isinstance(each, Feedback))
        return LearningSummary(
            feedback={kind: given[kind] for kind in ("up", "down", "edit", "pick", "note")}
            | {"decision": sum(isinstance(each, Answer) for each in found.feedback)},
            rows={name: len(found.select(each.kind).rows) for name, each in ROW_FORMATS.items()},
        )

    def export(
        self, format: str, out: PathLike, *, since: date | None = None, raw: bool = False
    ) -> Job:
        """Write JSON Lines, or Parquet if `out` ends in .parquet.

        Personal details are replaced unless `raw`, and secrets are always dropped. The job's
        result has `path`, `written`, and `skipped`: a count for each reason.
        """
        if format not in FORMATS:
            raise InputError(f"There is no format “{format}”. Choose from: {', '.join(FORMATS)}.")
        arguments = {"format": format, "out": _absolute(out), "since": _moment(since), "raw": raw}
        return Job("export", self._store.home, arguments)

    def train(
        self,
        *,
        data: PathLike | None = None,
        out: PathLike | None = None,
        epochs: int = Recipe.epochs,
        rank: int = Recipe.rank,
        batch_size: int = Recipe.batch_size,
        learning_rate: float = Recipe.learning_rate,
        raw: bool = False,
    ) -> Job:
        """Train a LoRA adapter on the accepted work, and put it to use.

        With `data`, train on that file alone into the folder `out`, and activate nothing. Each
        step reports `step`, `steps`, `loss` and `seconds_left` in `Progress.data`. The result has
        `adapter` (None with `data`), `path`, `model`, `device`, `rows`, `skipped`, `steps`,
        `first_loss` and `final_loss`.
        """
        if (data is None) != (out is None):
            raise InputError(
                "To train on a file, give both the file (--data) and a folder (--out)."
            )
        arguments = {
            "recipe": asdict(Recipe(epochs, rank, batch_size, learning_rate)),
            "data": None if data is None else _absolute(data),
            "out": None if out is None else _absolute(out),
            "raw": raw,
        }
        return Job("train", self._store.home, arguments)

    def adapters(self) -> list[Adapter]:
        """Newest first. `Sayso.settings.adapter` names the one in use."""
        return self._store.adapters.all()

    def use(self, adapter: str | None) -> None:
        """Answer with this adapter from now on, or with none."""
        model = chosen_model(self._store.settings.get())
        base = model if adapter is None else self._store.adapters.get(adapter).base_model
        if model not in (base, None):
            raise InputError(
                f"Adapter {adapter} was trained for {base}, and the model in use is {model}. "
                "Go back to that model, or train again."
            )
        adapters.use(self._store, adapter)

    def rollback(self) -> str | None:
        """Go back to whatever the adapter in use replaced, and return that."""
        return adapters.rollback(self._store)


def _absolute(path: PathLike) -> str:
    return str(Path(path).expanduser().resolve())


def _moment(since: date | None) -> str | None:
    """A date, or a time with no zone, is the user's local one."""
    if since is None:
        return None
    moment = since if isinstance(since, datetime) else datetime.combine(since, time.min)
    try:
        return moment.astimezone().isoformat()
    except (OverflowError, OSError, ValueError) as error:
        raise InputError(f"The date {since} is out of range. Give a more recent one.") from error
