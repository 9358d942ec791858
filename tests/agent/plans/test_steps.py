"""Ordinary plans of several steps, in the same outline."""

import pytest

from sayso.errors import InputError
from sayso.events import Notice

THREE = "Make a folder called Tax, then work out 12 * 12, then work out 7 * 6"


def steps(sayso, chat):
    return [(each.id, each.state) for each in sayso.plans.outline(chat.task)]


def test_steps_are_reordered_reworded_and_dropped_before_the_run(sayso, chat):
    assert chat.say(THREE, review=True).decision.kind == "plan"
    for change, *arguments in (("move", "3", 1), ("drop", "1"), ("reword", "2", "what is 5 + 8?")):
        getattr(sayso.plans, change)(chat.task, *arguments)
        assert chat.wait().decision.kind == "plan"
    answer = chat.approve().answer
    assert (answer.index("42") < answer.index("13"), "144" in answer) == (True, False)
    assert sorted(steps(sayso, chat)) == [("1", "dropped"), ("2", "done"), ("3", "done")]


def test_a_later_step_is_changed_while_an_approval_stands(sayso, chat, folder):
    asked = chat.say(THREE).decision
    sayso.plans.drop(chat.task, "2")
    sayso.plans.add(chat.task, "what is 5 + 8?")
    assert chat.wait().decision == asked
    answer = chat.approve().answer
    assert ((folder / "Tax").is_dir(), "144" in answer, "13" in answer) == (True, False, True)


def test_the_step_under_way_is_dropped_and_brought_back(sayso, chat, folder):
    chat.say(THREE)
    sayso.plans.drop(chat.task, "1")
    assert (chat.wait().state, (folder / "Tax").exists()) == ("done", False)
    sayso.plans.redo(chat.task, "1")
    chat.approve()
    assert chat.tools == ["make_folder", "calculate", "calculate", "make_folder"]
    assert {state for _, state in steps(sayso, chat)} == {"done"}


def test_a_stopped_task_takes_edits_and_stays_stopped(sayso, chat):
    chat.say(THREE)
    sayso.tasks.stop(chat.task)
    sayso.plans.drop(chat.task, "1")
    assert chat.wait().state == "stopped"
    sayso.tasks.resume(chat.task)
    assert "42" in chat.wait().answer


def test_a_failed_step_takes_only_those_that_need_it(sayso, chat):
    status = chat.say("Summarise zebra.pdf, then save it as z.md, then work out 7 * 6")
    assert (status.state, "42" in status.answer) == ("done", True)
    assert dict(steps(sayso, chat)) == {"1": "failed", "2": "dropped", "3": "done"}
    assert chat.events(Notice)[-1].text == "As that step failed, I left out “save it as z.md”."


def test_nothing_is_deleted_after_a_copy_has_failed(chat):
    status = chat.say("Copy zebra.pdf to Home, then delete ticket.pdf")
    assert (status.decision, chat.tools) == (None, ["copy"])


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        ("drop", ["9"], "no step 9"),
        ("drop", ["1.1"], "no step 1.1"),
        ("move", ["1", 2], "under way, so it cannot be moved"),
        ("move", ["2", 4], "from 1 to 3"),
        ("redo", ["2"], "has not begun"),
        ("reword", ["2", " "], "empty"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(sayso, chat, change, arguments, message):
    asked = chat.say(THREE).decision
    with pytest.raises(InputError, match=message):
        getattr(sayso.plans, change)(chat.task, *arguments)
    assert chat.wait().decision == asked


def test_a_damaged_file_is_named_and_the_other_steps_go_on(sayso, chat, folder):
    chat.say("Summarise manual.pdf, then add 'scan it' to my shopping list")
    status = chat.approve()
    assert (status.state, status.verdict.result) == ("done", "unchecked")
    assert "manual.pdf is damaged" in status.answer
    assert "scan it" in (folder / "shopping list.md").read_text()
    assert dict(steps(sayso, chat)) == {"1": "failed", "2": "done"}


def test_an_error_that_every_later_step_hangs_on_stops_the_task(chat):
    status = chat.say("Summarise manual.pdf, then save it as z.md")
    assert (status.state, "manual.pdf is damaged" in status.error) == ("failed", True)
