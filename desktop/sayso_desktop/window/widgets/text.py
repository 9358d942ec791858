"""Selectable text that is as tall as what it holds."""

import math

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTextBlockFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import XS, em
from sayso_desktop.window.widgets.focus import reveal

FILL = 0

_SURELY_TALL = 10_000
LINE_HEIGHT = 120
_BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


class _Ring(QWidget):
    """Drawn around text that has the keyboard's focus, since it has no edge of its own."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around.parentWidget())
        self._around = around
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        around.installEventFilter(self)
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place()
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme().ink("accent"), 2))
        painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), XS, XS)

    def _place(self) -> None:
        room = (self.parentWidget() or self).rect()
        self.setGeometry(self._around.geometry().adjusted(-XS, -XS, XS, XS) & room)


class TextBlock(QTextEdit):
    """Not a QTextBrowser, which a screen reader takes for a label with nothing but a name."""

    def __init__(self, name: str, text: str = "", tallest: int | None = None) -> None:
        """Past a height of `tallest`, it scrolls. With `FILL`, it takes the room it is given."""
        super().__init__()
        self._tallest = tallest
        self.setAccessibleName(name)
        self.setProperty("look", "bare")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if tallest is None:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setUndoRedoEnabled(False)
        if tallest and len(text) > _SURELY_TALL:  # Measuring it would mean laying all of it out.
            self.setFixedHeight(tallest)
        elif tallest != FILL:
            self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.setPlainText(text)
        space_lines(QTextCursor(self.document()))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(2), em(1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _BY_KEYBOARD:
            _Ring(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The page scrolls with the caret. Page Up and Page Down are the page's own."""
        pages = event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if pages and not self.verticalScrollBar().maximum():
            event.ignore()
            return
        before = self.textCursor().position()
        super().keyPressEvent(event)
        if self.textCursor().position() != before:
            reveal(self.viewport(), self.cursorRect())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)
        super().focusOutEvent(event)

    def _fit(self) -> None:
        size = self.document().size()
        height = math.ceil(size.height())
        if size.width() > self.viewport().width() + 1:
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(min(height, self._tallest or height))


def space_lines(cursor: QTextCursor) -> None:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.mergeBlockFormat(spacing)
