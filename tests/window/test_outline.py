"""The plan in the right panel, on real tasks."""

import pytest
from PySide6.QtCore import Qt

from tests.fakes import ScriptedEngine, ThreadRunner


@pytest.fixture
def ui(start, tmp_path):
    ui = start(_runner=lambda store, browser: ThreadRunner(store, ScriptedEngine()))
    for number, name in enumerate(("Acme", "Birch", "Cedar"), 1):
        (folder := tmp_path / "files").mkdir(exist_ok=True)
        (folder / f"{name} contract.txt").write_text(f"Pay by {number} June 2027.")
    task = ui.sayso.tasks.start("List every deadline in my contracts", folder=folder, review=True)
    ui.sayso.tasks.wait(task)
    ui.until(lambda: task in ui.window.sidebar.tasks)
    ui.window.open_task(task)
    return ui


def files(ui):
    step = ui.window.panes.outline.tree.topLevelItem(0)
    lines = [step.child(at) for at in range(step.childCount())] if step else []
    return [(line.text(0).split()[0], line.text(1)) for line in lines]


def choose(ui, place):
    tree = ui.find("Steps of the plan")
    ui.until(lambda: files(ui))
    tree.setCurrentItem(tree.topLevelItem(0).child(place))
    tree.setFocus()


def approve(ui):
    status = ui.sayso.tasks.wait(ui.window.conversation.task)
    ui.until(lambda: (card := ui.window.conversation.card) and card.decision == status.decision)
    ui.click("Approve")


def test_a_plan_is_changed_from_the_keyboard_and_then_followed(ui):
    choose(ui, 2)
    ui.press(Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    ui.until(lambda: [name for name, _ in files(ui)] == ["Acme", "Cedar", "Birch"])
    choose(ui, 0)
    ui.press(Qt.Key.Key_Delete)
    ui.until(lambda: files(ui)[0] == ("Acme", "You dropped this"))
    approve(ui)
    ui.see("2 of 2 done")
    ui.see("You left out Acme contract.txt")
    ui.click("Bring back")
    ui.until(lambda: files(ui)[0] == ("Acme", "1 fact"))
    assert ui.find("What this step found").toPlainText() == "1 June 2027: “Pay by 1 June 2027.”"


def test_a_node_is_reworded_and_the_plan_is_a_click_away(ui):
    choose(ui, 1)
    ui.click("Reword")
    ui.type("What this step should do", "amounts", enter=True)
    ui.activate()
    ui.until(lambda: files(ui)[1] == ("Birch", "amounts"))
    ui.click("Close the panel")
    ui.click("Plan")
    assert ui.window.panel.hosted is ui.window.panes.outline
    ui.window.new_task()
    assert files(ui) == []
