"""One button, from feedback to a tried adapter: what it will take, and how it is going."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from sayso.app import Adapter, Job, Progress, Recipe, TrainingPlan
from sayso_desktop.window import wording
from sayso_desktop.window.pages.learning.comparing import Comparison
from sayso_desktop.window.pages.parts import item, section, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import L
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.chart import Chart
from sayso_desktop.window.widgets.controls import Button, Check, Field, Select, captioned
from sayso_desktop.window.widgets.fold import Fold
from sayso_desktop.window.widgets.labels import Label, Note
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, refill, row

KEEP_DETAILS = "Keep personal details (secrets are always dropped)"
NO_REMOTE = "Leave out what remote models wrote"

_METHODS = {
    "sft": "imitating the work that you accepted (SFT)",
    "dpo": "comparing what you preferred with what you did not (DPO)",
    "kto": "weighing good answers and poor ones (KTO)",
}


class LossPlot(Chart):
    def __init__(self) -> None:
        super().__init__("Loss by step", "Loss", "Step")
        self.show_losses([])

    def show_losses(self, losses: list[float], steps: int = 0) -> None:
        """`steps` is how many there will be in all."""
        self.losses = losses
        self.plot.setXRange(1, last := max(steps, len(losses), 2))
        self.count_along("bottom", last)
        self.curve.setData(list(range(1, len(losses) + 1)), losses)
        self.setVisible(bool(losses))
        if losses:
            self.setAccessibleDescription(f"From {losses[0]:.2f} to {losses[-1]:.2f}")


class Pausable(Busy):
    """A run that is cancelled keeps its place."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.work)
        self._cancel.set_label("Pause")

    def cancel(self) -> None:
        super().cancel()
        self._message.setText("Pausing…")


