"""Feedback as rows, as datasets, and as what an adapter is trained on."""

import contextlib
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import date, datetime, time

from sayso.app.adapters import Adapters, absolute
from sayso.app.tasks import PathLike
from sayso.errors import InputError, SaysoError
from sayso.events import Answer, Curated, Feedback
from sayso.learning.adapters import choosing
from sayso.learning.curating import Entry
from sayso.learning.formats import FORMATS, ROW_FORMATS
from sayso.learning.harvest import Scope, harvest
from sayso.learning.material import material
from sayso.learning.tuning import budget
from sayso.learning.tuning.recipe import Recipe
from sayso.models.catalogue import chosen_model
from sayso.models.downloads import require_folder
from sayso.models.files import Checkpoint
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.workers.jobs import Job

_USUAL = Recipe()


@dataclass(frozen=True)
class LearningSummary:
    feedback: dict[str, int]
    """How often the user gave each of: up, down, edit, pick, note, decision."""
    rows: dict[str, int]
    """Usable rows for each format but `events`."""


@dataclass(frozen=True)
class TrainingPlan:
    """What `Learning.train` would do. Time and memory are None until the model is on disk."""

    method: str
    rows: int
    kept_back: int
    """Further rows, on which the result is tested."""
    tasks_needed: int
    """How many more tasks need feedback before a run can prove itself."""
    skipped: dict[str, int]
    seconds: float | None
    memory: int | None
    earlier_model: str | None
    """Set when there are adapters for that model, and none for the one in use."""


