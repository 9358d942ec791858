"""Starts Sayso from a checkout, first installing whatever is missing.

With no arguments it opens the window. `test` runs pytest from the checkout's root, with any further
arguments. Any other arguments go to `sayso`.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this file is the one that old Pythons meet)
    sys.exit("Sayso needs Python 3.11 or later. Install one, and start this file with it.")

import os
import signal
import subprocess

import machine
from environment import ROOT, Environment
from machine import SetupError

_NO_DISPLAY = (
    "There is no display, so the window cannot open. `sayso run` works without one:\n\n"
    '  python3 packaging/launch.py run "What can you do?"'
)


def main(arguments: list[str]) -> int:
    environment = Environment()
    testing = arguments[:1] == ["test"]
    environment.prepare(dev=testing)
    if testing:
        machine.provide_qt_libraries(on_screen=False)
        os.chdir(ROOT)
        return _become([str(environment.python), "-m", "pytest", *arguments[1:]])
    if not arguments:
        if not machine.has_display():
            raise SetupError(_NO_DISPLAY)
        machine.provide_qt_libraries(on_screen=True)
    return _become([str(environment.program("sayso")), *arguments])


def _become(command: list[str]) -> int:
    """Hand over to `command`, so that signals and the exit status are its own."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The console sends Ctrl+C to the child too.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Sayso could not be set up in {ROOT}: {error}. Mend that, and start again.")
    except KeyboardInterrupt:
        machine.say("Stopped. The next start goes on from here.")
        sys.exit(130)
