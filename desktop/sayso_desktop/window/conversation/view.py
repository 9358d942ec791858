"""The middle of the window: follows one task's log, and sends it the user's commands."""

from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from sayso.app import Live
from sayso.events import Decision, Event, Notice, Reply, Request, State
from sayso_desktop.window.conversation.composer import Composer, Draft, Writer, local_paths
from sayso_desktop.window.conversation.narration import Narrator
from sayso_desktop.window.conversation.start import Start
from sayso_desktop.window.conversation.tail import Tail
from sayso_desktop.window.conversation.timeline import (
    Effect,
    Entry,
    Folded,
    Said,
    state_of,
    timeline,
    waiting_decision,
)
from sayso_desktop.window.conversation.transcript import Transcript
from sayso_desktop.window.folders import offer_to_grant
from sayso_desktop.window.review.panel import Panel
from sayso_desktop.window.review.source import SourceView
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import L
from sayso_desktop.window.widgets.focus import reveal
from sayso_desktop.window.widgets.labels import announce, is_heard
from sayso_desktop.window.widgets.layout import column, gutter, row

if TYPE_CHECKING:  # What only a task needs is imported late, to keep the start quick.
    from sayso_desktop.window.conversation.card import DecisionCard

_HINTS = {"running": "Add something, or change course", "waiting": "Or ask for something else"}
_NOT_HERE = "Nothing was sent. Do this on the page itself, or choose Never mind first."


