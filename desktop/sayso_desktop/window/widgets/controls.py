"""Buttons, menus and fields. None can be made without a name for a screen reader."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QWidget,
)

from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import XS, S, em
from sayso_desktop.window.widgets.labels import Label, set_tip
from sayso_desktop.window.widgets.layout import column, row

Action = Callable[[], object]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

_ICON_GAP = "\N{THIN SPACE} "
_INKS: dict[str, Ink] = {"primary": "on_accent", "danger": "on_accent", "plain": "text"}


class Button(QPushButton):
    def __init__(
        self, text: str, action: Action | None = None, look: str = "plain", glyph: str = ""
    ) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that only the keyboard draws a ring.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(False)
        side = em(1.05 if look in ("link", "chip") else 1.2)
        self.setIconSize(QSize(side, side))
        if glyph:
            self.set_glyph(glyph)
        self.set_label(text)
        if action:
            self.clicked.connect(lambda: action())

    def set_label(self, text: str) -> None:
        self.setText(("" if self.icon().isNull() else _ICON_GAP) + literal(text))
        self.setAccessibleName(text)

    def set_glyph(self, name: str, ink: Ink | None = None) -> None:
        self.setIcon(icon(name, ink or _INKS.get(self.property("look"), "muted")))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click must not approve a card that has just taken the first one's place."""
        if self.property("look") not in ("primary", "danger"):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.click()
        else:
            super().keyPressEvent(event)


class IconButton(Button):
    def __init__(
        self, name: str, glyph: str, action: Action | None = None, look: str = "quiet"
    ) -> None:
        super().__init__(name, action, look, glyph)
        self.setProperty("square", True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_label(self, text: str) -> None:
        self.setAccessibleName(text)
        set_tip(self, text)


class Tile(Button):
    """A button whose face is a layout of labels."""

    def __init__(self, name: str, face: QLayout, action: Action, look: str = "tile") -> None:
        super().__init__("", action, look)
        self._face = face
        self.setAccessibleName(name)
        self.setLayout(face)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()


class Check(QCheckBox):
    def __init__(self, text: str) -> None:
        super().__init__(literal(text))
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            option = QStyleOptionButton()
            self.initStyleOption(option)
            box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
            icon("check-bold", "on_accent").paint(QPainter(self), box.adjusted(2, 2, -2, -2))


class Select(QComboBox):
    def __init__(self, name: str, options: Sequence[tuple[str, object]] = ()) -> None:
        """`options` are labels, each with its value."""
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # The default one ignores the style sheet.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.offer(options)

    def offer(self, options: Sequence[tuple[str, object]], chosen: object = None) -> None:
        self.clear()
        for label, value in options:
            self.addItem(label, value)
        self.setCurrentIndex(0 if chosen is None else max(0, self.findData(chosen)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change a setting that passes under the pointer."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        side = em(1)
        place = QRect(self.width() - side - S, (self.height() - side) // 2, side, side)
        icon("caret-down").paint(QPainter(self), place)


class Tabs(QFrame):
    """A row of buttons, of which one is down."""

    chosen = Signal(str)

    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__()
        group = QButtonGroup(self)
        self._buttons = {key: Button(label, look="tab") for key, label in labels.items()}
        for key, button in self._buttons.items():
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, key=key: self.chosen.emit(key))
            group.addButton(button)
        self.setLayout(row(*self._buttons.values(), gap=XS))
        self.set_current(next(iter(labels)))

    def set_current(self, key: str) -> None:
        self._buttons[key].setChecked(True)


class Field(QLineEdit):
    def __init__(self, name: str, hint: str = "", submit: Action | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        if submit:
            self.returnPressed.connect(lambda: submit())


class Editor(QPlainTextEdit):
    def __init__(self, name: str, text: str = "", hint: str = "", lines: int = 8) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setFixedHeight(em(1.25 * lines + 1.5))
        self.setPlainText(text)
        self._given, self._as_shown = text, self.toPlainText()

    def text(self) -> str:
        """Qt changes line ends and some spaces, so untouched text is returned as it was given."""
        if self.toPlainText() == self._as_shown:
            return self._given
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


def captioned(control: QWidget) -> QLayout:
    """A control under its own name."""
    return column(Label(control.accessibleName(), "caption"), control, gap=XS)


def pop_up(
    anchor: QWidget, entries: Sequence[tuple[str, str, Action]], at: QPoint | None = None
) -> None:
    """Show a menu of (label, icon, action) beside `anchor`, or `at` a place on the screen."""
    menu = QMenu(anchor)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for label, glyph, action in entries:
        entry = menu.addAction(icon(glyph) if glyph else QIcon(), literal(label))
        entry.triggered.connect(lambda _=False, action=action: action())
    height, below = menu.sizeHint().height(), anchor.height() + XS
    window = anchor.window()
    fits_below = anchor.mapTo(window, QPoint(0, below)).y() + height <= window.height()
    menu.popup(at or anchor.mapToGlobal(QPoint(0, below if fits_below else -height - XS)))


def literal(text: str) -> str:
    """In a button or a menu, a lone ampersand would mark a shortcut."""
    return text.replace("&", "&&")