class Training(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._learning = session, session.sayso.learning
        self._only: list[int] | None = None
        self._taste = ""
        self._name = Field("Name for the adapter", "A name for this taste, to know it by in a mix")
        self._name.hide()
        self._reading: tuple[TrainingPlan, Adapter | None] | None = None
        self._train = Button("Train", self._start, "primary", "lightning")
        self._train.setEnabled(False)
        self._facts, self._advice, self._standing = Label(), Note(), column()
        self._busy = Pausable(session)
        self._busy.progressed.connect(self._plot_step)
        self._plot = LossPlot()
        self._comparison = Comparison(session)
        methods = [("Whatever suits the feedback", None), *((m.upper(), m) for m in _METHODS)]
        self._method = Select("Method", methods)
        self._idle = Check("Work only while this computer is idle")
        self._reasons = Check("Learn from my reasons too")
        self._local, self._raw = Check(NO_REMOTE), Check(KEEP_DETAILS)
        ticks = (self._idle, self._reasons, self._local, self._raw)
        options = frame(column(captioned(self._method), *(row(each, STRETCH) for each in ticks)))
        options.setParent(self)
        options.hide()
        card = section(
            "Train",
            "Tunes the model to your taste, as a small adapter. It is put to use only if it proves "
            "to be better.",
            self._facts,
            self._advice,
            self._standing,
            self._name,
            Fold(icon("sliders-horizontal"), "Options", "", lambda: options),
            self._plot,
            self._busy,
            action=self._train,
        )
        self.setLayout(column(card, self._comparison, gap=L))
        self._asked: Callable[[], TrainingPlan] = self._learning.plan
        self._watch = Watch(session, self, self._read, self._show)
        self._method.currentIndexChanged.connect(self._replan)
        self._local.toggled.connect(self._replan)
        self._busy.ended.connect(self._ended)

    def narrow(self, feedback: list[int] | None, taste: str) -> None:
        """Train on some of the feedback alone, to get an adapter for one taste.

        `taste` may quote a task, so it is shown but not made the adapter's name, which is stored.
        """
        self._only, self._taste = feedback, taste
        self._name.clear()
        self._name.setHidden(feedback is None)
        self._replan()
        self._draw()

    def _recipe(self) -> Recipe:
        return Recipe(self._method.currentData(), rationale=0.2 * self._reasons.isChecked())

    def _replan(self) -> None:
        """The widgets are read here, since the plan is made on another thread."""
        remote = not self._local.isChecked()
        self._asked = partial(self._learning.plan, self._recipe(), only=self._only, remote=remote)
        self._watch.refresh()

    def _read(self) -> tuple[TrainingPlan, Adapter | None]:
        return self._asked(), self._learning.paused()

    def _show(self, reading: tuple[TrainingPlan, Adapter | None]) -> None:
        self._reading = reading
        self._draw()

    def _draw(self) -> None:
        if self._reading is None:
            return
        (plan, paused), working = self._reading, self._busy.working
        self._facts.setText(_facts(plan))
        advice = "" if working else _advice(plan)
        if advice != self._advice.text():
            self._advice.say(advice, "well")
        self._train.set_label("Train for this model" if plan.earlier_model else "Train")
        self._train.setEnabled(bool(plan.rows) and not working)
        standing = []
        if self._only is not None and not working:
            everything = Button("Use all feedback", partial(self.narrow, None, ""), "quiet")
            standing.append(item("funnel", self._taste, "Only this feedback", everything))
        if paused and not working:
            give_up = partial(self._session.do, partial(self._learning.adapters.delete, paused.id))
            controls = Button("Give up", give_up, "quiet"), Button("Resume", self._resume)
            about = f"{wording.moment(paused.created)} · {wording.count(paused.rows, 'row')}"
            standing.append(item("pause", "Training is paused", about, *controls))
        refill(self._standing, [well(each) for each in standing])

    def _start(self) -> None:
        train = partial(
            self._learning.train,
            self._recipe(),
            only=self._only,
            name=self._name.text().strip(),
            raw=self._raw.isChecked(),
            remote=not self._local.isChecked(),
        )
        self._run(train)

    def _resume(self) -> None:
        self._run(self._learning.resume)

    def _run(self, start: Callable[..., Job]) -> None:
        self._plot.show_losses([])
        self._comparison.hide()
        self._busy.run("Starting…", partial(start, when_idle=self._idle.isChecked()), self._trained)
        self._draw()

    def _plot_step(self, progress: Progress) -> None:
        if losses := progress.data.get("losses"):
            self._plot.show_losses(self._plot.losses + losses, progress.data["steps"])

    def _ended(self) -> None:
        self._watch.refresh()
        self._draw()

    def _trained(self, result: dict[str, Any]) -> None:
        loss = f"The loss went from {result['first_loss']:.2f} to {result['final_loss']:.2f}"
        self._busy.say(f"Trained on {wording.count(result['rows'], 'row')}. {loss}.", "good")
        if result["trial"]:
            self._comparison.present(result)


def _facts(plan: TrainingPlan) -> str:
    if not plan.rows:
        return "Nothing to learn from yet. Give a reply a thumb, edit one, or approve a draft."
    sentences = [f"{wording.count(plan.rows, 'row')} to learn from, by {_METHODS[plan.method]}."]
    if plan.kept_back:
        sentences.append(f"Another {plan.kept_back:,} will test the result.")
    if plan.seconds and plan.memory:
        minutes = wording.count(max(round(plan.seconds / 60), 1), "minute")
        sentences.append(f"About {minutes}, and {wording.size(plan.memory)} of memory.")
    return " ".join(sentences)


def _advice(plan: TrainingPlan) -> str:
    if plan.earlier_model:
        model = wording.model_name(plan.earlier_model)
        return f"Your adapters are for {model}. Your feedback is kept, so you can train again."
    if plan.rows and plan.tasks_needed:
        return (
            f"To prove an adapter better, Sayso needs feedback on "
            f"{wording.count(plan.tasks_needed, 'more task')}. You can train now, and judge it "
            "yourself."
        )
    return ""
