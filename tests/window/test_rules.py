from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from sayso.events import RuleMet
from sayso_desktop.window.pages.rules import RulesPage


def states(ui):
    ui.settle()
    return [each.rule.state for each in ui.sayso.rules.all()]


def test_a_typed_rule_is_reviewed_tried_and_switched_off(ui):
    ui.click("Rules")
    ui.see("No rules yet")
    ui.type("New rule", "Tea is nice", enter=True)
    ui.see("no rule was added")
    ui.find("New rule").clear()
    ui.type("New rule", "Never spend more than $50", enter=True)
    ui.see("Forbid buying, when the amount is over $50. Checked by code.")
    ui.click("Turn on")
    assert states(ui) == ["on"]
    ui.type("Action to try", "Buy a chair for $80", enter=True)
    ui.see("Sayso would stop.")
    ui.find("On").click()
    assert states(ui) == ["off"]


def test_a_dropped_document_shows_its_conflicts_and_what_was_left(ui, tmp_path):
    text = "Never delete files. You may delete files in Inbox. Is that not clear?"
    (policy := tmp_path / "policy.txt").write_text(text)
    ui.click("Rules")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(policy)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    ui.window.findChild(RulesPage).dropEvent(QDropEvent(QPointF(), *how))
    ui.see("Found 2 rules in policy.txt.")
    ui.see("The stricter, rule 1, wins.")
    ui.settle()
    ui.find("1 passage gave no rule").click()
    ui.see("“Is that not clear?”")
    ui.click("Accept all")
    assert states(ui) == ["on", "on"]


def test_what_a_rule_stopped_leads_to_its_task(ui):
    ui.sayso.rules.accept(ui.sayso.rules.write("Never delete files"))
    task = ui.task("Bin it", RuleMet(rule=1, action="Delete a.txt", verdict="stop"), show=False)
    ui.click("Rules")
    ui.find("Stopped 1 action: Delete a.txt").click()
    ui.click("Open its task")
    assert ui.window.conversation.task == task
