"""Rules: adding them, reviewing them, and what each has stopped."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from sayso.app import Conflict, Policy, Standing
from sayso_desktop.window import wording
from sayso_desktop.window.conversation.composer import local_paths
from sayso_desktop.window.pages.parts import Page, empty_state, section
from sayso_desktop.window.pages.rules.rows import policy_row, rule_row
from sayso_desktop.window.pages.rules.trial import Trial
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import L
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button, Field
from sayso_desktop.window.widgets.dialogs import pick_files
from sayso_desktop.window.widgets.labels import Label, Note
from sayso_desktop.window.widgets.layout import Flow, column, refill

_MOST_IN_A_GROUP = 60
_WORTH_SEARCHING = 8


@dataclass(frozen=True)
class _Reading:
    rules: list[Standing]
    conflicts: list[Conflict]
    policies: list[Policy]


class RulesPage(Page):
    task_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        self._session = session
        self._rules = rules = session.sayso.rules
        self._shown = _Reading([], [], [])
        hint = "Never delete anything in the Contracts folder"
        self._words = Field("New rule", hint, self._write)
        write = Button("Add rule", self._write, "primary", "plus")
        pick = partial(pick_files, self, self._read, "Choose policy documents")
        choose = Button("Add a document", pick, glyph="file-plus")
        self._busy = Busy(session.work, write, choose)
        self._search = Field("Search rules", "Search")
        self._to_review = column()
        self._groups = column(gap=L)
        about = "Type one, or drop a policy here: PDF, Word, Markdown or text. You review it first."
        super().__init__(
            "Rules",
            "What Sayso must not do, and what it must ask about. A rule beats any permission.",
            section("Add rules", about, Flow((self._words, 1), write), self._busy, action=choose),
            self._to_review,
            Trial(session),
            self._search,
            self._groups,
        )
        self.setAcceptDrops(True)
        self._search.hide()
        self._search.textChanged.connect(self._draw)
        Watch(
            session,
            self,
            lambda: _Reading(rules.all(), rules.conflicts(), rules.policies()),
            self._show,
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._session.work.command(self, self._rules.changed, self._read)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._read([Path(each) for each in local_paths(event.mimeData())])

    def _write(self) -> None:
        def added(ids: list[int]) -> None:
            self._words.clear()
            self._session.poll()
            known = {each.rule.id for each in self._shown.rules if not each.needs_review}
            if known.issuperset(ids):
                self._busy.say("You have that rule already, so the two were merged.", "well")

        self._busy.call("Reading it…", partial(self._rules.write, self._words.text()), added)

    def _read(self, paths: list[Path]) -> None:
        def read(result: dict[str, list[int]]) -> None:
            self._session.poll()
            found = wording.count(len(result["rules"]), "rule") if result["rules"] else "no rules"
            self._busy.say(f"Found {found} in {paths[0].name}.", "well")
            self._read(paths[1:])

        if paths:
            self._busy.run(f"Reading {paths[0].name}…", partial(self._rules.add, paths[0]), read)

    def _show(self, reading: _Reading) -> None:
        self._shown = reading
        self._search.setVisible(len(reading.rules) > _WORTH_SEARCHING or bool(self._search.text()))
        self._draw()

    def _draw(self) -> None:
        shown, words = self._shown, self._search.text().casefold().split()
        found = [s for s in shown.rules if all(word in s.rule.text.casefold() for word in words)]
        waiting = [each for each in found if each.needs_review]
        ids = [each.rule.id for each in waiting]
        groups: list[QWidget] = []
        to_review: list[QWidget] = []
        if waiting:
            accept = partial(self._session.do, partial(self._rules.accept, ids))
            about = "Check how each was read. Nothing changes until you accept it."
            button = Button("Accept all", accept, "primary", "check")
            to_review.append(self._group("To review", about, waiting, button))
        if settled := [each for each in found if not each.needs_review]:
            on = sum(each.rule.is_in_force for each in settled)
            groups.append(self._group("Your rules", f"{on:,} of {len(settled):,} on.", settled))
        if not shown.rules:
            about = "Sayso checks every step against your rules, whichever model is working."
            groups.append(empty_state("prohibit", "No rules yet", about))
        elif not found:
            groups.append(Label("No rule has those words.", "muted"))
        if shown.policies:
            rows = (policy_row(self._session, self, each, shown.rules) for each in shown.policies)
            about = "When one changes, its new rules come up for review."
            groups.append(section("Documents", about, column(*rows)))
        refill(self._to_review, to_review)
        refill(self._groups, groups)

    def _group(
        self, title: str, about: str, rules: list[Standing], action: QWidget | None = None
    ) -> QWidget:
        texts = {each.rule.id: each.rule.text for each in self._shown.rules}
        rows: list[QWidget] = []
        for each in rules[:_MOST_IN_A_GROUP]:
            own = (c for c in self._shown.conflicts if each.rule.id in (c.stricter, c.looser))
            notes = [Note(conflict.why, "warning") for conflict in own][:3]
            before = texts.get(each.rule.replaces or 0, "") if each.needs_review else ""
            rows.append(rule_row(self._session, self, each, before, notes, self.task_wanted.emit))
        if rest := len(rules) - len(rows):
            rows.append(Label(f"Search to find the other {rest:,}.", "small"))
        return section(title, about, column(*rows), action=action)
