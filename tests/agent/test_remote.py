"""Whole tasks with a remote model, against a server that records every byte."""

import pytest

from sayso.events import Notice, Reply, Sent
from sayso.tools.documents import read_document
from tests.remote.server import RecordingServer, Say, echo

pytestmark = pytest.mark.real_model

PLANTED = (
    "Marguerite",
    "Oyelaran",
    "m.oyelaran@example.org",
    "0117 496 0123",
    "4111 1111 1111 1111",
    "hunter2-Xq9!",
)
LETTER = """Dear Marguerite Oyelaran,

We could not charge your card 4111 1111 1111 1111. Your password is hunter2-Xq9! for now.
We wrote to m.oyelaran@example.org and rang 0117 496 0123.
"""


@pytest.fixture
def server(sayso):
    with RecordingServer(Say("Thank you. Yours, [PERSON_1]")) as server:
        sayso.remotes.add("cloud", url=server.url, model="test-model")
        yield server


@pytest.fixture
def draft(chat, folder, server):
    (folder / "letter.txt").write_text(LETTER)
    return chat.say(
        "Draft a reply to this letter and save it as reply.docx",
        attachments=[folder / "letter.txt"],
        remote="cloud",
    )


def test_a_private_draft_sends_stand_ins_only_after_approval(draft, chat, server, folder):
    assert (draft.decision.kind, server.connections) == ("disclosure", 0)
    saving = chat.approve().decision
    assert [value for value in PLANTED if value.encode() in server.received] == []
    assert (saving.kind, (folder / "reply.docx").exists()) == ("approval", False)
    chat.approve()
    assert "Marguerite Oyelaran" in read_document(folder / "reply.docx").text
    assert len(server.requests) == len(chat.events(Sent)) == 1


def test_a_denied_disclosure_sends_nothing_and_can_be_written_here(draft, chat, server, engine):
    assert chat.answer(option="deny", reason="too private").state == "done"
    engine.replies = ["Written at home"]
    assert chat.say("write it on this device instead").decision.draft == "Written at home"
    assert server.connections == 0


def test_a_local_answer_can_be_redone_with_a_provider(chat, server, engine):
    engine.replies, server.script = ["A poor joke"], [Say("A good joke")]
    chat.say("Tell me a joke")
    chat.tasks.redo(chat.task, first := chat.events(Reply)[0].id, remote="cloud")
    assert chat.approve().answer == "A good joke"
    assert (chat.events(Reply)[1].alternative_to, chat.events(Reply)[1].remote) == (first, "cloud")


def test_what_is_not_found_is_offered_to_the_provider(chat, server):
    server.script = [echo]
    chat.say("What is my passport number?")
    assert "redo this with cloud" in chat.events(Notice)[0].text
    chat.tasks.redo(chat.task, chat.events(Reply)[0].id, remote="cloud")
    assert "passport number" in chat.approve().answer


def test_ask_me_recommends_the_device_until_it_has_failed_at_such_work(chat, server, engine):
    def recommended(request):
        chat.task = None
        return chat.say(request, ask_where=True).decision.recommended

    for animal in ("cat", "dog", "horse"):
        engine.replies = ["A poor poem"]
        recommended(f"Write a poem about a {animal}")
        chat.answer(option="device")
        chat.tasks.feedback(chat.task, chat.events(Reply)[0].id, "down")
    assert recommended("Write a poem about a rabbit") == "remote:cloud"
    assert recommended("Explain compound interest") == "device"
    assert server.connections == 0


def lead(chat, request):
    chat.say(request, remote="cloud", lead=True)
    return chat.approve(stop_reviewing="task")


def test_a_provider_leads_while_tools_and_approvals_stay_here(chat, server, files):
    server.script = [
        Say("", calls=[("read", {"request": "Show it", "source": "nowhere.txt"})]),
        Say(
            "",
            calls=[("append", {"request": "Add it", "text": "jam", "target": "shopping list.md"})],
        ),
        Say("Jam is on the list."),
    ]
    before = files()
    assert (lead(chat, "We need jam").decision.kind, files()) == ("approval", before)
    assert "can't find" in server.requests[1].json["messages"][-1]["content"]
    assert chat.approve().answer.endswith("Jam is on the list.")
    assert files()["shopping list.md"].endswith(b"- jam\n")


def test_what_a_tool_returns_to_a_leader_is_shielded(chat, server, folder):
    (folder / "letter.txt").write_text(LETTER)
    server.script = [Say("", calls=[("read", {"source": "letter.txt"})]), Say("I filed it.")]
    assert lead(chat, "Deal with the letter").state == "done"
    assert b"could not charge" in server.received
    assert [value for value in PLANTED if value.encode() in server.received] == []
    assert chat.events(Notice)[-1].text == "No file was changed."


def test_a_denial_ends_a_led_task(chat, server, files):
    server.script = [Say("", calls=[("delete", {"source": "expenses.csv"})])]
    before = files()
    lead(chat, "Clear up")
    assert (chat.answer(option="deny").state, files(), len(server.requests)) == ("done", before, 1)


def test_a_leader_that_goes_in_circles_is_stopped(chat, server):
    server.script = [Say("", calls=[("list", {"request": "List the files"})])]
    assert "same step" in lead(chat, "Have a look round").answer
    assert len(server.requests) == 3
