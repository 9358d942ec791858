from PySide6.QtWidgets import QComboBox

from sayso.app import Progress
from sayso_desktop.browser import OffscreenBrowser
from tests.window.test_learning import TRIAL, save, script
from tests.window.test_pages import choose_file


def open_tab(ui):
    ui.click("Learning")
    ui.click("Practice")


def test_practice_pauses_resumes_and_leads_to_its_adapter(ui, monkeypatch, tmp_path):
    practice = ui.sayso.practice
    _, calls = script(monkeypatch, practice, "start", Progress("Round 1", 0.2))
    resumed, _ = script(monkeypatch, practice, "resume")
    open_tab(ui)
    ui.find("How long", QComboBox).setCurrentText("10 minutes")
    ui.click("Add a folder to copy…")
    choose_file(ui, tmp_path)
    ui.click("Start practice")
    ui.see("Round 1")
    (((minutes,), named),) = calls
    assert isinstance(named.pop("browser"), OffscreenBrowser)
    assert (minutes, named) == (10, {"folders": (tmp_path,), "teacher": None})

    monkeypatch.setattr(practice, "paused", lambda: 7.2)
    ui.click("Pause")
    ui.see("8 minutes to go")
    assert not ui.find("Start practice").isEnabled()
    ui.click("Resume")
    monkeypatch.setattr(practice, "paused", lambda: None)
    scores = {"against": None, "gained": 3, "lost": 1, "extra_pauses": 0}
    save(ui, "a1", trial=TRIAL, practice=scores | {"report": ["It got better at renaming files."]})
    resumed.give({"adapter": "a1", "in_use": False, "report": []})
    ui.see("It got better at renaming files.")
    ui.see("Not shown to be better")
    ui.click("Use this adapter")
    ui.find("In use: roll back")
    assert ui.sayso.settings.adapter == "a1"
    ui.click("Show all adapters")
    ui.see("The model as it came")


def test_a_teacher_is_used_only_after_consent(ui, provider, monkeypatch):
    nothing = {"adapter": None, "in_use": False, "report": ["There was too little to learn from."]}
    _, calls = script(monkeypatch, ui.sayso.practice, "start", nothing)
    open_tab(ui)
    ui.find("Teacher", QComboBox).setCurrentText(provider)
    ui.click("Start practice")
    ui.see("go to big at https://provider.invalid/v1")
    ui.click("Cancel")
    ui.activate()
    assert calls == []
    ui.click("Start practice")
    ui.click("Agree and start")
    ui.see("too little to learn from")
    assert calls[0][1]["teacher"] == provider


def test_a_paused_practice_can_be_discarded(ui, monkeypatch):
    left = [3.0]
    monkeypatch.setattr(ui.sayso.practice, "paused", lambda: next(iter(left), None))
    monkeypatch.setattr(ui.sayso.practice, "discard", left.clear)
    open_tab(ui)
    ui.click("Discard")
    ui.click("Discard it")
    ui.until(ui.find("Start practice").isEnabled)
    assert "Practice is paused" not in ui.text()
