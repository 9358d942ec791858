import subprocess
import sys
import textwrap

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from sayso.app import Live
from sayso.events import Citation, Message, Paused, Reply, Sent
from tests.window.driver import approval, choice, disclosure

CONTROL = Qt.KeyboardModifier.ControlModifier


def titles(ui):
    return [row.title for row in ui.window.sidebar.list.rows]


def sent(**fields):
    message = Message(role="user", content="Dear [PERSON_1]")
    return Sent(destination="cloud", url="u", model="big", messages=[message], hidden=1, **fields)


def test_tasks_that_need_you_come_first_and_f6_goes_to_them(ui):
    waiting = ui.task("Buy", Paused(decision=choice()), state="waiting", show=False)
    ui.task("Chat")
    ui.until(lambda: titles(ui) == ["Needs you", "Buy", "Tasks", "Chat"])
    assert ui.window.windowTitle() == "Sayso (1)"
    ui.press(Qt.Key.Key_F6)
    assert ui.window.conversation.task == waiting
    assert QApplication.focusWidget().accessibleName() == "Halden Pro, recommended"


def test_every_task_that_waits_is_counted(ui):
    with ui.store.db.transaction():
        for number in range(130):
            ui.log.create(f"Task {number}")
        ui.store.db.execute("UPDATE tasks SET state = 'waiting'")
    ui.until(lambda: ui.window.windowTitle() == "Sayso (130)")


def test_search_by_keyboard(ui):
    lease = ui.task("Lease", Reply(text="It ends in May, 100%."), show=False)
    ui.task("Birthday")
    ui.press(Qt.Key.Key_F, CONTROL)
    ui.type("Search tasks", "may 100%")
    ui.until(lambda: titles(ui) == ["Lease"])
    ui.press(Qt.Key.Key_Return)
    assert ui.window.conversation.task == lease
    ui.type("Search tasks", " nowhere")
    ui.see("No task has those words.")


def test_a_found_task_opens_at_its_passage_until_it_goes_on(ui):
    replies = [Reply(text=f"Clause {n} {'is void' if n == 20 else 'holds'}.") for n in range(60)]
    task = ui.task("Lease", *replies, show=False)
    ui.press(Qt.Key.Key_F, CONTROL)
    ui.type("Search tasks", "void", enter=True)
    ui.see("Clause 21 holds")
    assert "Clause 19 " not in ui.text()
    assert "Clause 40 " not in ui.text()
    ui.click("Show later")
    ui.see("Clause 40 holds")
    ui.add(task, Paused(decision=approval()), state="waiting")
    ui.see("Clause 59 holds")
    assert ui.window.conversation.card.isVisible()


def test_a_command_in_a_message_stands_in_quotes(ui):
    ui.window.session.failed.emit("Run `sayso models get` for `this`.")
    ui.see("Run “sayso models get” for `this`.")


def test_deleting_names_the_loss_first(ui, tmp_path):
    task = ui.task("Secret", sent())
    ui.store.versions.save(task, tmp_path / "list.md", b"old")
    ui.click("Delete this task")
    ui.see("Saved versions of list.md go too")
    assert "The record of 1 send" in ui.text()
    ui.click("Cancel")
    assert len(ui.sayso.tasks.all()) == 1
    ui.click("Delete this task")
    ui.click("Delete")
    ui.see("The task is erased.")
    ui.until(lambda: "Secret" not in ui.text())
    assert ui.sayso.tasks.all() == []


def test_a_task_deleted_elsewhere_leaves_the_screen(ui):
    task = ui.ask(disclosure("Dear Ana", hidden=["Ana"]))
    ui.sayso.tasks.delete(task)
    ui.until(lambda: "Ana" not in ui.text())
    assert ui.window.conversation.task is None


def test_the_status_line_says_who_is_working_and_what_has_left(ui, provider):
    status = ui.window.status
    task = ui.task("Draft", sent(on_device=True), state="running")
    ui.find("Nothing in your tasks has left this device")
    ui.add(task, sent())
    ui.store.live.show(task, Live("Writing", "big"))
    ui.find("big is working at cloud")
    ui.find("1 send from this task left this device")
    ui.add(task, state="done")
    ui.task("Other")
    ui.find("Nothing from this task has left this device · 1 send from others")
    ui.until(lambda: ui.window.session.model.label in status.model.accessibleName())


def test_a_task_that_is_left_leaves_no_widgets_behind(ui):
    def widgets():
        ui.window.new_task()
        ui.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return len(QApplication.allWidgets())

    ui.window.panes.make()
    before = widgets()
    ui.task("Talk", sent(), Reply(text="Hi", call=1, citations=[Citation(path="a.pdf")]))
    ui.ask(choice())
    ui.ask(disclosure("Dear Ana", hidden=["Ana"]))
    assert widgets() == before


def test_tab_goes_from_a_new_card_to_the_composer(ui):
    ui.ask(approval())
    ui.find("Approve").setFocus()
    order = []
    for _ in range(3):
        ui.press(Qt.Key.Key_Tab)
        order.append(QApplication.focusWidget().accessibleName())
    assert order == ["Deny", "Your own words", "Message"]


@pytest.mark.parametrize("ending", ["window.close()", "os.kill(os.getpid(), signal.SIGTERM)"])
def test_the_program_warms_up_loads_no_model_itself_and_ends_cleanly(ending):
    script = f"""
        import os, signal, sys
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QApplication
        from sayso.app import Sayso
        from sayso_desktop.window import main
        from sayso_desktop.window.shell import Window

        def visit():
            (window,) = [each for each in app.topLevelWidgets() if isinstance(each, Window)]
            for page in ("Privacy", "Settings", "Learning"):
                window.open_page(page)
            while not (warmed and window.session.work.idle):
                app.processEvents()
            {ending}

        warmed = []
        Sayso.warm_up = lambda self: warmed.append(print("warmed"))
        app = QApplication([])
        QTimer.singleShot(50, visit)
        status = main()
        print(status, sorted({{"torch", "presidio_analyzer", "transformers"}} & set(sys.modules)))
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ran.stdout, ran.returncode) == ("warmed\n0 []\n", 0)
    assert "Traceback" not in ran.stderr
