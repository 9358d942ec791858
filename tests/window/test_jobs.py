import pytest
from PySide6.QtCore import Qt

from sayso.events import Answer
from sayso_desktop.window.conversation.start import suggestions

LOADING_MS = 900_000


@pytest.mark.real_model
def test_choose_runs_by_keyboard_from_the_suggestion_to_the_file_and_back(start, monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", "HuggingFaceTB/SmolLM2-360M-Instruct")
    ui = start()
    ui.click("Try the sample folder")
    ui.click(next(each["request"] for each in suggestions() if each["job"] == "Choose"))
    (shopping,) = ui.sayso.folders.all()[0].rglob("Shopping list.md")
    before = shopping.read_text("utf-8")
    ui.press(Qt.Key.Key_Return)

    ui.find("Continue", timeout=LOADING_MS)
    second = ui.window.conversation.card.decision.options[1]
    for key in (Qt.Key.Key_F6, Qt.Key.Key_Down, Qt.Key.Key_Return):
        ui.press(key)
    assert second.label in ui.find("The change", timeout=LOADING_MS).toPlainText()
    assert shopping.read_text("utf-8") == before

    ui.click("Approve")
    ui.find("Undo")
    assert second.label in shopping.read_text("utf-8").removeprefix(before)
    assert [answer.option for answer in ui.logged(Answer)] == [second.id, "approve"]
    ui.click("Undo")
    ui.find("Undone")
    assert shopping.read_text("utf-8") == before
    assert ui.sayso.privacy.sent_count() == 0
