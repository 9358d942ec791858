import pytest
from PySide6.QtWidgets import QPlainTextEdit

from sayso.events import DECIDE, Answer, Recalled, RedoRequest, Reply
from tests.window.driver import approval, choice


@pytest.fixture
def task(ui):
    """It has taught two things, and the Memory page is open."""
    task = ui.task("Tidy my Downloads")
    add = ui.store.memories.add
    add(task, 1, "procedure", "tidy:x", "To tidy Downloads: sort by year", {})
    add(task, 2, "permission", "append:x", "May add to files in Notes without asking", {})
    ui.click("Memory")
    ui.see("To tidy Downloads: sort by year")
    return task


def test_an_empty_memory_says_how_to_fill_it(ui):
    ui.click("Memory")
    ui.see("Nothing remembered yet")


def test_an_item_is_pinned_and_edited_and_leads_to_its_task(ui, task):
    ui.see("From “Tidy my Downloads”")
    ui.click("Pin")
    ui.find("Unpin")
    ui.click("Edit")
    editor = ui.find("Memory", QPlainTextEdit)
    editor.setPlainText(" ")
    ui.click("Save")
    ui.see("A memory cannot be empty")
    editor.setPlainText("To tidy Downloads: sort by month")
    ui.click("Save")
    ui.until(lambda: not ui.all("Save"))
    ui.activate()
    ui.see("sort by month")
    assert ui.sayso.memory.all()[0].pinned
    ui.click("Open its task")
    assert (ui.window.page, ui.window.conversation.task) == (None, task)


def test_a_permission_is_revoked_after_a_confirmation(ui, task):
    ui.click("Revoke")
    ui.see("Revoke this?")
    assert len(ui.sayso.memory.all()) == 2
    ui.click("Revoke")
    ui.until(lambda: "May add" not in ui.text())
    assert [each.kind for each in ui.sayso.memory.all()] == ["procedure"]


def test_search_and_the_settings(ui, task):
    ui.type("Search memory", "notes")
    ui.until(lambda: "To tidy" not in ui.text())
    ui.click("Rarely")
    ui.find("Remember and recall").click()
    ui.settle()
    assert (ui.sayso.settings.asking, ui.sayso.settings.memory) == ("rarely", False)


def test_the_chart_counts_each_tasks_pauses(ui):
    ui.ask(choice())
    ui.task("Hello")
    ui.click("Memory")
    ui.see("0.5 a task lately")


@pytest.mark.parametrize("ticked", [True, False])
def test_an_offer_is_taken_up_only_when_it_is_ticked(ui, ticked):
    ui.ask(approval(offer="From now on, save"))
    if ticked:
        ui.find("From now on, save").click()
    ui.click("Approve")
    assert [answer.always for answer in ui.logged(Answer)] == [ticked]


def test_you_decide_is_a_button(ui):
    decision = choice()
    ui.ask(decision.model_copy(update={"options": (*decision.options, DECIDE)}))
    ui.click("You decide")
    assert [answer.option for answer in ui.logged(Answer)] == ["decide"]


def test_a_choice_that_was_made_for_the_user_can_be_taken_back(ui):
    used = Recalled(memory=1, source="t", text="May choose a lamp")
    ui.task("Pick a lamp", used, Reply(text="The red one", decided=True))
    ui.see("May choose a lamp")
    ui.click("Choose myself")
    assert len(ui.logged(RedoRequest)) == 1


def test_a_private_task_is_marked_and_erased_when_closed(ui):
    ui.find("Private").click()
    ui.type("Message", "Hello", enter=True)
    ui.see("Private: Hello")
    assert not ui.all("Private")
    ui.click("Close and erase")
    ui.click("Delete")
    ui.until(lambda: not ui.sayso.tasks.all())
