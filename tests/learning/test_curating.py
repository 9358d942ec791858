"""What the user changes on the Learning page, and what a run then trains on."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from sayso.app import Recipe, Sayso
from sayso.errors import InputError
from sayso.events import MEMORY_HEADING, NONE, Decision, Reply
from sayso.learning.harvest import EVERYTHING, harvest
from sayso.learning.material import material
from sayso.store.erasing import erase_folder, erase_task
from sayso.workers import complaints
from tests.learning.story import MONITORS, Story, approval, teach


@pytest.fixture
def learning():
    with Sayso() as sayso:
        yield sayso.learning


@pytest.fixture
def answers(store):
    def of(kind):
        return [(r.example.good, r.example.bad) for r in harvest(store.log).select(kind).rows]

    return of


@pytest.fixture
def trained_on(store):
    return lambda method=None: material(harvest(store.log), Recipe(method), EVERYTHING)


@pytest.mark.parametrize(
    ("kind", "labels"), [("up", [("Yo", None)]), ("down", [(None, "Hello")]), ("edit", [])]
)
def test_a_correction_is_the_answer_that_was_wanted(story, learning, answers, kind, labels):
    story.feedback(story.reply("Hello"), kind, "Hi" if kind == "edit" else "")
    learning.correct(learning.entries()[0], "Yo")
    learning.correct(learning.entries()[0], reason="Shorter")
    assert answers("demonstration") == [("Yo", None)]
    assert (answers("pair"), answers("label")) == ([("Yo", "Hello")], labels)
    (entry,) = learning.entries("yo SHORTER")
    assert (entry.good, entry.bad, entry.corrected) == ("Yo", "Hello", True)
    assert learning.entries("walrus") == []
    with pytest.raises(InputError, match="empty"):
        learning.correct(entry, " ")


def test_a_dropped_row_is_left_out_until_it_is_restored(store, story, learning, answers):
    story.feedback(story.reply("Hello"), "edit", "Hi")
    learning.correct(learning.entries()[0], "Yo")
    learning.drop(learning.entries()[0])
    assert (answers("pair"), learning.entries()[0].dropped) == ([], True)
    assert harvest(store.log).select("pair").skipped == {"you dropped it": 1}
    learning.drop(learning.entries()[0], False)
    assert answers("pair") == [("Yo", "Hello")]


@pytest.mark.parametrize("how", ["delete", "revoke"])
def test_a_correction_is_erased_with_its_source(store, story, learning, answers, how):
    story.feedback(story.reply("Hello"), "up")
    store.log.record_source(story.task, "/letters/a.txt")
    learning.correct(learning.entries()[0], "walrus", "narwhal")
    learning.drop(learning.entries()[0])
    erase_task(store, story.task) if how == "delete" else erase_folder(store, Path("/letters"))
    stored = b"".join(file.read_bytes() for file in store.home.glob("sayso.db*"))
    assert (b"walrus" in stored, b"narwhal" in stored) == (False, False)
    assert answers("demonstration") == []


def test_a_way_out_is_no_preference(store, story, answers):
    for option in ("none", "2"):
        decision = Decision(kind="choice", prompt="Which?", options=(*MONITORS, NONE))
        story.decide(decision, option=option)
    assert answers("pair") == [("Borel 27", "Acme 27"), ("Borel 27", "Corvo 27")]
    pairs = harvest(store.log).select("pair")
    assert pairs.skipped == {"it declines to choose": 1}
    assert NONE.label not in pairs.rows[0].example.prompt[-1].content


def test_a_private_task_gives_nothing(store, learning):
    private = Story(store, private=True)
    private.feedback(private.reply("Hello"), "edit", "Hi")
    assert (learning.entries(), learning.plan().rows) == ([], 0)
    assert not any(learning.summary().feedback.values())


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (None, [("Hi", "Hello"), ("Fine", None)]),
        ("dpo", [("Hi", "Hello")]),
        ("sft", [("Hi", None), ("Fine", None)]),
        ("kto", [("Hi", "Hello"), ("Fine", None), (None, "Oi")]),
    ],
)
def test_each_method_gets_each_answer_that_it_can_use_once(story, trained_on, method, expected):
    reply = story.reply("Hello")
    story.feedback(reply, "down")
    story.feedback(reply, "edit", "Hi")
    story.feedback(story.reply("Fine"), "up")
    story.feedback(story.reply("Oi"), "down")
    rows = trained_on(method).training.rows
    assert [(row.example.good, row.example.bad) for row in rows] == expected


@pytest.mark.parametrize("method", [None, "sft", "dpo", "kto"])
def test_undone_work_is_never_imitated(story, trained_on, method):
    story.feedback(story.reply("Saved"), "edit", "Done")
    story.undo(story.change(story.review("approve", edited="Dear Ann")))
    rows = trained_on(method).training.rows
    assert not [row for row in rows if row.example.good and row.example.accepted]


def test_an_edit_that_then_got_a_thumb_down_is_not_preferred(story, trained_on):
    reply = story.reply("Hello")
    story.feedback(reply, "edit", "Hi")
    story.feedback(reply, "down")
    training = trained_on().training
    assert [(row.example.good, row.example.bad) for row in training.rows] == [(None, "Hi")]
    assert training.skipped == {"its good answer was later turned down": 1}


def test_notes_from_memory_are_exported_but_not_trained_on(store, story, trained_on):
    story.feedback(story.reply("Hi", system=f"Be brief.\n\n{MEMORY_HEADING}\n- Say hi"), "up")
    assert "Say hi" in harvest(store.log).select("label").rows[0].example.prompt[0].content
    assert trained_on().training.rows[0].example.prompt[0].content == "Be brief."


@pytest.mark.parametrize(("tasks", "least", "most"), [(11, 0, 0), (12, 6, 6), (60, 6, 30)])
def test_whole_tasks_are_kept_back_once_there_are_enough(
    store, learning, trained_on, tasks, least, most
):
    teach(store, tasks, "Hi", "Hey")
    chosen = trained_on()
    kept_back = {row.task for row in chosen.kept_back}
    assert least <= len(kept_back) <= most
    assert kept_back.isdisjoint(row.task for row in chosen.training.rows)
    assert learning.plan().tasks_needed == max(12 - tasks, 0)


@pytest.mark.parametrize(("new", "kept_back", "needed"), [(4, 0, 2), (6, 6, 0)])
def test_what_the_adapter_in_use_saw_is_no_test(store, new, kept_back, needed):
    seen = {story.task for story in teach(store, 20, "Hi")}
    teach(store, new, "Hi")
    chosen = material(harvest(store.log), Recipe(), EVERYTHING, seen)
    assert (len(chosen.kept_back), chosen.tasks_needed) == (kept_back, needed)
    assert seen.isdisjoint(row.task for row in chosen.kept_back)


@pytest.mark.real_model
def test_notes_are_grouped_into_complaints_with_a_rate(store):
    now = datetime.now(UTC)
    weeks = {
        now - timedelta(7): ["Far too long", "So wordy. The date is wrong", "too short", "Ugly"],
        now: ["Keep it brief", "You got the date wrong", "Needs more detail", "", "", ""],
    }
    for time, notes in weeks.items():
        for note in notes:
            story = Story(store)
            reply = story.add(Reply(text="Hello", call=story.call("Hello"), time=time)).id
            story.feedback(reply, "note", note, time=time) if note else None
    praised = story.reply("Hi")
    story.feedback(praised, "up")
    story.feedback(praised, "note", "Good, not too long")
    story.decide(approval("disclosure"), option="deny", reason="too long")
    found = complaints.run(store, lambda _: None)["complaints"]
    assert sorted(sorted(each["examples"]) for each in found) == [
        ["Far too long", "Keep it brief", "So wordy"],
        ["Needs more detail", "too short"],
        ["The date is wrong", "You got the date wrong"],
    ]
    assert (found[0]["count"], found[0]["rates"]) == (3, [2 / 4, 1 / 8])
