"""The card on which a waiting decision is answered."""

from collections import Counter
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QWidget

from sayso.events import APPROVE, DECIDE, DENY, HANDED_BACK, WAYS_OUT, Decision, Option
from sayso_desktop.window import wording
from sayso_desktop.window.review.preview import Preview
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, L, M, S, em
from sayso_desktop.window.widgets.controls import Button, Check, Editor, Field, IconButton, Select
from sayso_desktop.window.widgets.labels import Glyph, Label, Note, set_tip
from sayso_desktop.window.widgets.layout import Flow, column, frame, restyle, row
from sayso_desktop.window.widgets.options import Options

_KINDS = {
    "choice": ("Your choice", "list-bullets"),
    "question": ("A question", "question"),
    "approval": ("Needs your approval", "hand-palm"),
    "disclosure": ("Before anything leaves", "shield-check"),
    "plan": ("A plan to review", "list-numbers"),
}
_HAND_OVER = ("Over to you", "hand-grabbing")
_REVIEWS = {"diff": "See the whole change", "moves": "See every move", "text": "See it all"}
_LINES_ON_A_CARD = 12
_CHARACTERS_ON_A_CARD = 900


def needs_panel(decision: Decision) -> bool:
    """Whether there is more to look over than a card can hold."""
    preview = decision.preview or ""
    long = preview.count("\n") > _LINES_ON_A_CARD or len(preview) > _CHARACTERS_ON_A_CARD
    # A form stays on its card, so that the page can be seen beside it.
    return (long and decision.preview_format != "form") or bool(decision.passages)


