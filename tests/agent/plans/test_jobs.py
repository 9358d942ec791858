"""Long jobs, from the request to the answer, and what the user can do to them on the way."""

import re

import pytest

from sayso.errors import InputError
from sayso.events import Notice, Reply, Sent
from sayso.events.plans import Moved
from sayso.tools.tables import read_table
from tests.fakes import Stall, scripted_sayso
from tests.remote.server import RecordingServer, Refuse, Say

DEADLINES = "List every deadline in my contracts"


def solved(chat):
    return [event.node for event in chat.events(Moved) if event.move == "solve"]


def nodes(sayso, chat):
    return [(each.id, each.state) for each in sayso.plans.outline(chat.task)[0].parts]


def test_each_fact_cites_its_passage_and_the_answer_says_what_was_read(chat, contracts):
    (contracts / "Damson contract.pdf").write_bytes(b"%PDF-1.4 torn")
    answer = chat.say(DEADLINES).answer
    assert "- **3 March 2027**: “The report is due by 3 March 2027.” [1]" in answer
    assert "2 January" not in answer
    assert "I read 3 files. I could not read Legal/Damson contract.pdf." in answer
    citations = chat.events(Reply)[-1].citations
    assert [each.path for each in citations] == sorted(map(str, contracts.glob("*.md")))
    assert all(each.quote in (contracts / each.path).read_text() for each in citations)


def test_a_long_file_is_split_solved_and_merged(chat, long_file):
    answer = chat.say("list all the deadlines in handbook.md").answer
    assert [f"**{n} June 2027**" in answer for n in (1, 2, 3)] == [True] * 3
    moves = [event.move for event in chat.events(Moved)]
    assert moves == ["split", "split", *["solve"] * (len(moves) - 4), "merge", "merge"]


def test_a_limit_and_an_order_are_applied_by_code(chat, new_chat, contracts):
    answer = chat.say("list all amounts over £500 in the contracts").answer
    assert ("£1,200" in answer, "£300" in answer) == (True, False)
    answer = new_chat().say(f"{DEADLINES}, sorted by date").answer
    assert answer.index("2026-11-05") < answer.index("3 March") < answer.index("within 30")


def test_nothing_found_says_so(chat, contracts):
    answer = chat.say("list every email address in the contracts").answer
    assert answer.startswith("I found nothing for “email address”. I read 3 files.")


def test_the_list_is_saved_as_a_table(chat, contracts, folder):
    chat.say(f"{DEADLINES} and save them to deadlines.csv")
    chat.approve()
    rows = read_table(folder / "deadlines.csv").rows
    assert [row.text["Value"] for row in rows] == ["3 March 2027", "within 30 days", "2026-11-05"]


def test_an_open_topic_is_judged_against_the_best_that_was_found(chat, contracts, engine):
    (contracts / "Elm contract.md").write_text("Late work incurs a fine. The office is in Leeds.")
    engine.judge = lambda text, _: -1.0 if "incurs" in text else -6.0 if "fee" in text else -10.0
    chat.say("list all penalties in the contracts")
    assert [each.quote for each in chat.events(Reply)[-1].citations] == ["Late work incurs a fine."]
    assert {"check", "refine"} <= {event.move for event in chat.events(Moved)}


@pytest.mark.real_model
def test_one_particular_value_is_taken_from_each_file(chat, contracts, engine):
    (contracts / "Cedar contract.md").write_text("The rent is £900 and the deposit is £450.")
    engine.judge = lambda text, _: -5.0 if "£" in text else -10.0
    answer = chat.say("How much is the deposit in each contract?").answer
    assert re.findall(r"\*\*(£\d+)", answer) == ["£300", "£450"]
    assert "Nothing was found in Legal/Acme contract.md" in answer


def test_the_model_picks_among_legal_moves_alone(sayso, chat, contracts, engine):
    sayso.plans.use_policy("model")
    engine.judge = lambda _, option: 0.0 if option == "merge" else -10.0
    chat.say("list all penalties in the contracts")
    moves = [(event.move, event.policy) for event in chat.events(Moved)][1:]
    assert moves == [*[("solve", "model")] * 3, ("merge", "model")]


