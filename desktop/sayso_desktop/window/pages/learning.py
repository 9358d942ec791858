"""Learning: what the user has taught, training on it, the adapters, and export."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sayso.app import Adapter, LearningSummary, Progress
from sayso_desktop.window import wording
from sayso_desktop.window.pages.loss_plot import LossPlot
from sayso_desktop.window.pages.parts import Page, item, section, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import M, S
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Check, Select
from sayso_desktop.window.widgets.dialogs import pick_destination
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, refill, row

_FEEDBACK = {
    "decision": "Decisions",
    "up": "Good",
    "down": "Poor",
    "edit": "Edits",
    "pick": "Picks",
    "note": "Notes",
}
_FORMATS = {
    "sft": "Accepted work (SFT)",
    "dpo": "Preferred pairs (DPO)",
    "kto": "Good and poor answers (KTO)",
    "mlx": "Accepted work, for mlx-lm",
    "openai-sft": "Accepted work, for OpenAI",
    "openai-dpo": "Preferred pairs, for OpenAI",
    "events": "Every event",
}


class LearningPage(Page):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._learning = session.sayso.learning
        self._counts = {kind: Label("–", "title", wrap=False) for kind in _FEEDBACK}
        tiles = [
            (frame(column(count, Label(_FEEDBACK[kind], "small"), gap=0, margins=M), "card"), 1)
            for kind, count in self._counts.items()
        ]
        self._train = Button("Train", self._start_training, "primary", "lightning")
        self._material = Label(look="small")
        self._training = Busy(session.work, self._train)
        self._training.progressed.connect(self._plot_step)
        self.plot = LossPlot()
        self.plot.hide()
        self._adapters = column()
        self._roll_back = Button("Roll back", partial(session.do, self._learning.rollback))
        self._formats = Select("Export format")
        export = Button("Export…", self._choose_file, glyph="export")
        self._raw = Check("Keep personal details (secrets are always dropped)")
        self._exporting = Busy(session.work, export)
        super().__init__(
            "Learning",
            "Every thumb, edit and decision is a lesson. It stays on this device.",
            row(*tiles, gap=S),
            section(
                "Train",
                "Tunes the model on the work that you accepted, as a small adapter.",
                self._material,
                self.plot,
                self._training,
                action=self._train,
            ),
            section(
                "Adapters",
                "Each is what one training taught the model.",
                self._adapters,
                action=self._roll_back,
            ),
            section(
                "Export",
                "Your feedback as a dataset, with personal details replaced.",
                row((self._formats, 1), export),
                row(self._raw, STRETCH),
                self._exporting,
            ),
        )
        Watch(session, self, self._read_adapters, self._show_adapters)

    def showEvent(self, event: QShowEvent) -> None:
        self._session.work.call(self, self._learning.summary, self._show_summary)

    def _show_summary(self, summary: LearningSummary) -> None:
        for kind, label in self._counts.items():
            label.setText(f"{summary.feedback.get(kind, 0):,}")
            label.setAccessibleName(f"{_FEEDBACK[kind]}: {label.text()}")
        if examples := summary.rows["sft"]:
            self._material.setText(f"{wording.count(examples, 'example')} to learn from.")
        else:
            self._material.setText(
                "Nothing to learn from yet. Give a reply a thumb up, edit one, or approve a draft."
            )
        self._train.setEnabled(bool(examples) and not self._training.working)
        options = []
        for name in self._learning.formats:
            rows = f" · {wording.count(summary.rows[name], 'row')}" if name in summary.rows else ""
            options.append((_FORMATS.get(name, name) + rows, name))
        self._formats.offer(options, self._formats.currentData())

    def _start_training(self) -> None:
        self.plot.show_losses([])
        self._training.run("Starting…", self._learning.train, self._trained)

    def _plot_step(self, progress: Progress) -> None:
        if "loss" in progress.data:
            losses = [*self.plot.losses, progress.data["loss"]]
            self.plot.show_losses(losses, progress.data["steps"])

    def _trained(self, result: dict[str, Any]) -> None:
        rows = wording.count(result["rows"], "example")
        loss = f"The loss went from {result['first_loss']:.2f} to {result['final_loss']:.2f}"
        self._training.say(f"Trained on {rows}. {loss}, and the adapter is in use.", "good")

    def _read_adapters(self) -> tuple[list[Adapter], str | None]:
        return self._learning.adapters(), self._session.sayso.settings.adapter

    def _show_adapters(self, reading: tuple[list[Adapter], str | None]) -> None:
        adapters, in_use = reading
        rows = [self._adapter_row(each.id, each.id, _described(each), in_use) for each in adapters]
        rows.append(self._adapter_row(None, "No adapter", "The model as it came", in_use))
        refill(self._adapters, rows)
        self._roll_back.setVisible(in_use is not None)

    def _adapter_row(self, adapter: str | None, name: str, about: str, used: str | None) -> QWidget:
        control: QWidget
        if adapter == used:
            control = Label("In use", "advice", wrap=False)
            control.setContentsMargins(S, 0, S, 0)
        else:
            control = Button("Use", partial(self._session.do, partial(self._learning.use, adapter)))
            control.setAccessibleName(f"Use {name}")
        return well(item("sparkle" if adapter else "cpu", name, about, control))

    def _choose_file(self) -> None:
        pick_destination(self, f"sayso-{self._formats.currentData()}.jsonl", self._export)

    def _export(self, path: Path) -> None:
        form, raw = self._formats.currentData(), self._raw.isChecked()
        export = partial(self._learning.export, form, path, raw=raw)
        self._exporting.run("Exporting…", export, self._exported)

    def _exported(self, result: dict[str, Any]) -> None:
        rows, place = wording.count(result["written"], "row"), wording.place(Path(result["path"]))
        skipped = [f"Left out {number:,}: {why}." for why, number in result["skipped"].items()]
        self._exporting.say("\n".join([f"Wrote {rows} to {place}.", *skipped]), "good")


def _described(adapter: Adapter) -> str:
    facts = (
        wording.moment(adapter.created),
        wording.count(adapter.rows, "example"),
        f"loss {adapter.final_loss:.2f}",
        wording.model_name(adapter.base_model),
    )
    return " · ".join(facts)
