import json

import pytest
from PySide6.QtWidgets import QAbstractButton

from sayso.app import Adapter, Progress
from sayso.learning.adapters.verdicts import in_words, judge
from sayso_desktop.window.pages.learning.training import KEEP_DETAILS, LossPlot
from tests.learning.story import teach
from tests.window.test_pages import ScriptedJob, choose_file

TRIAL = judge(None, [1, 1], [True], [True])
TRAINED = {
    "rows": 1,
    "first_loss": 2.0,
    "final_loss": 1.0,
    "adapter": "a1",
    "trial": TRIAL.model_dump(),
    "summary": in_words(TRIAL),
    "samples": [{"request": "Greet", "before": "Hello there", "after": "Hi", "feedback": None}] * 2,
}


def save(ui, name, **fields):
    model = ui.sayso.models.current().name
    ui.store.adapters.save(Adapter(id=name, base_model=model, method="sft", rows=3, **fields))
    ui.store.adapters.folder(name).mkdir()
    (ui.store.adapters.folder(name) / "adapter_model.safetensors").touch()


def script(monkeypatch, owner, name, *steps):
    """Returns the job, and the arguments with which it is asked for."""
    job, calls = ScriptedJob(*steps), []
    monkeypatch.setattr(owner, name, lambda *given, **named: calls.append((given, named)) or job)
    return job, calls


def test_training_plots_its_loss_and_goes_on_while_the_page_is_away(ui, monkeypatch):
    ticks = (Progress("Step", 0.5, {"losses": each, "steps": 4}) for each in ([3, 2], [1]))
    job, _ = script(monkeypatch, ui.sayso.learning, "train", Progress("Loading"), *ticks)
    ui.click("Learning")
    ui.see("Nothing to learn from yet")
    assert not ui.find("Train").isEnabled()
    teach(ui.store, 1, "Hello", kind="up")
    ui.find("Good: 1")
    ui.see("needs feedback on 11 more tasks")
    ui.click("Train")
    ui.until(lambda: ui.window.findChild(LossPlot).losses == [3, 2, 1])
    ui.click("New task")
    job.give(TRAINED)
    ui.click("Learning")
    ui.see("The loss went from 2.00 to 1.00")


def test_a_vote_is_blind_and_the_adapter_is_one_click_away(ui, monkeypatch):
    save(ui, "a1", trial=TRIAL)
    script(monkeypatch, ui.sayso.learning, "train", TRAINED)
    teach(ui.store, 1, "Hi")
    ui.click("Learning")
    ui.click("Train")
    ui.see("Not shown to be better")
    ui.settle()
    assert "After" not in ui.text().splitlines()
    ui.click(f"{'A' if ui.find('Answer A').toPlainText() == 'Hi' else 'B'} is better")
    ui.until(lambda: ui.store.adapters.get("a1").trial.votes_for == 1)
    assert "After" in ui.text().splitlines()
    ui.click("Next request")
    assert "After" not in ui.text().splitlines()
    ui.click("Use this adapter")
    ui.click("In use: roll back")
    ui.find("Use this adapter")
    assert ui.sayso.settings.adapter is None


def test_a_sample_goes_when_its_task_is_deleted(ui, monkeypatch):
    (story,) = teach(ui.store, 1, "Hi")
    sample = TRAINED["samples"][0] | {"feedback": ui.sayso.learning.entries()[0].feedback}
    script(monkeypatch, ui.sayso.learning, "train", TRAINED | {"samples": [sample]})
    ui.click("Learning")
    ui.click("Train")
    ui.see("Hello there")
    ui.sayso.tasks.delete(story.task)
    ui.until(lambda: "Hello there" not in ui.text())


def test_a_run_is_paused_and_resumed(ui, monkeypatch):
    script(monkeypatch, ui.sayso.learning, "train")
    _, resumed = script(monkeypatch, ui.sayso.learning, "resume")
    teach(ui.store, 1, "Hi")
    ui.click("Learning")
    ui.click("Train")
    save(ui, "a1", unfinished={"recipe": {}})
    ui.click("Pause")
    ui.click("Options")
    ui.find("Work only while this computer is idle").click()
    ui.click("Resume")
    assert ui.until(lambda: resumed) == [((), {"when_idle": True})]
    assert not ui.window.close()
    ui.click("Quit")
    assert ui.window.isHidden()


def test_feedback_is_filtered_corrected_dropped_and_trained_on(ui, monkeypatch):
    learning = ui.sayso.learning
    _, calls = script(monkeypatch, learning, "train", TRAINED)
    teach(ui.store, 3, "Hi")
    ui.click("Learning")
    ui.click("Feedback")
    ui.click("Drop: Greet guest 0")
    ui.find("Restore: Greet guest 0")
    ui.type("Search the feedback", "guest 1")
    ui.see("1 of 3")
    ui.click("Correct: Greet guest 1")
    ui.find("The answer that you wanted").setPlainText("Yo")
    ui.click("Save")
    ui.activate()
    ui.find("Wanted: Yo")
    ui.click("Train on these")
    ui.see("1 row to learn from")
    ui.type("Name for the adapter", "Brief")
    ui.click("Train")
    ((_, asked),) = ui.until(lambda: calls)
    assert (asked["only"], asked["name"]) == ([learning.entries("Yo")[0].feedback], "Brief")


def test_complaints_show_their_examples_and_rate(ui, monkeypatch):
    complaint = {
        "title": "Too long",
        "count": 3,
        "examples": ["Too long", "Wordy"],
        "feedback": [1],
        "weeks": ["2026-03-02", "2026-03-09"],
        "rates": [0.5, 0.1],
    }
    script(monkeypatch, ui.sayso.learning, "complaints", {"complaints": [complaint]})
    ui.click("Learning")
    ui.click("Complaints")
    ui.see("“Wordy”")
    assert ui.find("Share of answers, by week: Too long").accessibleDescription() == "50%, 10%"


@pytest.mark.parametrize("button", ["Roll back", "Use no adapter"])
def test_an_adapter_can_be_left(ui, button):
    save(ui, "a1")
    ui.store.settings.update(adapter="a1")
    ui.click("Learning")
    ui.click("Adapters")
    ui.click(button)
    ui.find("Use a1")
    assert ui.sayso.settings.adapter is None


def test_sliders_mix_adapters_and_an_export_warns(ui, monkeypatch):
    save(ui, "a1")
    save(ui, "a2")
    _, calls = script(monkeypatch, ui.sayso.learning.adapters, "mix", {"adapter": "a2"})
    ui.click("Learning")
    ui.click("Adapters")
    ui.find("Weight of a1").setValue(-5)
    ui.find("Weight of a2").setValue(10)
    ui.click("Use this mix")
    ui.until(lambda: ui.sayso.settings.adapter == "a2")
    assert calls == [(({"a1": -0.5, "a2": 1.0},), {})]
    ui.find("Use a1", QAbstractButton)
    ui.click("More for a1")
    ui.pick("Export…")
    ui.see("can repeat the text")


def test_export_previews_and_writes_the_feedback(ui, tmp_path):
    teach(ui.store, 1, "Hello", kind="up")
    ui.click("Learning")
    ui.find("Good: 1")
    ui.click("Export")
    ui.find(KEEP_DETAILS).click()
    ui.click("Preview")
    ui.see('"content": "Hello"', timeout=120_000)
    ui.click("Export…")
    choose_file(ui, out := tmp_path / "rows.jsonl")
    ui.see("Wrote 1 row", timeout=120_000)
    assert json.loads(out.read_text())["completion"][0]["content"] == "Hello"
    assert "Rows: 1." in (tmp_path / "rows.card.md").read_text()
