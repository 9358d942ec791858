"""The scrolling conversation. It keeps each entry's widget for as long as the entry is the same."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from sayso.events import Decision
from sayso_desktop.window.conversation.timeline import Entry, Said, key_of
from sayso_desktop.window.theme.scale import XS, L, S
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.layout import STRETCH, Scroller, column, discard

_AT_A_TIME = 14
"""A long task opens quickly because only its latest entries are drawn."""


class Transcript(Scroller):
    def __init__(self, make: Callable[[Entry], QWidget], tail: QWidget) -> None:
        self._list = column(gap=2)
        self._earlier = Button("Show earlier", self._show_earlier, "quiet", "caret-up")
        self._later = Button("Show later", self._show_later, "quiet", "caret-down")
        super().__init__(
            column(
                self._earlier, self._list, self._later, tail, STRETCH, gap=XS, margins=(0, S, 0, L)
            )
        )
        self._make = make
        self._entries: dict[int, Entry] = {}
        self._drawn: dict[int, tuple[Entry, QWidget]] = {}
        self._skipped: int | None = None
        self._until: int | None = None
        """Where the drawn entries stop, if that is short of the end."""
        self._from_end: int | None = 0
        """The distance from the end to hold as the text grows. None leaves the scrolling alone."""
        self._holding = False
        self.setAccessibleName("Conversation")
        self._earlier.hide()
        self._later.hide()
        self.verticalScrollBar().rangeChanged.connect(self._hold)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def stops_short(self) -> bool:
        return self._until is not None

    def clear(self) -> None:
        self.show_entries({})
        self._skipped = None
        self.follow()

    def follow(self) -> None:
        """Go to the end, and stay there."""
        if self.stops_short:
            self._skipped = self._until = None
            self.show_entries(self._entries)
        self._from_end = 0
        self._hold()

    def go_to(self, event: int) -> None:
        """Begin at the entry that shows an event."""
        if (key := key_of(self._entries, event)) is None:
            return
        self._skipped = list(self._entries).index(key)
        self._until = self._skipped + _AT_A_TIME
        self.show_entries(self._entries)
        self.verticalScrollBar().setValue(0)
        self._from_end = None

    def turn_page(self, by: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + by * bar.pageStep() * 9 // 10)

    def show_entries(self, entries: dict[int, Entry]) -> None:
        self._entries = entries
        if self._skipped is None or self._skipped >= len(entries):
            self._skipped = max(0, len(entries) - _AT_A_TIME)
        if self._until is not None and self._until >= len(entries):
            self._until = None
        wanted = dict(list(entries.items())[self._skipped : self._until])
        self._earlier.setVisible(self._skipped > 0)
        self._later.setVisible(self.stops_short)
        for key in self._drawn.keys() - wanted.keys():
            discard(self._drawn.pop(key)[1])
        for index, (key, entry) in enumerate(wanted.items()):
            widget = self._widget(key, entry)
            if self._list.indexOf(widget) != index:
                self._list.removeWidget(widget)
                self._list.insertWidget(index, widget)
                widget.show()

    def _widget(self, key: int, entry: Entry) -> QWidget:
        from sayso_desktop.window.conversation.reply import ReplyEntry

        shown, widget = self._drawn.get(key, (None, None))
        if widget is None or shown != entry:
            if isinstance(widget, ReplyEntry) and isinstance(entry, Said):
                widget.update_to(entry)
            else:
                if widget:
                    discard(widget)
                widget = self._make(entry)
            self._drawn[key] = (entry, widget)
        return widget

    def _show_earlier(self) -> None:
        bar = self.verticalScrollBar()
        self._from_end = bar.maximum() - bar.value()
        self._skipped = max(0, (self._skipped or 0) - _AT_A_TIME)
        had_focus = self._earlier.hasFocus()
        self.show_entries(self._entries)
        if had_focus and not self._skipped:  # The button has gone. Tab goes on from the top.
            self.setFocus()

    def _show_later(self) -> None:
        self._from_end, self._until = None, (self._until or 0) + _AT_A_TIME
        had_focus = self._later.hasFocus()
        self.show_entries(self._entries)
        if had_focus and not self.stops_short:
            self.setFocus()

    def _hold(self) -> None:
        if self._from_end is not None:
            bar = self.verticalScrollBar()
            self._holding = True
            bar.setValue(min(bar.maximum() - self._from_end, self._top_of_card()))
            self._holding = False

    def _top_of_card(self) -> int:
        """A card that is taller than the view is shown from its start."""
        self._list.activate()
        tops = [w.y() for entry, w in self._drawn.values() if isinstance(entry, Decision)]
        return tops[0] if tops else self.verticalScrollBar().maximum()

    def _scrolled(self, value: int) -> None:
        if not self._holding:
            self._from_end = 0 if value >= self.verticalScrollBar().maximum() - S else None
