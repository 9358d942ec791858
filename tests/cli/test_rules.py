import json

from tests.cli.test_remote import sayso


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_document_is_read_accepted_and_tried(tmp_path):
    (policy := tmp_path / "policy.md").write_text("Never delete files in Legal. Is that clear?")
    rule, leftover, status = lines(sayso("rules", "add", str(policy), "--json"))
    assert (rule["state"], rule["checked_by"], rule["scope"]) == ("proposed", "code", "deleting")
    assert (leftover["quote"], status["type"]) == ("Is that clear?", "status")
    trial = ("rules", "try", "delete Legal/will.pdf", "--json")
    assert lines(sayso(*trial))[0]["verdict"] == "allow"
    assert lines(sayso("rules", "add", str(policy), "--accept", "--json"))[0]["state"] == "on"
    assert lines(sayso(*trial))[0]["verdict"] == "stop"


def test_a_document_with_no_rules_says_so_and_a_missing_one_is_bad_input(tmp_path):
    (note := tmp_path / "note.txt").write_text("We had a lovely day.")
    assert sayso("rules", "add", str(note)).stdout.startswith("No rules were found in note.txt.")
    assert sayso("rules", "add", str(tmp_path / "gone.pdf")).returncode == 2
    assert sayso("rules", "off", "7").returncode == 2
