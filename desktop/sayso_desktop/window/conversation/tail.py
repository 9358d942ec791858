"""The end of a conversation: what the task is doing now, or that it has stopped."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sayso.app import Live
from sayso.events import State
from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import XS, S, em
from sayso_desktop.window.widgets.busy import Bar
from sayso_desktop.window.widgets.controls import Action, Button
from sayso_desktop.window.widgets.labels import Label, Line
from sayso_desktop.window.widgets.layout import Flow, column, frame, row
from sayso_desktop.window.widgets.markdown import Markdown

_FRAME_MS = 60
_SIXTEENTHS = 16  # Qt's unit of angle.
_RESTS = {"stopped": ("Stopped.", "Resume"), "failed": ("This did not finish.", "Try again")}


class _Spinner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._angle = 0
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._turn)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(em(1.1), em(1.1))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme().ink("accent"), 1.6, c=Qt.PenCapStyle.RoundCap))
        ring = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        painter.drawArc(ring, -self._angle * _SIXTEENTHS, 270 * _SIXTEENTHS)

    def _turn(self) -> None:
        self._angle = (self._angle + 20) % 360
        self.update()


class Tail(QWidget):
    def __init__(self, resume: Action) -> None:
        super().__init__()
        self.stream = Markdown("Reply so far", copyable=False)
        self._activity = Line(look="caption")
        self._bar = Bar()
        doing = row(_Spinner(), (self._activity, 1))
        self._working = frame(column(self.stream, doing, self._bar))
        self._rest = Label(look="muted", wrap=False)
        self._resume = Button("Resume", resume, glyph="play")
        self._resting = frame(Flow(self._rest, self._resume))
        self.setLayout(column(self._working, self._resting, margins=(XS, S, 0, 0)))
        self.show_state("done", None)

    def show_state(self, state: State, live: Live | None) -> None:
        self._working.setVisible(state == "running")
        self._resting.setVisible(state in _RESTS)
        self.setVisible(state == "running" or state in _RESTS)
        if state in _RESTS:
            self._rest.setText(_RESTS[state][0])
            self._resume.set_label(_RESTS[state][1])
        live = live or Live("Working")
        self._activity.setText(f"{live.activity.rstrip('.…')}…")
        self.stream.set_text(live.text)
        self.stream.setVisible(bool(live.text))
        self._bar.setVisible(live.fraction is not None)
        self._bar.set_fraction(live.fraction or 0)
