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
    QStylePainter,
    QWidget,
)

from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import XS, S, em
from sayso_desktop.window.widgets.labels import Label, set_tip
from sayso_desktop.window.widgets.layout import Flow, column

Action = Callable[[], object]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

_TALLEST_EDITOR = 300
"""In pixels, so that it fits a small window however large the text."""
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextShowMnemonic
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

    def paintEvent(self, event: QPaintEvent) -> None:
        """A label that does not fit ends in an ellipsis."""
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if option.text and (lack := self.sizeHint().width() - self.width()) > 0:
            metrics, marks = self.fontMetrics(), Qt.TextFlag.TextShowMnemonic
            room = metrics.size(marks, option.text).width() - lack
            option.text = metrics.elidedText(option.text, Qt.TextElideMode.ElideRight, room, marks)
        QStylePainter(self).drawControl(QStyle.ControlElement.CE_PushButton, option)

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
    """Its words wrap."""

    def __init__(self, text: str) -> None:
        super().__init__(literal(text))
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(em(10), self.sizeHint().height()))

    def heightForWidth(self, width: int) -> int:
        metrics, hint = self.fontMetrics(), self.sizeHint()
        if width >= hint.width():
            return hint.height()
        line = metrics.size(Qt.TextFlag.TextShowMnemonic, self.text())
        room = QRect(0, 0, line.width() - (hint.width() - width), 0)
        wrapped = metrics.boundingRect(room, _WRAPPED, self.text())
        return hint.height() + wrapped.height() - line.height()

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position) and position.x() < self.sizeHint().width()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option = QStylePainter(self), QStyleOptionButton()
        self.initStyleOption(option)
        box, words = (
            self.style().subElementRect(part, option, self)
            for part in (
                QStyle.SubElement.SE_CheckBoxIndicator,
                QStyle.SubElement.SE_CheckBoxContents,
            )
        )
        option.text = ""
        painter.drawControl(QStyle.ControlElement.CE_CheckBox, option)
        painter.drawText(words, _WRAPPED | Qt.AlignmentFlag.AlignVCenter, self.text())
        if self.isChecked():
            icon("check-bold", "on_accent").paint(painter, box.adjusted(2, 2, -2, -2))


class Select(QComboBox):
    def __init__(self, name: str, options: Sequence[tuple[str, object]] = ()) -> None:
        """`options` are labels, each with its value."""
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(name)  # On Linux, Qt gives the chosen option as its name.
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
        self.setLayout(Flow(*self._buttons.values(), gap=XS))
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
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._lines = lines
        self.setPlainText(text)
        self._given, self._as_shown = text, self.toPlainText()

    def sizeHint(self) -> QSize:
        return QSize(em(18), min(em(1.25 * self._lines + 1.5), _TALLEST_EDITOR))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(4), em(2))

    def setReadOnly(self, read_only: bool) -> None:
        """A screen reader follows the caret, which Qt would take away."""
        super().setReadOnly(read_only)
        keys = Qt.TextInteractionFlag.TextSelectableByKeyboard
        self.setTextInteractionFlags(self.textInteractionFlags() | keys)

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