class Conversation(QWidget):
    task_started = Signal(str)
    plan_wanted = Signal()

    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self.task: str | None = None
        self.state: State = "done"
        self.is_private = False
        self.card: DecisionCard | None = None
        self._session = session
        self._tasks = session.sayso.tasks
        self._panel = panel
        self.source = SourceView(session, panel)
        self._events: list[Event] = []
        self._starting = False
        self._narrator = Narrator()
        self._began_before_card = False
        """The words in the composer were begun before the question came, so are no answer to it."""
        self._drafts: dict[str | None, Draft] = {}
        self.composer = Composer(session)
        self._start = Start(session)
        self._tail = Tail(self._resume)
        self._transcript = Transcript(self._widget_for, self._tail)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._start)
        self._stack.addWidget(self._transcript)
        self._foot = row(self.composer)
        self.setLayout(column((self._stack, 1), self._foot, gap=0))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.composer)
        self.composer.submitted.connect(self._submit)
        self.composer.input.textChanged.connect(self._typed)
        self.composer.input.paged.connect(self._transcript.turn_page)
        self.composer.stop_wanted.connect(self.stop)
        self.composer.folder_given.connect(partial(offer_to_grant, session, self))
        self._start.suggested.connect(self._suggest)
        panel.marked.connect(self._mark)
        session.changed.connect(self._follow)
        self._draw()

    def open(self, task: str | None) -> None:
        """Show a task, or the start of a new one. What was typed for each is kept."""
        if task == self.task:
            return
        self._drafts[self.task] = self.composer.draft
        self.task, self._events = task, self._tasks.events(task) if task else []
        self.is_private = bool(task and self._events and self._tasks.get(task).private)
        self.composer.set_draft(self._drafts.pop(task, _draft_after(self._events)))
        self._panel.dismiss()
        self._narrator = Narrator()
        self._transcript.clear()
        self._stack.setCurrentWidget(self._transcript if task else self._start)
        self._draw()
        self._begin_afresh()  # What was kept for this task may well be its answer.
        self._follow()

    def go_to(self, event: int) -> None:
        """A task that is under way stays at its end, where it may need the user."""
        if self.state not in ("running", "waiting"):
            self._transcript.go_to(event)

    def try_shop(self) -> None:
        self._start.try_shop()

    def forget(self, task: str) -> None:
        self._drafts.pop(task, None)

    def stop(self) -> None:
        if self.task and self.state == "running":
            self._session.do(partial(self._tasks.stop, self.task))

    def go_to_decision(self) -> None:
        if self.card:
            self._transcript.follow()
            self.card.take_focus()
            reveal(self.window().focusWidget() or self.card)

    def copy_reply(self) -> None:
        """The latest one, as it stands."""
        from sayso_desktop.window.conversation.reply import copy_reply

        said = [entry for entry in timeline(self._events).values() if isinstance(entry, Said)]
        if said:
            copy_reply(self._session, said[-1].versions[said[-1].standing].text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = gutter(self.width())
        self._foot.setContentsMargins(side, 0, side, L)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()):
            event.acceptProposedAction()
            self.composer.light_up(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.composer.light_up(self.composer.input.hasFocus())

    def dropEvent(self, event: QDropEvent) -> None:
        self.composer.attach(local_paths(event.mimeData()))

    def _follow(self) -> None:
        live = self._tasks.live(self.task) if self.task else None
        after = self._events[-1].id if self._events else 0
        if fresh := self._tasks.events(self.task, after) if self.task else []:
            if any(isinstance(event, Notice) for event in fresh):
                # Erasing rewrites earlier events, and always ends with a notice.
                self._events = self._tasks.events(self.task or "")
            else:
                self._events += fresh
        if live and live.text and self._has_just_said(live.text):
            live = replace(live, text="")
        self._narrate(fresh, live)
        if fresh:
            self._draw()
        self._tail.show_state(self.state, live)

    def _narrate(self, fresh: list[Event], live: Live | None) -> None:
        if is_heard() and self.isVisible():
            running = state_of(self._events) == "running"
            for words in self._narrator.tell(fresh, live if running else None):
                announce(self, words)

    def _has_just_said(self, text: str) -> bool:
        """A finished reply reaches the log a moment before its stream is cleared."""
        last = self._events[-1] if self._events else None
        return isinstance(last, Reply) and last.text.startswith(text.strip())

    def _draw(self) -> None:
        self.state = state_of(self._events) if self.task else "done"
        decision = waiting_decision(self._events)
        if decision is None or (self.card and self.card.decision.id != decision.id):
            self.card = None
        self._transcript.show_entries(timeline(self._events))
        if self._transcript.stops_short and self.state in ("running", "waiting"):
            self._transcript.follow()
        if decision is None and not (self.state == "running" and self._panel.updating):
            self._close_review()
        self._show_mode()

    def _show_mode(self) -> None:
        if self.task is None:
            hint = "Ask Sayso, or drop a file here"
        elif self.card and self.card.is_hand_over:
            hint = "Type on the page, not here"
        else:
            hint = "Type your answer" if self._is_answering else _HINTS.get(self.state, "Follow up")
        self.composer.set_mode(hint, stoppable=self.state == "running", is_new=not self.task)

    @property
    def _is_answering(self) -> bool:
        card = self.card
        return bool(card and card.takes_answer_from_composer and not self._began_before_card)

    def _typed(self) -> None:
        if self._began_before_card and self.composer.input.document().isEmpty():
            QTimer.singleShot(0, self, self._begin_afresh)  # Sending empties it first.

    def _begin_afresh(self) -> None:
        self._began_before_card = False
        self._show_mode()

    def _widget_for(self, entry: Entry) -> QWidget:
        from sayso_desktop.window.conversation import entries
        from sayso_desktop.window.conversation.reply import ReplyEntry

        assert self.task
        match entry:
            case Request():
                return entries.request_entry(entry)
            case Folded():
                return entries.folded_entry(entry)
            case Effect():
                return entries.effect_entry(entry, self._undo)
            case Notice():
                return entries.notice_entry(entry)
            case Said():
                return ReplyEntry(self._session, self.task, entry, self._undo)
            case Decision():
                return self._card_for(entry)

    def _card_for(self, decision: Decision) -> "DecisionCard":
        from sayso_desktop.window.conversation.card import DecisionCard, needs_panel

        self.card = card = DecisionCard(self._session, decision)
        card.review_wanted.connect(self._review)
        card.editing_began.connect(self._panel.dismiss)
        card.answered.connect(self._answered)
        card.page_wanted.connect(self._panel.page_wanted)
        self._began_before_card = bool(self.composer.draft.text.strip())
        if decision.kind == "plan":
            self.plan_wanted.emit()
        elif needs_panel(decision):
            self._panel.present(decision, private=self.is_private)
        else:
            self._close_review()
        if self.isVisible():  # Otherwise the window says that a task needs the user.
            announce(self, f"{card.accessibleName()} Press F6 to answer.")
        return card

    def _close_review(self) -> None:
        if not self._panel.hosted:
            self._panel.dismiss()

    def _review(self) -> None:
        if self.card and self.card.decision.kind == "plan":
            self.plan_wanted.emit()
            self._panel.take_focus()
        elif self.card:
            self._panel.present(self.card.decision, private=self.is_private)
            self._panel.take_focus()

    def _mark(self, mark: object) -> None:
        if self.card and self.card.isEnabled():
            self.card.answer(marks=[mark])
        else:
            self._panel.dismiss()

    def _answered(self, had_focus: bool) -> None:
        self._transcript.follow()
        if had_focus:
            self.composer.setFocus()

    def _suggest(self, draft: Draft) -> None:
        chosen = replace(self.composer.draft, text=draft.text, attachments=draft.attachments)
        self.composer.set_draft(chosen)
        self.composer.setFocus()

    def _submit(self, draft: Draft) -> None:
        card, task = self.card, self.task
        if card and card.is_hand_over:  # The words may be the very secret, so they go nowhere.
            self._give_back(task, draft, _NOT_HERE)
            return
        if self._starting:  # Hold this message until the one before it has made the task.
            self._session.work.command(self, lambda: None, lambda _: self._submit(draft))
            return
        if card and card.isEnabled() and self._is_answering and not draft.attachments:
            card.answer(text=draft.text)
            return
        start = partial(self._tasks.start, private=draft.private)
        send = partial(
            partial(self._tasks.say, task) if task else start,
            draft.text,
            attachments=draft.attachments,
            **asdict(draft.writer),
        )
        self._transcript.follow()
        if task is None:
            self._starting = True
        self._session.work.command(self, send, self._sent, partial(self._give_back, task, draft))

    def _sent(self, started: str | None) -> None:
        self._starting = False
        if started and self.task is None:
            self._drafts[started] = self.composer.draft
            self.composer.set_draft(Draft())
            self.task_started.emit(started)
        self._session.poll()

    def _give_back(self, task: str | None, draft: Draft, message: str) -> None:
        """A message that was refused returns to the composer."""
        self._starting = False
        if task == self.task:
            text = f"{draft.text}\n{self.composer.draft.text}".strip()
            self.composer.set_draft(replace(draft, text=text))
        else:
            self._drafts[task] = draft
        self._session.failed.emit(message)

    def _resume(self) -> None:
        if self.task:
            self._session.do(partial(self._tasks.resume, self.task))

    def _undo(self) -> None:
        if self.task:
            self._transcript.follow()
            self._session.do(partial(self._tasks.undo, self.task))


def _draft_after(events: list[Event]) -> Draft:
    """A follow-up goes where the last message went."""
    last = next((event for event in reversed(events) if isinstance(event, Request)), None)
    return Draft(writer=Writer(last.remote, last.ask_where, last.lead)) if last else Draft()
