"""Trains an adapter: on the feedback, to be tried and perhaps used, or on a file, into a folder.

Whatever can be checked is checked before torch loads, so that a mistake is reported at once.
"""

import gc
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import Timeout

from sayso.errors import InputError, SaysoError
from sayso.learning.adapters import choosing
from sayso.learning.datasets import scrubbed_rows
from sayso.learning.harvest import Scope, Selection, harvest
from sayso.learning.material import Material, material
from sayso.learning.reading import read_examples
from sayso.learning.tuning.budget import effort
from sayso.learning.tuning.recipe import Recipe
from sayso.learning.writing import check_folder
from sayso.models import catalogue
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.workers import adapters
from sayso.workers.jobs import Progress, Report, telling
from sayso.workers.pacing import Pacer, give_way

if TYPE_CHECKING:
    from sayso.learning.tuning.base import Base
    from sayso.learning.tuning.objectives import Lesson
    from sayso.learning.tuning.trainer import Tick


@dataclass(frozen=True)
class Order:
    """A run on the feedback. An unfinished adapter keeps its own, to go on with."""

    recipe: dict[str, Any]
    name: str = ""
    only: list[int] | None = None
    raw: bool = False
    remote: bool = True
    trial: bool = True


def run(
    store: Store,
    report: Report,
    data: str | None = None,
    out: str | None = None,
    when_idle: bool = False,
    **order: Any,
) -> dict[str, Any]:
    give_way()
    training = _Training(store, report, Pacer(store, telling(report), when_idle))
    if data and out:
        return training.on_file(Recipe(**order["recipe"]), Path(data), Path(out))
    try:
        with store.lock("training"):
            return training.on_feedback(Order(**order))
    except Timeout:
        raise SaysoError(
            "Sayso is training already, or practising. Wait for that run, or pause it."
        ) from None


class _Training:
    def __init__(self, store: Store, report: Report, pace: Pacer) -> None:
        self._store, self._report, self._pace = store, report, pace
        self._tell = adapters.paced(report, pace)

    def on_file(self, recipe: Recipe, data: Path, out: Path) -> dict[str, Any]:
        examples, method = read_examples(data, recipe.method)
        check_folder(out)
        base = self._base()
        result = self._train(base, base.lessons(examples, data), recipe.named(method), out)
        return result | {"adapter": None, "skipped": {}}

    def on_feedback(self, order: Order) -> dict[str, Any]:
        store = self._store
        adapters.refuse_a_server(store)
        found = harvest(store.log)
        only = [each.id for each in found.feedback] if order.only is None else order.only
        scope = Scope(remote=order.remote, only=set(only))
        seen = store.adapters.tasks(store.settings.get().adapter) if order.trial else None
        chosen = material(found, Recipe(**order.recipe), scope, seen)
        _require_rows(chosen.training)
        selection = scrubbed_rows(store, chosen.training, self._tell, raw=order.raw)
        gc.collect()  # The shield's models.
        base = self._base()
        lessons = {r.id: base.lesson(replace(r.example, reason=r.reason)) for r in selection.rows}
        too_long = [row for row in selection.rows if len(lessons[row.id]) > base.context]
        selection = selection.without(too_long, "it is longer than the model reads")
        _require_rows(selection)
        adapter = self._enrol(base, chosen, selection, replace(order, only=only))
        folder = store.adapters.folder(adapter.id)
        try:
            result = self._train(
                base, [lessons[r.id] for r in selection.rows], chosen.recipe, folder
            )
        except SaysoError:
            if not any(folder.glob("*")):  # There is nothing to go on from.
                choosing.delete(store, adapter.id)
            raise
        work = effort(chosen.recipe, sum(chosen.lengths))
        speed = None if result["resumed_at"] else work / result["seconds"]
        finished = {"unfinished": None, "final_loss": result["final_loss"], "speed": speed}
        store.adapters.save(adapter.model_copy(update=finished))
        result |= {"adapter": adapter.id, "skipped": selection.skipped, "in_use": False}
        gc.collect()
        return result | (
            adapters.promote(store, self._tell, adapter) if order.trial else {"trial": None}
        )

    def _enrol(self, base: "Base", chosen: Material, rows: Selection, order: Order) -> Adapter:
        """It takes over an unfinished run's folder, and so its place if the two are the same."""
        store = self._store
        with store.db.transaction():
            if earlier := choosing.unfinished(store):
                store.adapters.delete(earlier.id)
            adapter = Adapter(
                id=earlier.id if earlier else store.adapters.new_id(),
                base_model=base.name,
                method=chosen.recipe.method or "",
                rows=len(rows.rows),
                name=order.name,
                unfinished=asdict(order),
            )
            store.adapters.save(adapter, {row.task for row in rows.rows})
        return adapter

    def _base(self) -> "Base":
        name = adapters.fetched_model(self._store, self._tell)
        self._tell(f"Loading {catalogue.label(name)}", None)
        from sayso.learning.tuning.base import Base

        return Base(name)

    def _train(
        self, base: "Base", lessons: Sequence["Lesson"], recipe: Recipe, out: Path
    ) -> dict[str, Any]:
        from sayso.learning.tuning.running import Setting, train_adapter

        sent = 0

        def report(tick: "Tick") -> None:
            nonlocal sent
            data = asdict(replace(tick, losses=tick.losses[sent:]))
            self._report(Progress(str(tick), tick.done, data))
            sent = tick.step

        setting = Setting(report=report, pace=self._pace, clock=self._pace.clock)
        return train_adapter(base, lessons, recipe, out, setting)


def _require_rows(selection: Selection) -> None:
    if not selection.rows:
        reasons = "; ".join(f"{reason} ({count})" for reason, count in selection.skipped.items())
        raise InputError(
            "There is nothing to train on yet. Give a reply a thumb, correct one, or approve a "
            "draft, and train again." + (f" Feedback skipped: {reasons}." if reasons else "")
        )
