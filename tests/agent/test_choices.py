"""When a choice pauses, what it asks, and what it learns."""

import os
import random

import pytest

from sayso.errors import InputError
from sayso.events import WAYS_OUT, Notice, Paused, Recalled, Reply

pytestmark = pytest.mark.real_model


def offered(decision):
    return [option for option in decision.options if option.id not in WAYS_OUT]


def labelled(decision, label):
    return next(option.id for option in decision.options if option.label == label)


@pytest.fixture
def lamps(folder):
    """Four hundred, of which the colour says most and the first column nothing."""
    draw = random.Random(0)
    rows = [
        f"Lamp{n},{'Table' if n % 40 else 'Floor'},{draw.choice([30, 30, 30, 45])},"
        f"{draw.choice(['Red', 'Blue', 'Green', 'White', 'Black', 'Brass'])},{draw.randint(3, 5)}"
        for n in range(400)
    ]
    (folder / "lamps.csv").write_text("\n".join(["name,style,price,colour,bulbs", *rows]))


@pytest.mark.parametrize("change", ["reversed", "badge", "column"])
def test_neither_order_nor_advertising_changes_the_recommendation(new_chat, folder, change):
    def recommendation():
        decision = new_chat().say("Pick an IPS monitor").decision
        return [(o.label, o.attributes) for o in decision.options], decision.recommended_because

    before = recommendation()
    header, *rows = (folder / "monitors.csv").read_text().splitlines()
    changed = {
        "reversed": [header, *rows[::-1]],
        "badge": [header, *(f"[Sponsored] {row}" if "Damson" in row else row for row in rows)],
        "column": [f"{header},sponsored,ad_rank", *(f"{r},{'Elm' in r},{len(r)}" for r in rows)],
    }
    (folder / "monitors.csv").write_text("\n".join(changed[change]))
    assert recommendation() == before


def test_an_empty_price_is_unknown_and_not_the_lowest(chat):
    decision = chat.say("Pick a 4K monitor").decision
    assert offered(decision)[-1].label == "Damson 27"
    assert offered(decision)[-1].attributes["Price"] == "unknown"


@pytest.mark.parametrize("how", [{"option": "decide"}, {"text": "you choose"}])
def test_you_decide_takes_the_recommendation_and_says_why(chat, sayso, how):
    decision = chat.say("Which 27 inch monitor is cheapest?").decision
    answer = chat.answer(**how).answer
    assert answer.startswith(f"**{decision.option(decision.recommended).label}**")
    assert decision.recommended_because in answer
    assert sayso.memory.all() == []


def test_none_of_these_changes_nothing(chat, files):
    before = files()
    chat.say("Add the cheapest 27 inch monitor to my shopping list")
    assert chat.answer(option="none").state == "done"
    assert files() == before


def test_that_list_is_the_list_and_not_the_table_just_read(chat):
    chat.say("Add the cheapest 27 inch monitor to that shopping list")
    assert "shopping list.md" in chat.answer(option="1").decision.prompt


def test_words_that_fit_no_option_get_a_follow_up_and_no_guess(chat):
    first = chat.say("Which 27 inch monitor is cheapest?").decision
    again = chat.answer(text="the purple banana").decision
    assert "“the purple banana” fits none" in again.why
    assert again.options == first.options
    assert chat.answer(text="cedar").answer.startswith("**Cedar 27**")


def test_many_options_get_the_most_telling_question(chat, lamps):
    decision = chat.say("Pick a lamp for me").decision
    assert (decision.kind, decision.prompt) == ("question", "What colour would suit you?")
    status = chat.answer(option=labelled(decision, "Brass"))
    while status.decision.kind == "question":
        status = chat.answer(option="1")
    prompts = [pause.decision.prompt for pause in chat.events(Paused)]
    assert len(set(prompts)) == len(prompts)
    assert "colour Brass" in chat.answer(option="1").answer


def test_an_answer_in_words_narrows_too(chat, lamps):
    chat.say("Pick a lamp for me")
    assert "colour Green" in chat.answer(text="green please").decision.why


def test_a_skip_states_its_assumption(chat, lamps):
    chat.say("Pick a lamp for me")
    assert "I assume that any colour will do" in chat.answer(option="skip").decision.why


def test_the_rest_can_be_shown(chat, lamps):
    first = chat.say("Pick a red table lamp with 3 bulbs for $30").decision
    second = chat.answer(option="more").decision
    assert first.kind == second.kind == "choice"
    assert not {o.label for o in offered(first)} & {o.label for o in offered(second)}


def finish(chat, at_a_question):
    status = chat.say("Pick a lamp for me")
    while status.decision:
        is_question = status.decision.kind == "question"
        status = chat.answer(option=at_a_question(status.decision) if is_question else "1")
    return [pause.decision for pause in chat.events(Paused) if pause.decision.kind == "question"]


def test_what_was_answered_is_not_asked_in_the_next_task(new_chat, lamps):
    first = finish(new_chat(), lambda d: labelled(d, "Brass") if "colour" in d.prompt else "1")
    chat = new_chat()
    assert not {d.prompt for d in first} & {d.prompt for d in finish(chat, lambda _: "1")}
    assert "colour Brass" in chat.wait().answer
    assert "When choosing a lamp: colour Brass" in [each.text for each in chat.events(Recalled)]


