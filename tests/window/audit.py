"""Checks of a window as it stands. Each yields what is wrong, in words."""

from collections import Counter

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from sayso_desktop.window.widgets.labels import Line

TEXT, MARKS = 4.5, 3.0
"""The least contrast that WCAG AA allows."""

_Role = QAccessible.Role
_CONTROLS = {
    _Role.Button,
    _Role.CheckBox,
    _Role.RadioButton,
    _Role.ComboBox,
    _Role.EditableText,
    _Role.SpinBox,
    _Role.Slider,
    _Role.ProgressBar,
    _Role.List,
    _Role.Tree,
    _Role.Table,
    _Role.MenuItem,
    _Role.Dialog,
}


def contrast(one, other):
    def luminance(color):
        red, green, blue = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in QColor(color).getRgbF()[:3]
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def unnamed(window):
    """Walks the accessibility tree, which is what a screen reader is given."""
    nodes = [QAccessible.queryAccessibleInterface(window)]
    while nodes:
        node = nodes.pop()
        state, role = node.state(), node.role()
        if state.invisible or (role == _Role.MenuItem and state.disabled):
            continue
        is_control = role in _CONTROLS or (state.focusable and node.object())
        if is_control and not node.text(QAccessible.Text.Name).strip():
            yield f"{role.name} {node.object()} has no name"
        if isinstance(node.object(), QTextEdit) and role != _Role.EditableText:
            yield f"{_called(node.object())} is given as a label, without its text"
        if role != _Role.ComboBox:
            nodes += filter(None, map(node.child, range(node.childCount())))


def unreachable(window):
    """Tab comes to every control, and brings it into view."""
    controls = {
        each
        for each in _shown(window, QWidget)
        if each.isEnabled() and not each.focusProxy() and not isinstance(each, QScrollArea)
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(each, QAbstractButton)
    }
    reached = set()
    for _ in range(3 * len(controls)):  # Links are stops too.
        QTest.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        focused = QApplication.focusWidget()
        if focused.visibleRegion().isEmpty() and not focused.childrenRegion().boundingRect():
            yield f"{_called(focused)} has the focus out of sight"
        group = getattr(focused, "group", lambda: None)()  # Arrow keys move inside a group.
        reached.update(group.buttons() if group else [focused])
        if controls <= reached:
            return
    yield from (f"Tab does not reach {_called(each)}" for each in controls - reached)


def clipped(window):
    """Nothing scrolls sideways or sticks out, and no words are cut but those of a `Line`."""
    for area in _shown(window, QScrollArea):
        if area.horizontalScrollBar().maximum():
            widest = max(_shown(area, QWidget)[2:], key=lambda each: each.minimumSizeHint().width())
            yield f"{_called(area)} scrolls sideways, perhaps for {_called(widest)}"
    for each in (*_shown(window, QLabel), *_shown(window, QAbstractButton)):
        if not each.parentWidget().rect().contains(each.geometry()):
            yield f"{_called(each)} sticks out"
        wraps = each.hasHeightForWidth()
        if each.height() < (
            each.heightForWidth(each.width()) if wraps else each.sizeHint().height()
        ):
            yield f"{_called(each)} is cut off below"
        is_whole = isinstance(each, QLabel | QCheckBox) and not isinstance(each, Line)
        if is_whole and each.width() < each.minimumSizeHint().width():
            yield f"{_called(each)} is cut off at the side"


def faint(window):
    """Each text's colour, as the palette and style sheet left it, against the pixels behind it."""
    picture = window.grab().toImage()

    def ground(widget):
        seen = QRect(widget.mapTo(window, QPoint()), widget.size()) & window.rect()
        spots = ((x, y) for x in range(1, 12) for y in (1, 6, 11))
        places = (
            seen.topLeft() + QPoint(seen.width() * x // 12, seen.height() * y // 12)
            for x, y in spots
        )
        return Counter(picture.pixelColor(place).name() for place in places).most_common(1)[0][0]

    for each in _shown(window, QWidget):
        if each.isEnabled() and (inks := _inks(each)):
            part = each.viewport() if isinstance(each, QTextEdit) else each
            if part.visibleRegion().isEmpty():
                continue
            behind = ground(part) if part.visibleRegion().boundingRect() == part.rect() else None
            for ink, own in inks:
                if (own or behind) and (ratio := contrast(ink, own or behind)) < TEXT:
                    yield f"{_called(each)} is {ink} on {own or behind}: {ratio:.1f}"


def _inks(widget):
    """The colours of a widget's text, each with its own ground if it has one."""
    palette, roles = widget.palette(), QPalette.ColorRole
    if isinstance(widget, QTextEdit):
        brushes = (
            (each.foreground(), each.background()) for each in widget.document().allFormats()
        )
        plain = palette.color(roles.Text).name()
        return {(_name(ink) or plain, _name(ground)) for ink, ground in brushes}
    if isinstance(widget, QLineEdit):
        return {(palette.color(role).name(), None) for role in (roles.Text, roles.PlaceholderText)}
    if isinstance(widget, QLabel | QAbstractButton) and widget.text():
        return {(palette.color(widget.foregroundRole()).name(), None)}
    return set()


def _name(brush):
    return brush.color().name() if brush.style() != Qt.BrushStyle.NoBrush else None


def _shown(window, kind):
    every = window.findChildren(kind)
    return [each for each in every if each.isVisible() and each.window() is window.window()]


def _called(widget):
    words = widget.accessibleName() or (widget.text() if isinstance(widget, QLabel) else "")
    return f"{type(widget).__name__} “{words[:40]}”"
