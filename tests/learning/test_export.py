import json
import re
import sys

import pyarrow.parquet
import pytest

from sayso.errors import InputError, SaysoError
from sayso.events import Mark, Message, Passage, StepStarted, ToolCall
from sayso.learning.formats import FORMATS
from sayso.learning.reading import read_examples
from sayso.learning.writing import write_records
from sayso.privacy.shield import Shield
from sayso.workers import export as worker
from tests.learning.story import Story, approval, teach

SECRET = "ghp_" + "Zq3xK9mB7vT2" * 3
PROMPT = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Write a greeting"},
]
HI, HELLO = ([{"role": "assistant", "content": text}] for text in ("Hi", "Hello"))


@pytest.fixture
def export(store, tmp_path):
    def run(format, name="rows.jsonl", raw=True, **options):
        out = tmp_path / name
        result = worker.run(store, lambda _: None, format, str(out), raw=raw, **options)
        if out.suffix == ".parquet":
            rows = pyarrow.parquet.read_table(out).to_pylist()
        else:
            rows = [json.loads(line) for line in out.read_text(encoding="utf-8").splitlines()]
        assert result["written"] == len(rows)
        return rows

    return run


@pytest.fixture
def edited(story):
    reply = story.reply("Hello")
    story.feedback(reply, "down")
    story.feedback(reply, "edit", "Hi")


@pytest.mark.parametrize("name", ["rows.jsonl", "new/rows.parquet"])
@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("sft", {"prompt": PROMPT, "completion": HI}),
        ("dpo", {"prompt": PROMPT, "chosen": HI, "rejected": HELLO}),
        ("kto", {"prompt": PROMPT, "completion": HELLO, "label": False}),
        ("mlx", {"messages": PROMPT + HI}),
        ("openai-sft", {"messages": PROMPT + HI}),
        (
            "openai-dpo",
            {"input": {"messages": PROMPT}, "preferred_output": HI, "non_preferred_output": HELLO},
        ),
    ],
)
def test_each_format(edited, export, format, expected, name):
    (row,) = export(format, name)
    assert {key: row.pop(key) for key in expected} == expected
    about = {"id", "task", "time", "source", "model", "remote", "rendered", "reason"}
    about |= {"split", "written_by", "reason_by", "reward"}
    assert row.keys() == (set() if "openai" in format else about)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet"])
@pytest.mark.parametrize("format", ["sft", "mlx", "openai-sft"])
def test_what_is_exported_can_be_trained_on(edited, export, tmp_path, format, name):
    export(format, name)
    assert [each.good for each in read_examples(tmp_path / name)[0].values()] == ["Hi"]


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet"])
def test_events_are_in_order_with_their_task(edited, story, export, name):
    rows = export("events", name)
    assert [row["type"] for row in rows] == ["request", "model_call", "reply", *["feedback"] * 2]
    assert {row["task"] for row in rows} == {story.task}
    assert export("events", name, since="2999-01-01T00:00:00+00:00") == []


def test_tool_calls_take_the_shape_that_each_reader_wants(story, export):
    call = ToolCall(id="c1", name="search", arguments={"for": "lease"})
    turns = [
        Message(role="assistant", content="", tool_calls=[call]),
        Message(role="tool", content="May", call_id="c1"),
    ]
    story.feedback(story.reply("In May", prompt=turns), "up")
    for format, arguments in (("mlx", {"for": "lease"}), ("openai-sft", '{"for": "lease"}')):
        asked, answered, _ = export(format)[0]["messages"]
        assert asked["tool_calls"][0]["function"] == {"name": "search", "arguments": arguments}
        assert answered["tool_call_id"] == "c1"


def plant(story, text):
    """Put `text` in every kind of place where the log can hold the user's words."""
    story.say(f"Write to {text}")
    story.add(StepStarted(tool="write", title=text, request=text, arguments={"id": [text]}))
    passage = Passage(label="Letter", original=text, outgoing=text)
    disclosure = approval("disclosure", preview=text, passages=[passage])
    story.decide(disclosure, marks=[Mark(text=text, hide=False)])
    reply = story.reply(f"Hello {text}", model="/home/ana/tiny")
    story.feedback(reply, "down")
    story.feedback(reply, "note", f"Not for {text}")
    story.feedback(reply, "edit", f"Hi {text}")


@pytest.mark.parametrize("format", FORMATS)
def test_a_raw_export_keeps_details_but_no_secret(story, export, format):
    plant(story, f"ana@example.org {SECRET}")
    written = json.dumps(export(format))
    assert "ana@example.org" in written
    assert SECRET not in written
    assert "/home/ana" not in written


def test_a_password_is_dropped_where_it_is_repeated_bare(story, export):
    story.say("My password is tulip4ever. Remind me.")
    story.feedback(story.reply("You chose tulip4ever."), "up")
    assert "tulip4ever" not in json.dumps(export("sft"))


