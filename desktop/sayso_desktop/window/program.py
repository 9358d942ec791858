"""The window as a program on the desktop: its start, its place on the screen, and its end."""

import contextlib
import gc
import signal
import sys
from importlib import import_module
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from sayso.app import Sayso
from sayso.errors import SaysoError
from sayso_desktop.browser.host import Host, prepare
from sayso_desktop.window.instance import Instance
from sayso_desktop.window.shell import Window
from sayso_desktop.window.work import explain

_SECONDS_TO_SEE_A_HIGHLIGHT = 0.35
_SETTLED_MS = 200
_LISTEN_MS = 200
# The GUI thread waits this long for a busy thread at every call from Qt into Python.
_SWITCH_SECONDS = 0.0005
_NEEDED_SOON = ("markdown_it", "markdown_it.tree", "sayso.app.plans")
_FOR_A_TASK = (
    "conversation.card",
    "conversation.entries",
    "conversation.reply",
    "review.comparison",
)


def run(instance: Instance) -> int:
    sys.setswitchinterval(_SWITCH_SECONDS)
    prepare()
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Sayso")
    QApplication.setDesktopFileName("sayso")
    host = Host(linger=_SECONDS_TO_SEE_A_HIGHLIGHT)
    if (sayso := _open(host)) is None:
        return 1
    with sayso:
        window = Window(sayso, host)

        def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
            window.session.failed.emit(explain(error))

        def listen() -> None:
            if instance.is_wanted():
                window.come_forward()

        sys.excepthook = report
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, window, window.quit))
        geometry = sayso.home / "window.geometry"
        with contextlib.suppress(OSError):  # Qt ignores a damaged one, and keeps it on a screen.
            window.restoreGeometry(geometry.read_bytes())
        window.show()
        listening = QTimer(window, interval=_LISTEN_MS)
        listening.timeout.connect(listen)
        listening.start()
        QTimer.singleShot(_SETTLED_MS, window, lambda: _settle_in(window))
        status = app.exec()
        window.quit()
        with contextlib.suppress(OSError):
            geometry.touch(mode=0o600)
            geometry.write_bytes(window.saveGeometry().data())
    return status


def _open(host: Host) -> Sayso | None:
    try:
        return Sayso(browser=host)
    except SaysoError:
        if QApplication.platformName() == "offscreen":  # No one could answer a dialog.
            raise
    from sayso_desktop.window.pages.damaged import opened

    return opened(lambda: Sayso(browser=host))


def _settle_in(window: Window) -> None:
    """What can wait until the window is on the screen."""
    from sayso_desktop.window.attention import Attention

    sayso = window.session.sayso

    def warm_up() -> None:
        sayso.warm_up()
        for task in sayso.tasks.all(limit=1):  # The first reading builds every event's parser.
            sayso.tasks.events(task.id)
        for module in _NEEDED_SOON:
            import_module(module)

    def warmed(_: None) -> None:
        window.panes.make()
        for module in _FOR_A_TASK:
            import_module(f"sayso_desktop.window.{module}")
        gc.freeze()

    # What is loaded by now stays for good, so the collector need never stop the window for it.
    gc.freeze()
    gc.enable()
    Attention(window)
    window.session.work.call(window, warm_up, warmed)
