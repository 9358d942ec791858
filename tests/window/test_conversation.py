import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu

from sayso.app import Live
from sayso.events import (
    Citation,
    Feedback,
    Intent,
    Operation,
    Outcome,
    RedoRequest,
    Reply,
    Request,
    StepFinished,
    StepStarted,
    UndoRequest,
)
from sayso_desktop.window.conversation.start import suggestions


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(5, 5), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), *how))


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all")
    return tmp_path / "letter.txt"


def test_enter_starts_a_task_and_shift_enter_breaks_the_line(ui):
    ui.type("Message", "Hello")
    ui.press(Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    ui.type("Message", "there", enter=True)
    assert [request.text for request in ui.logged(Request)] == ["Hello\nthere"]
    assert ui.find("Your message").toPlainText() == "Hello\nthere"
    assert ui.find("Message").toPlainText() == ""


def test_two_quick_messages_go_to_one_task(ui):
    ui.type("Message", "One", enter=True)
    ui.type("Message", "Two", enter=True)
    assert [request.text for request in ui.logged(Request)] == ["One", "Two"]
    assert len(ui.sayso.tasks.all()) == 1


def test_a_reply_streams_and_then_stands_once(ui):
    task = ui.task("Hello", state="running")
    ui.store.live.show(task, Live("Writing", "m", "Good **mor"))
    ui.see("Writing…")
    ui.store.live.show(task, Live("Writing", "m", "Good **morning**"))
    ui.see("Good morning")
    ui.add(task, Reply(text="Good **morning**"))
    assert ui.text().count("Good morning") == 1


def test_stop_resume_and_steer(ui):
    task = ui.task("Hello", state="running")
    ui.type("Message", "Shorter", enter=True)
    assert ui.logged(Request)[-1].text == "Shorter"
    ui.press(Qt.Key.Key_Escape)
    ui.click("Resume")
    ui.click("Stop (Esc)")
    ui.see("Stopped.")
    states = [event.state for event in ui.sayso.tasks.events(task) if event.type == "state"]
    assert states[-3:] == ["stopped", "running", "stopped"]


@pytest.mark.parametrize("target", ["conversation", "composer"])
def test_a_dropped_file_is_attached(ui, letter, target):
    conversation = ui.window.conversation
    drop(
        conversation if target == "conversation" else conversation.composer.input.viewport(), letter
    )
    ui.find("Remove letter.txt")
    ui.type("Message", "Sum it up", enter=True)
    assert ui.logged(Request)[0].attachments == (str(letter),)
    assert not ui.all("Remove letter.txt")


def test_a_dropped_folder_is_granted_only_on_consent(ui, tmp_path):
    drop(ui.window.conversation, tmp_path)
    ui.settle()
    assert ui.sayso.folders.all() == []
    ui.click("Allow")
    ui.until(lambda: ui.sayso.folders.all() == [tmp_path])


def test_a_refused_message_returns_to_the_composer(ui, letter):
    drop(ui.window.conversation, letter)
    letter.unlink()
    ui.type("Message", "Sum it up", enter=True)
    ui.see("There is no file")
    assert ui.find("Message").toPlainText() == "Sum it up"
    assert ui.sayso.tasks.all() == []


@pytest.mark.parametrize(
    ("label", "place"),
    [
        ("cloud", ("cloud", False, False)),
        ("cloud, planning the steps too", ("cloud", False, True)),
        ("Ask me", (None, True, False)),
        ("This device", (None, False, False)),
    ],
)
def test_the_composer_chooses_who_writes(ui, provider, label, place):
    ui.click("Who writes: This device")
    ui.pick(label)
    ui.type("Message", "Hello", enter=True)
    (request,) = ui.logged(Request)
    assert (request.remote, request.ask_where, request.lead) == place
    ui.find(f"Who writes: {label}")
    ui.window.new_task()
    ui.find("Who writes: This device")


def test_each_task_keeps_what_was_typed_for_it(ui):
    first = ui.task("One")
    ui.type("Message", "half a thought")
    ui.task("Two")
    assert ui.find("Message").toPlainText() == ""
    ui.window.open_task(first)
    assert ui.find("Message").toPlainText() == "half a thought"


def test_a_step_opens_to_its_detail(ui):
    task = ui.task("Look")
    step = ui.add(task, StepStarted(tool="read", title="Reading", request="Look"))
    ui.add(task, StepFinished(step=step.id, summary="One page", detail="The whole page"))
    assert "The whole page" not in ui.text()
    ui.click("Reading: One page")
    ui.see("The whole page")


def test_every_kind_of_feedback_is_recorded(ui):
    ui.task("Hello", Reply(text="Hi", call=1))
    for thumb in ("Good answer", "Poor answer", "Poor answer"):
        ui.click(thumb)
        ui.settle()
    ui.click("Add a note")
    ui.type("Note", "Too short")
    ui.click("Save note")
    ui.see("Your note: Too short")
    ui.click("Edit")
    ui.find("Corrected reply").setPlainText("Hello there")
    ui.click("Save edit")
    given = [(each.kind, each.text) for each in ui.logged(Feedback)]
    thumbs = [("up", ""), ("down", ""), ("clear", "")]
    assert given == [*thumbs, ("note", "Too short"), ("edit", "Hello there")]
    ui.click("Copy")
    assert QGuiApplication.clipboard().text() == ui.find("Reply").toPlainText() == "Hello there"


def test_a_reply_is_redone_with_a_provider_and_a_version_is_picked(ui, provider):
    task = ui.task("Hello")
    first = ui.add(task, Reply(text="First", call=1))
    ui.click("Write it again")
    ui.pick("With cloud")
    assert [(each.reply, each.remote) for each in ui.logged(RedoRequest)] == [(first.id, provider)]
    ui.add(task, Reply(text="Second", call=2, alternative_to=first.id), state="done")
    assert [reply.toPlainText() for reply in ui.all("Reply")] == ["Second"]
    ui.click("Previous version")
    ui.click("Keep this one")
    assert [(each.reply, each.kind) for each in ui.logged(Feedback)] == [(first.id, "pick")]
    ui.see("Kept")


def test_a_reply_that_code_wrote_cannot_be_redone(ui):
    ui.task("Hello", Reply(text="Moved."))
    assert ui.all("Copy")
    assert not ui.all("Write it again")


def test_a_quotation_can_be_redone_only_by_a_provider(ui):
    ui.task("When?", Reply(text="> In May.", delegable=True))
    assert not ui.all("Write it again")
    ui.sayso.remotes.add("cloud", url="https://provider.invalid/v1", model="big")
    ui.click("Write it again")
    assert [each.text() for each in ui.window.findChild(QMenu).actions()] == ["With cloud"]
    ui.pick("With cloud")
    assert [each.remote for each in ui.logged(RedoRequest)] == ["cloud"]


def test_a_citation_opens_a_document_and_never_a_program(ui, letter, opened):
    (script := letter.with_name("run.sh")).write_text("true")
    cited = [Citation(path=str(letter), page=2), Citation(path=str(script))]
    ui.task("Look", Reply(text="Here", citations=cited * 2))
    assert len(ui.all("Open letter.txt, page 2")) == 1
    ui.click("Open letter.txt, page 2")
    ui.click("Open run.sh")
    assert opened == [QUrl.fromLocalFile(letter), QUrl.fromLocalFile(letter.parent)]
    letter.unlink()
    ui.click("Open letter.txt, page 2")
    ui.see("letter.txt is no longer in")


def test_undo(ui):
    task = ui.task("Tidy")
    made = ui.add(task, Intent(summary="Moved", operations=[Operation(action="move", path="a")]))
    ui.add(task, Outcome(intent=made.id, completed=1))
    ui.click("Undo")
    assert len(ui.logged(UndoRequest)) == 1
    assert not ui.all("Undo")


def test_text_from_a_revoked_folder_leaves_the_screen(ui, letter):
    task = ui.task("Read it")
    ui.log.record_source(task, str(letter))
    ui.add(task, Reply(text="Dear all"))
    ui.see("Dear all")
    ui.sayso.folders.revoke(letter.parent)
    ui.see("erased")
    assert "Dear all" not in ui.text()


def test_a_long_task_draws_its_end_first(ui):
    ui.task("Start", *(Request(text=f"Line {n}.") for n in range(40)))
    assert "Line 39." in ui.text()
    assert "Line 0." not in ui.text()
    for _ in range(2):
        ui.click("Show earlier")
    ui.see("Line 0.")


def test_a_suggestion_fills_the_composer_with_its_attachment(ui):
    ui.click("Try the sample folder")
    ui.see("Private draft")
    suggestion = next(each for each in suggestions() if "attach" in each)
    ui.click(suggestion["request"])
    ui.press(Qt.Key.Key_Return)
    (request,) = ui.logged(Request)
    assert request.text == suggestion["request"]
    assert request.attachments == (str(ui.sayso.folders.all()[0] / suggestion["attach"]),)
