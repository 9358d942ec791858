from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from sayso.events import Answer, Decision, Option, Paused, Request
from sayso_desktop.window.review.preview import Preview
from tests.window.driver import approval, choice

DIFF = "--- list.md\n+++ list.md\n@@ -1 +1,2 @@\n Milk\n+Eggs\n"


def test_a_choice_compares_its_options_and_collapses_once_answered(ui):
    ui.ask(choice())
    for words in ("Three cost the same.", "Refresh rate", "165 Hz", "It is rated best."):
        assert words in ui.text()
    assert ui.find("Halden Pro, recommended").isChecked()
    ui.click("Pixa Swift")
    ui.click("Continue")
    assert [answer.option for answer in ui.logged(Answer)] == ["3"]
    assert "You chose Pixa Swift" in ui.text()
    assert not ui.all("Continue")


def test_a_decision_takes_no_keystroke_and_is_one_key_away(ui):
    task = ui.task("Buy", state="running")
    ui.type("Message", "meanwhile")
    ui.add(task, Paused(decision=choice()), state="waiting")
    assert QApplication.focusWidget() is ui.find("Message")
    for key in (Qt.Key.Key_F6, Qt.Key.Key_Up, Qt.Key.Key_Return):
        ui.press(key)
    assert [answer.option for answer in ui.logged(Answer)] == ["1"]
    assert QApplication.focusWidget() is ui.find("Message")


def test_f6_and_enter_do_not_approve(ui):
    ui.ask(approval(preview=DIFF, preview_format="diff"))
    ui.press(Qt.Key.Key_F6)
    ui.press(Qt.Key.Key_Return)
    assert ui.logged(Answer) == []


def test_a_double_click_answers_once(ui):
    ui.ask(approval(preview=DIFF, preview_format="diff", warnings=["Check the price."]))
    assert "+ Eggs" in ui.text()
    assert "Check the price." in ui.text()
    button = ui.find("Approve")
    button.click()
    button.click()
    assert [answer.approved for answer in ui.logged(Answer)] == [True]
    assert ui.window.toast.isHidden()


def test_the_second_half_of_a_double_click_approves_nothing(ui):
    ui.ask(approval())
    for send in (ui.qtbot.mouseDClick, ui.qtbot.mouseRelease):
        send(ui.find("Approve"), Qt.MouseButton.LeftButton)
    assert ui.logged(Answer) == []


def test_words_cannot_be_lost_to_an_approval(ui):
    ui.ask(approval())
    ui.type("Your own words", "wrong file")
    assert not ui.find("Approve").isEnabled()
    ui.click("Deny with this reason")
    assert [(each.option, each.reason) for each in ui.logged(Answer)] == [("deny", "wrong file")]


def test_own_words_answer_a_choice(ui):
    ui.ask(choice())
    ui.type("Your own words", "the fastest", enter=True)
    assert [(each.option, each.text) for each in ui.logged(Answer)] == [(None, "the fastest")]


def test_the_composer_answers_a_question_and_withdraws_an_approval(ui):
    task = ui.ask(Decision(kind="question", prompt="Which file?"))
    ui.type("Message", "The lease", enter=True)
    assert [answer.text for answer in ui.logged(Answer)] == ["The lease"]
    ui.add(task, Paused(decision=approval()), state="waiting")
    ui.type("Message", "Never mind", enter=True)
    assert ui.logged(Request)[-1].text == "Never mind"
    assert "Withdrawn" in ui.text()
    assert not ui.all("Approve")


def test_an_edited_draft_replaces_its_preview(ui):
    ui.ask(approval(preview=DIFF, preview_format="diff", draft="Eggs"))
    ui.click("Edit the draft")
    assert not ui.all("The change")
    ui.find("Draft").setPlainText("Ten\N{NO-BREAK SPACE}eggs\nand ham")
    ui.click("Approve")
    assert ui.logged(Answer)[0].edited == "Ten\N{NO-BREAK SPACE}eggs\nand ham"


def test_an_untouched_draft_is_no_edit(ui):
    ui.ask(approval(draft="One\r\nTwo\N{NO-BREAK SPACE}"))
    ui.click("Edit the draft")
    ui.click("Approve")
    assert ui.logged(Answer)[0].edited is None


def test_a_long_preview_opens_the_panel_until_it_is_answered(ui):
    moves = "\n".join(f"{n}.pdf → Papers/{n}.pdf" for n in range(30))
    ui.ask(approval(preview=moves, preview_format="moves"))
    assert ui.window.panel.isVisible()
    assert ui.window.panel.findChild(Preview).toPlainText().replace("\t", "") == moves
    ui.click("Approve")
    ui.until(ui.window.panel.isHidden)
    assert ui.window.sidebar.isVisible()


def test_a_tall_card_starts_at_its_question_and_cuts_no_text(ui):
    attributes = {f"feature {n}": "a rather long value" for n in range(9)}
    options = [
        Option(id=str(n), label="A long name " * 12, attributes=attributes) for n in range(6)
    ]
    ui.ask(Decision(kind="choice", prompt="Which one?", options=options))
    labels = ui.window.conversation.card.findChildren(QLabel)
    (prompt,) = [label for label in labels if label.text() == "Which one?"]
    ui.until(lambda: not prompt.visibleRegion().isEmpty())
    assert [
        each.text() for each in labels if each.heightForWidth(each.width()) > each.height()
    ] == []


def test_declining_is_a_button_and_not_a_row(ui):
    ui.ask(Decision(kind="question", prompt="Which?", options=[Option(id="cancel", label="No")]))
    assert not ui.all("Continue")
    ui.click("No")
    assert [answer.option for answer in ui.logged(Answer)] == ["cancel"]


def test_a_card_answered_from_the_command_line_collapses(ui):
    ui.ask(decision := choice())
    ui.sayso.tasks.answer(decision.id, option="1")
    ui.see("You chose Norvik View")
    assert not ui.all("Continue")
