"""The real matcher and embedder, with a scripted language model."""

import json
from functools import cache
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.agent.harness import Harness, Tool, Unlogged
from sayso.agent.harness.matcher import Matcher
from sayso.errors import InputError
from sayso.models.catalogue import FALLBACK
from tests.fakes import ScriptedEngine, small_models

pytestmark = pytest.mark.real_model


def tool(name, about, required="", **properties):
    return Tool(name, about, {"properties": properties, "required": required.split()})


def text(description, **more):
    return {"type": "string", "description": description, **more}


def number(description, **more):
    return {"type": "number", "description": description, **more}


PARCEL = tool(
    "ship_parcel",
    "Ship a parcel to a city.",
    "city weight",
    city=text("The city to ship to."),
    weight=number("Weight in kilograms."),
    speed=text("Delivery speed.", enum=["standard", "express"], default="standard"),
    note=text("A note for the courier."),
)
FERRY = tool(
    "find_ferries",
    "Find ferry crossings between two ports.",
    "origin destination",
    origin=text("The port of departure."),
    destination=text("The port of arrival."),
)
INVOICE = tool(
    "create_invoice",
    "Create an invoice.",
    "lines",
    lines={
        "type": "array",
        "description": "The lines of the invoice.",
        "items": {"properties": {"item": text(""), "price": number("")}, "required": ["item"]},
    },
)
TOOLS = [PARCEL, FERRY, INVOICE]


@cache
def harness():
    return Harness(small_models()[1])


def caller(*replies, name=FALLBACK, parameters=360_000_000):
    engine = ScriptedEngine(*replies)
    engine.name, engine.parameters = name, parameters
    return Unlogged(engine)


def propose(request, tools=TOOLS, *replies):
    return harness().propose(caller(*replies), request, tools)


def test_a_call_has_what_the_request_gives_and_nothing_else():
    step = propose("Ship a 2.5 kg parcel to Buenos Aires")
    assert (step.kind, step.tool) == ("call", "ship_parcel")
    assert step.arguments == {"city": "Buenos Aires", "weight": 2.5}
    assert propose("Ship a 3 kg parcel to Oslo by express").arguments["speed"] == "express"


def test_values_go_by_their_role_and_not_their_order():
    step = propose("Find a ferry to Tallinn from Helsinki")
    assert step.arguments == {"origin": "Helsinki", "destination": "Tallinn"}


def test_a_day_is_counted_from_the_day_that_the_user_says_it_is():
    book = tool("book_table", "Book a table.", "day", day=text("The day, as YYYY-MM-DD."))
    step = propose("Book a table for tomorrow. Today is 14 May 2021.", [book])
    assert step.arguments == {"day": "2021-05-15"}


def test_a_list_that_is_written_out_is_taken_as_it_stands():
    colours = {"type": "array", "description": "The colours.", "items": {"type": "string"}}
    mix = tool("mix_paint", "Mix paint colours.", "colours", colours=colours)
    step = propose("Mix the paints ['teal', 'burnt umber', 'x9'], not too dark", [mix])
    assert step.arguments == {"colours": ["teal", "burnt umber", "x9"]}


def test_a_missing_value_is_asked_for():
    step = propose("Ship a parcel to Lisbon")
    assert (step.kind, step.arguments) == ("question", {"city": "Lisbon"})
    assert "weight (Weight in kilograms)" in step.text


def test_a_value_that_breaks_the_schema_is_asked_for_again():
    light = tool("ship_parcel", "Ship a parcel.", "weight", weight=number("In kg.", maximum=30))
    assert propose("Ship a 45 kg parcel", [light]).kind == "question"


def test_a_required_field_with_a_default_needs_no_question():
    lock = tool("lock_door", "Lock the door.", "retries", retries=number("Tries.", default=3))
    assert propose("Lock the door", [lock]).arguments == {"retries": 3}


def test_a_rule_across_fields_becomes_a_question():
    either = {"anyOf": [{"required": ["origin"]}, {"required": ["destination"]}], "required": []}
    ferry = Tool(FERRY.name, FERRY.description, FERRY.parameters | either)
    step = propose("Find ferry crossings", [ferry])
    assert step.kind == "question"
    assert "'origin' is a required property, or 'destination'" in step.text


def test_nested_objects_and_lists_are_filled():
    size = {"properties": {"width": number("The width."), "height": number("The height.")}}
    colours = {"type": "array", "items": {"type": "string"}, "description": "Colours to use."}
    banner = tool("print_banner", "Print a banner.", "size colours", size=size, colours=colours)
    step = propose("Print a banner in red and white with a height of 2 and a width of 5", [banner])
    assert step.arguments == {"size": {"width": 5, "height": 2}, "colours": ["red", "white"]}


def test_the_model_writes_a_structure_and_loses_what_it_made_up():
    lines = [{"item": "paint", "price": 12}, {"item": "brushes", "price": 99}, {"item": "gold"}]
    step = propose("Create an invoice for paint at $12 and brushes", TOOLS, json.dumps(lines))
    assert step.arguments == {"lines": [{"item": "paint", "price": 12}, {"item": "brushes"}]}


