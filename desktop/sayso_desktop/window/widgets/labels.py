"""Text and icons that only show."""

import html
import re

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from sayso.assets import asset
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import M, S, em
from sayso_desktop.window.widgets.layout import restyle, row

_UNBROKEN = re.compile(r"\w{24}(?=\w)")
_COMMAND = re.compile(r"`(sayso\b[^`]*)`")
_BREAK = "\N{ZERO WIDTH SPACE}"
_NOTE_ICONS: dict[str, tuple[str, Ink]] = {
    "well": ("info", "muted"),
    "good": ("check-circle", "accent"),
    "warning": ("warning", "attention"),
    "error": ("warning-circle", "danger"),
}
_NOTE_NAMES = {"warning": "Warning", "error": "Error"}


class Label(QLabel):
    """Plain text that wraps, even inside a very long word."""

    def __init__(self, text: str = "", look: str = "", *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setWordWrap(wrap)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(_UNBROKEN.sub(rf"\g<0>{_BREAK}", text) if self.wordWrap() else text)


class Line(Label):
    """One line of plain text, cut with an ellipsis where it does not fit."""

    def __init__(self, text: str = "", look: str = "", *, yielding: bool = False) -> None:
        """A `yielding` line takes only the room that its neighbours leave."""
        super().__init__(text, look, wrap=False)
        if yielding:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))

    @property
    def is_cut(self) -> bool:
        return self.fontMetrics().horizontalAdvance(self.text()) > self.width() + 1

    def enterEvent(self, event: QEvent) -> None:
        set_tip(self, self.text() if self.is_cut else "")

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        cut = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        QPainter(self).drawText(self.rect(), self.alignment(), cut)


class Glyph(QWidget):
    """An icon that sits level with the first line of the text beside it."""

    def __init__(self, picture: QIcon, ems: float = 1.2, *, centred: bool = False) -> None:
        super().__init__()
        self._picture = picture
        self._ems = ems
        tall = QSizePolicy.Policy.Fixed if centred else QSizePolicy.Policy.Minimum
        self.setSizePolicy(QSizePolicy.Policy.Fixed, tall)

    def sizeHint(self) -> QSize:
        return QSize(em(self._ems), em(self._ems))

    def set_icon(self, picture: QIcon) -> None:
        self._picture = picture
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture.paint(QPainter(self), QRect(0, 0, self.width(), self.width()))


class Note(QFrame):
    """A tinted message. With nothing to say, it takes no room."""

    def __init__(self, text: str = "", look: str = "well") -> None:
        super().__init__()
        self._glyph = Glyph(icon(*_NOTE_ICONS[look]))
        self._label = Label(with_quotes(text))
        self.setProperty("look", look)
        self.setAccessibleName(_NOTE_NAMES.get(look, ""))
        self.setLayout(row(self._glyph, (self._label, 1), margins=(M, S, M, S)))
        if not text:
            self.hide()

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str, look: str = "error") -> None:
        self._label.setText(text := with_quotes(text))
        self._glyph.set_icon(icon(*_NOTE_ICONS[look]))
        restyle(self, look)
        self.setAccessibleName(_NOTE_NAMES.get(look, ""))
        self.setVisible(bool(text))
        announce(self, text)


def with_quotes(message: str) -> str:
    """A message is also written for the terminal, where a command stands in backticks."""
    return _COMMAND.sub(r"“\1”", message)


def logo() -> QIcon:
    return QIcon(str(asset("icon.svg")))


def as_tip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so give it HTML that shows `text` as it is."""
    wrap = "pre-wrap" if len(text) > 60 else "pre"
    return f'<p style="white-space:{wrap}">{html.escape(text)}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(as_tip(text))


def is_heard() -> bool:
    """Whether a screen reader, or the like, is listening."""
    return QAccessible.isActive()


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say `text`, leaving the focus where it is."""
    if text and is_heard():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))
