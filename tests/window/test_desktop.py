"""Menus, the palette, the tray, and what can be done to a task."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QFileDialog, QSystemTrayIcon

from sayso.events import Answer, Paused, Reply
from sayso_desktop.window.attention import Attention
from tests.window.driver import choice

CONTROL = Qt.KeyboardModifier.ControlModifier


def entries(ui, title):
    """A menu's entries by their labels, as they are when it opens."""
    (menu,) = [each.menu() for each in ui.window.menuBar().actions() if each.text() == title]
    menu.aboutToShow.emit()
    return menu, {each.text(): each for each in menu.actions()}


def choose(ui, title, label):
    menu, actions = entries(ui, title)
    assert actions[label].isEnabled()
    menu.aboutToHide.emit()
    actions[label].trigger()


def by_palette(ui, words):
    ui.press(Qt.Key.Key_K, CONTROL)
    ui.type("Find a command or a task", words, enter=True)
    ui.until(lambda: not ui.all("Command palette"))


def test_no_two_commands_share_a_key(ui):
    commands = [each for menu in ui.window.menus.values() for each in menu if each]
    keys = Counter(key.toString() for each in commands for key in each.sequences)
    ui.window.panes.make()
    keys.update(each.key().toString() for each in ui.window.findChildren(QShortcut))
    assert keys.most_common(1)[0][1] == 1


def test_a_key_works_after_its_menu_showed_it_greyed_out(ui):
    menu, actions = entries(ui, "&Task")
    assert not actions["Stop"].isEnabled()
    menu.aboutToHide.emit()
    task = ui.task("Long", state="running")
    ui.press(Qt.Key.Key_Period, CONTROL)
    ui.until(lambda: ui.log.task(task).state == "stopped")


def test_the_edit_menu_works_on_the_control_with_the_focus(ui):
    ui.type("Message", "some words")
    for label in ("Select all", "Cut", "Paste", "Paste"):
        choose(ui, "&Edit", label)
    assert ui.find("Message").toPlainText() == "some wordssome words"


def test_the_palette_runs_a_command_or_opens_a_task(ui):
    lease = ui.task("Flat", Reply(text="The tenancy ends in May."), show=False)
    by_palette(ui, "sett")
    ui.until(lambda: ui.window.page == "Settings")
    ui.activate()
    by_palette(ui, "TENANCY")
    ui.until(lambda: (ui.window.page, ui.window.conversation.task) == (None, lease))


def test_the_palette_offers_only_what_applies(ui):
    ui.press(Qt.Key.Key_K, CONTROL)
    ui.type("Find a command or a task", "rename", enter=True)
    ui.see("Nothing has those words.")


def test_a_refused_title_stays_to_be_mended(ui):
    task = ui.task("Old")
    ui.window.sidebar.list.setFocus()
    ui.press(Qt.Key.Key_F2)
    ui.type("Title", "x" * 81, enter=True)
    ui.see("can have 80 characters")
    ui.qtbot.keyClick(ui.find("Title"), Qt.Key.Key_Backspace)
    ui.type("Title", "", enter=True)
    ui.until(lambda: ui.window.sidebar.tasks[task].title == "x" * 80)


def test_a_task_is_copied_and_saved_as_markdown(ui, tmp_path):
    ui.task("Rent: in/out?", Reply(text="It is **due**."))
    ui.click("More for this task")
    ui.pick("Copy as Markdown")
    assert QApplication.clipboard().text().endswith("## Sayso\n\nIt is **due**.\n")
    ui.press(Qt.Key.Key_S, CONTROL)
    picker = ui.until(lambda: ui.window.findChild(QFileDialog))
    assert picker.selectedFiles()[0].endswith("Rent in out.md")
    picker.setDirectory(str(tmp_path))
    picker.accept()
    ui.see("Saved Rent in out.md")
    assert (tmp_path / "Rent in out.md").read_text("utf-8") == QApplication.clipboard().text()


def test_a_long_history_is_read_as_it_is_scrolled(ui):
    with ui.store.db.transaction():
        oldest, *_ = [ui.log.create(f"Task {number}") for number in range(250)]
        ui.store.db.execute("UPDATE tasks SET state = 'done'")
    listed = ui.window.sidebar.list
    ui.until(lambda: len(listed.rows) == 101)
    ui.window.open_task(oldest)
    ui.see("Task 0")
    ui.until(lambda: listed.scrollToBottom() or len(listed.rows) == 251)
    ui.press(Qt.Key.Key_PageUp, CONTROL)
    ui.see("Task 1")


@pytest.mark.qt_log_ignore("systemTrayWindowChanged")
@pytest.mark.parametrize("is_in_front", [False, True])
def test_each_new_decision_is_told_without_its_words(ui, monkeypatch, is_in_front):
    told = []
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda *_: True)
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, *parts: told.append(parts[:2]))
    tray = Attention(ui.window).tray
    plain = tray.icon().pixmap(64).toImage()
    monkeypatch.setattr(QApplication, "activeWindow", lambda: ui.window if is_in_front else None)
    first, second = choice(), choice()
    task = ui.log.create("Secret")
    for decision, answers in ((first, []), (second, [Answer(decision=first.id, option="1")])):
        with ui.store.db.transaction():
            for event in (*answers, Paused(decision=decision)):
                ui.log.append(task, event)
            ui.log.set_state(task, "waiting")
        ui.until(lambda decision=decision: ui.window.waiting == {task: decision.id})
    assert told == ([] if is_in_front else [("Sayso", "A task needs you.")] * 2)
    assert tray.toolTip() == "Sayso: 1 task needs you"
    assert tray.icon().pixmap(64).toImage() != plain
    ui.sayso.tasks.stop(task)
    ui.until(lambda: tray.toolTip() == "Sayso")
