"""The feedback as a dataset: a look at its first rows, and the files."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from sayso.app import Job
from sayso_desktop.window import wording
from sayso_desktop.window.pages.learning.training import KEEP_DETAILS, NO_REMOTE
from sayso_desktop.window.pages.parts import section, well
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import em
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Check, Select
from sayso_desktop.window.widgets.dialogs import pick_destination
from sayso_desktop.window.widgets.layout import STRETCH, Flow, column, refill, row
from sayso_desktop.window.widgets.text import TextBlock

_FORMATS = {
    "sft": "Accepted work (SFT)",
    "dpo": "Preferred pairs (DPO)",
    "kto": "Good and poor answers (KTO)",
    "mlx": "Accepted work, for mlx-lm",
    "openai-sft": "Accepted work, for OpenAI",
    "openai-dpo": "Preferred pairs, for OpenAI",
    "events": "Every event",
}


class Exporting(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._learning = session.sayso.learning
        self._formats = Select("Export format")
        self._suffix = Select("Kind of file", [("JSON Lines", ".jsonl"), ("Parquet", ".parquet")])
        self._ticks = {
            "card": Check("Add a dataset card"),
            "split": Check("Write a folder, with separate training and test files"),
            "explain": Check("Have the model guess each missing reason (marked as its own)"),
            "raw": Check(KEEP_DETAILS),
        }
        self._ticks["card"].setChecked(True)
        self._local = Check(NO_REMOTE)
        preview = Button("Preview", self._preview, glyph="eye")
        export = Button("Export…", self._choose_file, "primary", "export")
        self._busy, self._rows = Busy(session.work, preview, export), column()
        card = section(
            "Export",
            "Your feedback as a dataset, with personal details replaced.",
            Flow((self._formats, 2), (self._suffix, 1)),
            column(self._local, *self._ticks.values()),
            row(STRETCH, preview, export),
            self._busy,
            self._rows,
        )
        self.setLayout(column(card))

    def show_counts(self, rows: Mapping[str, int]) -> None:
        options = []
        for name in self._learning.formats:
            count = f" · {wording.count(rows[name], 'row')}" if name in rows else ""
            options.append((_FORMATS.get(name, name) + count, name))
        self._formats.offer(options, self._formats.currentData())

    def hideEvent(self, event: QHideEvent) -> None:
        refill(self._rows, [])  # Its text may be erased meanwhile.

    def _job(self, path: Path | None) -> Callable[[], Job]:
        options: dict[str, Any] = {name: tick.isChecked() for name, tick in self._ticks.items()}
        form, remote = self._formats.currentData(), not self._local.isChecked()
        return partial(self._learning.export, form, path, remote=remote, **options)

    def _preview(self) -> None:
        self._busy.run("Preparing a preview…", self._job(None), self._previewed)

    def _previewed(self, result: dict[str, Any]) -> None:
        texts = [json.dumps(each, ensure_ascii=False, indent=2) for each in result["preview"]]
        refill(self._rows, [well(TextBlock("Row", text, tallest=em(14))) for text in texts])
        said = "The first rows, as they would be written." if texts else "There are no rows."
        self._busy.say("\n".join([said, *_skipped(result)]), "well")

    def _choose_file(self) -> None:
        name = f"sayso-{self._formats.currentData()}{self._suffix.currentData()}"
        pick_destination(self, name, self._export)

    def _export(self, path: Path) -> None:
        self._busy.run("Exporting…", self._job(path), self._exported)

    def _exported(self, result: dict[str, Any]) -> None:
        rows, place = wording.count(result["written"], "row"), wording.place(Path(result["path"]))
        self._busy.say("\n".join([f"Wrote {rows} to {place}.", *_skipped(result)]), "good")


def _skipped(result: dict[str, Any]) -> list[str]:
    return [f"Left out {number:,}: {why}." for why, number in result["skipped"].items()]