class DecisionCard(QFrame):
    review_wanted = Signal()
    page_wanted = Signal()
    editing_began = Signal()
    answered = Signal(bool)
    """Whether the card had the keyboard's focus, which now needs somewhere to go."""

    def __init__(self, session: Session, decision: Decision) -> None:
        super().__init__()
        self.decision = decision
        self._session = session
        self._options: Options | None = None
        self._editor: Editor | None = None
        self._reviews: Select | None = None
        self._offer = Check(decision.offer) if decision.offer else None
        self._buttons: dict[str, Button] = {}
        self.is_hand_over = HANDED_BACK in decision.options
        """The user is to do something on a web page, such as log in. No words are taken."""
        self.takes_answer_from_composer = decision.kind == "question" and not self.is_hand_over
        kind, glyph = _HAND_OVER if self.is_hand_over else _KINDS[decision.kind]
        self.setAccessibleName(f"{kind}: {decision.prompt}")
        warnings = (f"Warning: {warning}" for warning in decision.warnings)
        tally = _tally(decision) if decision.passages else ""
        about = (decision.why, tally, decision.recommended_because, *warnings)
        self.setAccessibleDescription(" ".join(filter(None, about)))

        shortcut = Label("F6", "small", wrap=False)
        set_tip(shortcut, "Press F6 to come to this card")
        flag = row(Glyph(icon(glyph, "attention"), 1.1), (Label(kind, "flag"), 1), shortcut, gap=6)
        heading = column(flag, Label(decision.prompt, "heading"), gap=XS)
        if decision.why:
            heading.addWidget(Label(decision.why, "muted"))
        self._body = column(heading, gap=M, margins=L)
        self._face = frame(self._body, "raised")
        self.setLayout(column(self._face, margins=(0, S, 0, S)))
        self._evidence = self._add_evidence()
        for warning in decision.warnings:  # Above all that can answer, so that none is missed.
            self._body.addWidget(Note(warning, "warning"))
        offered = [option for option in decision.options if option.id not in WAYS_OUT]
        if offered and not (decision.needs_approval or self.is_hand_over):
            self._add_options(offered)
        if decision.recommended_because:
            advice = Label(decision.recommended_because, "small")
            self._body.addLayout(row(Glyph(icon("lightbulb"), 1.1), (advice, 1), gap=6))
        if self._offer:
            self._body.addWidget(self._offer)
        if decision.needs_approval:
            self._add_buttons()
        if self.is_hand_over:
            self._add_hand_over()
        else:
            self._add_words()

    def take_focus(self) -> None:
        """Never on Approve, where one stray key would give it. Tab meets the evidence first."""
        if self._options:
            self._options.take_focus()
        elif self.takes_answer_from_composer:
            self._words.setFocus()
        else:
            self.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        restyle(self._face, "active")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        restyle(self._face, "raised")

    def answer(self, **fields: Any) -> None:
        """A decision takes one answer, so the card is off from this moment."""
        if not self.isEnabled():
            return
        self.answered.emit(self.isAncestorOf(self.window().focusWidget() or self.window()))
        self.setEnabled(False)
        give = partial(self._session.sayso.tasks.answer, self.decision.id, **fields)
        self._session.work.command(self, give, lambda _: self._session.poll(), self._refused)

    def _refused(self, message: str) -> None:
        self.setEnabled(True)
        self._session.failed.emit(message)
        if self.decision.passages:
            self.review_wanted.emit()

    def _add_evidence(self) -> QWidget | None:
        decision = self.decision
        if decision.passages:
            review = Button("Review the text", self.review_wanted.emit, "chip", "columns")
            inside = column(Label(_tally(decision)), Flow(review), margins=M)
        elif (text := decision.preview or decision.draft) and text != decision.prompt:
            form = decision.preview_format if decision.preview else "text"
            shown = _opening(text) if needs_panel(decision) else text
            inside = column(Preview(shown, form, tallest=em(22)), margins=M)
            if needs_panel(decision):
                review = Button(_REVIEWS[form], self.review_wanted.emit, "chip", "columns")
                inside.addLayout(Flow(review))
        else:
            return None
        self._body.addWidget(evidence := frame(inside, "well"))
        return evidence

    def _add_options(self, offered: list[Option]) -> None:
        self._options = options = Options(offered, self.decision.recommended)
        options.picked.connect(self._refresh)
        options.confirmed.connect(self._choose)
        self._body.addWidget(options)

    def _add_buttons(self) -> None:
        decision = self.decision
        if decision.kind == "disclosure" and decision.passages:
            self._reviews = Select(
                "Later sends",
                [
                    ("Ask me before each send", None),
                    ("Stop asking in this task", "task"),
                    (f"Stop asking for {decision.destination or 'this provider'}", "provider"),
                ],
            )
            self._body.addWidget(self._reviews)
        for option in decision.options:
            look = "primary" if option.id == APPROVE.id else "plain"
            self._buttons[option.id] = Button(option.label, partial(self._press, option.id), look)
        buttons = Flow(*self._buttons.values())
        if decision.draft is not None:
            self._edit = Button("Edit the draft", self._begin_editing, "quiet", "pencil-simple")
            buttons.addWidget(self._edit)
        self._body.addLayout(buttons)

    def _add_hand_over(self) -> None:
        take = Button("Take over the page", self.page_wanted.emit, "primary", "hand-grabbing")
        answers = [
            Button(option.label, partial(self.answer, option=option.id))
            for option in self.decision.options
        ]
        self._body.addLayout(Flow(take, *answers))

    def _add_words(self) -> None:
        if self.decision.needs_approval:
            hint = "Or say what to change, or why not"
        else:
            hint = "Or answer in your own words" if self._options else "Your answer"
        self._words = Field("Your own words", hint, self._say)
        self._send = IconButton("Send your words", "arrow-right", self._say, "plain")
        self._words.textChanged.connect(self._refresh)
        line = Flow((self._words, 1), self._send)
        if self._options:
            self._continue = Button("Continue", self._choose, "primary")
            line.addWidget(self._continue)
        self._body.addLayout(line)
        ways_out = [
            Button(option.label, partial(self._press, option.id), "chip")
            for option in self.decision.options
            if option.id in WAYS_OUT
        ]
        if ways_out:
            self._body.addLayout(Flow(*ways_out, gap=XS))
        self._refresh()

    def _refresh(self) -> None:
        """While there are words in the box, nothing may be pressed that would ignore them."""
        worded = bool(self._words.text().strip())
        self._send.setEnabled(worded)
        self._send.setVisible(worded or not (self._options or self._buttons))
        if self._options:
            self._continue.setEnabled(self._options.current is not None)
            self._continue.setVisible(not worded)
        for option in self.decision.options if self._buttons else ():
            if option.id == DENY.id:
                self._buttons[option.id].set_label(option.label + " with this reason" * worded)
            else:
                self._buttons[option.id].setEnabled(not worded)

    def _begin_editing(self) -> None:
        """The preview is of the draft as it was, so the editor takes its place."""
        self._editor = Editor("Draft", self.decision.draft or "", lines=12)
        self._body.insertWidget(1, self._editor)
        if self._evidence:
            self._evidence.hide()
        self._editor.setFocus(Qt.FocusReason.OtherFocusReason)
        self._edit.hide()
        self.editing_began.emit()

    @property
    def _takes_offer(self) -> bool:
        return bool(self._offer and self._offer.isChecked())

    def _choose(self) -> None:
        if self._options and self._options.current and not self._words.text().strip():
            self.answer(option=self._options.current, always=self._takes_offer)

    def _say(self) -> None:
        if words := self._words.text().strip():
            self.answer(text=words)

    def _press(self, option: str) -> None:
        if option != APPROVE.id:
            always = option == DECIDE.id and self._takes_offer
            self.answer(option=option, reason=self._words.text().strip() or None, always=always)
            return
        self.answer(
            option=option,
            edited=self._editor.text() if self._editor else None,
            stop_reviewing=self._reviews.currentData() if self._reviews else None,
            always=self._takes_offer,
        )


def _opening(text: str) -> str:
    """Whole lines, since half of a path or a figure misleads."""
    lines = text[: _CHARACTERS_ON_A_CARD // 3].split("\n")
    whole = (lines[:-1] if len(text) > _CHARACTERS_ON_A_CARD // 3 else lines) or lines
    return "\n".join([*whole[: _LINES_ON_A_CARD // 2], "…"])


def _tally(decision: Decision) -> str:
    actions = Counter[str](d.action for passage in decision.passages for d in passage.details)
    parts = [
        f"{wording.count(actions[action], noun)} {fate}"
        for action, noun, fate in (
            ("replace", "detail", "replaced"),
            ("coarsen", "detail", "made vaguer"),
            ("withhold", "passage", "kept here"),
            ("send", "detail", "sent unchanged"),
        )
        if actions[action]
    ]
    return f"{wording.listing(parts, most=4)}." if parts else "No personal details were found."
