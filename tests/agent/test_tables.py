import pytest

from sayso.agent.choices.field import contenders
from sayso.agent.choices.graph import Graph
from sayso.agent.criteria import read_criteria
from sayso.tools.tables import read_table


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("the cheapest monitor", ["Alder 24"]),
        ("the cheapest 27 inch monitor", ["Birch 27", "Cedar 27"]),
        ('cheapest 27" IPS monitor', ["Cedar 27"]),
        ("least expensive twenty-seven-inch one with at least 144Hz", ["Birch 27"]),
        ("the cheapest 4K monitor", ["Fir 32"]),
        ("cheapest 4k that is not curved", ["Elm 27 Pro"]),
        ("cheapest 2560x1440", ["Cedar 27"]),
        ("highest refresh rate under $300", ["Birch 27"]),
        ("the biggest monitor between 100 and 200 dollars", ["Birch 27", "Cedar 27"]),
        ("the most expensive monitor, 30 inches or more", ["Fir 32"]),
        ("the cheapest non-IPS monitor", ["Birch 27"]),
        ("the cheapest Elm or Fir", ["Fir 32"]),
        ("the cheapest and fastest monitor", ["Alder 24", "Birch 27"]),
        ("cheapest 27 inch monitor\nmake it 32 inch", ["Fir 32"]),
    ],
)
def test_the_rows_left_in_the_running(folder, words, names):
    table = read_table(folder / "monitors.csv")
    criteria = read_criteria(words, table)
    field = contenders(graph := Graph(table), criteria)
    assert [graph.names[item] for item in field.items] == names
    assert not field.is_relaxed
    assert criteria.unused == ()


@pytest.mark.parametrize(
    ("words", "filters"),
    [
        ("a wireless mouse", ["link Wireless"]),
        ("an Otter mouse", ["name Otter"]),
        ("a left-handed mouse", ["hand Left"]),
        ("a mouse with Otter sensor", ["sensor Otter"]),
        ("a mouse with 2 ms delay or less", ["delay at most 2"]),
        ("a mouse with a laser sensor and from Otter", ["sensor Laser", "name Otter"]),
        ("a mouse for my otter", []),
    ],
)
def test_a_word_in_some_names_does_not_hide_the_column_that_it_belongs_to(tmp_path, words, filters):
    (path := tmp_path / "mouse.csv").write_text(
        "name,link,hand,sensor,delay\n"
        "Otter Wireless Mouse,Wireless,Right,Otter Eye,1\n"
        "Otter Left-Handed,Wired,Left,Laser,2\n"
        'Vole,"Wired, Wireless",Left,Laser,4\n'
    )
    assert list(map(str, read_criteria(words, read_table(path)).filters)) == filters


def test_a_tie_shows_only_what_differs_then_the_diff_then_writes(chat, files):
    decision = chat.say("Add the cheapest 27 inch monitor to my shopping list").decision
    birch, cedar, *_ = decision.options
    assert (decision.kind, birch.label, cedar.label) == ("choice", "Birch 27", "Cedar 27")
    assert set(birch.attributes) == {"Price", "Resolution", "Refresh rate", "Panel type", "Curved"}
    assert "refresh rate" in decision.recommended_because
    assert "left out 1" in decision.why
    assert "+- Cedar 27 (149)" in chat.answer(option=cedar.id).decision.preview
    chat.approve()
    assert files()["shopping list.md"].endswith(b"- Cedar 27 (149)\n")


@pytest.mark.parametrize(
    ("target", "name", "line"),
    [
        ("my list", "shopping list.md", b"- Fir 32 (279)"),
        ("orders.csv", "orders.csv", b"Fir 32,279"),
    ],
)
def test_a_pick_goes_to_the_list_and_not_back_into_its_table(
    chat, folder, files, target, name, line
):
    (folder / "orders.csv").write_bytes(b"item,cost\nLamp,20\n")
    chat.say(f"Add the cheapest 32 inch monitor to {target}")
    chat.approve()
    assert files()[name].splitlines()[-1] == line


def test_words_narrow_a_choice(chat):
    chat.say("Which 27 inch monitor is cheapest?")
    assert chat.answer(text="only IPS").answer.startswith("**Cedar 27**")


def test_when_nothing_fits_the_nearest_are_offered(chat):
    decision = chat.say("Find a 32 inch monitor under $120").decision
    assert "Nothing in monitors.csv" in decision.why
    assert {option.label for option in decision.options} == {
        "Alder 24",
        "Fir 32",
        "You decide",
        "None of these",
    }


def test_a_wish_that_the_table_cannot_check_is_named(chat):
    decision = chat.say("Pick the cheapest waterproof monitor").decision
    assert decision.warnings == ("monitors.csv says nothing about “waterproof”.",)


def test_a_table_about_something_else_is_not_used(chat):
    assert "did not find" in chat.say("Find the cheapest laptop").answer


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("How much did I spend on travel?", "**£60.00**"),
        ("What do my expenses add up to in March?", "**£101.50**"),
        ("What is the average amount in expenses.csv?", "**£40.00**. I left out 1"),
        ("How many monitors cost less than $200?", "**3**"),
        ("total amount by category in expenses.csv", "| Office | £60.00 |"),
    ],
)
def test_code_does_the_counting(chat, question, expected):
    assert expected in chat.say(question).answer
