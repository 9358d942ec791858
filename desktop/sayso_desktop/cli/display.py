"""Whether a window can open here. Where it cannot, Qt only aborts."""

import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path


def has_display() -> bool:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, screens))


def library_in(error: Exception) -> str | None:
    """The one that the system's loader could not find."""
    found = re.search(r"\b(lib[\w+-]+\.so[.\d]*): cannot open", str(error))
    return found[1] if found else None


def lacking_for_x11() -> str | None:
    """A library that Qt will need to draw under X11, and that the system does not have."""
    usual = "xcb" if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY") else ""
    if sys.platform != "linux" or (os.environ.get("QT_QPA_PLATFORM") or usual) != "xcb":
        return None
    origin = spec.origin if (spec := find_spec("PySide6")) else None
    plugin = Path(origin or "").parent / "Qt/plugins/platforms/libqxcb.so"
    try:
        ctypes.CDLL(str(plugin))
    except OSError as error:
        return library_in(error) if plugin.exists() else None
    return None