class Learning:
    formats: tuple[str, ...] = FORMATS

    def __init__(self, store: Store) -> None:
        self._store = store
        self.adapters = Adapters(store)

    def summary(self) -> LearningSummary:
        found = harvest(self._store.log)
        given = Counter(each.kind for each in found.feedback if isinstance(each, Feedback))
        return LearningSummary(
            feedback={kind: given[kind] for kind in ("up", "down", "edit", "pick", "note")}
            | {"decision": sum(isinstance(each, Answer) for each in found.feedback)},
            rows={name: len(found.select(each.kind).rows) for name, each in ROW_FORMATS.items()},
        )

    def entries(self, search: str = "") -> list[Entry]:
        """The feedback that gives rows, newest first. `search` is words, all to be found."""
        found = (each for each in harvest(self._store.log).entries if each.matches(search))
        return sorted(found, key=lambda each: -each.feedback)

    def correct(self, entry: Entry, text: str | None = None, reason: str | None = None) -> None:
        """Give the answer that was wanted, or the reason, for all later exports and training."""
        if text is not None and not text.strip():
            raise InputError("The answer is empty. To leave the feedback out, drop it.")
        text, reason = (each and _storable(each.strip()) for each in (text, reason))
        self._store.log.append(
            entry.task, Curated(feedback=entry.feedback, text=text, reason=reason)
        )

    def drop(self, entry: Entry, dropped: bool = True) -> None:
        self._store.log.append(entry.task, Curated(feedback=entry.feedback, dropped=dropped))

    def complaints(self) -> Job:
        """The result's `complaints` each have a `title`, `count`, `examples`, the `feedback` that
        they came with, and their `rates` in each of some `weeks`."""
        return Job("complaints", self._store.home, {})

    def export(
        self,
        format: str,
        out: PathLike | None,
        *,
        since: date | None = None,
        raw: bool = False,
        remote: bool = True,
        split: bool = False,
        card: bool = False,
        explain: bool = False,
    ) -> Job:
        """Write JSON Lines, or Parquet if `out` ends in .parquet. docs/datasets.md has the options.

        Personal details are replaced unless `raw`, and secrets are always dropped. The result has
        `path`, `written`, and `skipped`: a count for each reason. With no `out` nothing is
        written, and the result has the first rows as `preview`.
        """
        if format not in FORMATS:
            raise InputError(f"There is no format “{format}”. Choose from: {', '.join(FORMATS)}.")
        place = None if out is None else absolute(out)
        options = {"raw": raw, "remote": remote, "split": split, "card": card, "explain": explain}
        arguments = {"format": format, "out": place, "since": _moment(since)}
        return Job("export", self._store.home, arguments | options)

    def plan(
        self, recipe: Recipe = _USUAL, *, only: Collection[int] | None = None, remote: bool = True
    ) -> TrainingPlan:
        store, settings = self._store, self._store.settings.get()
        scope, seen = Scope(remote=remote, only=only), store.adapters.tasks(settings.adapter)
        chosen = material(harvest(store.log), recipe, scope, seen)
        model, adapters = chosen_model(settings), self.adapters.all()
        own = [each for each in adapters if each.base_model == model]
        seconds = memory = None
        with contextlib.suppress(SaysoError):
            if model and (lengths := chosen.lengths):
                checkpoint = Checkpoint.read(require_folder(model))
                speed = next((each.speed for each in own if each.speed), None)
                seconds, memory = budget.forecast(checkpoint, chosen.recipe, lengths, speed)
        return TrainingPlan(
            method=chosen.recipe.method or "",
            rows=len(chosen.training.rows),
            kept_back=len(chosen.kept_back),
            tasks_needed=chosen.tasks_needed,
            skipped=chosen.training.skipped,
            seconds=seconds,
            memory=memory,
            earlier_model=adapters[0].base_model if model and adapters and not own else None,
        )

    def train(
        self,
        recipe: Recipe = _USUAL,
        *,
        only: Collection[int] | None = None,
        name: str = "",
        raw: bool = False,
        remote: bool = True,
        trial: bool = True,
        when_idle: bool = False,
    ) -> Job:
        """Train an adapter on the feedback, or `only` on some entries', and try it.

        It is put to use only if its trial shows it to be better. Cancelling the job pauses it.
        `Progress.data` has `step`, `steps`, `seconds_left` and the new `losses`. The result has
        what `train_on`'s has, and `adapter`, `skipped`, `in_use` and what `evaluate` gives.
        """
        order = {"recipe": asdict(recipe), "only": None if only is None else list(only)}
        options = {"name": name, "raw": raw, "remote": remote, "trial": trial}
        return Job("train", self._store.home, order | options | {"when_idle": when_idle})

    def train_on(
        self, data: PathLike, out: PathLike, recipe: Recipe = _USUAL, *, when_idle: bool = False
    ) -> Job:
        """Train on all of a file of rows, into the folder `out`, and activate nothing.

        The same call goes on from wherever an earlier one was cut off. The result has `path`,
        `model`, `method`, `backend`, `device`, `precision`, `rows`, `steps`, `resumed_at`,
        `seconds`, `first_loss` and `final_loss`.
        """
        arguments = {"recipe": asdict(recipe), "data": absolute(data), "out": absolute(out)}
        return Job("train", self._store.home, arguments | {"when_idle": when_idle})

    def paused(self) -> Adapter | None:
        """The adapter whose training was paused or cut off. Deleting it gives the run up."""
        unfinished = choosing.unfinished(self._store)
        return None if not unfinished or self._store.is_locked("training") else unfinished

    def resume(self, *, when_idle: bool = False) -> Job:
        """Go on with the paused run, on the feedback that it began with."""
        if not ((adapter := choosing.unfinished(self._store)) and adapter.unfinished):
            raise InputError("No training is paused. `sayso train` starts a new run.")
        return Job("train", self._store.home, adapter.unfinished | {"when_idle": when_idle})


def _storable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def _moment(since: date | None) -> str | None:
    """A date, or a time with no zone, is the user's local one."""
    if since is None:
        return None
    moment = since if isinstance(since, datetime) else datetime.combine(since, time.min)
    try:
        return moment.astimezone().isoformat()
    except (OverflowError, OSError, ValueError) as error:
        raise InputError(f"The date {since} is out of range. Give a more recent one.") from error
