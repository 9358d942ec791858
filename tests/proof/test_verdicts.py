"""Whole tasks, with and without a silent failure beneath the agent."""

import os
import time
from datetime import timedelta
from unittest.mock import patch

import pytest

from sayso.agent.proof import reasoning
from sayso.events import Verdict
from sayso.learning.harvest import harvest
from sayso.tools import disk
from sayso_desktop.cli.following import status_line
from sayso_desktop.window.conversation.timeline import Folded, timeline
from tests.proof import faults
from tests.remote.server import RecordingServer, Say

JAM = "Add jam to my shopping list"
PRICE = "Change the price of Fir 32 to 259 in monitors.csv"
CASES = [
    (JAM, faults.write_lost),
    (JAM, faults.write_cut_short),
    ("Replace bread with rolls in my shopping list", faults.write_lost),
    ("Remove bread from my shopping list", faults.wrong_line_removed),
    ("Add 2026-05-02, Stamps, Office, £7.20 to expenses.csv", faults.write_lost),
    (PRICE, faults.wrong_row_set),
    ("Remove Toner from expenses.csv", faults.wrong_row_removed),
    ("Add the cheapest monitor to my shopping list", faults.wrong_row_chosen),
    ("Move ticket.pdf to Home", faults.move_lost),
    ("Copy ticket.pdf to Home", faults.copy_empty),
]


def approved(chat, request):
    """The status once every approval has been given."""
    status = chat.say(request)
    while status.decision and status.decision.needs_approval:
        status = chat.approve()
    return status


def results(chat):
    return [verdict.result for verdict in chat.events(Verdict)]


@pytest.mark.parametrize(("request_", "fault"), CASES)
def test_a_silent_failure_is_repaired_to_what_a_sound_run_gives(new_chat, files, request_, fault):
    sound, faulty, before = new_chat(), new_chat(), files()
    assert (approved(sound, request_).state, results(sound)) == ("done", ["verified"])
    wanted = files()
    sound.tasks.undo(sound.task)
    assert (sound.wait().verdict.result, files()) == ("verified", before)
    with fault():
        status = approved(faulty, request_)
    assert (status.state, results(faulty), files()) == ("done", ["failed", "verified"], wanted)


def test_a_repair_changes_nothing_without_approval(chat, files):
    before = files()
    chat.say(JAM)
    with faults.write_lost():
        status = chat.approve()
    assert (status.verdict.gist, status.decision.kind) == (
        "shopping list.md is as it was before.",
        "approval",
    )
    status = chat.answer(option="deny")
    assert (status.state, status.verdict.result, files()) == ("done", "failed", before)


def test_a_second_failure_goes_to_the_user(chat):
    with patch.object(disk, "write"):
        status = approved(chat, JAM)
    assert (results(chat), chat.tools.count("repair")) == (["failed", "failed"], 1)
    assert (status.decision.kind, "as it was before" in status.decision.why) == ("question", True)
    status = chat.answer(option="1")
    assert (status.state, status.verdict.result) == ("done", "failed")
    assert "not done as you asked" in status.answer


def test_the_evidence_names_the_row_that_was_meant(chat):
    with faults.wrong_row_set():
        chat.say("Change the price of Birch 27 to 139 in monitors.csv")
        gist = chat.approve().verdict.gist
    assert gist.startswith("Row 2, “Alder 24")
    assert "You named row 3, “Birch 27" in gist


def test_a_step_is_judged_on_what_later_steps_made_of_its_file(chat):
    status = approved(
        chat, f"{JAM}, then add tea to my shopping list, then move shopping list.md to Home"
    )
    assert (chat.tools, status.verdict.result) == (["append", "append", "move"], "verified")


def test_what_the_user_typed_on_the_card_is_what_is_checked(chat):
    chat.say(JAM)
    verdict = chat.approve(edited="marmalade").verdict
    assert (verdict.result, "marmalade" in verdict.findings[0].claim) == ("verified", True)


def test_the_users_own_edit_during_a_pause_is_no_failure(chat, folder):
    chat.say(f"{JAM}, then move ticket.pdf to Home")
    chat.approve()
    (path := folder / "shopping list.md").write_text("- something else\n")
    os.utime(path, (now := time.time(), now))
    with patch.object(reasoning, "_CLOCK_SLACK", timedelta()):
        status = chat.approve()
    assert (status.state, status.verdict.result) == ("done", "unchecked")


def test_half_a_request_is_not_verified(chat):
    assert approved(chat, f"{JAM}, then rename nowhere.pdf to x.pdf").verdict.result == "unchecked"


def test_a_leader_that_only_says_so_is_sent_back(sayso, chat, files):
    adding = Say("", calls=[("append", {"text": "jam", "target": "shopping list.md"})])
    with RecordingServer(Say("Jam is on the list."), adding, Say("Now it is.")) as model:
        sayso.remotes.add("own", url=model.url, model="test-model", on_device=True)
        assert chat.say(JAM, remote="own", lead=True).verdict.result == "failed"
        assert chat.approve().verdict.result == "verified"
    assert files()["shopping list.md"].endswith(b"- jam\n")


def test_the_verdict_is_in_the_status_and_the_conversation(new_chat):
    chat, sums = new_chat(), new_chat()
    line = status_line(approved(chat, JAM))["verdict"]
    assert (line["result"], line["reward"]) == ("verified", 1.0)
    assert "“- jam”" in line["findings"][0]["evidence"]
    entry = list(timeline(chat.tasks.events(chat.task)).values())[-1]
    assert (type(entry), entry.title, "✓" in entry.detail) == (Folded, "Verified", True)
    assert status_line(sums.say("What is 12 times 7?"))["verdict"]["result"] == "unchecked"


def test_the_verdict_overrules_an_approval_in_training_data(chat, store):
    with faults.wrong_row_set():
        approved(chat, PRICE)
    found = harvest(store.log)
    bad, good = found.select("label").rows
    assert (bad.source, bad.reward, "+Elm 27 Pro,259" in bad.example.bad) == ("verdict", -1, True)
    assert (good.source, good.reward, "+Fir 32,259" in good.example.good) == ("approval", 1, True)
    assert [row.example.good for row in found.select("demonstration").rows] == [good.example.good]


def test_work_under_a_standing_permission_is_labelled_by_its_verdict(new_chat, store):
    for number in range(20):
        status = (chat := new_chat()).say(f"Add jam {number} to my shopping list")
        if status.state == "done":
            break
        chat.approve(always=bool(status.decision.offer))
    row = harvest(store.log).select("label").rows[-1]
    assert (row.task, row.source, row.reward) == (chat.task, "verdict", 1)


def test_evidence_goes_when_its_folder_is_revoked(sayso, chat, folder, store):
    approved(chat, "Remove Toner from expenses.csv")
    assert "Office" in chat.events(Verdict)[0].gist
    sayso.folders.revoke(folder)
    assert not [path for path in store.home.glob("sayso.db*") if b"Office" in path.read_bytes()]
    assert (chat.wait().verdict.findings, harvest(store.log).select("label").rows) == ((), [])


def test_a_step_that_was_passed_over_keeps_the_task_from_being_verified(chat):
    verdict = approved(chat, f"Summarise zebra.pdf, then {JAM.lower()}").verdict
    undone = [each.claim for each in verdict.findings if each.result != "verified"]
    assert (verdict.result, undone) == ("unchecked", ["“Summarise zebra.pdf” is done"])