def test_a_plan_is_edited_before_it_runs(sayso, chat, contracts):
    first = chat.say(DEADLINES, review=True).decision
    assert (first.kind, solved(chat)) == ("plan", [])
    assert "1.2  Legal/Birch contract.md" in first.preview
    sayso.plans.drop(chat.task, "1.2")
    chat.wait()
    sayso.plans.move(chat.task, "1.3", 1)
    chat.wait()
    sayso.plans.reword(chat.task, "1.1", "amounts")
    with pytest.raises(InputError, match="withdrawn"):
        sayso.tasks.answer(first.id, option="approve")
    answer = chat.approve().answer
    assert solved(chat) == ["3", "1"]
    assert ("**£1,200**" in answer, "3 March" in answer, "30 days" in answer) == (
        True,
        False,
        False,
    )
    assert "I read 2 files. You left out Legal/Birch contract.md." in answer


def test_words_narrow_a_plan_and_do_not_approve_it(sayso, chat, contracts):
    chat.say(f"{DEADLINES}, but show me the plan first")
    assert chat.answer(text="skip the Birch one").decision.kind == "plan"
    assert nodes(sayso, chat)[1][1] == "dropped"
    assert "30 days" not in chat.approve().answer


def test_a_follow_up_narrows_the_finished_job_or_is_a_request_of_its_own(chat, contracts):
    chat.say(DEADLINES)
    answer = chat.say("only the Acme contract").answer
    assert ("3 March" in answer, "30 days" in answer, len(solved(chat))) == (True, False, 3)
    assert "30 days" not in chat.say("just save it as mine.md").decision.draft


def test_many_files_are_worth_a_pause(chat, contracts):
    for number in range(20):
        (contracts / f"contract {number}.txt").write_text("Pay by 1 May 2027.")
    assert "It reads 23 files" in chat.say(DEADLINES).decision.why


def test_a_denied_plan_solves_nothing(chat, contracts):
    chat.say(DEADLINES, review=True)
    assert (chat.answer(option="deny").state, solved(chat)) == ("done", [])


def test_one_node_is_redone_and_the_others_are_kept(sayso, chat, contracts):
    chat.say(DEADLINES)
    sayso.plans.redo(chat.task, "1.2")
    chat.wait()
    assert solved(chat) == ["1", "2", "3", "2"]
    first, second = chat.events(Reply)
    assert first.text == second.text
    sayso.plans.drop(chat.task, "1.1")
    assert "3 March" not in chat.wait().answer
    sayso.plans.redo(chat.task, "1.1")
    chat.wait()
    assert (chat.events(Reply)[-1].text, len(solved(chat))) == (first.text, 4)


def test_a_waiting_save_is_offered_again_with_the_new_result(sayso, chat, contracts):
    assert "30 days" in chat.say(f"{DEADLINES}, then save it as all.md").decision.draft
    sayso.plans.drop(chat.task, "1.2")
    assert "30 days" not in chat.wait().decision.draft


def test_a_file_that_changed_is_read_again(sayso, chat, contracts):
    chat.say(DEADLINES)
    (contracts / "Acme contract.md").write_text("The report is now due by 9 May 2028.")
    (contracts / "Cedar contract.md").unlink()
    sayso.plans.redo(chat.task, "1.2")
    chat.wait()
    answer = chat.events(Reply)[-1].text
    assert ("9 May 2028" in answer, "3 March" in answer) == (True, False)
    assert "I could not read Legal/Cedar contract.md" in answer


def test_finished_nodes_survive_a_restart(home, engine, contracts):
    engine.replies = ["The report is due by 3 March 2027.", stall := Stall()]
    with scripted_sayso(home, engine) as sayso:
        task = sayso.tasks.start("Summarise all my contracts", folder=contracts)
        assert stall.reached.wait(30)
    engine.replies = ["The deposit is £300.", "The work must be finished."]
    with scripted_sayso(home, engine) as sayso:
        states = [each.state for each in sayso.plans.outline(task)[0].parts]
        assert states == ["done", "pending", "pending"]
        sayso.tasks.resume(task)
        answer = sayso.tasks.wait(task).answer
    assert "**Acme contract.md**: The report is due by 3 March 2027. [1]" in answer
    assert engine.replies == []


def test_a_node_is_dropped_while_it_runs(sayso, chat, contracts, engine):
    engine.replies = [stall := Stall(), "The deposit is £300.", "The work must be finished."]
    chat.task = sayso.tasks.start("Summarise all my contracts", folder=contracts)
    assert stall.reached.wait(30)
    assert nodes(sayso, chat)[0] == ("1.1", "running")
    sayso.plans.drop(chat.task, "1.1")
    assert "You left out Acme contract.md" in chat.wait().answer


