"""From starting `sayso` until it has taken a keystroke and drawn it, beside a bare Qt window."""

import os
import statistics
import subprocess
import sys
import time

RUNS = 7
# It stands in for the event loop, so that all before it is the program's own.
PROBE = """
import os
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

def use(*_):
    (window,) = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    while not (window.windowHandle().isExposed() and is_ready(window)):
        QApplication.processEvents()
    box = window.focusWidget()
    QApplication.sendEvent(box, QKeyEvent(QEvent.KeyPress, Qt.Key_A, Qt.NoModifier, "a"))
    window.repaint()
    print(box.toPlainText(), flush=True)
    os._exit(0)

QApplication.exec = use
"""
BARE = f"""{PROBE}
from PySide6.QtWidgets import QMainWindow, QTextEdit
is_ready = bool
app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QTextEdit())
window.resize(1316, 812)
window.centralWidget().setFocus()
window.show()
app.exec()
"""
# The probe imports Qt, so it is put in where the program itself first does.
SAYSO = f"""
import sys

def is_ready(window):
    return window.sidebar.list.rows

class Hook:
    def find_spec(self, name, *_):
        if name == "sayso_desktop.window.program":
            exec({PROBE!r}, globals())

sys.meta_path.insert(0, Hook())
from sayso_desktop.cli import main
main()
"""


def start_ms(cache):
    """Medians of runs that take turns. Bytecode is kept in `cache`, as an installation keeps it."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}

    def once(code):
        began, command = time.perf_counter(), [sys.executable, "-c", code]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            assert process.stdout.readline().strip() == b"a"
            return 1000 * (time.perf_counter() - began)

    _, *runs = [(once(BARE), once(SAYSO)) for _ in range(RUNS + 1)]
    return map(statistics.median, zip(*runs, strict=True))
