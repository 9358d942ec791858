"""Makes Tab follow the layout, and keeps the focus in view and in its place."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLayout, QRadioButton, QScrollArea, QWidget

from sayso_desktop.window.theme.scale import L

SKIPPED = "skipped"
"""A property that makes Tab pass over a widget, and all that is in it."""


def move_focus(window: QWidget, forward: bool) -> bool:
    """Focus the next control in reading order. Qt would follow the order of their making."""
    current = window.focusWidget()
    stops = [each for each in _stops(window, current) if each is current or _takes_tab(each)]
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


def reveal(widget: QWidget, part: QRect | None = None) -> None:
    """Scroll a widget, or a part of it, into view. Of one that is too tall, show the top."""
    part = part or widget.rect()
    area = widget.parentWidget()
    while area is not None:
        if isinstance(area, QScrollArea) and (inside := area.widget()):
            top, bar = widget.mapTo(inside, part.topLeft()).y(), area.verticalScrollBar()
            lowest = top + part.height() + L - area.viewport().height()
            bar.setValue(min(max(bar.value(), lowest), top - L))
        area = area.parentWidget()


@contextmanager
def keeping_focus(layout: QLayout) -> Iterator[None]:
    """While a layout's widgets are replaced: the focus goes to the same control, or its place."""
    owner = layout.parentWidget()
    focused = owner.window().focusWidget() if owner else None
    if focused is None or not any(each.isAncestorOf(focused) for each in _laid_out(layout)):
        yield
        return
    before, called = _stops_of(layout), _called(focused)
    place = before.index(focused) if focused in before else 0
    yield
    for widget in _laid_out(layout):
        if not widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
            widget.show()  # Qt would wait for the next turn of its loop.
    if stops := _stops_of(layout):
        same = [index for index, stop in enumerate(stops) if _called(stop) == called]
        nearest = min(same or range(len(stops)), key=lambda index: abs(index - place))
        stops[nearest].setFocus(Qt.FocusReason.OtherFocusReason)


def _called(widget: QWidget) -> tuple[str, str]:
    return widget.accessibleName(), widget.accessibleDescription()


def _stops_of(layout: QLayout) -> list[QWidget]:
    shown = filter(QWidget.isVisible, _laid_out(layout))
    return [stop for widget in shown for stop in _stops(widget) if _takes_tab(stop)]


def _takes_tab(widget: QWidget) -> bool:
    """A group of options is one stop, inside which the arrow keys move."""
    if isinstance(widget, QRadioButton) and (group := widget.group()):
        return widget is (group.checkedButton() or group.buttons()[0]) and widget.isEnabled()
    return widget.isEnabled()


def _stops(widget: QWidget, current: QWidget | None = None) -> Iterator[QWidget]:
    """`current` is among them even if it has just been hidden, to mark the place."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
        return
    laid_out = list(_laid_out(widget.layout()))
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    others = sorted(set(children) - set(laid_out), key=lambda child: (child.y(), child.x()))
    for child in [*laid_out, *others]:
        is_there = child.isVisible() or (current is not None and child.isAncestorOf(current))
        if is_there and not (child.isWindow() or child.property(SKIPPED)):
            yield from _stops(child, current)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    """Not by `itemAt`: its wrappers outlive the items, and crash PySide once memory is reused."""
    if layout is None or (owner := layout.parentWidget()) is None:
        return
    inner = [each for each in layout.children() if isinstance(each, QLayout)]
    parts: list[QLayout | QWidget] = [
        *inner,
        *(each for each in owner.children() if isinstance(each, QWidget)),
    ]
    places = {layout.indexOf(part): part for part in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _laid_out(part) if isinstance(part, QLayout) else [part]
