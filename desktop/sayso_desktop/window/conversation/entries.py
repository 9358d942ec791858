"""The widgets of the simple entries: the user's words, folded lines, and changes to files."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QWidget

from sayso.events import Notice, Request
from sayso_desktop.window.conversation.timeline import Effect, Folded
from sayso_desktop.window.review.preview import Preview
from sayso_desktop.window.theme import icon, scale, theme
from sayso_desktop.window.theme.scale import XS, XXL, L, M, S, em
from sayso_desktop.window.widgets.controls import Action, Button
from sayso_desktop.window.widgets.fold import Fold
from sayso_desktop.window.widgets.labels import Glyph, Label, Line, Note
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, row
from sayso_desktop.window.widgets.text import TextBlock

_MEASURED = 400


class _Bubble(QFrame):
    """As wide as the user's words."""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self._text = request.text
        self._extras = [("paperclip", Path(path).name) for path in request.attachments]
        if request.remote:
            self._extras.append(("cloud", f"With {request.remote}"))
        text = TextBlock("Your message", request.text, tallest=em(20))
        inside = column(text, gap=XS, margins=(L, M, L, S))
        for glyph, name in self._extras:
            inside.addLayout(row(Glyph(icon(glyph), 1.05), (Line(name, "small"), 1), gap=XS))
        self.setProperty("look", "bubble")
        self.setLayout(inside)
        theme().changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        measure = QFontMetrics(scale.font()).horizontalAdvance
        widths = [measure(line) for line in self._text[:_MEASURED].splitlines()]
        widths += [measure(name) + em(1.5) for _, name in self._extras]
        widest = em(38) if len(self._text) > _MEASURED else max(widths, default=0) + XS
        self.setMaximumWidth(min(widest, em(38)) + 2 * L)


def request_entry(request: Request) -> QWidget:
    return frame(row(XXL, STRETCH, (_Bubble(request), 1000), gap=0, margins=(0, M, 0, S)))


def folded_entry(entry: Folded) -> QWidget:
    """Any line can be opened, since a narrow window or large text may cut it short."""

    def inside() -> QWidget:
        well = column(margins=M)
        if not entry.detail or any(line.is_cut for line in fold.findChildren(Line)):
            well.addWidget(Preview(f"{entry.title}\n{entry.summary}".strip(), "text"))
        if entry.detail:
            well.addWidget(Preview(entry.detail, entry.detail_format, tallest=em(20)))
        return frame(well, "well")

    fold = Fold(icon(entry.glyph, entry.tone), entry.title, entry.summary, inside)
    fold.button.setAccessibleDescription(entry.state)
    return fold


def effect_entry(effect: Effect, undo: Action) -> QWidget:
    if effect.problem:
        picture = icon("warning-circle", "danger")
    else:
        picture = icon("arrow-counter-clockwise") if effect.undone else icon("files", "accent")
    words = column(Label(effect.summary, "muted" if effect.undone else ""), gap=2)
    if effect.problem:
        words.addWidget(Label(effect.problem, "small"))
    line = row(margins=(M, XS, XS, XS))
    line.addLayout(row(Glyph(picture), (words, 1), margins=(0, S, 0, S)), 1)
    if effect.can_undo:
        button = Button("Undo", undo, "quiet", "arrow-counter-clockwise")
        button.setAccessibleDescription(effect.summary)
        line.addWidget(button, alignment=Qt.AlignmentFlag.AlignVCenter)
    elif effect.undone:
        line.addLayout(row(Label("Undone", "caption", wrap=False), margins=S))
    return frame(column(frame(line, "card"), margins=(0, XS, 0, XS)))


def notice_entry(notice: Notice) -> QWidget:
    note = Note(notice.text, "error" if notice.level == "error" else "well")
    return frame(column(note, margins=(0, XS, 0, XS)))
