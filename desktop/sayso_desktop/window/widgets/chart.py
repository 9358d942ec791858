"""A plot that takes no input, in the theme's colours."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sayso_desktop.window.theme import scale, theme
from sayso_desktop.window.theme.scale import SMALL, em
from sayso_desktop.window.widgets.layout import column

_TICKS = 10


class Chart(QWidget):
    def __init__(self, name: str, left: str, bottom: str) -> None:
        import pyqtgraph  # With numpy, it takes longer to load than the window does to open.

        super().__init__()
        self._labels = {"left": left, "bottom": bottom}
        self.plot = plot = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setStyleSheet("background: transparent")
        self.bars = pyqtgraph.BarGraphItem(x=[1], height=[0], width=0)
        plot.addItem(self.bars, ignoreBounds=True)
        self.curve = plot.plot(antialias=True)
        self.setLayout(column(plot))
        self.setFixedHeight(em(11))
        self.setAccessibleName(name)
        theme().changed.connect(self._tint)
        self._tint()

    def count_along(self, side: str, last: int) -> None:
        """Mark an axis in whole numbers."""
        self.plot.getAxis(side).setTickSpacing(levels=[(max(math.ceil(last / _TICKS), 1), 0)])

    def _tint(self) -> None:
        colors = theme().colors
        self.curve.setPen(color=colors.accent, width=2)
        self.bars.setOpts(brush=colors.selected, pen=colors.faint)
        for side, name in self._labels.items():
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colors.faint)
            axis.setTextPen(colors.muted)
            axis.setTickFont(scale.font(SMALL))
            axis.setStyle(maxTickLevel=0)
            axis.setLabel(name, color=colors.muted, **{"font-size": f"{em(SMALL)}px"})
        self.plot.getAxis("bottom").setHeight(em(2.8))
