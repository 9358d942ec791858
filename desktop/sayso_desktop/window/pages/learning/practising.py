"""Practice: how long and on what, how it is going, and what came of it."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from sayso.app import Adapter, Job
from sayso_desktop.browser import OffscreenBrowser
from sayso_desktop.window import wording
from sayso_desktop.window.pages.learning.comparing import LOOKS
from sayso_desktop.window.pages.learning.training import Pausable
from sayso_desktop.window.pages.parts import item, section, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import L, M
from sayso_desktop.window.widgets.controls import Button, IconButton, Select, captioned
from sayso_desktop.window.widgets.dialogs import confirm, pick_folder
from sayso_desktop.window.widgets.labels import Label, Note
from sayso_desktop.window.widgets.layout import Flow, column, frame, refill

_LENGTHS = {"10 minutes": 10, "30 minutes": 30, "1 hour": 60, "2 hours": 120, "8 hours": 480}
_USUAL = "30 minutes"


class _Reading(NamedTuple):
    minutes_left: float | None
    latest: Adapter | None
    """The newest adapter that came from practice."""
    in_use: str | None


class Practising(QWidget):
    def __init__(self, session: Session, open_adapters: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._open_adapters = session, open_adapters
        self._reading: _Reading | None = None
        self._folders: list[Path] = []
        self._length = Select("How long", list(_LENGTHS.items()))
        self._length.setCurrentText(_USUAL)
        self._teacher = Select("Teacher")
        self._copies, self._standing, self._outcome = column(), column(), column()
        choose = partial(pick_folder, self, "A folder to practise on a copy of", self._add)
        add = Button("Add a folder to copy…", choose, glyph="folder-plus")
        self._own = frame(column(self._copies, Flow(add)))
        self._samples_only = Label("With a teacher, practice keeps to Sayso's samples.", "muted")
        self._settings = frame(
            column(
                Flow((captioned(self._length), 1), (captioned(self._teacher), 1), gap=M),
                self._own,
                self._samples_only,
                gap=M,
            )
        )
        self._start_button = Button("Start practice", self._offer_to_start, "primary", "barbell")
        self._start_button.setEnabled(False)
        self._busy = Pausable(session)
        self._busy.guard(self._settings)
        card = section(
            "Practice",
            "Sayso sets itself tasks on made-up sites and on copies of folders, and learns from "
            "what works. No real file or site is touched. The adapter that comes of it is put to "
            "use only if it proves to be better.",
            self._settings,
            self._standing,
            self._busy,
            action=self._start_button,
        )
        self.setLayout(column(card, self._outcome, gap=L))
        self._teacher.currentIndexChanged.connect(self._offer_folders)
        self._list_teachers()
        session.settings_changed.connect(self._list_teachers)
        self._watch = Watch(session, self, self._read, self._show)
        self._busy.ended.connect(self._ended)

    def _list_teachers(self) -> None:
        chosen = self._teacher.currentData()
        self._teacher.clear()
        self._teacher.addItem("None: nothing leaves this device", None)
        for name in self._session.settings.remotes:
            self._teacher.addItem(name, name)
        self._teacher.setCurrentIndex(max(self._teacher.findData(chosen), 0))

    def _offer_folders(self) -> None:
        is_taught = self._teacher.currentData() is not None
        self._own.setHidden(is_taught)
        self._samples_only.setHidden(not is_taught)

    def _add(self, folder: Path) -> None:
        self._list_folders([*dict.fromkeys([*self._folders, folder])])

    def _list_folders(self, folders: list[Path]) -> None:
        self._folders = folders
        rows: list[QWidget] = []
        for folder in folders:
            others = partial(self._list_folders, [each for each in folders if each != folder])
            leave_out = IconButton(f"Leave out {folder.name}", "x", others)
            rows.append(well(item("folder", folder.name, wording.place(folder), leave_out)))
        refill(self._copies, rows)

    def _read(self) -> _Reading:
        sayso = self._session.sayso
        latest = next((each for each in sayso.learning.adapters.all() if each.practice), None)
        return _Reading(sayso.practice.paused(), latest, sayso.settings.adapter)

    def _show(self, reading: _Reading) -> None:
        before, self._reading = self._reading, reading
        if before is None or before[1:] != reading[1:]:
            latest = reading.latest
            refill(self._outcome, [self._report(latest, reading.in_use)] if latest else [])
        self._draw()

    def _draw(self) -> None:
        if self._reading is None:
            return
        left, working = self._reading.minutes_left, self._busy.working
        is_paused = left is not None and not working
        self._start_button.setEnabled(left is None and not working)
        self._settings.setHidden(is_paused)
        standing: list[QWidget] = []
        if is_paused:
            discard = Button("Discard", self._offer_to_discard, "quiet")
            resume = Button("Resume", partial(self._run, self._session.sayso.practice.resume))
            about = f"{wording.count(math.ceil(left or 0), 'minute')} to go"
            standing.append(well(item("pause", "Practice is paused", about, discard, resume)))
        refill(self._standing, standing)

    def _report(self, adapter: Adapter, in_use: str | None) -> QWidget:
        adapters = self._session.sayso.learning.adapters
        parts: list[QWidget] = (
            [Label(each) for each in adapter.practice.report] if adapter.practice else []
        )
        if trial := adapter.trial:
            parts.append(Note(adapters.describe(trial), LOOKS[trial.verdict]))
        if adapter.id == in_use:
            switch = Button("In use: roll back", partial(self._session.do, adapters.rollback))
        else:
            use = partial(self._session.do, partial(adapters.use, adapter.id))
            switch = Button("Use this adapter", use)
        return section(
            "The latest practice",
            f"{wording.moment(adapter.created)} · adapter {adapter.id}",
            *parts,
            Flow(switch, Button("Show all adapters", self._open_adapters, "quiet")),
        )

    def _offer_to_start(self) -> None:
        sayso, teacher = self._session.sayso, self._teacher.currentData()
        minutes, folders = self._length.currentData(), () if teacher else tuple(self._folders)
        start = partial(sayso.practice.start, minutes, folders=folders, teacher=teacher)

        def ask(terms: str) -> None:
            agreed = partial(self._run, start)
            confirm(self, f"Let {teacher} teach?", [Label(terms)], "Agree and start", agreed)

        if teacher is None:
            self._run(start)
        else:
            self._session.work.command(self, partial(sayso.remotes.terms_of_teaching, teacher), ask)

    def _offer_to_discard(self) -> None:
        def discard() -> None:
            self._session.do(self._session.sayso.practice.discard)
            self._watch.refresh()

        loss = Label("What it has learnt so far is lost. Your adapters stay as they are.", "muted")
        confirm(self, "Discard this practice?", [loss], "Discard it", discard, "danger")

    def _run(self, start: Callable[..., Job]) -> None:
        """Practice has a browser of its own, with none of the pane's pages or cookies."""
        self._busy.run("Starting…", lambda: start(browser=OffscreenBrowser()), self._practised)
        self._draw()

    def _ended(self) -> None:
        self._watch.refresh()
        self._draw()

    def _practised(self, result: dict[str, Any]) -> None:
        if result["adapter"]:
            self._busy.say("Practice has finished. Its report is below.", "good")
        else:
            self._busy.say(" ".join(result["report"]), "well")
