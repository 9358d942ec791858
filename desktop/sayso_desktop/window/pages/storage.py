"""Storage, in Settings: what is kept and for how long, backups, and erasing everything."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from sayso.app.storage import Aside
from sayso_desktop.window import wording
from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import M
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Field, Select, captioned
from sayso_desktop.window.widgets.dialogs import (
    Dialog,
    confirm,
    pick_destination,
    pick_files,
)
from sayso_desktop.window.widgets.labels import Label, Note
from sayso_desktop.window.widgets.layout import Flow, Part, column, refill

_PERIODS = {None: "Until I delete them", 365: "For a year", 30: "For 30 days", 7: "For a week"}
_WHAT_STAYS = "A task stays while it waits for you, or holds a rule or a pinned memory."
_ERASE = "erase"


class StorageSettings(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._storage = session.sayso.storage
        self._usage = Label(look="small")
        self._asides = column()
        self._period = Select("Keep tasks")
        self._period.activated.connect(self._choose_period)
        self._busy = Busy(session.work)
        buttons = Flow(
            Button("Back up", self._offer_backup, glyph="archive"),
            Button("Restore", self._pick_backup, glyph="clock-counter-clockwise"),
            Button("Erase everything", self._offer_to_erase, glyph="trash"),
        )
        place = well(item("hard-drives", "Data folder", wording.place(session.sayso.home)))
        period = column(captioned(self._period), Label(_WHAT_STAYS, "small"))
        self.setLayout(
            column(column(place, self._usage), period, buttons, self._busy, self._asides, gap=M)
        )
        self._watch = Watch(session, self, self._read, self._show)
        self._busy.ended.connect(self._watch.refresh)
        session.settings_changed.connect(self._show_period)
        self._show_period()

    def _read(self) -> tuple[str, list[tuple[Aside, str]]]:
        usage = self._storage.usage()
        sizes = [f"{name}: {wording.size(size)}." for name, size in usage.bytes.items()]
        asides = [(aside, wording.size(aside.bytes)) for aside in self._storage.asides()]
        return " ".join([f"{wording.count(usage.tasks, 'task')}.", *sizes]), asides

    def _show(self, reading: tuple[str, list[tuple[Aside, str]]]) -> None:
        self._usage.setText(reading[0])
        refill(self._asides, [self._row(*each) for each in reading[1]])

    def _row(self, aside: Aside, size: str) -> QWidget:
        when = wording.moment(aside.time)
        buttons = [Button("Discard", partial(self._offer_to_discard, aside), "quiet")]
        if aside.cause == "damaged":
            return well(item("warning", "A damaged database", f"{when} · {size}", *buttons))
        buttons.insert(0, Button("Go back", partial(self._offer_to_restore, aside.path), "quiet"))
        for button in buttons:
            button.setAccessibleDescription(f"The data from before a restore, {when}")
        return well(item("archive", "From before a restore", f"{when} · {size}", *buttons))

    def _show_period(self) -> None:
        days = self._session.settings.keep_days
        periods = _PERIODS | {days: _PERIODS.get(days) or f"For {wording.count(days or 0, 'day')}"}
        self._period.offer([(label, each) for each, label in periods.items()], days)

    def _choose_period(self) -> None:
        days = self._period.currentData()
        keep = partial(self._storage.keep_for, days)

        def save() -> None:
            self._busy.call("Saving…", keep, lambda _: self._session.poll())

        def ask(overdue: list[str]) -> None:
            if not overdue:
                self._session.do(keep)
                return
            self._show_period()  # Until they agree.
            title = f"Erase {wording.count(len(overdue), 'older task')} now?"
            terms = "What they taught Sayso goes too, and their changes can no longer be undone."
            confirm(self, title, [Label(terms, "muted")], "Erase", save, "danger")

        self._session.work.command(self, lambda: self._storage.overdue(days) if days else [], ask)

    def _offer_backup(self) -> None:
        first, again = _secret("Passphrase, if you want one"), _secret("The same again")
        differ = Label("The two differ.", "small")
        terms = (
            "It holds your tasks, memory, rules, settings and adapters, and no key, cookie or tool "
            "server. Without a passphrase, anyone who has the file can read it. A lost passphrase "
            "cannot be recovered."
        )
        body: list[Part] = [Label(terms, "muted"), captioned(first), captioned(again), differ]
        dialog = Dialog(self, "Back up", body, "Choose where")

        def compare() -> None:
            dialog.main_button.setEnabled(first.text() == again.text())
            differ.setVisible(not first.text().startswith(again.text()))

        def pick() -> None:
            write = partial(self._back_up, first.text() or None)
            pick_destination(self, self._storage.backup_name(), write)

        for field in (first, again):
            field.textChanged.connect(compare)
        first.returnPressed.connect(again.setFocus)
        again.returnPressed.connect(dialog.main_button.click)
        differ.hide()
        dialog.accepted.connect(pick)
        first.setFocus()
        dialog.open()

    def _back_up(self, passphrase: str | None, file: Path) -> None:
        def report(result: dict[str, Any]) -> None:
            tasks = wording.count(result["tasks"], "task")
            self._busy.say(f"Backed up {tasks} to {wording.place(Path(result['file']))}.", "good")

        # The picker has asked already, if the file is there.
        start = partial(self._storage.back_up, file, passphrase=passphrase, replace=True)
        self._busy.run("Backing up…", start, report)

    def _pick_backup(self) -> None:
        pick_files(self, lambda files: self._offer_to_restore(files[0]), "Choose a backup")

    def _offer_to_restore(self, backup: Path) -> None:
        def ask(is_sealed: bool) -> None:
            terms = (
                "Its tasks, memory and adapters take the place of the present ones, which are kept "
                "aside. Nothing is allowed afterwards that is not allowed now."
            )
            field = _secret("Passphrase") if is_sealed else None
            body: list[Part] = [Label(terms, "muted"), *([captioned(field)] if field else [])]
            title = "Go back to this data?" if backup.is_dir() else f"Restore {backup.name}?"
            dialog = Dialog(self, title, body, "Restore")
            dialog.accepted.connect(lambda: self._restore(backup, field.text() if field else None))
            if field:
                field.returnPressed.connect(dialog.accept)
            (field or dialog.cancel_button).setFocus()
            dialog.open()

        self._session.work.command(self, partial(self._storage.needs_passphrase, backup), ask)

    def _restore(self, backup: Path, passphrase: str | None) -> None:
        def report(result: dict[str, Any]) -> None:
            restored = f"Restored {wording.count(result['tasks'], 'task')}."
            self._busy.say("\n".join([restored, *result["notes"]]), "good")

        start = partial(self._storage.restore, backup, passphrase=passphrase)
        self._busy.run("Restoring…", start, report)

    def _offer_to_discard(self, aside: Aside) -> None:
        discard = partial(self._busy.call, "Erasing…", aside.discard, lambda _: None)
        terms = Label(f"{wording.place(aside.path)} is erased for good.", "muted")
        confirm(self, "Discard this data?", [terms], "Discard", discard, "danger")

    def _offer_to_erase(self) -> None:
        def erased(_: None) -> None:
            self._session.poll()
            self._session.told.emit("Everything is erased")

        goes = (
            "Every task, memory, rule, adapter, setting, key and log-in goes for good, with the "
            "data that is kept aside and your copy of the sample folder."
        )
        stays = "Your own folders, exports and backups stay, and so do downloaded models."
        word = Field(f"Type “{_ERASE}” to go on")
        body: list[Part] = [Note(goes, "warning"), Label(stays, "muted"), captioned(word)]
        dialog = Dialog(self, "Erase everything?", body, "Erase everything", "danger")
        dialog.main_button.setEnabled(False)
        word.textChanged.connect(
            lambda text: dialog.main_button.setEnabled(text.strip().lower() == _ERASE)
        )
        word.returnPressed.connect(dialog.main_button.click)
        dialog.accepted.connect(
            partial(self._busy.call, "Erasing…", self._storage.erase_everything, erased)
        )
        word.setFocus()
        dialog.open()


def _secret(name: str) -> Field:
    field = Field(name)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field
