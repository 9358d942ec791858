"""Tells someone who is elsewhere that a task needs them, and never which task or why."""

import contextlib
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from sayso_desktop.window.theme.colors import LIGHT
from sayso_desktop.window.widgets.labels import logo

if TYPE_CHECKING:
    from sayso_desktop.window.shell import Window

_MESSAGE = "A task needs you."
_SIDE, _BADGE = 64, 42
_SECONDS_FOR_THE_BUS = 5


class Attention(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        menu = QMenu(window)
        menu.addAction("Open Sayso", self._come)
        for label, then in (("New task", window.new_task), ("Quit", window.close)):
            menu.addAction(label, window.come_forward).triggered.connect(then)
        self.tray = QSystemTrayIcon(self)
        self.tray.setContextMenu(menu)
        self.tray.activated.connect(self._clicked)
        self.tray.messageClicked.connect(self._come)
        self._count(len(window.waiting))
        self.tray.show()  # With no tray yet, Qt adds it when one appears.
        window.waiting_changed.connect(self._count)
        window.needed.connect(self._notify)

    def _count(self, waiting: int) -> None:
        needs = "1 task needs you" if waiting == 1 else f"{waiting} tasks need you"
        self.tray.setIcon(_badged(waiting))
        self.tray.setToolTip(f"Sayso: {needs}" if waiting else "Sayso")
        if isinstance(app := QApplication.instance(), QApplication):
            app.setBadgeNumber(waiting)

    def _notify(self) -> None:
        if QApplication.activeWindow() is not None:
            return
        QApplication.alert(self._window)
        if self.tray.isSystemTrayAvailable():
            self.tray.showMessage("Sayso", _MESSAGE, logo())
        elif sys.platform == "linux" and QApplication.platformName() != "offscreen":
            self._window.session.work.call(self, _notify_without_a_tray)

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._come()

    def _come(self) -> None:
        self._window.come_forward()
        self._window.go_to_decision()


def _badged(count: int) -> QIcon:
    picture = logo().pixmap(_SIDE, _SIDE).scaled(_SIDE, _SIDE)
    picture.setDevicePixelRatio(1)
    if count:
        badge, font = QRect(_SIDE - _BADGE, 0, _BADGE, _BADGE), QFont()
        font.setPixelSize(_BADGE * (3 if count < 10 else 2) // 4)
        font.setBold(True)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.setPen(QColor(LIGHT.on_accent))
            painter.setBrush(QColor(LIGHT.danger))
            painter.drawEllipse(badge)
            painter.drawText(
                badge, Qt.AlignmentFlag.AlignCenter, str(count) if count < 10 else "9+"
            )
    return QIcon(picture)


def _notify_without_a_tray() -> None:
    """Qt notifies only through a tray, and GNOME has none."""
    from jeepney import DBusAddress, new_method_call
    from jeepney.io.blocking import open_dbus_connection

    name = "org.freedesktop.Notifications"
    service = DBusAddress("/org/freedesktop/Notifications", name, name)
    hints = {"desktop-entry": ("s", "sayso")}
    call = new_method_call(
        service, "Notify", "susssasa{sv}i", ("Sayso", 0, "sayso", "Sayso", _MESSAGE, [], hints, -1)
    )
    no_bus = (KeyError, OSError, RuntimeError, ValueError)
    with contextlib.suppress(*no_bus), open_dbus_connection() as bus:
        bus.send_and_get_reply(call, timeout=_SECONDS_FOR_THE_BUS)
