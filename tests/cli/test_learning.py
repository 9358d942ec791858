import json
import subprocess
import sys
from typing import get_args

import pytest

from sayso.app.learning import Learning
from sayso_desktop.cli.learning import FormatName
from tests.faults.connections import connections  # noqa: F401
from tests.learning.conftest import tiny_model  # noqa: F401
from tests.learning.story import Story


@pytest.fixture
def sayso(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "sayso_desktop.cli", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_every_format_is_offered():
    assert get_args(FormatName) == Learning.formats


def test_export_train_and_roll_back_offline(store, sayso, tmp_path, tiny_model, connections):  # noqa: F811
    store.settings.update(model=str(tiny_model))
    story = Story(store)
    story.review("approve")
    story.review("deny", draft="Oi")
    exported = sayso("export", "--format", "sft", "--out", "rows.jsonl", "--raw")
    assert exported.stdout.splitlines() == [
        f"Wrote 1 row to {tmp_path.resolve() / 'rows.jsonl'}.",
        "Skipped 1: it accepts no work.",
    ]
    previewed = sayso("export", "--format", "kto", "--preview", "--raw").stdout.splitlines()
    assert [json.loads(line)["label"] for line in previewed] == [True, False]
    assert "2 rows to train on, by KTO" in sayso("train", "--plan").stdout
    trained = json.loads(sayso("train", "--raw", "--no-trial", "--rank", "2", "--json").stdout)
    adapter = trained["adapter"]
    assert (trained["steps"], store.settings.get().adapter) == (3, None)
    sayso("adapters", "use", adapter)
    assert sayso("adapters", "list").stdout.startswith(f"* {adapter} ")
    exported = sayso("adapters", "export", adapter, "--format", "gguf", "--out", "a.gguf")
    assert "can repeat the text" in exported.stderr
    assert (tmp_path / "a.gguf").read_bytes().startswith(b"GGUF")
    assert "no adapter" in sayso("adapters", "rollback").stdout
    assert store.settings.get().adapter is None
    assert connections() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export --format sft --out rows --since yesterday", "not a date"),
        ("train", "nothing to train on"),
        ("train --data rows.jsonl", "--out"),
        ("train --data rows.jsonl --out adapter", "cannot be read"),
        ("train --epochs 0", "1 or more"),
        ("train --resume", "No training is paused"),
        ("adapters eval", "no adapters yet"),
        ("adapters mix a=much", "not a weight"),
        ("adapters import nowhere", "not a folder"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(sayso, arguments, message):
    result = sayso(*arguments.split())
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr
