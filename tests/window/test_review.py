import difflib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from sayso.events import Answer, Mark, Paused
from sayso_desktop.window.review.preview import diff_lines
from tests.window.driver import approval, disclosure

LETTER = "😀😀 Dear Ana Ruiz,\r\n𝒳 I have asthma.\r\nAsk Bo Li or Heron."


def select(pane, text):
    pane.setFocus()
    pane.moveCursor(QTextCursor.MoveOperation.Start)
    assert pane.find(text)


def test_marks_lie_on_their_details_past_emoji_and_windows_line_ends(ui):
    ui.ask(disclosure(LETTER, hidden=["Ana Ruiz", "Bo Li"], sent=["asthma"]))
    for name, expected in (
        ("Your text", ["Ana Ruiz", "asthma", "Bo Li"]),
        ("What leaves", ["[PERSON_1]", "asthma", "[PERSON_2]"]),
    ):
        pane, found = ui.find(name), []
        for span in pane.spans:
            cursor = QTextCursor(pane.document())
            cursor.setPosition(span.start)
            cursor.setPosition(span.end, QTextCursor.MoveMode.KeepAnchor)
            found.append(cursor.selectedText())
        assert found == expected
    row = ui.find("Personal details").topLevelItem(0)
    assert [row.text(n) for n in range(3)] == ["Ana Ruiz", "Becomes [PERSON_1]", "A name"]


def test_one_key_flips_a_detail_and_nothing_can_be_approved_until_it_is_shown(ui):
    task = ui.ask(disclosure(LETTER, hidden=["Ana Ruiz"], sent=["asthma"]))
    approve = ui.find("Approve")
    for key in (Qt.Key.Key_F6, Qt.Key.Key_F6, Qt.Key.Key_Down, Qt.Key.Key_Space):
        ui.press(key)
    assert not approve.isEnabled()
    ui.press(Qt.Key.Key_Space)
    assert [each.marks for each in ui.logged(Answer)] == [(Mark(text="asthma", hide=True),)]
    assert not ui.all("Approve")
    assert ui.window.panel.isVisible()

    ui.add(task, Paused(decision=disclosure(LETTER, ["Ana Ruiz", "asthma"])), state="waiting")
    assert "asthma" not in ui.find("What leaves").toPlainText()
    ui.press(Qt.Key.Key_Space)
    assert ui.logged(Answer)[-1].marks == (Mark(text="asthma", hide=False),)


def test_a_selection_hides_a_missed_detail_and_can_be_remembered(ui):
    ui.ask(disclosure(LETTER, hidden=["Ana Ruiz"]))
    select(ui.find("Your text"), "Heron")
    ui.find("Remember").click()
    ui.click("Hide the selection")
    assert ui.logged(Answer)[0].marks == (Mark(text="Heron", hide=True, remember=True),)


@pytest.mark.parametrize(("index", "scope"), [(0, None), (1, "task"), (2, "provider")])
def test_reviews_can_be_stopped(ui, index, scope):
    ui.ask(disclosure(LETTER, hidden=["Ana Ruiz"]))
    ui.find("Later sends").setCurrentIndex(index)
    ui.click("Approve")
    assert [(each.approved, each.stop_reviewing) for each in ui.logged(Answer)] == [(True, scope)]


def test_the_focus_returns_to_the_composer_when_the_panel_closes(ui):
    ui.ask(disclosure(LETTER, hidden=["Ana Ruiz"]))
    ui.click("Review the text")
    ui.click("Deny")
    ui.until(ui.window.panel.isHidden)
    assert ui.find("Message").hasFocus()


def test_the_whole_message_can_be_seen(ui):
    decision = disclosure("Dear Ana", hidden=["Ana"])
    ui.ask(decision.model_copy(update={"preview": "system:\nKeep the labels."}))
    ui.find("Show the whole message").click()
    assert ui.find("What leaves").toPlainText() == "system:\nKeep the labels."


def test_the_panel_never_shows_another_tasks_text(ui):
    first = ui.ask(disclosure(LETTER, hidden=["Ana Ruiz"]))
    ui.task("Something else")
    assert "asthma" not in ui.text()
    ui.window.open_task(first)
    ui.see("asthma")


def test_a_new_file_is_shown_as_its_text(ui):
    diff = "--- /dev/null\n+++ reply.md\n@@ -0,0 +1,2 @@\n+Dear Ana,\n+- thanks"
    ui.ask(approval(preview=diff, preview_format="diff"))
    assert ui.find("The change").toPlainText() == "New file: reply.md\nDear Ana,\n- thanks"


def test_a_changed_line_that_looks_like_a_header_is_still_shown():
    old, new = ["-- sig\n", "same\n"], ["++ plus\n", "same\n"]
    diff = "".join(difflib.unified_diff(old, new, "notes.md", "/dev/null"))
    assert list(diff_lines(diff)) == [
        ("@", "notes.md"),
        ("-", "-- sig"),
        ("+", "++ plus"),
        (" ", "same"),
    ]
