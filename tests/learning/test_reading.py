import json

import pytest

from sayso.errors import InputError
from sayso.learning.reading import read_examples

ASK = {"role": "user", "content": "Café?\u2028Now?"}
REPLY = {"role": "assistant", "content": "Oui"}
GOOD = json.dumps({"prompt": [ASK], "completion": [REPLY]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_each_shape_of_row_gives_the_same_example(tmp_path, encoding, end):
    rows = [
        {"prompt": [ASK], "completion": [REPLY], "id": "x"},
        {"prompt": ASK["content"], "completion": "Oui"},
        {"messages": [ASK, REPLY]},
    ]
    text = (end * 2).join(json.dumps(row, ensure_ascii=False) for row in rows)
    (tmp_path / "rows").write_bytes(text.encode(encoding))
    examples, method = read_examples(tmp_path / "rows")
    assert method == "sft"
    assert list(examples) == ["line 1", "line 3", "line 5"]
    (example,) = set(examples.values())
    assert (example.prompt[0].content, example.good) == (ASK["content"], "Oui")


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("{oops", "not valid JSON"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
        ([1], "not a JSON object"),
        ({"prompt": "Hi"}, "needs “prompt” and “completion”"),
        ({"prompt": "Hi", "completion": "Bad", "label": False}, "a label, and SFT"),
        ({"prompt": "Hi", "completion": "Bad", "label": "no"}, "true or false"),
        ({"prompt": "Hi", "chosen": "A", "rejected": "B"}, "a pair, and SFT"),
        ({"prompt": "Hi", "chosen": "A"}, "needs both"),
        ({"prompt": "Hi", "chosen": "A", "rejected": "A"}, "are the same"),
        ({"chosen": [ASK, REPLY], "rejected": [ASK, ASK, REPLY]}, "different prompts"),
        ({"prompt": "Hi", "completion": "A", "reason": 3}, "must be text"),
        ({"prompt": 3, "completion": "A"}, "“prompt” must be a list"),
        ({"messages": []}, "“messages” must be a list"),
        ({"messages": [{"role": "cat", "content": "x"}, REPLY]}, "“messages” must be a list"),
        ({"messages": [REPLY, ASK]}, "last message"),
        ({"messages": [REPLY]}, "prompt is empty"),
        ({"prompt": "Hi", "completion": " "}, "answer is empty"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, row, fault):
    file = tmp_path / "rows.jsonl"
    file.write_text(f"{GOOD}\n\n{row if isinstance(row, str) else json.dumps(row)}\n{GOOD}\n")
    with pytest.raises(InputError, match=f"rows.jsonl, line 3: .*{fault}"):
        read_examples(file, "sft")


def test_each_shape_of_pair_gives_the_same_example(tmp_path):
    other = REPLY | {"content": "Non"}
    rows = [
        {"prompt": [ASK], "chosen": [REPLY], "rejected": [other]},
        {"prompt": ASK["content"], "chosen": "Oui", "rejected": "Non"},
        {"chosen": [ASK, REPLY], "rejected": [ASK, other]},
        {"prompt": ASK["content"], "chosen": [ASK, REPLY], "rejected": [ASK, other]},
        {
            "input": {"messages": [ASK]},
            "preferred_output": [REPLY],
            "non_preferred_output": [other],
        },
    ]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
    examples, method = read_examples(tmp_path / "rows")
    (example,) = set(examples.values())
    assert (len(example.prompt), example.good, example.bad, method) == (1, "Oui", "Non", "dpo")


def test_a_json_array_is_read_by_row(tmp_path):
    row = {"messages": [ASK | {"role": " User"}, REPLY]}
    (tmp_path / "rows").write_text(json.dumps([row, row], indent=2))
    assert list(read_examples(tmp_path / "rows")[0]) == ["row 1", "row 2"]


def test_many_bad_rows_are_counted(tmp_path):
    (tmp_path / "rows").write_text("x\n" * 50)
    with pytest.raises(InputError, match=r"line 5: .*\nBad rows besides these: 45"):
        read_examples(tmp_path / "rows")


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("rows.jsonl", None, "cannot be read"),
        ("rows.jsonl", b"\n", "has no rows"),
        ("rows.jsonl", b"\x81\x8d\x8f\x90", "is not text"),
        ("rows.parquet", b"PAR1", "damaged"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, name, content, fault):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=fault):
        read_examples(tmp_path / name)
