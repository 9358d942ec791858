"""The complaints that recur in the user's notes, and whether each is getting rarer."""

from datetime import date
from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sayso_desktop.window import wording
from sayso_desktop.window.pages.learning.entries import TrainOn
from sayso_desktop.window.pages.parts import empty_state, section
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import M, em
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.chart import Chart
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import Line
from sayso_desktop.window.widgets.layout import column, refill

_MOST_SHOWN = 10
_MOST_TICKS = 6


class Complaints(QWidget):
    def __init__(self, session: Session, train_on: TrainOn) -> None:
        super().__init__()
        self._learning, self._train_on = session.sayso.learning, train_on
        self._busy, self._list = Busy(session.work), column(gap=M)
        self.setLayout(column(self._busy, self._list, gap=M))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            refill(self._list, [])  # A note may have been erased since.
            self._busy.run("Reading your notes…", self._learning.complaints, self._show)

    def _show(self, result: dict[str, Any]) -> None:
        cards = [self._card(each) for each in result["complaints"][:_MOST_SHOWN]]
        about = "When your notes and reasons make the same point twice, it shows here."
        refill(self._list, cards or [empty_state("chat-text", "Nothing recurs yet", about)])

    def _card(self, complaint: dict[str, Any]) -> QWidget:
        title, rates = complaint["title"][:120], complaint["rates"]
        train = Button("Train on this", partial(self._train_on, complaint["feedback"], title))
        train.setAccessibleName(f"Train on: {title}")
        about = f"{wording.count(complaint['count'], 'time')}."
        about += f" {rates[-1]:.0%} of answers in the latest week." if rates else ""
        examples = column(
            *(Line(f"“{each}”", "muted") for each in complaint["examples"][1:]), gap=2
        )
        chart = [_chart(title, complaint["weeks"], rates)] if len(rates) > 1 else []
        return section(title, about, examples, *chart, action=train)


def _chart(title: str, weeks: list[str], rates: list[float]) -> Chart:
    chart, shares = Chart(f"Share of answers, by week: {title}", "%", ""), [100 * r for r in rates]
    chart.setFixedHeight(em(7))
    chart.setAccessibleDescription(", ".join(f"{rate:.0%}" for rate in rates))
    chart.curve.setData(list(range(len(shares))), shares)
    chart.plot.setYRange(0, max(*shares, 1))
    days = [(number, date.fromisoformat(week)) for number, week in enumerate(weeks)]
    ticks = [(number, f"{day.day} {day:%b}") for number, day in days]
    chart.plot.getAxis("bottom").setTicks([ticks[:: 1 + (len(ticks) - 1) // _MOST_TICKS]])
    chart.plot.setXRange(-0.3, len(shares) - 0.7)
    return chart
