"""The panel on the right, open while there is something to look over."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget
from shiboken6 import isValid

from sayso.events import Decision
from sayso_desktop.window.theme.scale import L
from sayso_desktop.window.widgets.controls import IconButton
from sayso_desktop.window.widgets.labels import Line
from sayso_desktop.window.widgets.layout import Scroller, column, header, refill
from sayso_desktop.window.widgets.text import FILL

if TYPE_CHECKING:  # Imported late, to keep the start quick.
    from sayso_desktop.window.review.comparison import Comparison
    from sayso_desktop.window.review.preview import Preview

_TITLES = {"diff": "What would change", "moves": "What would move", "text": "In full"}


class Panel(QFrame):
    marked = Signal(object)
    toggled = Signal(bool)
    page_wanted = Signal()
    """The user wants to take over the task's web page."""

    def __init__(self) -> None:
        super().__init__()
        self.updating = False
        """A mark was made, and the disclosure that answers it has not yet come."""
        self.comparison: Comparison | None = None
        self._preview: Preview | None = None
        self.hosted: QWidget | None = None
        self._came_from: QWidget | None = None
        self._title = Line(look="strong")
        self._body = column()
        top = header((self._title, 1), IconButton("Close the panel", "x", self.dismiss))
        self._column = column(top, (self._body, 1), gap=0)
        self.setLayout(self._column)
        self.setAccessibleName("Review")
        self.hide()

    def present(self, decision: Decision, *, private: bool = False) -> None:
        from sayso_desktop.window.review.preview import Preview

        self.updating = False
        self._release()
        if decision.passages:
            self._title.setText(f"What would go to {decision.destination}")
            comparison = self._compare()
            comparison.remember.setVisible(not private)
            comparison.show_passages(decision.passages, decision.preview)
        else:
            self._title.setText(_TITLES[decision.preview_format])
            self.comparison = None
            self._preview = Preview(decision.preview or "", decision.preview_format, FILL)
            self._preview.document().setDocumentMargin(L)
            refill(self._body, [self._preview])
        self._open()

    def host(self, title: str, widget: QWidget) -> None:
        """Show a view that outlives the panel's other contents. It is hidden, never deleted."""
        self._title.setText(title)
        if widget is not self.hosted:
            self._clear()
            self.hosted = widget
            self._column.addWidget(widget, 1000)
            widget.show()
        self._open()

    def dismiss(self) -> None:
        """Close, keeping none of the text, which may have just been erased."""
        came_from, self._came_from = self._came_from, None
        has_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if has_focus and came_from and isValid(came_from) and came_from.isEnabled():
            came_from.setFocus()
        self._clear()
        if not self.isHidden():
            self.hide()
            self.toggled.emit(False)

    def take_focus(self) -> None:
        """It goes back when the panel closes."""
        if not self.isAncestorOf(focused := self.window().focusWidget() or self):
            self._came_from = focused
        if self.comparison:
            self.comparison.take_focus()
        elif shown := self._preview or self.hosted:
            shown.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _open(self) -> None:
        if self.isHidden():
            self.show()
            self.toggled.emit(True)

    def _clear(self) -> None:
        self.updating = False
        self.comparison = self._preview = None
        refill(self._body, [])
        self._release()

    def _release(self) -> None:
        if self.hosted:
            self._column.removeWidget(self.hosted)
            self.hosted.hide()
        self.hosted = None

    def _compare(self) -> "Comparison":
        from sayso_desktop.window.review.comparison import Comparison

        if self.comparison is None:
            self.comparison = Comparison()
            self.comparison.marked.connect(self._mark)
            refill(self._body, [Scroller(column(self.comparison, margins=L), centred=False)])
        return self.comparison

    def _mark(self, mark: object) -> None:
        self.updating = True
        self.marked.emit(mark)
