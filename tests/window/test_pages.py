import queue

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLineEdit

from sayso.app import Download, ModelStatus, Progress
from sayso.app.models import Models
from sayso.errors import Cancelled, SaysoError
from sayso.events import Message, ModelCall, Sent
from tests.remote.server import MODEL, RecordingServer
from tests.window.driver import Idle, disclosure


class ScriptedJob:
    """Reports whatever a test gives it, and ends on a result or an error."""

    def __init__(self, *script):
        self._script = queue.SimpleQueue()
        self.give(*script)

    def give(self, *script):
        for each in script:
            self._script.put(each)

    def cancel(self):
        self.give(Cancelled())

    def wait(self, on_progress):
        while isinstance(each := self._script.get(), Progress):
            on_progress(each)
        if isinstance(each, Exception):
            raise each
        return each


def choose_file(ui, path):
    dialog = ui.until(lambda: ui.window.findChild(QFileDialog))
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    ui.activate()


def test_first_run_gets_the_model_through_a_failure_and_a_cancel(start, monkeypatch):
    lacking = [Download("Small model", 700_000_000), Download("Privacy model", 400_000_000)]
    job = ScriptedJob()
    monkeypatch.setattr(Models, "fetch", lambda *_: job)
    monkeypatch.setattr(
        Models, "current", lambda _: ModelStatus("m", "Small", not lacking, None, tuple(lacking))
    )
    ui = start(welcomed=False, _runner=Idle)
    assert "700 MB" in ui.text()
    assert not ui.find("Start using Sayso").isEnabled()

    ui.click("Download 1.1 GB")
    job.give(Progress("Downloading", 0.25))
    ui.until(lambda: ui.find("Progress").value() == 250)
    job.give(SaysoError("The hub cannot be reached."))
    ui.see("The hub cannot be reached.")
    ui.click("Download 1.1 GB")
    ui.click("Cancel")
    ui.click("Download 1.1 GB")
    lacking.clear()
    job.give({"model": "m", "notice": "A smaller model is in use."})
    ui.see("A smaller model is in use.")

    ui.click("Use the sample folder")
    ui.click("Start using Sayso")
    ui.see("Sayso can work in Sample")
    assert ui.sayso.settings.welcomed


def test_a_preset_needs_only_a_key(ui):
    ui.click("Settings")
    ui.click("Add a provider")
    ui.click("Add")
    ui.see("needs a key")
    ui.type("Key", "sk-test", enter=True)
    ui.see("last only until Sayso closes")
    preset, (remote,) = ui.sayso.remotes.presets()[0], ui.sayso.remotes.all()
    assert (remote.url, remote.model, remote.on_device) == (preset.url, preset.model, False)


def test_a_provider_is_added_tested_unreviewed_and_removed(ui):
    ui.click("Settings")
    ui.click("Add a provider")
    providers = ui.find("Provider")
    providers.setCurrentIndex(providers.count() - 1)
    with RecordingServer() as server:
        for field, text in {"Name": "office", "Model": MODEL, "Address": "nonsense"}.items():
            ui.type(field, text)
        ui.click("Add")
        ui.see("is not a web address")
        ui.find("Address").setText(server.url)
        ui.click("Add")
        ui.click("Test office")
        ui.until(lambda: server.requests and not ui.all("Progress"), timeout=120_000)
    assert [request.path for request in server.requests] == ["/v1/models"]
    ui.find("Show me each send to office first").click()
    ui.until(lambda: not ui.sayso.remotes.all()[0].reviewed)
    ui.click("Remove office")
    ui.click("Remove")
    ui.until(lambda: ui.sayso.remotes.all() == [])


def test_an_own_server_can_stand_in_for_the_engine(ui):
    ui.sayso.remotes.add("mine", url="https://mine.invalid/v1", model="m", on_device=True)
    ui.click("Settings")
    ui.settle()
    ui.qtbot.keyClick(ui.find("Run with"), Qt.Key.Key_Down)
    ui.until(lambda: ui.sayso.settings.model_server == "mine")
    ui.see("m on mine")


def test_a_folder_is_granted_and_revoking_it_names_the_loss(ui, tmp_path):
    (folder := tmp_path / "Papers").mkdir()
    ui.log.record_source(ui.task("Read"), str(folder / "a.txt"))
    ui.click("Settings")
    ui.click("Choose a folder")
    choose_file(ui, folder)
    ui.click("Revoke Papers")
    ui.see("In 1 task, everything after")
    assert ui.sayso.folders.all() == [folder]
    ui.click("Revoke")
    ui.until(lambda: ui.sayso.folders.all() == [] and not ui.all("Progress"))


def test_the_privacy_page_lists_exactly_what_left(ui):
    ui.click("Privacy")
    ui.see("Nothing has left")
    message = Message(role="user", content="Dear [PERSON_1]")
    sent = Sent(destination="cloud", url="u", model="big", messages=[message], hidden=1)
    reply = ModelCall(
        job="j", prompt=(), output="", model="big", remote="cloud", tokens_in=21, tokens_out=8
    )
    ui.task("Draft", sent, reply, show=False)
    ui.see("1 send to cloud, using 29 tokens.")
    ui.click("To cloud: 1 detail hidden · 21 tokens sent, 8 received · sent without a review")
    ui.see("Dear [PERSON_1]")


def test_the_level_and_the_lists_are_kept(ui):
    ui.click("Privacy")
    ui.click("The shield")
    ui.click("Strict")
    ui.type("Always hide", "Heron", enter=True)
    ui.type("Never hide", "Acme", enter=True)
    ui.click("Remove Acme")
    ui.settle()
    settings = ui.sayso.settings
    assert (settings.level, settings.always_hide, settings.never_hide) == ("strict", ("Heron",), ())


def test_the_paste_box_shields_takes_marks_and_restores(ui, monkeypatch):
    def shield(text, marks):
        hidden = ["Ana", *(mark.text for mark in marks)]
        passage = disclosure(text, hidden).passages[-1]
        stand_ins = {d.becomes.strip("[]"): text[d.start : d.end] for d in passage.details}
        return ScriptedJob({"passage": passage.model_dump(), "stand_ins": stand_ins})

    monkeypatch.setattr(ui.sayso.privacy, "shield", shield)
    ui.click("Privacy")
    ui.click("Paste box")
    ui.type("Text to shield", "Ana met Bo")
    ui.click("Shield it")
    assert ui.find("Your text").find("Bo")
    ui.click("Hide the selection")
    ui.click("Copy the shielded text")
    assert QGuiApplication.clipboard().text() == "[PERSON_1] met [PERSON_2]"
    ui.find("The other app's reply").setPlainText("Thank [PERSON_2] for me")
    ui.see("Thank Bo for me")
    assert ui.sayso.tasks.all() == []
