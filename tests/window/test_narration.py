"""What a screen reader is told."""

import pytest
from PySide6.QtGui import QAccessible

from sayso.app import Live
from sayso.events import Paused, Reply
from sayso_desktop.window.conversation.narration import Narrator, sentences
from tests.window.driver import choice
from tests.window.screens import ANSWER


@pytest.fixture
def heard(monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: said.append(e.message()))
    return said


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Li paid £3.50.", "Why?", "“Ask J. Smith!”", "He knows, e.g. the date."],
        ["It ends in May. [1]", "It costs approx. ten pounds."],
        ["你好。", "再见！"],
    ],
)
def test_sentences_end_where_a_reader_would_pause(expected):
    assert sentences(" ".join(expected)) == expected


def test_markup_is_not_spoken():
    assert sentences(ANSWER) == [
        "Your spending",
        "You spent £1,284.50, most of it on travel.",
        "See the tariff. [1]",
        "Month, Category, Amount",
        "March, Travel, £41.50",
        "April, Office supplies, £1,243.00",
        "A block of python code.",
        "Receipts are kept for six years.",
    ]


@pytest.mark.parametrize("step", [1, 2, 7, 50])
@pytest.mark.parametrize("text", [ANSWER, "Yes. Yes. **It is. So** be it.\n\n1. One\n2. Two"])
def test_each_sentence_is_said_once_however_the_stream_is_cut(text, step):
    narrator, said = Narrator(), []
    for end in range(1, len(text), step):
        said += narrator.tell([], Live("Writing", "m", text[:end]))
    said += narrator.tell([Reply(text=text)], None)
    assert said == sentences(text)


def test_a_task_is_heard_from_its_first_sentence_to_its_decision(ui, heard):
    task = ui.task("Hello", state="running")
    for live in (
        Live("Reading 1 of 2"),
        Live("Reading 2 of 2"),
        Live("Writing", "m", "Good morning. How"),
    ):
        ui.store.live.show(task, live)
        ui.settle()
    assert heard == ["Reading 1 of 2", "Good morning."]
    ui.add(task, Reply(text="Good morning. How are you?"))
    ui.add(task, Paused(decision=choice()), state="waiting")
    assert heard[2:] == ["How are you?", "Your choice: Which monitor? Press F6 to answer."]


def test_an_old_task_is_not_read_out_and_a_hidden_one_only_calls(ui, heard):
    task = ui.task("Hello", Reply(text="Long ago."))
    ui.window.open_page("Rules")
    ui.add(task, Reply(text="Unseen."), Paused(decision=choice()), state="waiting")
    assert ui.until(lambda: heard) == ["A task needs you. Press F6 to go to it."]
