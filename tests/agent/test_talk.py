from datetime import date, timedelta

import pytest

from sayso.agent.numbers import with_digits
from sayso.agent.toolbox import TOOLS
from sayso.events import ModelCall
from tests.fakes import small_models


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What's 17.5% of 2,340?", "409.5"),
        ("what is twelve times two hundred and five", "2,460"),
        ("(3 + 4) * 12", "84"),
        ("Split £90 between four people with a 10% tip", "£24.75"),
        ("what is the average of 3, 8 and 10", "7"),
        ("What is 20% off $45?", "$36"),
        ("subtract 15 from 100", "85"),
        ("Convert 10 miles to km", "16.0934 km"),
        ("What date is 90 days after 3 March 2027?", "Tuesday 1 June 2027"),
        ("what day of the week was July 20, 1969", "Sunday 20 July 1969"),
        ("How many days between 2028-02-01 and 1 March 2028?", "29 days"),
        ("What is 10 working days after 1 January 2027?", "Friday 15 January 2027"),
        ("what date is 1 month after 31 January 2027", "Sunday 28 February 2027"),
    ],
)
def test_code_does_the_sums_and_dates(chat, question, answer):
    assert f"**{answer}**" in chat.say(question, folder=None).answer
    assert not chat.events(ModelCall)


def test_dates_count_from_today(chat):
    day = date.today() + timedelta(weeks=3)
    assert f"{day.day} {day:%B %Y}**" in chat.say("what's the date three weeks from now?").answer


def test_an_ambiguous_date_is_a_question(chat):
    decision = chat.say("What day of the week is 03/04/2027?").decision
    assert [option.label for option in decision.options[:2]] == [
        "Thursday 4 March 2027",
        "Saturday 3 April 2027",
    ]


def test_a_sum_goes_on_from_the_last_one(chat):
    chat.say("What is 40 times 30?")
    assert "**600**" in chat.say("now divide that by 2").answer


def test_a_word_problem_shows_how_it_was_read(chat, engine):
    engine.replies = ["35 * 12"]
    answer = chat.say("If I pay 35 a month, how much is that a year?").answer
    assert answer == "I read that as 35 × 12 = **420**"


def test_a_sum_with_no_answer_says_why(chat):
    assert "divides by zero" in chat.say("what is 5 / 0").answer


@pytest.mark.parametrize(
    "request_", ["Email this to my accountant", "What's the weather in Oslo?", "Set an alarm for 7"]
)
def test_what_cannot_be_done_is_said_and_never_claimed(chat, request_):
    status = chat.say(request_)
    assert (status.state, "I can't" in status.answer, chat.events(ModelCall)) == ("done", True, [])


def test_a_vague_request_is_a_question_whose_answer_is_acted_on(chat):
    assert chat.say("do the thing").decision.kind == "question"
    assert "**9**" in chat.answer(text="what is 4 + 5").answer


def test_a_message_longer_than_the_model_can_read_is_refused(chat):
    assert "longer than this model can read" in chat.say("Summarise this: " + "word " * 5000).error


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("a dozen", "12"),
        ("seventeen", "17"),
        ("sixty-six", "66"),
        ("1.5 million", "1500000"),
        ("someone", "someone"),
        ("1920,1080", "1920,1080"),
    ],
)
def test_numbers_in_words(text, digits):
    assert with_digits(text) == digits


def test_the_shipped_reader_knows_exactly_the_tools_that_exist():
    known = set(small_models()[0].read("hello").tools)
    on_memory = ("remember", "forget", "list_memories")
    on_rules, mending = ("add_rule", "add_policy", "list_rules"), ("repair", "hand_over")
    by_code = ("redo", "lead", "clarify", "use_tool", "gather", "review")
    assert known ^ set(TOOLS) == {"correct", "retry", *by_code, *on_memory, *on_rules, *mending}


def test_whoever_a_line_is_for_is_no_folder_unless_one_has_their_name(new_chat, engine, folder):
    engine.replies += ["It is raining.", "It is raining."]
    assert new_chat().say("Write one line to Mia about rain").answer == "It is raining."
    (folder / "Mia").mkdir()
    assert "Mia/" in new_chat().say("Write one line to Mia about rain").decision.prompt
