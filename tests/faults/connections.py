"""Records the connections that Python code attempts, in every process that a test starts."""

import os
import subprocess
import sys

import pytest

_HOOK = """import sys

def record(event, arguments):
    is_lookup = event.startswith(("socket.getaddrinfo", "socket.gethostby"))
    is_send = event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple)
    if is_lookup or is_send:
        with open({log!r}, "a") as log:
            print(event, arguments, file=log)

sys.addaudithook(record)
"""


@pytest.fixture
def connections(tmp_path, monkeypatch):
    """Gives the attempts so far."""
    (place := tmp_path / "recorder").mkdir()
    (place / "sitecustomize.py").write_text(_HOOK.format(log=str(log := place / "log")))
    monkeypatch.setenv("PYTHONPATH", str(place), prepend=os.pathsep)
    control = "import socket; socket.getaddrinfo('127.0.0.1', None, flags=socket.AI_NUMERICHOST)"
    subprocess.run([sys.executable, "-c", control], check=True)
    assert "127.0.0.1" in log.read_text()
    log.write_text("")
    return lambda: log.read_text().splitlines()
