import importlib
from pathlib import Path

import pytest


@pytest.fixture
def launcher(monkeypatch):
    """Imports one of the launcher's modules, which are in no package."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    return importlib.import_module
