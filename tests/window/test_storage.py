import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from sayso.app import Sayso
from sayso.store.servers import Server, ServerTool
from sayso_desktop.window.pages import damaged, storage
from tests.store.keeping import talk


@pytest.fixture
def settings(ui):
    ui.click("Settings")
    ui.settle()
    return ui


def press(ui, name):
    """A dialog's button, after which the window is the active one again."""
    ui.click(name)
    ui.activate()


def test_a_backup_with_a_passphrase_is_restored_and_the_restore_taken_back(
    settings, tmp_path, monkeypatch
):
    ui, file = settings, tmp_path / "mine.sayso-backup"
    monkeypatch.setattr(storage, "pick_destination", lambda _, __, then: then(file))
    monkeypatch.setattr(storage, "pick_files", lambda _, then, __: then([file]))
    talk(ui.store, "First")
    ui.click("Back up")
    ui.type("Passphrase, if you want one", "a horse")
    assert not ui.find("Choose where").isEnabled()
    ui.type("The same again", "a horse")
    press(ui, "Choose where")
    ui.see("Backed up 1 task")
    talk(ui.store, "Second")
    ui.click("Restore")
    ui.type("Passphrase", "a horse", enter=True)
    ui.activate()
    ui.see("Restored 1 task")
    ui.click("Go back")
    ui.see("Go back to this data?")
    press(ui, "Restore")
    ui.see("Restored 2 tasks")


def test_a_period_that_would_erase_asks_first(settings):
    ui = settings
    talk(ui.store, "Old", days_ago=40)
    period = ui.find("Keep tasks", QComboBox)
    ui.qtbot.keyClick(period, Qt.Key.Key_Down)
    ui.until(lambda: ui.window.session.settings.keep_days == 365)
    ui.qtbot.keyClick(period, Qt.Key.Key_Down)
    ui.see("Erase 1 older task now?")
    assert (period.currentData(), len(ui.log.tasks())) == (365, 1)
    press(ui, "Erase")
    ui.until(lambda: period.currentData() == 30 and not ui.log.tasks())


def test_erasing_everything_takes_a_typed_word_and_leads_to_the_first_run(settings):
    ui = settings
    talk(ui.store, "A task")
    ui.click("Erase everything")
    assert not ui.find("Erase everything", QAbstractButton).isEnabled()
    ui.type("Type “erase” to go on", "erase", enter=True)
    ui.activate()
    ui.see("Welcome to Sayso")
    ui.see("relies on the disk's encryption")
    assert ui.log.tasks() == []


def test_every_kind_of_standing_permission_is_listed_and_revoked(settings, provider):
    ui = settings
    ui.store.memories.add(talk(ui.store, "Add"), 1, "permission", "add", "May add to lists", {})
    ui.store.servers.save(Server(name="mail", tools=(ServerTool(name="send", leave="allow"),)))
    ui.sayso.remotes.set_reviewed(provider, False)
    for text in ("May add to lists", "May run send", "May send to cloud without showing you"):
        ui.click(f"Revoke: {text}")
        ui.until(lambda text=text: not ui.all(f"Revoke: {text}"))
    assert ui.sayso.memory.all() == []
    assert ui.sayso.servers.get("mail").tool("send").leave == "ask"
    assert ui.sayso.settings.remotes[provider].reviewed


def test_a_damaged_database_gets_a_way_on(qtbot, store, home):
    task = talk(store, "A task")
    store.close()
    with (home / "sayso.db").open("r+b") as file:
        file.write(bytes(16))

    def go_on():
        for button in QApplication.activeModalWidget().findChildren(QAbstractButton):
            if button.isVisible() and button.property("look") == "primary":
                button.click()

    user = QTimer(interval=10)
    user.timeout.connect(go_on)
    user.start()
    with damaged.opened(Sayso) as sayso:
        user.stop()
        assert [each.id for each in sayso.tasks.all()] == [task]
        assert [each.cause for each in sayso.storage.asides()] == ["damaged"]
