"""The real program, with no model."""

import json
import subprocess
import sys

from sayso.app import doctor
from sayso.errors import log_fault
from sayso.store.servers import Server
from sayso.store.settings import Remote
from tests.cli.test_tasks import sayso
from tests.store.keeping import SECRET, talk


def test_from_a_backup_through_damage_and_back(store, home, tmp_path):
    talk(store, "Plan the trip")
    store.close()
    file = sayso("storage", "backup", tmp_path, "--passphrase", input="a horse\n").stdout.strip()
    (home / "sayso.db").write_bytes(b"junk" * 999)
    broken = sayso("tasks")
    assert (broken.returncode, "sayso storage recover" in broken.stderr) == (1, True)
    assert sayso("storage", "recover").returncode == 0
    assert sayso("storage", "restore", file, "--yes", input="a horse\r\n").returncode == 0
    assert sayso("storage", "erase", input="").returncode == 2
    assert "Plan the trip" in sayso("tasks").stdout


def test_listing_tasks_imports_nothing_heavy(store):
    talk(store, "Plan the trip")
    command = [sys.executable, "-X", "importtime", "-m", "sayso_desktop.cli", "tasks"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "sayso.store" in imported
    assert imported.isdisjoint({"sqlite_utils", "numpy", "PySide6", "rich", "sayso.learning"})


def test_the_doctor_prints_nothing_personal_however_things_stand(store, tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "_workers", lambda _: open(SECRET))  # noqa: PTH123, SIM115
    monkeypatch.setenv("SAYSO_MODEL", str(tmp_path / SECRET))
    talk(store, SECRET)
    remote = Remote(name=SECRET, url=f"https://{SECRET}.invalid", model=SECRET)
    store.settings.update(folders=[f"/{SECRET}"], remotes={SECRET: remote})
    store.servers.save(Server(name=SECRET))
    store.close()
    sound = list(doctor.examine())
    (store.home / "sayso.db").write_text(SECRET * 99)
    damaged = list(doctor.examine())
    homeless = list(doctor.examine(store.home / "sayso.db" / SECRET))
    runs = [{each.subject: each.state for each in run} for run in (sound, damaged, homeless)]
    assert [run["Database"] for run in runs] == ["ok", "fault", "fault"]
    assert [run["Data folder"] == "fault" for run in runs] == [False, False, True]
    printed = repr([sound, damaged, homeless])
    assert SECRET not in printed
    assert "/" not in printed


def test_a_fault_is_logged_without_messages_or_paths(caplog):
    try:
        try:
            int(SECRET)
        except ValueError as error:
            raise KeyError(SECRET) from error
    except KeyError as error:
        log_fault(error)
    logged = caplog.messages[0]
    assert all(word in logged for word in ("KeyError", "ValueError", "test_a_fault_is_logged"))
    assert SECRET not in logged
    assert "/" not in logged


def test_a_worker_logs_neither_a_faults_words_nor_what_libraries_print(monkeypatch):
    monkeypatch.setenv("SAYSO_DEBUG", "1")
    code = f"""
import sys, types
from sayso.workers.__main__ import main
def run(store, report):
    print({SECRET!r}, flush=True)
    print({SECRET!r}, file=sys.stderr)
    raise ArithmeticError({SECRET!r})
sys.modules["sayso.workers.faulty"] = types.SimpleNamespace(run=run)
main("faulty")"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code], text=True, **pipes) as worker:
        print(
            json.dumps({"keys": {}, "arguments": {}, "browser": False}),
            file=worker.stdin,
            flush=True,
        )
        assert "error" in json.loads(worker.stdout.readline())
        logged = worker.communicate()[1]
    assert "ArithmeticError" in logged
    assert SECRET not in logged


def test_the_doctor_starts_a_worker_and_no_librarys_telemetry(tmp_path, monkeypatch):
    """ONNX Runtime, as it is imported, makes a device id and a queue of events to send."""
    (user := tmp_path / "user").mkdir()
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(user))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    findings = map(json.loads, sayso("doctor", "--json").stdout.splitlines())
    assert {each["subject"]: each["state"] for each in findings}["Workers"] == "ok"
    assert [path for path in user.rglob("*") if path.is_file()] == []
