import sys

import pytest

from sayso_desktop import cli
from sayso_desktop.cli import display, doctor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 is for Linux")


@pytest.fixture(autouse=True)
def bare_x11(monkeypatch):
    def load(_):
        raise OSError("libxcb-cursor.so.0: cannot open shared object file: No such file")

    monkeypatch.setattr(display.ctypes, "CDLL", load)
    monkeypatch.setenv("DISPLAY", ":0")
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def test_the_missing_library_is_named_before_qt_can_abort(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["sayso"])
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    assert "libxcb-cursor.so.0" in capsys.readouterr().err


def test_the_doctor_calls_it_a_fault():
    window = next(doctor._examine_qt())
    assert (window.state, "libxcb-cursor.so.0" in window.text) == ("fault", True)


def test_wayland_does_without_it(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert display.lacking_for_x11() is None
