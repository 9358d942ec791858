"""Trains an adapter: on the feedback, to be used at once, or on a file, into a folder."""

import os
import secrets
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import Timeout

from sayso.errors import InputError, SaysoError
from sayso.learning import adapters
from sayso.learning.datasets import scrubbed_rows
from sayso.learning.reading import bad_rows, read_examples
from sayso.learning.recipe import Recipe
from sayso.learning.writing import check_folder
from sayso.models import catalogue
from sayso.models.downloads import fetch
from sayso.models.first_use import ensure_models
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.workers.jobs import Progress, Report

if TYPE_CHECKING:
    from sayso.learning.lora import Base
    from sayso.learning.objectives import Tokens
    from sayso.learning.trainer import StepReport


def run(
    store: Store,
    report: Report,
    recipe: dict[str, Any],
    data: str | None,
    out: str | None,
    raw: bool,
) -> dict[str, Any]:
    _give_way()
    training = _Training(store, report, Recipe(**recipe))
    if data and out:
        return training.on_file(Path(data), Path(out))
    try:
        with store.lock("training"):
            return training.on_feedback(raw)
    except Timeout:
        raise SaysoError("Sayso is training already. Wait for that run, or cancel it.") from None


class _Training:
    """Checks what it can before it loads torch, so that a mistake is reported at once."""

    def __init__(self, store: Store, report: Report, recipe: Recipe) -> None:
        self._store = store
        self._report = report
        self._recipe = recipe

    def on_file(self, data: Path, out: Path) -> dict[str, Any]:
        examples = read_examples(data)
        check_folder(out)
        base = self._base()
        rows = {place: base.tokens(example) for place, example in examples.items()}
        if too_long := {
            place: f"it has {len(row):,} tokens, and the model reads {base.context:,} at most"
            for place, row in rows.items()
            if len(row) > base.context
        }:
            raise bad_rows(data, too_long, "Shorten or remove what is named.")
        return self._train(base, list(rows.values()), out) | {"adapter": None, "skipped": {}}

    def on_feedback(self, raw: bool) -> dict[str, Any]:
        store = self._store
        if server := catalogue.chosen_server(store.settings.get()):
            raise InputError(
                f"The on-device model is the server “{server.name}”, which cannot load Sayso's "
                "adapters. Choose a built-in model, or train elsewhere on `sayso export`."
            )
        selection = scrubbed_rows(store, "demonstration", self._tell, raw=raw)
        if not selection.rows:
            raise _nothing_to_train_on(selection.skipped)
        base = self._base()
        tokenised = [(row.task, base.tokens(row.example)) for row in selection.rows]
        usable = [(task, row) for task, row in tokenised if len(row) <= base.context]
        too_long = Counter({"it is longer than the model reads": len(tokenised) - len(usable)})
        skipped = selection.skipped + too_long
        if not usable:
            raise _nothing_to_train_on(skipped)
        tasks, rows = zip(*usable, strict=True)
        name = "a" + secrets.token_hex(4)
        folder = store.adapters.folder(name)
        try:
            result = self._train(base, rows, folder)
            loss = result["final_loss"]
            adapter = Adapter(
                id=name, base_model=base.name, method="sft", rows=len(rows), final_loss=loss
            )
            with store.db.transaction():
                store.adapters.save(adapter, set(tasks))
                adapters.use(store, name)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return result | {"adapter": name, "skipped": dict(skipped.most_common())}

    def _base(self) -> "Base":
        if name := catalogue.chosen_model(self._store.settings.get()):
            fetch([name], self._tell)
        else:
            fetched = ensure_models(self._store, self._tell)
            name = fetched.model
            if fetched.notice:
                self._tell(fetched.notice, None)
        self._tell(f"Loading {catalogue.label(name)}", None)
        from sayso.learning.lora import Base

        return Base(name)

    def _train(self, base: "Base", rows: Sequence["Tokens"], out: Path) -> dict[str, Any]:
        from sayso.learning.lora import best_device, train_adapter
        from sayso.learning.objectives import sft

        device = best_device()
        done = train_adapter(base, rows, sft, self._recipe, out, device, self._stepped)
        facts = {"path": str(out), "model": base.name, "device": device, "rows": len(rows)}
        return facts | asdict(done)

    def _stepped(self, at: "StepReport") -> None:
        message = f"Training step {at.step} of {at.steps}, loss {at.loss:.2f}"
        self._report(Progress(message, at.step / at.steps, asdict(at)))

    def _tell(self, message: str, fraction: float | None) -> None:
        self._report(Progress(message, fraction))


def _give_way() -> None:
    """A task that runs meanwhile comes first."""
    if sys.platform != "win32":
        os.nice(5)


def _nothing_to_train_on(skipped: Counter[str]) -> InputError:
    reasons = "; ".join(f"{reason} ({count})" for reason, count in skipped.most_common())
    return InputError(
        "There is no accepted work to train on yet. Give a reply a thumb up, correct one, or "
        "approve a draft, and train again." + (f" Feedback skipped: {reasons}." if reasons else "")
    )
