"""The real program, its real worker and a real model."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from sayso.app import Sayso
from sayso.events import Notice
from sayso.models.catalogue import ENCODERS
from sayso.models.downloads import fetch
from tests.faults.connections import connections  # noqa: F401

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROGRAM = [sys.executable, "-m", "sayso_desktop.cli"]


@pytest.fixture(autouse=True)
def model(home, monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", MODEL)


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "kettles.csv").write_text(
        "Name;Price;Litres\nBrook;19,99 €;1,7\nRill;19,99 €;1,0\nTarn;45,00 €;1,7\n", "utf-8"
    )
    (folder / "shopping.txt").write_bytes(b"tea\r\n")
    return folder


def sayso(*arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)


def status(result):
    *events, last = map(json.loads, result.stdout.splitlines())
    assert all("type" in event for event in events)
    assert last["type"] == "status"
    return last


def until(condition):
    deadline = time.monotonic() + 600
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def workers():
    children = psutil.Process().children(recursive=True)
    return [
        c for c in children if c.status() != psutil.STATUS_ZOMBIE and c.cmdline()[-1:] == ["tasks"]
    ]


@pytest.mark.real_model
def test_choose_with_a_new_process_for_each_answer_and_no_connection(folder, connections):  # noqa: F811
    fetch([MODEL, *(each.name for each in ENCODERS)], lambda *_: None)
    started = sayso(
        "run", "Put the cheapest kettle on my shopping list", "--folder", folder, "--json"
    )
    choice = status(started)["decision"]
    assert (started.returncode, choice["kind"]) == (3, "choice")
    rill = next(option["id"] for option in choice["options"] if option["label"] == "Rill")
    assert status(sayso("tasks", "--json"))["decision"] == choice

    approval = status(sayso("answer", choice["id"], "--option", rill, "--json"))["decision"]
    assert "+Rill" in approval["preview"]
    assert sayso("answer", choice["id"], "--option", rill).returncode == 2

    done = sayso("answer", approval["id"], "--option", "approve", "--json")
    assert (done.returncode, status(done)["state"]) == (0, "done")
    assert (folder / "shopping.txt").read_bytes() == "tea\r\nRill (19,99 €)\r\n".encode()

    assert sayso("undo", status(done)["task"]).returncode == 0
    assert (folder / "shopping.txt").read_bytes() == b"tea\r\n"
    assert connections() == []


@pytest.mark.real_model
def test_a_program_killed_while_it_waits_leaves_the_decision_to_another(folder):
    script = (
        "import sys; from sayso.app import Sayso; app = Sayso();"
        "task = app.tasks.start('Add jam to my shopping list', folder=sys.argv[1]);"
        "print(app.tasks.wait(task).decision.id, flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, folder], **pipes) as program:
        decision = program.stdout.readline().strip()
        [worker] = workers()
        program.kill()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert sayso("answer", decision, "--option", "approve").returncode == 0
    assert (folder / "shopping.txt").read_bytes() == b"tea\r\njam\r\n"


@pytest.mark.real_model
def test_a_worker_that_dies_in_mid_reply_is_started_again_and_the_reply_can_be_stopped(home):
    with Sayso(home) as app:
        task = app.tasks.start("Write a long story about a lighthouse keeper")

        def is_writing():
            return (live := app.tasks.live(task)) and live.text

        first = until(is_writing)
        [worker] = workers()
        worker.kill()
        until(
            lambda: any(
                isinstance(e, Notice) and "Starting it again" in e.text
                for e in app.tasks.events(task)
            )
        )
        until(lambda: (live := app.tasks.live(task)) and not live.text)
        second = until(is_writing)
        app.tasks.stop(task)
        assert first.startswith(second) or second.startswith(first)
        assert (app.tasks.wait(task).state, app.tasks.status(task).answer) == ("stopped", None)
    assert workers() == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "Sum it up", "--attach", "absent.pdf"], "There is no file"),
        (["run", "Tidy it", "--folder", "absent"], "There is no folder"),
        (["run", "Hello", "--remote", "absent"], "sayso remote add"),
        (["run", " "], "empty"),
        (["run", "Hello", "--colour"], "--colour"),
        (["answer", "d0", "--option", "approve"], "no decision d0"),
        (["resume", "t0"], "no task t0"),
        (["undo", "t0"], "no task t0"),
    ],
)
def test_bad_input_is_one_message_and_status_2(arguments, cause):
    result = sayso(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_model_that_cannot_be_loaded_keeps_the_task(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", str(tmp_path / "absent"))
    result = sayso("run", "Hello", "--json")
    assert result.returncode in (1, 2)
    assert "absent" in status(result)["error"]
    assert status(sayso("tasks", "--json"))["state"] == "failed"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display")
def test_with_no_display_it_names_the_command_line():
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    result = sayso(env={name: value for name, value in os.environ.items() if name not in screens})
    assert (result.returncode, "sayso run" in result.stderr) == (1, True)
