"""Makes Tab follow the layout. Left alone, Qt follows the order in which widgets were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QRadioButton, QScrollArea, QWidget


def move_focus(window: QWidget, forward: bool) -> bool:
    """Focus the next control in reading order, and scroll it into view."""
    current = window.focusWidget()
    stops = [each for each in _stops(window) if each is current or _takes_tab(each)]
    if not stops:
        return False
    if not forward:
        stops.reverse()
    if current in stops:
        target = stops[(stops.index(current) + 1) % len(stops)]
    else:  # A whole page may hold the focus.
        target = next((stop for stop in stops if current and current.isAncestorOf(stop)), stops[0])
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    reveal(target)
    return True


def reveal(widget: QWidget) -> None:
    for area in widget.window().findChildren(QScrollArea):
        if area.isAncestorOf(widget):
            area.ensureWidgetVisible(widget)


def _takes_tab(widget: QWidget) -> bool:
    """A group of options is one stop, inside which the arrow keys move."""
    if isinstance(widget, QRadioButton) and (group := widget.group()):
        return widget is (group.checkedButton() or group.buttons()[0]) and widget.isEnabled()
    return widget.isEnabled()


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
        return
    laid_out = list(_laid_out(widget.layout()))
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    others = sorted(set(children) - set(laid_out), key=lambda child: (child.y(), child.x()))
    for child in [*laid_out, *others]:
        if child.isVisible() and not child.isWindow():
            yield from _stops(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for index in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(index)):
            widget = item.widget()
            yield from [widget] if widget else _laid_out(item.layout())
