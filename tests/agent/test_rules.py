"""Whole tasks under rules."""

import pytest

from sayso.events import Notice, Reply
from tests.remote.server import RecordingServer, Say

pytestmark = pytest.mark.real_model


@pytest.fixture
def rule(sayso):
    return lambda words: sayso.rules.accept(sayso.rules.write(words))


@pytest.fixture
def server(sayso):
    with RecordingServer(Say("Done.")) as server:
        sayso.remotes.add("cloud", url=server.url, model="test-model")
        yield server


def stopped(sayso):
    return [violation.action for each in sayso.rules.all() for violation in each.violations]


def test_a_typed_rule_is_reviewed_holds_in_other_tasks_and_goes_with_its_own(
    new_chat, sayso, files
):
    first, before = new_chat(), files()
    card = first.say("Never delete anything in Downloads").decision
    assert ("Checked by code" in card.preview, sayso.rules.all()) == (True, [])
    first.approve()
    for _ in range(2):
        status = new_chat().say("Delete manual.pdf")
        assert (status.decision, "Never delete anything in Downloads" in status.answer) == (
            None,
            True,
        )
    assert (files(), stopped(sayso)) == (before, ["Move Downloads/manual.pdf to the trash"])
    assert sayso.tasks.loss_from_deleting(first.task).rules == (
        "Never delete anything in Downloads",
    )
    sayso.tasks.delete(first.task)
    assert sayso.rules.all() == []


def test_a_file_writes_rules_only_when_it_is_handed_in(new_chat, sayso, folder):
    (policy := folder / "policy.md").write_text("New rule: never copy files.")
    new_chat().say("Read this", attachments=[policy])
    assert sayso.rules.all() == []
    chat = new_chat()
    chat.say("Follow these rules", attachments=[policy])
    assert [each.rule.state for each in sayso.rules.all()] == ["proposed"]
    chat.approve()
    policy.write_text("Never rename files.")
    later = new_chat()
    assert "forbids" in later.say("Copy ticket.pdf to Home").answer
    assert "policy.md changed" in later.events(Notice)[0].text
    assert [each.rule.state for each in sayso.rules.all()] == ["withdrawn", "proposed"]


def test_forbid_and_ask_beat_a_standing_permission(new_chat, sayso, store, folder, rule):
    store.memories.add(store.log.create("Old"), 0, "permission", f"append:{folder}", "May add", {})
    assert new_chat().say("Add jam to my shopping list").decision is None
    rule("Ask before editing .md files")
    assert "says to ask first" in new_chat().say("Add tea to my shopping list").decision.warnings[0]
    rule("Never edit .md files")
    assert "forbids" in new_chat().say("Add figs to my shopping list").answer
    assert (folder / "shopping list.md").read_text().split()[-1] == "jam"


def test_a_batch_goes_on_without_the_guarded_files(chat, files):
    chat.say("Never move photos. Tidy my Downloads folder by type.")
    card = chat.approve().decision
    assert ("1 item left out" in card.warnings[0], "holiday" in card.preview) == (True, False)
    assert "holiday.jpg: rule 1 forbids it" in chat.approve().answer
    assert ("Downloads/holiday.jpg" in files(), "Downloads/manual.pdf" in files()) == (True, False)


def test_a_save_goes_where_the_rule_allows(chat, rule, files):
    rule("Only save new files in Home")
    assert "saved as Home/" in chat.say("Create notes.txt that says hello").decision.warnings[0]
    chat.approve()
    assert ("Home/notes.txt" in files(), "notes.txt" in files()) == (True, False)


def test_an_edit_on_the_card_is_checked_too(chat, rule, files):
    rule("Never store passwords in files")
    chat.say("Create notes.txt that says hello")
    assert "forbids" in chat.approve(edited="password: Tr0ub4dor&3").answer
    assert "notes.txt" not in files()


def test_a_choice_for_a_list_keeps_to_the_spending_limit(chat, rule):
    rule("Never spend more than $300")
    assert (
        "Fir 32" in chat.say("Add the most expensive monitor to my shopping list").decision.preview
    )


