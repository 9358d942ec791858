from datetime import date

import pytest

from sayso.agent.harness import Tool
from sayso.agent.harness.dates import moments_in, rewritten, stated_today
from sayso.agent.harness.fields import fields_of
from sayso.agent.harness.literals import literals_in
from sayso.agent.harness.numbers import numbers_in, runs, value_for

WEDNESDAY = date(2025, 3, 12)


def field(name, description="", **schema):
    return fields_of(Tool("f", "", {"properties": {name: {"description": description, **schema}}}))[
        0
    ]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("$1,250.50 or €3k or $1.2M or 2 billion", [1250.5, 3000, 1.2e6, 2e9]),
        ("5m of rope at 300K", [5, 300]),
        ("from -4 to .5, in 2019-2020", [-4, 0.5, 2019, 2020]),
        ("1e-3 and 3 x 10^8 and 3/4", [0.001, 3e8, 0.75]),
        ("twenty-five, two hundred and six, a dozen", [25, 206, 12]),
        ("one million two thousand", [1_002_000]),
        ("[1,2,30]", [1, 2, 30]),
        ("someone often attends", []),
        ("order 12345678901234567890", [12345678901234567890]),
        ("9e999", []),
    ],
)
def test_numbers_are_read_as_people_write_them(text, values):
    assert [number.value for number in numbers_in(text)] == values


@pytest.mark.parametrize(
    ("text", "wanted", "value"),
    [
        ("5%", field("rate", type="number"), 0.05),
        ("5%", field("rate", "In percent.", type="number"), 5),
        ("5 percent", field("rate", "A percentage, as a decimal.", type="number"), 0.05),
        ("5%", field("rate", type="integer"), 5),
        ("40%", field("level", type="number", maximum=100), 40),
        ("10 minutes", field("wait", "The wait in seconds.", type="integer"), 600),
        ("2 years", field("term_months", type="integer"), 24),
        ("a week", field("days", type="integer"), 7),
        ("1.8 m", field("height", "Height in centimeters.", type="integer"), 180),
        ("90 km/h", field("speed", "In meters per second.", type="number"), 90),
        ("$3 million", field("budget", "In millions.", type="number"), 3),
        ("73.9 W", field("longitude", type="number"), -73.9),
        ("60 W", field("power", type="number"), 60),
        ("2.5", field("count", type="integer"), None),
        ("11", field("stars", type="integer", maximum=5), None),
    ],
)
def test_a_number_is_put_in_the_unit_of_its_field(text, wanted, value):
    assert value_for(wanted, numbers_in(text)[0]) == value


def test_numbers_that_stand_together_make_a_list():
    text = "compare (1, 2) with 3 kg, 4 kg and 5 kg at a level of 0.05"
    found = [[number.value for number in run] for run in runs(numbers_in(text), text)]
    assert found == [[1, 2], [3, 4, 5], [0.05]]


@pytest.mark.parametrize(
    ("words", "wanted", "value"),
    [
        ("3rd of May 2024", field("day", "As YYYY-MM-DD."), "2024-05-03"),
        ("May 3rd", field("day", "As MM/DD/YYYY."), "05/03/2025"),
        ("03/05/2024", field("day", "As dd-mm-yyyy."), "03-05-2024"),
        ("tomorrow", field("day", format="date"), "2025-03-13"),
        ("next Monday", field("day", format="date"), "2025-03-17"),
        ("last Wednesday", field("day", format="date"), "2025-03-05"),
        ("7 in the evening", field("at", "As HH:MM."), "19:00"),
        ("19:30", field("at", "As HH:MM AM/PM."), "07:30 PM"),
        ("tomorrow at noon", field("at", "Such as 2020-01-01T09:00:00Z."), "2025-03-13T12:00:00Z"),
        ("1 June 2023", field("start_date"), "2023-06-01"),
        ("this weekend", field("start_date"), "this weekend"),
        ("May 2024", field("day", format="date"), None),
        ("31 February", field("day", format="date"), None),
    ],
)
def test_a_date_takes_the_form_of_its_field_and_gains_no_day(words, wanted, value):
    assert rewritten(wanted, words, words, WEDNESDAY) == value


def test_a_date_without_a_year_takes_the_year_that_the_request_names():
    request = "from April 3 to April 5, 2023"
    assert rewritten(field("day", format="date"), "April 3", request, WEDNESDAY) == "2023-04-03"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Book Friday. Today is Tuesday, April 25th 2023", date(2023, 4, 25)),
        ("today's date is 2022-10-20", date(2022, 10, 20)),
        ("Today is the 3rd of May", date(2025, 5, 3)),
        ("Today is 31 February 2024", None),
        ("Today is a good day", None),
    ],
)
def test_a_request_may_say_what_day_it_is(text, day):
    stated = stated_today(text, WEDNESDAY)
    assert (stated and stated[0]) == day


def test_a_day_and_its_time_are_found_together():
    text = "Move 12 boxes from 9am next Monday to the 15th of April 2021 at 1:45 pm"
    found = [text[slice(*span)] for span in moments_in(text)]
    assert found == ["9am next Monday", "15th of April 2021 at 1:45 pm"]


def test_literals_are_read_as_json_or_python_and_never_run():
    text = """use {"a": [true]} and [('x', 1)], not [open('f')] or [1e999] or {1, 2} or [3"""
    assert [value for _, value in literals_in(text)] == [{"a": [True]}, [["x", 1]]]