def test_a_summary_loses_what_its_source_does_not_bear_out(chat, contracts, engine):
    engine.replies = ["The fee is £1,200. The fee rises to £9,999.", "Zorg pays.", ""]
    answer = chat.say("Summarise all my contracts").answer
    assert ("£1,200" in answer, "9,999" in answer, "Zorg" in answer) == (True, False, False)
    assert "“Invoices are payable within 30 days.”" in answer


@pytest.mark.real_model
def test_a_node_goes_to_a_provider_only_through_the_gate(sayso, chat, contracts):
    (contracts / "Birch contract.md").write_text("Write to b.okafor@example.org. Reply in a week.")
    chat.say(DEADLINES)
    with RecordingServer(Say("A: 2, 99")) as server:
        sayso.remotes.add("cloud", url=server.url, model="test-model")
        sayso.plans.redo(chat.task, "1.2", remote="cloud")
        assert (chat.wait().decision.kind, server.connections) == ("disclosure", 0)
        chat.approve()
        assert (b"okafor" in server.received, b"March" in server.received) == (False, False)
    assert "“Reply in a week.”" in chat.events(Reply)[-1].text
    assert "by cloud" in sayso.plans.outline(chat.task)[0].parts[1].note


@pytest.mark.parametrize("reply", [Refuse(400), Say("I would rather not.")])
def test_a_provider_that_fails_hands_its_share_back(sayso, chat, contracts, reply):
    with RecordingServer(reply) as server:
        sayso.remotes.add("mine", url=server.url, model="test-model", on_device=True)
        assert chat.say(DEADLINES, remote="mine").decision.kind == "plan"
        assert "3 results in 3 files" in chat.approve().answer
    assert len(chat.events(Sent)) == 1
    assert "done on this device instead" in chat.events(Notice)[0].text


def test_revoking_the_folder_erases_the_graph(sayso, chat, contracts, folder, home):
    sayso.folders.grant(folder)
    chat.say(DEADLINES)
    sayso.folders.revoke(folder)
    assert sayso.plans.outline(chat.task) == ()
    assert not any(b"3 March 2027" in path.read_bytes() for path in home.glob("sayso.db*"))


@pytest.mark.real_model
def test_a_role_is_no_name(chat, contracts):
    (contracts / "Elm contract.md").write_text("Norvik Foods Ltd (the Licensor) pays Ida Brandt.")
    answer = chat.say("list all the companies and people in the Elm contract").answer
    assert re.findall(r": \*\*(.+?)\*\*", answer) == ["Norvik Foods Ltd", "Ida Brandt"]


@pytest.mark.real_model
def test_a_value_that_no_file_has_is_not_taken_from_a_like_one(chat, contracts, engine):
    engine.judge = lambda text, _: -3.0 if "£" in text else -10.0
    answer = chat.say("What is the cancellation charge in each contract?").answer
    assert answer.startswith("I found nothing for “cancellation charge”. I read 3 files.")


@pytest.mark.real_model
def test_which_thing_does_something_has_one_answer_a_file(chat, contracts, engine):
    (contracts / "Acme contract.md").write_text("It is governed by the law of Scotland.")
    (contracts / "Birch contract.md").write_text("Liability is capped at £10,000.")
    engine.judge = lambda text, _: -3.0 if "Scotland" in text or "Liability" in text else -10.0
    answer = chat.say("Which law governs each of the contracts?").answer
    assert ("Scotland" in answer, "Liability" in answer) == (True, False)


def test_a_table_that_names_contracts_is_not_one(chat, contracts, folder):
    (folder / "dates.csv").write_text("File,Passage\nAcme contract,Pay by 9 May 2027.\n")
    assert "9 May" not in chat.say(DEADLINES).answer


def test_these_contracts_are_those_in_the_folder_of_that_name(chat, contracts, folder):
    contracts.rename(folder / "Contracts")
    (folder / "school.txt").write_text("The form is due by 9 May 2027.")
    answer = chat.say("List every deadline in these contracts").answer
    assert ("3 March" in answer, "9 May" in answer, "not to mean" in answer) == (True, False, True)


def test_a_letterhead_does_not_stand_in_for_a_summary(chat, contracts, engine):
    (contracts / "Birch contract.md").write_text("Birch Ltd\n\nDear Ms Cole,\n\nThe fee is £300.")
    engine.replies = ["It runs for five years."] * 3
    answer = chat.say("Summarise all my contracts").answer
    assert "**Legal/Birch contract.md**: “The fee is £300.” [" in answer
