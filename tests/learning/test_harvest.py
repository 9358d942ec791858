from datetime import UTC, datetime
from pathlib import Path

import pytest

from sayso.app import Sayso
from sayso.events import Decision, Reply, ToolCall, UndoRequest
from sayso.learning.harvest import Scope, harvest
from sayso.store.erasing import erase_folder, erase_task
from tests.learning.story import MONITORS, approval

KINDS = ("demonstration", "pair", "label")


@pytest.fixture
def select(store):
    return lambda kind, since=None: harvest(store.log).select(kind, Scope(since))


@pytest.fixture
def taught(select):
    """The good and the bad answer of each row, by kind."""
    return lambda: {
        kind: [(row.example.good, row.example.bad) for row in rows]
        for kind in KINDS
        if (rows := select(kind).rows)
    }


@pytest.mark.parametrize(
    ("feedback", "expected"),
    [
        (["up"], {"demonstration": [("Hello", None)], "label": [("Hello", None)]}),
        (["down"], {"label": [(None, "Hello")]}),
        (["up", "down"], {"label": [(None, "Hello")]}),
        (["up", "clear"], {}),
        (["note:Too long"], {}),
        (["edit:Hi"], {"demonstration": [("Hi", None)], "pair": [("Hi", "Hello")]}),
        (["edit:Hi", "edit:Hey"], {"demonstration": [("Hey", None)], "pair": [("Hey", "Hello")]}),
        (["edit:Hi", "edit:Hello"], {"demonstration": [("Hello", None)]}),
        (["edit:Hi", "down"], {"pair": [("Hi", "Hello")], "label": [(None, "Hi")]}),
        (
            ["down", "edit:Hi"],
            {
                "demonstration": [("Hi", None)],
                "pair": [("Hi", "Hello")],
                "label": [(None, "Hello")],
            },
        ),
    ],
)
def test_the_last_word_on_a_reply_stands(story, taught, select, feedback, expected):
    reply = story.reply("Hello")
    for each in feedback:
        story.feedback(reply, *each.split(":"))
    assert taught() == expected
    for kind in KINDS:
        assert len(select(kind).rows) + len(select(kind).unused) == len(feedback)


def test_a_row_says_where_it_came_from(story, select):
    reply = story.reply("Hello")
    story.feedback(reply, "down")
    (before,) = select("label").rows
    story.feedback(reply, "note", "Too curt")
    (row,) = select("label").rows
    assert [turn.content for turn in row.example.prompt] == ["Be brief.", "Write a greeting"]
    assert (row.source, row.model, row.reason, row.rendered) == ("thumb", "tiny", "Too curt", False)
    assert (row.id, row.time) == (before.id, before.time)


def test_a_pick_beats_each_version_seen_by_then(story, taught, select):
    first = story.reply("One")
    second = story.reply("Two", instead_of=first)
    story.reply("Three", instead_of=first)
    story.feedback(first, "pick")
    story.feedback(second, "pick")
    story.reply("Four", instead_of=first)
    assert taught() == {
        "demonstration": [("Two", None)],
        "pair": [("Two", "One"), ("Two", "Three")],
    }
    assert len({row.id for row in select("pair").rows}) == 2


def test_a_pair_with_a_provider_is_marked_and_has_the_on_device_prompt(story, select):
    first = story.reply("One")
    story.feedback(story.reply("Two", instead_of=first, remote="far", system="Other"), "pick")
    (row,) = select("pair").rows
    assert (row.example.prompt[0].content, row.remote) == ("Be brief.", "far")


def test_versions_that_read_the_same_are_no_pair(story, select):
    story.feedback(story.reply("Same", instead_of=story.reply("Same")), "pick")
    assert select("pair").skipped == {"the two answers are the same": 1}


@pytest.mark.parametrize(("shown", "edit"), [("Dear Sam, hello", "Dear Sam, hi"), ("hello", "hi")])
def test_a_prefill_moves_from_the_prompt_to_both_answers(story, select, shown, edit):
    reply = story.add(Reply(text=shown, call=story.call("hello", prefill="Dear Sam, ")))
    story.feedback(reply.id, "edit", edit)
    (row,) = select("pair").rows
    assert row.example.prompt[-1].role == "user"
    assert (row.example.good, row.example.bad) == ("Dear Sam, hi", "Dear Sam, hello")


def test_an_answer_cut_short_is_a_demonstration_only_once_edited(story, select):
    reply = story.reply("Hello and", complete=False)
    story.feedback(reply, "up")
    assert select("demonstration").skipped == {"the answer was cut short": 1}
    story.feedback(reply, "edit", "Hello and welcome")
    assert [row.example.good for row in select("demonstration").rows] == ["Hello and welcome"]


def test_a_reply_that_code_wrote_is_rendered_from_its_own_request(story, select):
    reply = story.add(Reply(text="It ends in May."))
    story.say("Thanks")
    story.feedback(reply.id, "up")
    (row,) = select("demonstration").rows
    assert (row.rendered, row.model, row.example.prompt[-1].content) == (
        True,
        "",
        "Write a greeting",
    )


