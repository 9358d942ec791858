"""The jobs, through the real agent, by key events alone. The web's is with the browser's tests."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidgetItem
from shiboken6 import getAllValidWrappers

from sayso.events import Answer, Decision, Paused, Reply, Request
from tests.agent.conftest import engine, folder  # noqa: F401
from tests.fakes import ThreadRunner
from tests.remote.server import RecordingServer, Say
from tests.window.keyboard import Keyboard
from tests.window.screens import CARDS

LOADING_MS = 300_000


@pytest.fixture
def keys(ui):
    return Keyboard(ui)


class TestJobs:
    @pytest.fixture
    def ui(self, start, engine, folder):  # noqa: F811
        ui = start(_runner=lambda store, _: ThreadRunner(store, engine))
        ui.folder, ui.engine, keys = folder, engine, Keyboard(ui)
        keys.use("Choose a folder to work in")
        keys.answer_dialog(folder)
        ui.until(lambda: ui.sayso.folders.all() == [folder])
        keys.press("Ctrl+L")
        return ui

    def test_talk_and_look_up(self, ui, keys):
        ui.engine.replies = ["Happy **birthday**, Anil!"]
        keys.type("Write a short birthday message for Anil")
        keys.press("Return")
        keys.use("Copy", LOADING_MS)
        assert QGuiApplication.clipboard().text() == "Happy birthday, Anil!"
        keys.press("Ctrl+N")
        keys.type("When does my lease end?")
        keys.press("Return")
        keys.use("Open lease.md", LOADING_MS)
        assert "28 February 2027" in ui.find("Source").toPlainText()
        assert keys.place == "Source"
        keys.press("Esc", "Esc")
        assert keys.place == "Open lease.md"

    def test_choose(self, ui, keys):
        keys.type("Add the cheapest 27 inch monitor to my shopping list")
        keys.press("Return")
        keys.decision("choice", LOADING_MS)
        keys.press("Down")
        chosen = keys.place.removesuffix(", recommended")
        keys.press("Return")
        keys.decision("approval")
        keys.press("Tab")
        assert keys.place == "The change"
        keys.use("Approve")
        ui.until(lambda: chosen in (ui.folder / "shopping list.md").read_text("utf-8"))
        assert keys.place == "Message"

    def test_tidy_and_undo(self, ui, keys):
        photo = ui.folder / "Downloads/holiday.jpg"
        keys.type("Sort out my Downloads folder")
        keys.press("Return")
        keys.decision("question", LOADING_MS)
        keys.press("Return")
        keys.decision("approval")
        keys.use("Approve")
        keys.go_to("Undo", key="Shift+Tab")
        assert not photo.exists()
        keys.press("Space")
        ui.until(photo.exists)

    def test_private_draft(self, ui, keys):
        (letter := ui.folder / "letter.txt").write_text(
            "Dear Marguerite Oyelaran,\nThe rent is up."
        )
        with RecordingServer(Say("Thank you. Yours, [PERSON_1]")) as server:
            ui.sayso.remotes.add("cloud", url=server.url, model="test-model")
            keys.press("Ctrl+O")
            keys.answer_dialog(letter)
            keys.use("Who writes: This device")
            keys.press("Down", "Down", "Down", "Return")
            ui.activate()
            keys.type("Draft a reply to this letter and save it as reply.txt")
            keys.press("Return")
            keys.decision("disclosure", LOADING_MS)
            keys.press("F6")
            assert keys.place == "Personal details"
            keys.press("F6")
            keys.use("Approve")
            keys.decision("approval")
            keys.use("Approve")
            ui.find("Undo")
        assert b"Marguerite" not in server.received
        (saved,) = ui.folder.rglob("reply.txt")
        assert "Marguerite Oyelaran" in saved.read_text("utf-8")


@pytest.mark.parametrize("place", ["Message", "Search tasks"])
def test_no_card_takes_a_keystroke(ui, keys, place):
    task = ui.task("Go", state="running")
    keys.go_to(place)
    for decision in CARDS.values():
        ui.add(task, Paused(decision=decision), state="waiting")
        keys.type("o ")
        ui.add(task, state="running")
    box = ui.find(place)
    assert (box.toPlainText() if place == "Message" else box.text()) == "o " * len(CARDS)
    assert ui.logged(Answer) == []


def test_words_begun_before_a_question_do_not_answer_it(ui, keys):
    task = ui.task("Buy", state="running")
    keys.type("Make it two")
    ui.add(task, Paused(decision=Decision(kind="question", prompt="Name?")), state="waiting")
    keys.press("Return")
    assert (ui.logged(Answer), ui.logged(Request)[-1].text) == ([], "Make it two")


def test_a_log_in_card_takes_no_words(ui, keys):
    ui.ask(CARDS["hand-over"])
    assert not ui.all("Your own words")
    keys.type("hunter2")
    keys.press("Return")
    ui.see("Nothing was sent")
    assert len(ui.logged(Request)) == 1
    keys.press("F6")
    keys.use("I have done it")
    assert [answer.option for answer in ui.logged(Answer)] == ["done"]


def test_a_long_reply_scrolls_by_keys(ui, keys):
    ui.task("Go", Reply(text="\n\n".join(f"Line {n}" for n in range(80))))
    reply = ui.find("Reply")

    def top():
        return reply.visibleRegion().boundingRect().top()

    at_end = ui.until(top)
    keys.press("PgUp")
    assert 0 < top() < at_end
    keys.go_to("Reply", key="Shift+Tab")
    assert top() == 0
    keys.press("Ctrl+End")
    assert reply.visibleRegion().contains(reply.cursorRect().center())


def test_the_focus_keeps_its_place_as_a_page_is_redrawn(ui, keys):
    keys.press("Ctrl+Shift+R")
    for words in ("Never delete files", "Never spend more than $50"):
        keys.go_to("New rule")
        keys.type(words)
        keys.use("Add rule")
        ui.settle()
        assert keys.place == "Add rule"
    ui.until(lambda: len(ui.all("Turn on")) == 2)
    keys.use("Turn on")
    ui.until(lambda: len(ui.all("Turn on")) == 1)
    assert keys.place == "Turn on"
    keys.go_to("On")
    keys.press("Space")
    ui.see("0 of 1 on")
    assert keys.place == "On"


def test_tab_leaves_no_wrapper_of_a_layouts_item(ui, keys):
    """One that outlives its item crashes the program later, at some other place."""

    def wrappers():
        return {id(each) for each in getAllValidWrappers() if isinstance(each, QWidgetItem)}

    ui.ask(CARDS["choice"])
    before = wrappers()
    keys.go_to("Continue")
    assert wrappers() <= before
