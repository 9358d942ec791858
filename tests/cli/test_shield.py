import json
import subprocess
import sys

import pytest


def shield(*arguments, given=b""):
    command = [sys.executable, "-c", "from sayso_desktop.cli import main; main()", "shield"]
    return subprocess.run([*command, *arguments], input=given, capture_output=True)


@pytest.mark.real_model
def test_each_line_stands_alone_and_nothing_is_stored(home):
    lines = [
        {"text": "🎉 Thank Zoë Brandvold.", "reply": "Dear person_1, meet [PERSON_7]."},
        {"text": 4},
        {"text": "Ask Ada Okafor \ud800", "question": "Who?"},
        {"text": ""},
    ]
    run = shield("--jsonl", given="\n".join([*map(json.dumps, lines), "not json"]).encode())
    first, bad, third, empty, worse = map(json.loads, run.stdout.splitlines())
    assert run.returncode == 2
    assert first["text"] == "🎉 Thank [PERSON_1]."
    assert first["spans"][0].items() >= {"start": 8, "end": 21, "action": "replace"}.items()
    assert first["reply"] == "Dear Zoë Brandvold, meet [PERSON_7]."
    assert "[PERSON_7]" in first["warnings"][0]
    assert third["text"].startswith("Ask [PERSON_1]")
    assert empty == {"text": "", "spans": []}
    assert set(bad) == set(worse) == {"error"}
    assert not [f for f in home.rglob("*") if f.is_file() and b"Brandvold" in f.read_bytes()]


@pytest.mark.real_model
def test_a_reply_is_restored_from_the_same_file(tmp_path):
    (tmp_path / "note.txt").write_text("Thank Zoë Brandvold.", encoding="utf-16")
    (tmp_path / "reply.txt").write_text("Dear [PERSON_1_FIRST],")
    run = shield(tmp_path / "note.txt", "--restore", tmp_path / "reply.txt")
    assert (run.returncode, run.stdout.decode()) == (0, "Dear Zoë,\n")


@pytest.mark.parametrize("arguments", [["absent.txt"], ["--level", "paranoid"], ["a", "--jsonl"]])
def test_bad_usage_gets_one_message(arguments):
    run = shield(*arguments)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, b"", 1)
