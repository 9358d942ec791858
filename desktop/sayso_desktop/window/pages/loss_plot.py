"""The loss, step by step, as training goes."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sayso_desktop.window.theme import scale, theme
from sayso_desktop.window.theme.scale import SMALL, em
from sayso_desktop.window.widgets.layout import column

_TICKS = 10


class LossPlot(QWidget):
    def __init__(self) -> None:
        import pyqtgraph  # With numpy, it takes longer to load than the window does to open.

        super().__init__()
        self.losses: list[float] = []
        self._plot = plot = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setStyleSheet("background: transparent")
        self._curve = plot.plot(antialias=True)
        self.setLayout(column(plot))
        self.setFixedHeight(em(11))
        self.setAccessibleName("Loss by step")
        theme().changed.connect(self._tint)
        self._tint()

    def show_losses(self, losses: list[float], steps: int = 0) -> None:
        """`steps` is how many there will be in all."""
        self.losses = losses
        steps = max(steps, len(losses), 2)
        self._plot.setXRange(1, steps)
        every = math.ceil(steps / _TICKS)
        self._plot.getAxis("bottom").setTickSpacing(levels=[(every, 0)])
        self._curve.setData(list(range(1, len(losses) + 1)), losses)
        self.setVisible(bool(losses))
        if losses:
            self.setAccessibleDescription(f"From {losses[0]:.2f} to {losses[-1]:.2f}")

    def _tint(self) -> None:
        colors = theme().colors
        self._curve.setPen(color=colors.accent, width=2)
        for side, name in (("left", "Loss"), ("bottom", "Step")):
            axis = self._plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colors.outline)
            axis.setTextPen(colors.muted)
            axis.setTickFont(scale.font(SMALL))
            axis.setStyle(maxTickLevel=0)
            axis.setLabel(name, color=colors.muted)
