import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux may lack these.")


@pytest.fixture
def machine(launcher, monkeypatch):
    """A Debian with no display, whose user may not install."""
    machine = launcher("machine")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(machine, "_loads", lambda _: True)
    monkeypatch.setattr(machine, "_is_root", lambda: False)
    monkeypatch.setattr(machine.shutil, "which", lambda name: name == "apt-get")
    return machine


@pytest.fixture
def start(launcher, machine, monkeypatch, tmp_path):
    """Returns the command that the launcher hands over to."""
    launch = launcher("launch")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch.Environment, "prepare", lambda self, dev: None)
    monkeypatch.setattr(launch, "_become", lambda command: [Path(command[0]).name, *command[1:]])
    return lambda *arguments: launch.main(list(arguments))


def test_arguments_go_to_sayso_in_the_users_own_folder(start, tmp_path):
    assert start("run", "test this") == ["sayso", "run", "test this"]
    assert Path.cwd() == tmp_path


def test_further_arguments_to_test_go_to_pytest(start):
    assert start("test", "-k", "undo") == ["python", "-m", "pytest", "-k", "undo"]


def test_with_no_display_it_names_the_command_line(start, machine):
    with pytest.raises(machine.SetupError, match=r"no display.*`sayso run`"):
        start()


def test_a_user_who_may_not_install_gets_one_command(start, machine, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":1")
    monkeypatch.setattr(machine, "_loads", lambda name: "EGL" not in name and "cursor" not in name)
    with pytest.raises(machine.SetupError) as refusal:
        start()
    assert str(refusal.value).splitlines()[-1].strip() == (
        "sudo apt-get update && sudo apt-get install -y libegl1 libxcb-cursor0"
    )
    assert start("tasks") == ["sayso", "tasks"]


def test_root_has_the_libraries_installed(start, machine, monkeypatch):
    ran = []
    monkeypatch.setenv("DISPLAY", ":1")
    monkeypatch.setattr(machine, "_is_root", lambda: True)
    monkeypatch.setattr(machine, "_loads", lambda name: bool(ran) or "EGL" not in name)
    monkeypatch.setattr(machine.subprocess, "call", lambda command, **_: ran.append(command) or 0)
    assert start() == ["sayso"]
    assert ran[-1][-4:] == ["apt-get", "install", "-y", "libegl1"]
