import json
import sys

import pytest

from sayso.app import Progress, Sayso
from sayso.app.practice import Practice
from sayso_desktop.browser import OffscreenBrowser
from sayso_desktop.cli import main
from tests.window.test_pages import ScriptedJob

PRACTISED = {
    "adapter": "a1",
    "in_use": False,
    "report": ["It did 9 exercises."],
    "summary": "Unsure.",
}


@pytest.fixture
def sayso(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sayso", "practice", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def started(monkeypatch):
    """The arguments of each start."""
    calls = []

    def start(_, minutes, **named):
        calls.append({"minutes": minutes, **named})
        return ScriptedJob(Progress("Round 1"), PRACTISED)

    monkeypatch.setattr(Practice, "start", start)
    return calls


def test_the_report_is_printed_and_progress_is_not(sayso, started, tmp_path):
    status, out, err = sayso("--minutes", "5", "--folder", str(tmp_path), "--no-trial")
    assert (status, err) == (0, "Round 1\n")
    assert out.splitlines() == [
        "It did 9 exercises.",
        "Unsure.",
        "Adapter a1 is not in use. `sayso adapters use a1` turns it on.",
    ]
    assert isinstance(started[0].pop("browser"), OffscreenBrowser)
    assert started == [{"minutes": 5, "folders": [tmp_path], "teacher": None, "trial": False}]
    assert json.loads(sayso("--json")[1]) == PRACTISED
    assert started[1]["minutes"] == 30


def test_a_teacher_needs_consent(sayso, started, home):
    with Sayso(home) as app:
        app.remotes.add("cloud", url="https://provider.invalid/v1", model="big")
    status, _, err = sayso("--teacher", "cloud")
    assert (status, started) == (2, [])
    assert "200 short questions go to big at https://provider.invalid/v1" in err
    assert sayso("--teacher", "cloud", "--yes")[0] == 0
    assert started[0]["teacher"] == "cloud"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--minutes", "0"], "minutes"),
        (["--minutes", "nan"], "minutes"),
        (["--minutes", "soon"], "--minutes"),
        (["--folder", "no such folder"], "no such folder"),
        (["--teacher", "nobody", "--yes"], "no remote model “nobody”"),
        (["--yes"], "--teacher"),
        (["--resume"], "paused"),
        (["--discard"], "paused"),
        (["--resume", "--minutes", "5"], "stand alone"),
    ],
)
def test_bad_input_is_named(sayso, arguments, cause):
    status, out, err = sayso(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
