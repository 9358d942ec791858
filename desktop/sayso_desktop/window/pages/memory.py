"""Memory: all that Sayso has learnt of the user, and how much it asks."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sayso.app import Remembered
from sayso_desktop.window.pages.interruptions import InterruptionChart
from sayso_desktop.window.pages.parts import Page, empty_state, section, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, L
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Check, Editor, Field, IconButton, Tabs
from sayso_desktop.window.widgets.dialogs import Dialog, confirm
from sayso_desktop.window.widgets.labels import Glyph, Label, Line
from sayso_desktop.window.widgets.layout import Flow, column, frame, refill, row

_GROUPS = {
    "permission": (
        "Standing permissions",
        "Only you give these. None covers deleting or sending.",
        "key",
    ),
    "preference": ("What you have told Sayso", "", "chat-text"),
    "habit": ("Habits", "Read from your edits.", "pencil-line"),
    "taste": ("Tastes", "Learnt from your picks.", "scales"),
    "answer": ("Answers", "So that you are not asked twice.", "question"),
    "procedure": ("Procedures", "From tasks that went well.", "list-numbers"),
}
_MOST_IN_A_GROUP = 30


class MemoryPage(Page):
    task_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        self._session = session
        self._memory = memory = session.sayso.memory
        self._all: list[Remembered] = []
        self._on = Check("Remember and recall")
        self._asking = Tabs({"rarely": "Rarely", "balanced": "Balanced", "often": "Often"})
        self._search = Field("Search memory", "Search")
        self._busy = Busy(session.work)
        self._groups = column(gap=L)
        chart = InterruptionChart()
        super().__init__(
            "Memory",
            "What Sayso has learnt about you. It holds nobody else's details.",
            section(
                "Questions",
                "How readily Sayso asks what it could do without. Changes and sends are separate.",
                chart,
                action=self._asking,
            ),
            Flow((self._search, 1), self._on, gap=L),
            self._busy,
            self._groups,
        )
        self._on.clicked.connect(lambda on: session.do(partial(memory.set_enabled, on)))
        self._asking.chosen.connect(lambda how: session.do(partial(memory.set_asking, how)))
        self._search.textChanged.connect(self._draw)
        session.settings_changed.connect(self._show_settings)
        self._show_settings()
        Watch(session, self, memory.all, self._show)
        Watch(session, self, lambda: [t.count for t in memory.interruptions()], chart.show_counts)

    def _show_settings(self) -> None:
        self._on.setChecked(self._session.settings.memory)
        self._asking.set_current(self._session.settings.asking)

    def _show(self, everything: list[Remembered]) -> None:
        self._all = everything
        self._draw()

    def _draw(self) -> None:
        words = self._search.text().casefold().split()
        found = [m for m in self._all if all(word in m.text.casefold() for word in words)]
        groups: list[QWidget] = []
        for kind, (title, about, glyph) in _GROUPS.items():
            own = [each for each in found if each.kind == kind]
            rows = [self._row(each, glyph) for each in own[:_MOST_IN_A_GROUP]]
            if rest := len(own) - len(rows):
                rows.append(Label(f"Search to find the other {rest:,}.", "small"))
            groups += [section(title, about, column(*rows))] if rows else []
        if self._all and not groups:
            groups.append(Label("No memory has those words.", "muted"))
        about = "Say “From now on, …”, edit a reply, or pick among options, and it shows here."
        refill(self._groups, groups or [empty_state("brain", "Nothing remembered yet", about)])

    def _row(self, each: Remembered, glyph: str) -> QWidget:
        origin = Line(f"From “{each.title}”", "small")
        words = column(Label(each.text), origin, gap=2)
        line = row(Glyph(icon(glyph), 1.4, centred=True), XS, (words, 1), gap=XS)
        go = partial(self.task_wanted.emit, each.task)
        controls: list[Button] = [IconButton("Open its task", "arrow-square-out", go)]
        if each.is_editable:
            turn = partial(self._session.do, partial(self._memory.pin, each.id, not each.pinned))
            pin = IconButton("Unpin" if each.pinned else "Pin", "push-pin", turn)
            if each.pinned:
                pin.set_glyph("push-pin-fill", "accent")
            controls += [IconButton("Edit", "pencil-simple", partial(self._edit, each)), pin]
        verb = "Revoke" if each.kind == "permission" else "Forget"
        controls.append(IconButton(verb, "trash", partial(self._offer_to_forget, each, verb)))
        for control in controls:
            control.setAccessibleDescription(each.text)
        return well(Flow((line, 1), frame(row(*controls, gap=XS))))

    def _edit(self, each: Remembered) -> None:
        editor = Editor("Memory", each.text, lines=3)
        busy = Busy(self._session.work, editor)
        dialog = Dialog(self, "Put it in your own words", [editor, busy], "Save")

        def save() -> None:
            change = partial(self._memory.edit, each.id, editor.text())
            busy.call("Checking it…", change, lambda _: dialog.accept())

        # The dialog stays until the words are taken, so that a refusal loses none of them.
        dialog.main_button.clicked.disconnect()
        dialog.main_button.clicked.connect(save)
        editor.setFocus()
        dialog.open()

    def _offer_to_forget(self, each: Remembered, verb: str) -> None:
        def forget() -> None:
            erase = partial(self._memory.forget, each.id)
            self._busy.call("Erasing…", erase, lambda _: self._session.poll())

        terms = Label("It is erased for good, also from the tasks that used it.", "muted")
        confirm(self, f"{verb} this?", [Label(each.text), terms], verb, forget, "danger")