@pytest.mark.real_model
def test_details_are_replaced_alike_throughout_a_row(store, export, monkeypatch):
    shield = Shield.load(store)
    monkeypatch.setattr(Shield, "load", lambda *_: shield)
    story = Story(store)
    plant(story, f"Margaret Okafor at okafor@example.org about the walrus, with the key {SECRET}")
    story.decide(approval("disclosure"), marks=[Mark(text="walrus", hide=True)])
    for format in FORMATS:
        written = json.dumps(export(format, raw=False))
        assert not [each for each in ("Margaret", "kafor", "walrus", SECRET) if each in written]
        assert len(set(re.findall(r"(\[\w+\]) at (\[\w+\])", written))) == 1, written


def test_if_the_shield_fails_the_old_file_stays(edited, export, tmp_path, monkeypatch):
    def fail(*_):
        raise SaysoError("The shield could not start.")

    monkeypatch.setattr(Shield, "load", fail)
    (tmp_path / "rows.jsonl").write_text("before")
    with pytest.raises(SaysoError, match="shield"):
        export("sft", raw=False)
    assert (tmp_path / "rows.jsonl").read_text() == "before"


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path):
    def records():
        yield {"first": 1}
        raise OSError(28, "No space left on device")

    (tmp_path / "rows.jsonl").write_text("before")
    with pytest.raises(SaysoError, match="No space left"):
        write_records(tmp_path / "rows.jsonl", records())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("rows.jsonl", "before")
    ]


@pytest.mark.parametrize("name", ["home", "home/sayso.db", "home/sayso.db/rows.jsonl", "x" * 300])
def test_a_place_that_cannot_take_the_file_is_refused(export, name):
    with pytest.raises(InputError):
        export("sft", name)


def test_a_row_is_one_line_whatever_breaks_it_holds(story, export):
    story.feedback(story.reply("a\u2028b\x85c\nd"), "up")
    assert export("sft")[0]["completion"][0]["content"] == "a\u2028b\x85c\nd"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes.")
def test_only_its_owner_can_read_an_export(export, tmp_path):
    export("sft")
    assert (tmp_path / "rows.jsonl").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("format", FORMATS)
def test_a_private_task_is_in_no_export(store, export, format):
    plant(Story(store, private=True), "walrus")
    assert export(format) == []


@pytest.mark.parametrize("format", ["sft", "dpo", "events"])
def test_a_remote_models_text_can_be_left_out(store, edited, export, format):
    other = Story(store)
    other.feedback(other.reply("Howdy", remote="cloud"), "edit", "Howdy do")
    assert "Howdy" in json.dumps(export(format))
    local = json.dumps(export(format, remote=False))
    assert ("Howdy" in local, "Hi" in local) == (False, True)


def test_each_answer_and_reason_says_who_wrote_it(store, story, export, tiny_model):
    store.settings.update(model=str(tiny_model))
    story.feedback(story.reply("Hello"), "up")
    story.feedback(story.reply("Hey"), "edit", "Hi")
    story.choose("2", reason="In stock")
    marks = [(row["written_by"], row["reason_by"]) for row in export("sft")]
    assert marks == [("model", ""), ("user", ""), ("code", "user")]
    explained = export("sft", explain=True)
    assert [row["reason_by"] for row in explained] == ["model", "model", "user"]
    assert [row["reason"].split()[0][:7] for row in explained] == ["Because", "Because", "In"]


def test_a_preview_is_the_first_rows_and_writes_nothing(store, story, export, tmp_path):
    for number in range(5):
        story.feedback(story.reply(f"{number} {SECRET}"), "up")
    before = set(tmp_path.iterdir())
    result = worker.run(store, lambda _: None, "sft", None, raw=True)
    assert set(tmp_path.iterdir()) == before
    assert (result["preview"], result["rows"]) == (export("sft")[:3], 5)


def test_a_task_keeps_its_split_and_the_card_counts_it(store, tmp_path):
    def splits():
        worker.run(store, lambda _: None, "sft", str(tmp_path / "set"), raw=True, split=True)
        files = {name: tmp_path / "set" / f"{name}.jsonl" for name in ("train", "test")}
        rows = {
            name: map(json.loads, file.read_text().splitlines()) for name, file in files.items()
        }
        return {(row["task"], name, row["split"]) for name, own in rows.items() for row in own}

    teach(store, 80, "walrus", "Hi")
    first = splits()
    assert len(first) == len({task for task, *_ in first}) == 80
    assert all(file == column for _, file, column in first)
    card = (tmp_path / "set" / "README.md").read_text()
    assert f"| test | {2 * sum(name == 'test' for _, name, _ in first)} |" in card
    assert ("walrus" in card, "Personal details are kept" in card) == (False, True)
    teach(store, 20, "More")
    assert first < splits()


def test_the_card_never_replaces_the_users_readme(store, edited, tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    with pytest.raises(InputError, match="which is yours"):
        worker.run(store, lambda _: None, "sft", str(tmp_path), raw=True, split=True)
    assert (tmp_path / "README.md").read_text() == "Mine"
