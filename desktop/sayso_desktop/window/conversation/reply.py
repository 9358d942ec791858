"""A reply: its text and sources, its versions, and every way to give a view of it."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal, cast

from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QEnterEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QGraphicsOpacityEffect, QWidget

from sayso.events import Citation
from sayso_desktop.window import wording
from sayso_desktop.window.conversation.timeline import Said, Version
from sayso_desktop.window.review.source import label_of, open_original
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import glyph_of
from sayso_desktop.window.theme.scale import XS, S
from sayso_desktop.window.widgets import markup, syntax
from sayso_desktop.window.widgets.controls import Action, Button, Editor, IconButton, pop_up
from sayso_desktop.window.widgets.labels import Label, Line, announce, set_tip
from sayso_desktop.window.widgets.layout import Flow, column, frame, refill, row
from sayso_desktop.window.widgets.markdown import Markdown

Kind = Literal["up", "down", "clear", "edit", "pick", "note"]

_MOST_SOURCES = 6
_MARK = re.compile(r"(?<!\S)\[(\d{1,6})\](?![(\[])")


def _linked(text: str, citations: Sequence[Citation]) -> str:
    """A mark such as [2] leads to that citation's passage. In a file's text, it is escaped."""
    quoted = {number for number, each in enumerate(citations, 1) if each.quote}
    return _MARK.sub(lambda m: rf"[\[{m[1]}\]](cite:{m[1]})" if int(m[1]) in quoted else m[0], text)


def copy_reply(session: Session, text: str) -> None:
    """A text box takes it without markup, and a word processor with its lists and tables."""
    # Qt must make it: a QMimeData made in Python, and left on the clipboard, crashes the exit.
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    data.setText(markup.as_plain(text))
    data.setHtml(markup.as_html(text))
    data.setData("text/markdown", text.encode())
    QGuiApplication.clipboard().setMimeData(data)
    session.told.emit("Copied")


class ReplyEntry(QWidget):
    def __init__(self, session: Session, task: str, said: Said, undo: Action) -> None:
        super().__init__()
        self._session = session
        self._task = task
        self._said = said
        self._undo = undo
        self._index = 0
        self.body = Markdown("Reply")
        self.body.cited.connect(self._follow_mark)
        self.body.copy_wanted.connect(session.copy)
        self._sources = Flow(gap=XS)
        self._notes = Label(look="small")
        self._form = column()
        self._up = IconButton("Good answer", "thumbs-up", partial(self._rate, "up"))
        self._down = IconButton("Poor answer", "thumbs-down", partial(self._rate, "down"))
        self._again = IconButton("Write it again", "arrows-clockwise", self._redo)
        self._author = Line(look="small", yielding=True)
        self._author.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for thumb in (self._up, self._down):
            thumb.setCheckable(True)
        actions = row(
            IconButton("Copy", "copy", lambda: copy_reply(session, self._version.text)),
            self._up,
            self._down,
            IconButton("Edit", "pencil-simple", partial(self._write, "edit")),
            IconButton("Add a note", "note", partial(self._write, "note")),
            self._again,
            S,
            (self._author, 1),
            gap=0,
        )
        self._earlier = IconButton("Previous version", "caret-left", partial(self._turn, -1))
        self._later = IconButton("Next version", "caret-right", partial(self._turn, 1))
        self._place = Label(look="small", wrap=False)
        self._keep = Button("Keep this one", partial(self._give, "pick"), "chip")
        self._kept = Label("Kept", "advice", wrap=False)
        self._pager = frame(
            Flow(self._earlier, self._place, self._later, self._keep, self._kept, gap=XS)
        )
        self._actions = frame(actions)
        self._fade = QGraphicsOpacityEffect(self._actions)
        self._fade.setOpacity(0)
        self._actions.setGraphicsEffect(self._fade)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._show_actions)
        parts = (self.body, self._form, self._sources, self._notes, self._pager, self._actions)
        self.setLayout(column(*parts, gap=6, margins=(XS, S, XS, 0)))
        session.settings_changed.connect(self._draw)
        self._turn_to_standing()

    def update_to(self, said: Said) -> None:
        grown = len(said.versions) != len(self._said.versions)
        self._said = said
        if grown:
            self._turn_to_standing()
        else:
            self._draw()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_actions()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_actions()

    def _show_actions(self) -> None:
        """Earlier replies keep their buttons out of sight until they are wanted."""
        focused = self.isAncestorOf(QApplication.focusWidget() or self.window())
        rated = self._version.thumb != "clear"
        self._fade.setEnabled(not (self._said.last or rated or focused or self.underMouse()))

    @property
    def _version(self) -> Version:
        return self._said.versions[self._index]

    def _turn_to_standing(self) -> None:
        self._index = self._said.standing
        self._close_form()
        self._draw()

    def _turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self._said.versions)
        self._close_form()
        self._draw()
        announce(self, f"{self._place.text()}. {markup.as_plain(self._version.text, spoken=True)}")

    def _draw(self) -> None:
        version, total = self._version, len(self._said.versions)
        reply = version.reply
        self.body.set_text(_linked(version.text, reply.citations))
        if codes := self.body.codes:
            self._session.work.call(self, partial(syntax.colour, codes), self.body.show_colours)
        refill(self._sources, [*self._source_chips(), *self._undo_chip(), *self._choose_chip()])
        self._notes.setText("\n".join(f"Your note: {note}" for note in version.notes))
        self._notes.setVisible(bool(version.notes))
        for button, kind in ((self._up, "up"), (self._down, "down")):
            button.setChecked(given := version.thumb == kind)
            button.set_glyph(f"thumbs-{kind}{'-fill' * given}", "accent" if given else "muted")
        self._again.setVisible(bool(self._ways_to_redo()))
        model = wording.model_name(reply.model or "")
        where = reply.remote or ("On this device" if reply.call is not None else "")
        edited = "Edited by you" if version.text != reply.text else ""
        self._author.setText(" · ".join(filter(None, [edited, where, model])))
        self._pager.setVisible(total > 1)
        self._place.setText(f"Version {self._index + 1} of {total}")
        if self._keep.hasFocus() and self._said.picked == reply.id:
            self.body.setFocus()
        self._keep.setVisible(self._said.picked != reply.id)
        self._kept.setVisible(self._said.picked == reply.id)
        self._show_actions()

    def _undo_chip(self) -> list[QWidget]:
        effect = self._said.effect
        if effect is None or not (effect.can_undo or effect.undone):
            return []
        label = "Undone" if effect.undone else "Undo"
        chip = Button(label, self._undo, "chip", "arrow-counter-clockwise")
        chip.setAccessibleDescription(effect.summary)
        chip.setEnabled(effect.can_undo)
        return [chip]

    def _choose_chip(self) -> list[QWidget]:
        reply = self._version.reply
        if not reply.decided or len(self._said.versions) > 1:
            return []
        redo = partial(self._session.sayso.tasks.redo, self._task, reply.id)
        return [Button("Choose myself", partial(self._session.do, redo), "chip", "list-bullets")]

    def _source_chips(self) -> list[QWidget]:
        """One for each page. Where there are many, the marks in the text lead to the rest."""
        pages: dict[tuple[str, int | None], Citation] = {}
        for each in self._version.reply.citations:
            pages.setdefault((each.path, each.page), each)
        return [self._source(each) for each in list(pages.values())[:_MOST_SOURCES]]

    def _source(self, citation: Citation) -> QWidget:
        label = label_of(citation)
        chip = Button(label, partial(self._open, citation), "chip", "file-text")
        chip.setAccessibleName(f"Open {label}")
        set_tip(chip, citation.quote or citation.path)
        return chip

    def _follow_mark(self, number: int) -> None:
        if 0 < number <= len(citations := self._version.reply.citations):
            self._open(citations[number - 1])

    def _open(self, citation: Citation) -> None:
        if citation.quote:
            self._session.cited.emit(citation, self)
        else:
            open_original(self._session, citation)

    def _rate(self, kind: Kind) -> None:
        self._give("clear" if self._version.thumb == kind else kind)

    def _give(self, kind: Kind) -> None:
        tasks = self._session.sayso.tasks
        self._session.do(partial(tasks.feedback, self._task, self._version.reply.id, kind))

    def _ways_to_redo(self) -> list[tuple[str, str, Action]]:
        reply, session = self._version.reply, self._session

        def by(remote: str | None) -> Action:
            redo = partial(session.sayso.tasks.redo, self._task, reply.id, remote=remote)
            return partial(session.do, redo)

        ways = [("On this device", "laptop", by(None))] if reply.call else []
        if reply.call or reply.delegable:
            remotes = session.settings.remotes.items()
            ways += [(f"With {name}", glyph_of(remote), by(name)) for name, remote in remotes]
        return ways

    def _redo(self) -> None:
        ways = self._ways_to_redo()
        if self._session.settings.remotes:
            pop_up(self._again, ways)
        else:
            ((_, _, on_this_device),) = ways
            on_this_device()

    def _write(self, kind: Kind) -> None:
        text, reply = self._version.text, self._version.reply.id
        if kind == "edit":
            lines = min(14, 3 + text.count("\n") + len(text) // 80)
            editor = Editor("Corrected reply", text, lines=lines)
        else:
            editor = Editor("Note", hint="What was good, or what should change?", lines=2)

        def save() -> None:
            if kind == "edit" and editor.text() == text:
                self._close_form()
                return
            give = partial(
                self._session.sayso.tasks.feedback, self._task, reply, kind, editor.text()
            )
            self._session.work.command(self, give, lambda _: self._close_form())

        cancel = Button("Cancel", self._close_form)
        buttons = Flow(Button(f"Save {kind}", save, "primary"), cancel)
        refill(self._form, [frame(column(editor, buttons, margins=(0, 0, 0, S)))])
        self.body.setVisible(kind != "edit")
        editor.setFocus()

    def _close_form(self) -> None:
        self.body.show()
        if self._form.count():
            self.body.setFocus()
            refill(self._form, [])
