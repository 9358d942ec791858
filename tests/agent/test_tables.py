import pytest

from sayso.agent.choices.field import contenders
from sayso.agent.choices.graph import Graph
from sayso.agent.criteria import read_criteria
from sayso.agent.criteria.times import with_times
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


TRAINS = """train,to,leaves,journey time,stops,fare,beds,rating,bike allowed,operator country
A1,Bruges,06:10,2h 45m,0,"12,50 €",1,"4,6",yes,Germany
B2,Bruges,13:15,5h 10m,2,"9,80 €",2,"4,1",no,France
C3,Ghent,9:30 pm,55m,1,"10,40 €",3,"3,9",yes,France
"""


@pytest.mark.parametrize(
    ("words", "names", "unchecked"),
    [
        ("the cheapest direct train", ["A1"], ()),
        ("cheapest train that takes under 3 hours", ["C3"], ()),
        ("a train within an hour", ["C3"], ()),
        ("a morning train", ["A1"], ()),
        ("a train to Bruges leaving after noon", ["B2"], ()),
        ("the earliest train", ["A1"], ()),
        ("a train after 9pm", ["C3"], ()),
        ("a two bed train", ["B2"], ()),
        ("a train rated 4.5 or better", ["A1"], ()),
        ("top rated train under 10,50 €", ["B2"], ()),
        ("best rated train under 11", ["B2"], ()),
        ("grab the cheapest train with a bike rack", ["C3"], ()),
        ("a train with a low fare and a high rating", ["A1", "B2"], ()),
        ("a train to Ghent, and I want to spend as little as I can", ["C3"], ()),
        ("the cheapest train that seats ninety", ["B2"], ("90",)),
        ("chepest train w/ a bike", ["C3"], ()),
        ("a German train", ["A1"], ()),
        ("cheapest French train", ["B2"], ()),
        ("a cheap and fast train", ["B2", "C3"], ()),
        ("a cheap and fast train\nthe one with the shorter journey", ["C3"], ()),
        ("my car died, so I want to catch the cheapest train for my nephew", ["B2"], ()),
        ("the cheapest train to Madrid", ["B2"], ("madrid",)),
        ("the cheapest train with a restaurant", ["B2"], ("restaurant",)),
    ],
)
def test_a_constraint_is_applied_or_else_reported(folder, words, names, unchecked):
    (path := folder / "trains.csv").write_text(TRAINS, "utf-8")
    graph = Graph(with_times(read_table(path)))
    criteria = read_criteria(words, graph.table)
    assert [graph.names[item] for item in contenders(graph, criteria).items] == names
    assert criteria.unchecked == unchecked


def test_a_table_of_the_users_own_comes_before_the_web(new_chat, folder):
    (folder / "trains.csv").write_text(TRAINS, "utf-8")
    assert new_chat().say("cheapest train to ghent pls").answer.startswith("**C3**")
    assert new_chat().say("Pick the cheapest train in Bruges").answer.startswith("**B2**")
    assert "can't go online" in new_chat().say("Book me a train to Ghent").answer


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


@pytest.mark.parametrize(
    "columns",
    ["Quantity,Unit price,Amount", "Qty,Price,Total", "Nights,Price,Amount", "Qty,Cost each,Cost"],
)
def test_spending_adds_up_what_each_row_came_to(chat, folder, columns):
    rows = "Hotel,Travel,2,£92.00,£184.00\nTaxi,Travel,1,£15.00,£15.00\nPens,Office,3,£2.00,£6.00"
    (folder / "expenses.csv").write_text(f"What,Category,{columns}\n{rows}\n")
    assert "**£199.00**" in chat.say("How much did I spend on travel?").answer


def test_a_sum_of_unit_prices_says_that_it_is_one(chat, folder):
    (folder / "expenses.csv").write_text("What,Category,Qty,Unit price\nHotel,Travel,2,£92.00\n")
    assert "whatever its quantity" in chat.say("How much did I spend on travel?").answer


def test_a_follow_up_keeps_the_rows_and_changes_the_sum(chat):
    chat.say("What is the average amount for travel in expenses.csv?")
    assert "**£60.00**" in chat.say("and the total?").answer


def test_a_weight_is_turned_into_the_columns_unit(tmp_path):
    (path := tmp_path / "tents.csv").write_text("name,weight kg\nDune,2.7\nWisp,0.4\n")
    filters = read_criteria("a tent under 500 grams", read_table(path)).filters
    assert list(map(str, filters)) == ["weight kg under 0.5"]
