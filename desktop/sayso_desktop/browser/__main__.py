"""The offscreen browser: an order on each line of standard input, and a page for each."""

import os
import sys
import threading

from PySide6.QtCore import QMetaObject, Qt
from PySide6.QtWidgets import QApplication

from sayso.workers.relay import attend
from sayso_desktop.browser.host import Host, prepare


def main() -> None:
    pipe = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    prepare()
    app = QApplication(["Sayso"])
    app.setQuitOnLastWindowClosed(False)
    host = Host()

    def serve() -> None:
        try:
            orders = (line.decode() for line in sys.stdin.buffer)
            attend(host, orders, lambda page: print(page, file=pipe, flush=True))
        finally:
            QMetaObject.invokeMethod(app, "quit", Qt.ConnectionType.QueuedConnection)

    threading.Thread(target=serve, daemon=True).start()
    app.exec()
    host.close()
    os._exit(0)


if __name__ == "__main__":
    main()
