"""While the agent drives, the user's keys and clicks stay off the page, and theirs stay theirs."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, QTimer
from PySide6.QtGui import QInputEvent
from PySide6.QtWidgets import QApplication, QWidget

from sayso_desktop.browser.traffic import Traffic


class Hands(QObject):
    """The view's input goes to a child of its own, which is replaced as pages come and go."""

    def __init__(self, view: QWidget, traffic: Traffic) -> None:
        super().__init__(view)
        self._view = view
        self._traffic = traffic
        for each in (view, *view.findChildren(QWidget)):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.added() and watched is self._view:
            event.child().installEventFilter(self)
        if self._traffic.user_drives:
            return False
        if event.type() == QEvent.Type.MouseButtonPress and not event.spontaneous():
            focused = QApplication.focusWidget()
            if focused and not self._view.isAncestorOf(focused):
                QTimer.singleShot(0, focused, focused.setFocus)
        is_users = isinstance(event, QInputEvent) and event.spontaneous()
        # A page that lost the focus would close its menus and suggestions.
        return is_users or event.type() == QEvent.Type.FocusOut
