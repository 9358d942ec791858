"""The widgets of the simple entries: the user's words, folded lines, and changes to files."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sayso.events import Notice, Request
from sayso_desktop.window.conversation.timeline import Effect, Folded
from sayso_desktop.window.review.preview import Preview
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, XXL, L, M, S, em
from sayso_desktop.window.widgets.controls import Action, Button
from sayso_desktop.window.widgets.fold import Fold, fold_line
from sayso_desktop.window.widgets.labels import Glyph, Label, Line, Note
from sayso_desktop.window.widgets.layout import STRETCH, column, frame, row
from sayso_desktop.window.widgets.text import TextBlock

_MEASURED = 400
_FITS_A_LINE = 60


def request_entry(request: Request) -> QWidget:
    text = TextBlock("Your message", request.text, tallest=em(20))
    inside = column(text, gap=XS, margins=(L, M, L, S))
    extras = [("paperclip", Path(path).name) for path in request.attachments]
    if request.remote:
        extras.append(("cloud", f"With {request.remote}"))
    for glyph, name in extras:
        inside.addLayout(row(Glyph(icon(glyph), 1.05), (Line(name, "small"), 1), gap=XS))
    metrics = text.fontMetrics()
    widths = [metrics.horizontalAdvance(line) for line in request.text[:_MEASURED].splitlines()]
    widths += [metrics.horizontalAdvance(name) + em(1.5) for _, name in extras]
    bubble = frame(inside, "bubble")
    widest = em(38) if len(request.text) > _MEASURED else max(widths, default=0) + XS
    bubble.setMaximumWidth(min(widest, em(38)) + 2 * L)
    return frame(row(XXL, STRETCH, (bubble, 1000), gap=0, margins=(0, M, 0, S)))


def folded_entry(entry: Folded) -> QWidget:
    picture, cut = icon(entry.glyph, entry.tone), len(entry.title + entry.summary) > _FITS_A_LINE
    if not (cut or entry.detail):
        return frame(fold_line(picture, entry.title, entry.summary))

    def inside() -> QWidget:
        well = column(margins=M)
        if cut:
            well.addWidget(Label(f"{entry.title}\n{entry.summary}".strip(), "muted"))
        if entry.detail:
            well.addWidget(Preview(entry.detail, entry.detail_format, tallest=em(20)))
        return frame(well, "well")

    return Fold(picture, entry.title, entry.summary, inside)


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
