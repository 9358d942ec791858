"""What pages are made of, so that they all look alike."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XL, XS, XXL, L, M, S
from sayso_desktop.window.widgets.labels import Glyph, Label, Line
from sayso_desktop.window.widgets.layout import STRETCH, Flow, Part, Scroller, column, frame, row


class Page(Scroller):
    def __init__(self, title: str, about: str, *parts: Part) -> None:
        heading = column(Label(title, "title"), Label(about, "muted"), gap=XS)
        super().__init__(column(heading, *parts, STRETCH, gap=L, margins=(0, XXL, 0, XXL)))
        self.setAccessibleName(title)


def section(title: str, about: str, *parts: Part, action: QWidget | None = None) -> QFrame:
    words = column(Label(title, "heading"), gap=2)
    if about:
        words.addWidget(Label(about, "muted"))
    top = Flow((words, 1), action, gap=M) if action else words
    card = frame(column(top, *parts, gap=M, margins=L), "card")
    card.setAccessibleName(title)
    return card


def item(glyph: str, title: str, about: str, *controls: QWidget) -> QLayout:
    """One of a list of things, such as folders, with what can be done to it."""
    words = column(Line(title, "strong"), Line(about, "small"), gap=2)
    for control in controls:
        if not control.accessibleDescription():
            control.setAccessibleDescription(title)
    return Flow(
        (row(Glyph(icon(glyph), 1.4, centred=True), XS, (words, 1)), 1), frame(row(*controls))
    )


def well(*parts: Part) -> QFrame:
    return frame(column(*parts, margins=(M, S, S, S)), "well")


def empty_state(glyph: str, title: str, about: str) -> QFrame:
    labels = [Label(title, "heading"), Label(about, "muted")]
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    picture = row(STRETCH, Glyph(icon(glyph, "accent"), 2.6, centred=True), STRETCH)
    return frame(column(picture, *labels, margins=(2 * XL, 2 * XL, 2 * XL, 2 * XL)), "card")