def test_a_structure_that_the_request_spells_out_is_taken_as_it_is():
    step = propose("Create an invoice with the lines [{'item': 'tape', 'price': 2}]")
    assert step.arguments == {"lines": [{"item": "tape", "price": 2}]}


@pytest.mark.parametrize(("sure_of", "value"), [("NOK", "NOK"), ("SEK", "Norwegian kroner")])
def test_a_name_becomes_a_code_only_if_the_model_is_sure(sure_of, value):
    rate = tool("get_rate", "Get an exchange rate.", "currency", currency=text("The currency."))
    step = propose("Get the exchange rate for Norwegian kroner", [rate], 'NOK"', sure_of)
    assert step.arguments == {"currency": value}


@pytest.mark.parametrize("tools", [TOOLS, []])
def test_with_no_tool_that_fits_it_declines_or_answers_as_the_request_needs(tools):
    assert propose("Turn off the heating in my office", tools).kind == "decline"
    step = propose("Why do cats purr?", tools, "To soothe themselves.")
    assert (step.kind, step.text) == ("answer", "To soothe themselves.")


def test_the_matcher_reads_no_more_for_200_tools_than_for_5():
    class Counting(Matcher):
        tools_read = 0

        def match(self, pairs):
            self.tools_read += sum(pair.request_first for pair in pairs)
            return super().match(pairs)

    matcher = Counting()
    many = [Tool(f"report_{n}", f"Print sales report {n}.") for n in range(197)] + TOOLS
    step = Harness(small_models()[1], matcher).propose(caller(), "Ship 1 kg to Rome", many)
    assert (step.tool, matcher.tools_read) == ("ship_parcel", 5)


def test_a_large_model_sees_the_tools_by_its_template_and_cannot_invent():
    drafted = json.dumps({"city": "Lisbon", "weight": 1, "note": "Fragile"})
    large = caller('"ship_parcel",', drafted, name="large", parameters=4 * 10**9)
    step = harness().propose(large, "Ship a parcel to Lisbon", TOOLS)
    assert (step.kind, step.arguments) == ("question", {"city": "Lisbon"})
    assert large.engine.prompts[-1].tools == (PARCEL.spec(),)


def test_confidence_is_calibrated_only_for_the_model_and_adapter_that_it_was_fitted_to():
    adapted = caller()
    adapted.engine.adapter = Path("adapters/mine")
    callers = caller(), adapted, caller(name="another")
    steps = [harness().propose(each, "Ship 1 kg to Rome", TOOLS) for each in callers]
    assert [step.calibrated for step in steps] == [True, False, False]
    assert all(0 < step.confidence <= 1 for step in steps)


def test_fill_gives_only_required_arguments_that_are_missing_and_given():
    def fill(request, known):
        return harness().fill(caller(), request, FERRY, known)

    assert fill("Find a ferry from Dover to Calais", {"origin": "Dover"}) == {
        "destination": "Calais"
    }
    assert fill("Find a ferry from Dover", {"origin": "Dover"}) == {}


@pytest.mark.parametrize("request_", ["\x00", "?", "'' [] {}", "9" * 5000])
def test_a_request_with_no_words_gets_no_call(request_):
    assert propose(request_, [FERRY], "Pardon?").kind != "call"


def test_a_long_request_is_never_cut_silently():
    padding = "The shop has been busy all week. " * 60
    step = propose(f"Ship a 2 kg parcel to Lisbon. {padding}", [PARCEL])
    assert "only near its start and its end" in step.text
    with pytest.raises(InputError, match="20,000 characters"):
        propose(padding * 11)


LEAVES = st.sampled_from(
    [
        True,
        False,
        {},
        {"type": "null"},
        {"type": "boolean"},
        {"type": "integer", "minimum": 3, "multipleOf": 2},
        {"type": ["string", "number"]},
        {"type": "string", "pattern": "^[A-Z]+$", "maxLength": 4},
        {"type": "string", "format": "date", "default": 7},
        {"type": "integer", "enum": ["1", 2, None]},
        {"enum": [[1], {"a": 1}]},
        {"enum": []},
        {"const": "red"},
        {"type": "object"},
        {"$ref": "#"},
    ]
)


def objects(inner):
    names = st.sampled_from(["size", "colour", "when", ""])
    parts = {"properties": st.dictionaries(names, inner), "required": st.lists(names, unique=True)}
    return st.fixed_dictionaries(parts, optional={"additionalProperties": st.just(False)})


SCHEMAS = st.recursive(
    LEAVES,
    lambda inner: (
        objects(inner)
        | st.builds(lambda each: {"type": "array", "items": each, "minItems": 2}, inner)
        | st.dictionaries(
            st.sampled_from(["anyOf", "oneOf", "allOf"]), st.lists(inner, min_size=1, max_size=2)
        )
    ),
    max_leaves=5,
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(objects(SCHEMAS), st.sampled_from(["", " in red, size 4 or 6, on 1 May", ' as {"size": 4}']))
def test_every_call_fits_its_schema_whatever_the_schema(schema, details):
    paint = Tool("paint_wall", "Paint the wall.", schema)
    step = propose(f"Paint the wall{details}", [paint], *["[4, {}]"] * 8)
    if step.kind == "call":
        jsonschema.validate(step.arguments, schema)
    else:
        assert step.text
