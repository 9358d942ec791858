import json
import sys
from pathlib import Path

import psutil
import pytest

from sayso.models.engine import never
from tests.agent.conftest import chat, folder, new_chat, sayso  # noqa: F401
from tests.fakes import ScriptedEngine
from tests.window.conftest import start  # noqa: F401


class Notes:
    """The controls of the server in `notes.py`."""

    def __init__(self, place):
        self.folder = place
        self.command = [sys.executable, str(Path(__file__).with_name("notes.py")), str(place)]
        place.mkdir()

    def set(self, name, text):
        (self.folder / name).write_text(text)

    @property
    def calls(self):
        log = self.folder / "calls"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    @property
    def environment(self):
        return json.loads((self.folder / "environment").read_text())

    @property
    def process(self):
        pid = int((self.folder / "pid").read_text())
        return psutil.Process(pid) if psutil.pid_exists(pid) else None


@pytest.fixture
def engine():
    """So small that the harness asks it for no draft. It has no replies, so none may be needed."""
    engine = ScriptedEngine()
    engine.parameters = 10**8
    return engine


@pytest.fixture
def notes(tmp_path):
    return Notes(tmp_path / "notes")


@pytest.fixture
def pool(sayso):  # noqa: F811
    return sayso._runner.resources.servers


@pytest.fixture
def add(sayso, pool):  # noqa: F811
    """Adds a server, and lists its tools in this process."""

    def add(name, **how):
        sayso.servers.add(name, **how)
        return pool.reach(name, never)[0]

    return add


@pytest.fixture
def home_server(add, notes):
    return add("house", command=notes.command, on_device=True)
