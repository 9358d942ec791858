import pytest
from PySide6.QtGui import QDesktopServices

from sayso.app import Sayso
from tests.window.driver import Driver, Idle


def pytest_itemcollected(item):
    """The offscreen platform warns of things that only a window manager does."""
    item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support"))


@pytest.fixture
def start(qtbot, home, store):
    """Opens the window. Keyword arguments go to `Sayso`."""
    drivers = []

    def start(welcomed=True, **arguments):
        store.settings.update(welcomed=welcomed)
        drivers.append(Driver(qtbot, Sayso(home, **arguments), store))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
        driver.sayso.close()


@pytest.fixture
def ui(start):
    return start(_runner=Idle)


@pytest.fixture
def provider(ui):
    """A provider that is listed, and never reached."""
    ui.sayso.remotes.add("cloud", url="https://provider.invalid/v1", model="big")
    ui.settle()
    return "cloud"


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """What the window has handed to other programs."""
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url) or True)
    return urls
