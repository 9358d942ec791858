"""What the launcher needs from the operating system. Standard library only."""

from __future__ import annotations

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

# What Qt's wheels link to on Linux and do not bring, with its package in Debian and in Arch.
# dnf and zypper find a package by the library's own name.
_QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libbrotlidec.so.1": ("libbrotli1", "brotli"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
_BROWSER_LIBRARIES = {
    "libXcomposite.so.1": ("libxcomposite1", "libxcomposite"),
    "libXdamage.so.1": ("libxdamage1", "libxdamage"),
    "libXrandr.so.2": ("libxrandr2", "libxrandr"),
    "libXtst.so.6": ("libxtst6", "libxtst"),
    "libasound.so.2": ("libasound2-dev", "alsa-lib"),  # The library's own package was renamed.
    "libgbm.so.1": ("libgbm1", "mesa"),
    "libnss3.so": ("libnss3", "nss"),
    "libxcb-dri3.so.0": ("libxcb-dri3-0", "libxcb"),
    "libxkbfile.so.1": ("libxkbfile1", "libxkbfile"),
}
_X11_LIBRARIES = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
}
_PACKAGES = {**_QT_LIBRARIES, **_BROWSER_LIBRARIES, **_X11_LIBRARIES, **_WAYLAND_LIBRARIES}

Commands = list[list[str]]


class SetupError(Exception):
    """Its message gives the cause, then the next step."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)


def has_nvidia_card() -> bool:
    try:
        return b"GPU" in subprocess.check_output(["nvidia-smi", "-L"], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return False


def provide_qt_libraries(on_screen: bool) -> None:
    if missing := _missing_libraries(on_screen):
        _run_as_root(_library_commands(missing))
        require_qt_libraries(on_screen)


def require_qt_libraries(on_screen: bool) -> None:
    missing = _missing_libraries(on_screen)
    if not missing:
        return
    if commands := _library_commands(missing):
        raise _ask_user("The window needs some system libraries. Install them", commands)
    raise SetupError(
        f"The window needs these system libraries: {', '.join(missing)}. "
        "Install them with your package manager, and start again."
    )


def install_venv_module() -> None:
    """Debian and Ubuntu ship Python without it."""
    commands = _apt([f"python3.{sys.version_info.minor}-venv"])
    if not shutil.which("apt-get"):
        raise SetupError("This Python has no ensurepip module. Start with a complete Python.")
    if not _run_as_root(commands):
        raise _ask_user("This Python cannot make virtual environments. Add that", commands)


def _missing_libraries(on_screen: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    needed = [*_QT_LIBRARIES, *_BROWSER_LIBRARIES]
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platform = os.environ.get("QT_QPA_PLATFORM") or usual
    if on_screen and platform.startswith(("wayland", "xcb")):
        needed += _X11_LIBRARIES if platform.startswith("xcb") else _WAYLAND_LIBRARIES
    return [name for name in needed if not _loads(name)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _library_commands(libraries: list[str]) -> Commands:
    debian, arch = (sorted({_PACKAGES[name][column] for name in libraries}) for column in (0, 1))
    provides = [f"{name}()(64bit)" for name in libraries]
    by_manager = {
        "apt-get": _apt(debian),
        "dnf": [["dnf", "install", "-y", *provides]],
        "zypper": [["zypper", "--non-interactive", "install", *provides]],
        "pacman": [["pacman", "-S", "--needed", "--noconfirm", *arch]],
    }
    return next((commands for name, commands in by_manager.items() if shutil.which(name)), [])


def _apt(packages: list[str]) -> Commands:
    return [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]


def _run_as_root(commands: Commands) -> bool:
    """Only as root, or where sudo needs no password. The last command decides the result."""
    prefix = _root_prefix()
    if prefix is None:
        return False
    status = 0
    for command in commands:
        say(f"Running: {shlex.join(prefix + command)}")
        quiet = ["env", "DEBIAN_FRONTEND=noninteractive"]
        status = subprocess.call(
            prefix + quiet + command, stdin=subprocess.DEVNULL, stdout=sys.stderr
        )
    return status == 0


def _root_prefix() -> list[str] | None:
    if _is_root():
        return []
    sudo = ["sudo", "-n"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _ask_user(opening: str, commands: Commands) -> SetupError:
    sudo = [] if _is_root() else ["sudo"]
    line = " && ".join(shlex.join(sudo + command) for command in commands)
    return SetupError(f"{opening} with this command, and start again:\n\n  {line}")
