"""One window for each data folder. It needs no Qt, so a second start is over in a moment.

The window holds an OS lock, which a crash lets go. A second start leaves a note beside the lock,
and the window takes the note away as it comes to the front.
"""

import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from sayso.errors import SaysoError
from sayso.store.home import private_folder

_PATIENCE_SECONDS = 15.0
_POLL_SECONDS = 0.05
_ANY_PROCESS = -1


class Instance:
    def __init__(self, home: Path) -> None:
        locks = private_folder(private_folder(home) / "locks")
        self._lock = FileLock(locks / "window", mode=0o600)
        self._note = locks / "window.wanted"

    @contextlib.contextmanager
    def claim(self, patience: float = _PATIENCE_SECONDS) -> Iterator[bool]:
        """True if this is the one window. Otherwise the other has been brought to the front."""
        try:
            yield self._take(0) or self._call_other(patience)
        finally:
            self._lock.release()

    def is_wanted(self) -> bool:
        """Whether Sayso has been started again since this was last asked."""
        try:
            self._note.unlink()
        except OSError:
            return False
        return True

    def _call_other(self, patience: float) -> bool:
        """A window that is closing never answers, and then its place is taken."""
        if sys.platform == "win32":  # Only the program in front may let another come forward.
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        self._note.touch(mode=0o600)
        deadline = time.monotonic() + patience
        while self._note.exists():
            if self._take(_POLL_SECONDS):
                return True
            if time.monotonic() > deadline:
                raise SaysoError(
                    "Sayso's window is open already, but does not answer. End it, and start again."
                )
        return False

    def _take(self, seconds: float) -> bool:
        try:
            self._lock.acquire(timeout=seconds)
        except Timeout:
            return False
        return True