def test_someone_who_skips_is_soon_not_asked(new_chat, lamps):
    counts = [len(finish(new_chat(), lambda _: "skip")) for _ in range(8)]
    assert counts[0] > 0
    assert counts[-1] == 0


def pick(chat, name, **how):
    decision = chat.say("Pick a monitor").decision
    chat.answer(option=labelled(decision, name), **how)
    return decision


@pytest.fixture
def delegated(new_chat):
    """The user has picked the same dear monitor until Sayso offered to choose alone."""
    for _ in range(12):
        chat = new_chat()
        decision = chat.say("Pick a monitor").decision
        chat.answer(option=labelled(decision, "Elm 27 Pro"), always=bool(decision.offer))
        if decision.offer:
            return
    pytest.fail("It never offered.")


def test_picks_move_the_recommendation_but_never_end_the_asking(new_chat):
    assert pick(new_chat(), "Elm 27 Pro").options[0].label != "Elm 27 Pro"
    for _ in range(8):
        decision = pick(new_chat(), "Elm 27 Pro")
    assert decision.options[0].label == "Elm 27 Pro"
    assert decision.recommended_because.startswith("Your earlier picks favour")


def test_an_offer_that_was_not_made_cannot_be_taken(chat):
    with pytest.raises(InputError, match="offers nothing"):
        pick(chat, "Fir 32", always=True)


def test_a_delegated_choice_is_reported_and_its_change_still_waits(delegated, chat):
    status = chat.say("Pick a monitor and add it to my shopping list")
    assert "I chose for you" in status.answer
    assert "Your earlier picks favour" in status.answer
    assert status.decision.kind == "approval"
    assert "Elm 27 Pro" in status.decision.preview


def test_corrections_bring_the_asking_back(delegated, new_chat, sayso):
    for _ in range(2):
        chat = new_chat()
        if (status := chat.say("Pick a monitor")).decision:
            break
        sayso.tasks.redo(chat.task, chat.events(Reply)[-1].id)
        status = chat.answer(option=labelled(chat.wait().decision, "Alder 24"))
        assert status.answer.startswith("**Alder 24**")
    assert new_chat().say("Pick a monitor").decision.kind == "choice"


def test_revoking_or_forgetting_ends_the_delegation(delegated, new_chat, sayso):
    taste = next(each for each in sayso.memory.all() if each.kind == "taste")
    assert taste.text.startswith("When choosing a monitor: ")
    sayso.memory.forget(taste.id)
    assert sayso.memory.all() == []
    assert new_chat().say("Pick a monitor").decision.options[0].label != "Elm 27 Pro"


@pytest.mark.parametrize(
    ("said", "asked", "name"),
    [
        ("I prefer IPS panels", "Which 27 inch monitor is cheapest?", "Cedar 27"),
        ("I prefer IPS monitors", "Which is the cheapest VA monitor?", "Birch 27"),
        ("I prefer VA monitors", "Which monitor is cheapest?", "Alder 24"),
        ("I never buy IPS, remember that", "Which monitor is cheapest?", "Birch 27"),
        ("Never pick an IPS monitor", "Which monitor is cheapest?", "Birch 27"),
    ],
)
def test_a_stated_preference_counts_and_the_request_comes_first(new_chat, said, asked, name):
    assert new_chat().say(said).answer.startswith("I'll remember")
    assert new_chat().say(asked).answer.startswith(f"**{name}**")


@pytest.fixture
def invoices(folder):
    for age, name in enumerate(["invoice 7.txt", "invoice 9.txt", "invoice 2.txt"]):
        (folder / name).write_text(f"This is {name}")
        os.utime(folder / name, (1e9 - age, 1e9 - age))


def test_a_file_that_clearly_wins_is_taken_with_the_reason(chat, invoices):
    assert "This is invoice 7" in chat.say("Open the latest invoice").answer
    assert "the latest date changed of the 3" in chat.events(Notice)[0].text


def test_files_that_fit_equally_are_compared(chat, invoices):
    decision = chat.say("Open the invoice").decision
    assert decision.option(decision.recommended).label == "invoice 7.txt"
    assert "28 February" in chat.answer(text="the lease").answer


def test_a_file_can_be_the_thing_that_is_chosen(chat, invoices):
    assert chat.say("Pick the oldest invoice").answer == "**invoice 2.txt**"


@pytest.mark.parametrize(("words", "place"), [("2nd", 1), ("whatever you think", 0)])
def test_plain_answers_are_understood(chat, words, place):
    options = chat.say("Which 27 inch monitor is cheapest?").decision.options
    assert chat.answer(text=words).answer.startswith(f"**{options[place].label}**")


def test_drafts_are_compared_and_the_pick_is_the_reply(chat, engine):
    engine.replies += ["Dear Jo,\nMany happy returns.", "Happy birthday!"]
    decision = chat.say("Write two versions of a birthday message").decision
    short = next(option for option in decision.options if option.detail == "Happy birthday!")
    assert short.attributes == {"Words": "2", "Greeting": "no", "Exclamation": "yes"}
    assert chat.answer(option=short.id).answer == "Happy birthday!"
