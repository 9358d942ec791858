from sayso.events import Reply
from tests.cli.test_tasks import sayso


def test_a_task_is_renamed_shown_and_saved(store, tmp_path):
    task = store.log.create("Old")
    store.log.append(task, Reply(text="Café \x1b[31m"))
    store.log.set_state(task, "done")
    assert sayso("rename", task, "New").returncode == 0
    shown = sayso("show", task).stdout
    assert shown.startswith("# New\n")
    assert shown.endswith("Café [31m\n")
    saved = tmp_path / "~task.md"
    saved.touch()
    assert sayso("show", task, "--out", saved.name, cwd=tmp_path).returncode == 2
    assert sayso("show", task, "--out", saved.name, "--force", cwd=tmp_path).returncode == 0
    assert "Café" in saved.read_text("utf-8")
