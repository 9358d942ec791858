import os

import pytest

from sayso.store import Store
from sayso_desktop.browser.host import prepare

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
prepare()
if "PYTEST_XDIST_WORKER" in os.environ:  # The cores are shared out already.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the developer's own data, keys or choice of model."""
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.delenv("SAYSO_MODEL", raising=False)
    monkeypatch.delenv("SAYSO_API_KEY", raising=False)
    return tmp_path / "home"


@pytest.fixture
def store(home):
    store = Store(home)
    yield store
    store.close()
