import json
import subprocess
import sys

from tests.remote.server import MODEL, RecordingServer


def sayso(*arguments):
    command = [sys.executable, "-c", "from sayso_desktop.cli import main; main()", *arguments]
    return subprocess.run(command, input="", capture_output=True, text=True)


def test_add_test_list_and_remove(monkeypatch):
    monkeypatch.setenv("SAYSO_API_KEY", "right-key")
    with RecordingServer(key="right-key") as server:
        added = sayso("remote", "add", "far", "--url", server.url, "--model", MODEL)
        assert (added.returncode, "not saved" in added.stderr) == (0, True)
        assert sayso("remote", "test", "far").stdout == f"{MODEL}\n"
    assert json.loads(sayso("remote", "list", "--json").stdout)["url"] == server.url
    assert [sayso("remote", "remove", "far").returncode for _ in range(2)] == [0, 2]


def test_only_a_preset_needs_no_address():
    assert sayso("remote", "add", "anthropic").returncode == 0
    refused = sayso("remote", "add", "mine")
    assert (refused.returncode, "--url" in refused.stderr) == (2, True)
