"""The adapters: using, trying, mixing, importing and exporting them."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from sayso.app import Adapter
from sayso_desktop.window import wording
from sayso_desktop.window.pages.learning.comparing import Comparison
from sayso_desktop.window.pages.parts import item, section, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import L, S, em
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, IconButton, Select, captioned, pop_up
from sayso_desktop.window.widgets.dialogs import Dialog, confirm, pick_destination, pick_folder
from sayso_desktop.window.widgets.labels import Label, Line, Note, set_tip
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, refill, row

_FORMATS = {"peft": "PEFT (transformers)", "mlx": "mlx-lm", "gguf": "GGUF (Ollama, llama.cpp)"}
_VERDICTS = {"better": "proved better", "unsure": "not proved", "worse": "proved worse"}


class _Weight(QSlider):
    """In tenths."""

    def __init__(self, name: str, weight: float) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(-10, 15)
        self.setAccessibleName(f"Weight of {name}")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.figure = Label(look="small", wrap=False)
        self.figure.setFixedWidth(em(3))
        self.valueChanged.connect(self._show_figure)
        self.setValue(round(10 * weight))
        self._show_figure()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _show_figure(self) -> None:
        self.figure.setText(f"{self.value() / 10:.0%}")


class AdapterList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._adapters = session, session.sayso.learning.adapters
        self._list, self._sliders = column(), column()
        self._weights: dict[str, _Weight] = {}
        self._roll_back = Button("Roll back", partial(session.do, self._adapters.rollback))
        choose = partial(pick_folder, self, "A PEFT or mlx-lm adapter", self._import)
        bring = Button("Import…", choose, glyph="download-simple")
        mix = Button("Use this mix", self._mix)
        self._busy = Busy(session.work, bring, mix)
        self._comparison = Comparison(session)
        about = "Each is what one training taught the model."
        listed = section(
            "Adapters", about, self._list, self._busy, row(bring, STRETCH), action=self._roll_back
        )
        about = "Blend adapters for separate tastes. Below 0, a taste is reversed."
        self._mixer = section("Mix", about, self._sliders, action=mix)
        self._mixer.hide()
        self.setLayout(column(listed, self._comparison, self._mixer, gap=L))
        Watch(session, self, self._read, self._show)

    def _read(self) -> tuple[list[Adapter], str | None, str | None]:
        sayso = self._session.sayso
        return self._adapters.all(), sayso.settings.adapter, sayso.models.current().name

    def _show(self, reading: tuple[list[Adapter], str | None, str | None]) -> None:
        adapters, in_use, model = reading
        alone = item("cpu", "No adapter", "The model as it came", self._use(None, in_use))
        refill(self._list, [*(self._row(each, in_use) for each in adapters), well(alone)])
        self._roll_back.setHidden(in_use is None)
        used = next((each.parts or {each.id: 1.0} for each in adapters if each.id == in_use), {})
        plain = [each for each in adapters if each.base_model == model and not each.parts]
        self._weights = {each.id: _Weight(_title(each), used.get(each.id, 0)) for each in plain}
        lines = [
            frame(row((Line(_title(each), yielding=True), 1), (weight, 2), weight.figure))
            for each, weight in zip(plain, self._weights.values(), strict=True)
        ]
        refill(self._sliders, list[QWidget](lines))
        self._mixer.setHidden(not plain)

    def _row(self, adapter: Adapter, in_use: str | None) -> QWidget:
        def offer() -> None:
            entries = [
                ("Compare before and after", "columns", partial(self._compare, adapter)),
                ("Export…", "export", partial(self._offer_export, adapter)),
                ("Delete", "trash", partial(self._offer_to_delete, adapter)),
            ]
            pop_up(more, entries)

        more = IconButton(f"More for {adapter.id}", "dots-three", offer)
        use = self._use(adapter.id, in_use)
        box = well(item("sparkle", _title(adapter), _described(adapter), use, more))
        set_tip(box, self._adapters.describe(adapter.trial) if adapter.trial else "")
        return box

    def _use(self, adapter: str | None, in_use: str | None) -> QWidget:
        if adapter == in_use:
            label = Label("In use", "advice", wrap=False)
            label.setContentsMargins(S, 0, S, 0)
            return label
        button = Button("Use", partial(self._session.do, partial(self._adapters.use, adapter)))
        button.setAccessibleName(f"Use {adapter or 'no adapter'}")
        return button

    def _compare(self, adapter: Adapter) -> None:
        self._comparison.hide()
        start = partial(self._adapters.evaluate, adapter.id)
        self._busy.run("Starting…", start, self._comparison.present)

    def _mix(self) -> None:
        def use(result: dict[str, Any]) -> None:
            self._session.do(partial(self._adapters.use, result["adapter"]))

        weights = {adapter: slider.value() / 10 for adapter, slider in self._weights.items()}
        self._busy.run("Mixing…", partial(self._adapters.mix, weights), use)

    def _import(self, folder: Path) -> None:
        def tell(_: object) -> None:
            self._busy.say("Imported. Compare it before you use it.", "good")

        self._busy.run("Importing…", partial(self._adapters.import_from, folder), tell)

    def _offer_export(self, adapter: Adapter) -> None:
        formats = Select("Adapter format", [(label, name) for name, label in _FORMATS.items()])

        def choose() -> None:
            form = formats.currentData()
            name = f"{adapter.id}.gguf" if form == "gguf" else f"{adapter.id}-{form}"
            pick_destination(self, name, partial(self._export, adapter, form))

        warning, title = Note(self._adapters.export_warning, "warning"), f"Export {_title(adapter)}"
        dialog = Dialog(self, title, [warning, captioned(formats)], "Choose a place…")
        dialog.accepted.connect(choose)
        dialog.open()

    def _export(self, adapter: Adapter, form: str, path: Path) -> None:
        start = partial(self._adapters.export, adapter.id, form, path)
        done = f"Wrote {wording.place(path)}."
        self._busy.run("Exporting…", start, lambda _: self._busy.say(done, "good"))

    def _offer_to_delete(self, adapter: Adapter) -> None:
        delete = partial(self._session.do, partial(self._adapters.delete, adapter.id))
        terms = Label("Your feedback stays, so you can train another.", "muted")
        confirm(self, f"Delete {_title(adapter)}?", [terms], "Delete", delete, "danger")


def _title(adapter: Adapter) -> str:
    return f"{adapter.name} ({adapter.id})" if adapter.name else adapter.id


def _described(adapter: Adapter) -> str:
    how = "from practice" if adapter.practice else adapter.method.upper()
    made = f"{wording.count(adapter.rows, 'row')}, {how}"
    parts = " + ".join(f"{weight:.0%} {name}" for name, weight in adapter.parts.items())
    facts = (
        wording.moment(adapter.created),
        parts or (made if adapter.rows else adapter.method),
        _VERDICTS[adapter.trial.verdict] if adapter.trial else "not tried",
        wording.model_name(adapter.base_model),
    )
    return " · ".join(facts)
