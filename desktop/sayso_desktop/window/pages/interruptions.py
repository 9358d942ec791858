"""How often each task stopped for the user."""

from collections.abc import Sequence
from statistics import fmean

from PySide6.QtWidgets import QWidget

from sayso_desktop.window.widgets.chart import Chart
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column

_RUN = 10


class InterruptionChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._chart = Chart("Interruptions a task", "Pauses", "Task")
        self._summary = Label(look="small")
        self.setLayout(column(self._chart, self._summary))

    def show_counts(self, counts: Sequence[int]) -> None:
        chart = self._chart
        chart.setVisible(len(counts) > 1)
        if len(counts) < 2:
            self._summary.setText("A chart appears after your second task.")
            return
        places = list(range(1, len(counts) + 1))
        means = [fmean(counts[max(0, end - _RUN) : end]) for end in places]
        chart.bars.setOpts(x=places, height=list(counts), width=0.7)
        chart.curve.setData(places, means)
        chart.plot.setRange(xRange=(0.5, len(counts) + 0.5), yRange=(0, max(*counts, 1)))
        chart.count_along("bottom", len(counts))
        chart.count_along("left", 2 * max(counts))
        at_first = f", against {means[_RUN - 1]:.1f} at first" if len(counts) >= 2 * _RUN else ""
        summary = f"{means[-1]:.1f} a task lately{at_first}."
        chart.setAccessibleDescription(summary)
        self._summary.setText(f"{summary} The line is the mean of the last {_RUN} tasks.")