@pytest.mark.parametrize(
    ("recommended", "expected"),
    [
        ("2", {"label": [("Borel 27", None)]}),
        ("1", {"pair": [("Borel 27", "Acme 27")]}),
        (None, {"pair": [("Borel 27", "Acme 27"), ("Borel 27", "Corvo 27")]}),
    ],
)
def test_a_choice(story, taught, recommended, expected):
    story.choose("2", recommended)
    assert taught() == expected | {"demonstration": [("Borel 27", None)]}


def test_a_choice_is_rendered_as_the_manual_shows(story, select):
    story.say("Add the cheapest monitor to my list")
    story.choose("2", reason="Sooner")
    (row,) = select("pair").rows
    assert (row.rendered, row.reason) == (True, "Sooner")
    manual = (Path(__file__).parents[2] / "docs" / "datasets.md").read_text(encoding="utf-8")
    assert all(turn.content in manual for turn in row.example.prompt)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"option": "deny"}, {"label": [(None, "Dear all")]}),
        ({"option": None, "text": "Yes"}, {}),
        (
            {"option": "approve"},
            {"demonstration": [("Dear all", None)], "label": [("Dear all", None)]},
        ),
        (
            {"option": "approve", "edited": "Hi"},
            {
                "demonstration": [("Hi", None)],
                "pair": [("Hi", "Dear all")],
                "label": [("Hi", None)],
            },
        ),
    ],
)
def test_a_reviewed_draft(story, taught, answer, expected):
    story.review(**answer)
    assert taught() == expected


def test_a_reply_that_was_corrected_and_then_saved_is_taught_as_corrected(story, taught):
    story.decide(approval(draft="Hi"), story.call("Hello"), option="approve")
    assert taught() == {"demonstration": [("Hi", None)], "label": [("Hi", None)]}


def test_a_change_that_came_as_a_tool_call_is_rendered(story, select):
    call = story.call("", tool_calls=[ToolCall(id="1", name="move", arguments={})], remote="far")
    story.decide(approval(preview="a -> b", preview_format="moves"), call, option="approve")
    (row,) = select("label").rows
    assert (row.example.good, row.rendered, row.remote) == ("a -> b", True, "far")


def test_approving_the_same_work_twice_teaches_it_once(story, select):
    story.review("approve")
    story.review("approve")
    assert select("label").skipped == {"it repeats another row of its task": 1}


def test_disclosures_permissions_facts_and_undo_questions_are_no_model_data(story, taught, select):
    story.decide(approval("disclosure", preview="Dear [PERSON_1]"), option="approve")
    story.decide(approval(preview="Read files in Documents."), option="approve")
    story.decide(Decision(kind="question", prompt="Which?", options=MONITORS), option="1")
    story.decide(Decision(kind="question", prompt="Which day?"), text="Monday")
    story.add(UndoRequest())
    story.decide(approval(preview="-later edit", preview_format="diff"), option="approve")
    assert taught() == {}
    assert list(select("label").skipped.values()) == [1] * 5


def test_nothing_that_led_to_undone_work_is_a_demonstration(story, taught, select):
    story.choose("1")
    intent = story.change(story.review("approve"))
    story.feedback(story.add(Reply(text="Saved.")).id, "up")
    story.say("Now a poem")
    story.feedback(story.reply("Roses"), "up")
    undo = story.undo(intent)
    assert taught() == {
        "demonstration": [("Roses", None)],
        "label": [(None, "Dear all"), ("Saved.", None), ("Roses", None)],
    }
    assert select("demonstration").skipped == {"the work was undone": 3}
    story.undo(undo)
    assert len(select("demonstration").rows) == 4


def test_erased_text_is_in_no_row(store, story, taught, select, tmp_path):
    store.log.record_source(story.task, str(tmp_path / "notes.txt"))
    reply = story.reply("From the notes")
    story.feedback(reply, "up")
    story.feedback(reply, "note", "Good")
    erase_folder(store, tmp_path)
    assert taught() == {}
    assert select("label").skipped == {"its text was erased": 2}
    erase_task(store, story.task)
    assert not select("label").skipped


def test_since_goes_by_the_time_of_the_feedback(story, select):
    story.feedback(story.reply("Old"), "up", time=datetime(2020, 1, 1, tzinfo=UTC))
    story.feedback(story.reply("New"), "up")
    recent = select("label", since=datetime(2021, 1, 1, tzinfo=UTC))
    assert ([row.example.good for row in recent.rows], recent.skipped) == (["New"], {})


def test_the_summary_counts_feedback_and_rows(story):
    story.feedback(story.reply("Hello"), "edit", "Hi")
    story.review("deny")
    story.review("approve", draft="Dear you")
    with Sayso() as sayso:
        summary = sayso.learning.summary()
    assert {kind: n for kind, n in summary.feedback.items() if n} == {"edit": 1, "decision": 2}
    assert [summary.rows[name] for name in ("sft", "dpo", "kto")] == [2, 1, 2]
