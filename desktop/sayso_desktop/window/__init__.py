"""The window."""

import signal
import sys
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from sayso.app import Sayso
from sayso_desktop.browser.host import Host, prepare
from sayso_desktop.window.shell import Window
from sayso_desktop.window.work import explain

_SECONDS_TO_SEE_A_HIGHLIGHT = 0.35


def main() -> int:
    """Open the window, and return the exit status once it has closed."""
    prepare()
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Sayso")
    QApplication.setDesktopFileName("sayso")
    host = Host(linger=_SECONDS_TO_SEE_A_HIGHLIGHT)
    with Sayso(browser=host) as sayso:
        window = Window(sayso, host)

        def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
            window.session.failed.emit(explain(error))

        sys.excepthook = report
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, window, window.quit))
        window.show()
        QTimer.singleShot(0, window, lambda: window.session.do(sayso.warm_up))
        status = app.exec()
        window.quit()
    return status