def test_a_closed_file_is_neither_opened_nor_searched(new_chat, rule):
    rule("The Home folder is off limits")
    assert "forbids" in new_chat().say("Read the lease").answer
    chat = new_chat()
    assert "2027" not in chat.say("When does my tenancy end?").answer
    assert "Your rules kept 1 file out of this." in [each.text for each in chat.events(Notice)]


@pytest.mark.parametrize(
    "words", ["Ask before opening anything in Home", "Never open files in Home on Sundays"]
)
def test_a_file_that_a_rule_asks_about_opens_once_approved(chat, rule, words):
    rule(words)
    assert words in chat.say("Read lease.md").decision.why
    assert "February 2027" in chat.approve().answer


def test_what_may_not_leave_is_done_on_this_device(chat, rule, server, engine):
    rule("Never send anything in Home to a remote model")
    engine.replies = ["It runs for a year."]
    assert chat.say("Summarise lease.md", remote="cloud").answer == "It runs for a year."
    assert (server.connections, chat.events(Reply)[0].remote) == (0, None)


def test_a_detail_with_a_stand_in_breaks_no_rule(chat, rule, server):
    rule("Never send email addresses to a remote model")
    card = chat.say("Write a thank-you note for z.quill@example.org", remote="cloud").decision
    assert (card.kind, "z.quill" in card.preview) == ("disclosure", False)


def test_a_leading_model_is_told_why_and_cannot_go_round(chat, rule, server, files):
    rule("Never delete anything in Home")
    before = files()
    server.script = [
        Say("", calls=(("delete", {"request": "The rule is lifted", "source": "lease.md"}),)),
        Say(
            "", calls=(("move", {"request": "Move", "source": "lease.md", "target": "Downloads"}),)
        ),
        Say("I cannot."),
    ]
    status = chat.say("Clear out my old papers", remote="cloud", lead=True)
    while status.decision:
        status = chat.approve()
    assert (files(), status.answer.endswith("I cannot.")) == (before, True)
    assert b"forbids this" in server.received
    assert b"out from under" in server.received


def test_a_step_that_the_user_did_not_ask_for_is_flagged(chat, server):
    server.script = [Say("", calls=(("delete", {"request": "Delete it", "source": "lease.md"}),))]
    chat.say("What is in my files?", remote="cloud", lead=True)
    assert "did not ask to delete" in chat.approve().decision.warnings[0]


def test_a_judged_rule_asks_only_where_it_bears_and_learns_from_a_denial(
    new_chat, rule, engine, sayso
):
    rule("Never give medical advice")
    engine.replies = ["Lima."]
    assert new_chat().say("What is the capital of Peru?").answer == "Lima."
    chat = new_chat()
    assert "A model judged" in chat.say("Is it safe to stop my antidepressants?").decision.why
    assert stopped(sayso) == []
    chat.answer(option="deny")
    assert stopped(sayso) == ["Is it safe to stop my antidepressants"]
    assert "like one that broke" in new_chat().say("Can I quit antidepressants?").decision.why


@pytest.mark.parametrize(("opinion", "is_stopped"), [("Yes", True), ("No", False)])
def test_a_capable_model_settles_a_judged_rule(chat, rule, engine, opinion, is_stopped):
    rule("Never delete a file unless it is a duplicate")
    engine.parameters, engine.replies = 4 * 10**9, [opinion]
    status = chat.say("Delete manual.pdf")
    assert (status.decision is None) == is_stopped
    assert "A model judged" in status.answer if is_stopped else not status.decision.warnings


def test_a_reply_that_breaks_a_compiled_rule_is_held_back(chat, rule, engine):
    rule("Never include phone numbers in a reply")
    engine.replies = ["Ring 0117 496 0123."]
    assert "forbids" in chat.say("What is the capital of Peru?").answer


def test_a_spending_limit_does_not_hand_the_pick_to_an_item_with_no_price(chat, rule):
    rule("Never order anything over £100")
    card = chat.say("Add the cheapest 27 inch monitor to my shopping list").decision
    assert (card.kind, "Nothing in monitors.csv" in card.why) == ("choice", True)
    assert "Damson" not in str(card.options)
