"""A plan, changed and run by separate commands of the real program."""

import json

import pytest

from tests.cli.test_tasks import MODEL, sayso, status


@pytest.mark.real_model
def test_a_plan_is_shown_changed_and_run(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", MODEL)
    (folder := tmp_path / "files").mkdir()
    for name, fee in (("a", "£10"), ("b", "£20")):
        (folder / f"{name}.txt").write_text(f"It costs {fee}.", "utf-8")
    first = sayso("run", "List every amount in these files", "--folder", folder, "--plan", "--json")
    task = status(first)["task"]
    assert (first.returncode, status(first)["decision"]["kind"]) == (3, "plan")
    assert sayso("plan", "drop", task, "1.7").returncode == 2
    asked = status(sayso("plan", "drop", task, "1.1", "--json"))["decision"]
    answer = status(sayso("answer", asked["id"], "--option", "approve", "--json"))["answer"]
    assert ("£10" in answer, "£20" in answer) == (False, True)
    step = json.loads(sayso("plan", "show", task, "--watch", "--json").stdout)
    assert [part["state"] for part in step["parts"]] == ["dropped", "done"]
