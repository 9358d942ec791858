import pytest

from sayso.agent.harness import Tool, read_tools
from sayso.agent.harness.fields import assemble, fields_of, outline
from sayso.agent.harness.tools import spoken
from sayso.errors import InputError


def taking(**properties):
    return [{"name": "f", "parameters": {"type": "object", "properties": properties}}]


def nested(levels):
    return {"type": "array", "items": nested(levels - 1)} if levels else {}


@pytest.mark.parametrize(
    ("tools", "cause"),
    [
        ({"name": "f"}, "must be a list"),
        (["f"], "Tool 1 must be an object"),
        ([{"name": "f"}, {"name": " "}], "Tool 2 needs a `name`"),
        ([{"name": "f", "description": 3}], "`description` of “f”"),
        ([{"name": "f", "parameters": []}], "must be a JSON Schema object"),
        ([{"name": "f", "parameters": {"type": "string"}}], "must be “object”"),
        ([{"name": "f"}, {"name": "f"}], "2 tools are named “f”"),
        (taking(x={"type": "float"}), '"float" is not valid JSON Schema at `properties/x/type`'),
        (taking(x={"pattern": "("}), "properties/x/pattern"),
        (taking(x={"$ref": "#/$defs/gone"}), "“#/$defs/gone” points to nothing"),
        (taking(x={"$ref": "other.json"}), "points to nothing inside the schema"),
        (taking(x={"anyOf": [{"$ref": "#/properties/x"}]}), "leads only back to itself"),
        (taking(x=nested(70)), "more than 64 levels"),
    ],
)
def test_a_tool_that_cannot_be_used_is_named_with_its_fault(tools, cause):
    with pytest.raises(InputError) as raised:
        read_tools(tools)
    assert cause in str(raised.value)


def test_a_tool_may_be_bare_or_wrapped_as_for_openai():
    wrapped = {"type": "function", "function": {"name": "g", "description": "Goes."}}
    assert read_tools([{"name": "f"}, wrapped]) == [Tool("f"), Tool("g", "Goes.")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("getUserID_v2", "get user id v 2"),
        ("HTTPServer.listIDs", "http server list ids"),
        ("+", "+"),
    ],
)
def test_names_are_split_into_words(name, words):
    assert spoken(name) == words


TRIP = Tool(
    "trip",
    parameters={
        "$defs": {
            "Place": {
                "type": "object",
                "properties": {"city": {"type": "string"}, "floor": {"type": "integer"}},
                "required": ["city"],
            }
        },
        "properties": {
            "start": {"$ref": "#/$defs/Place"},
            "stop": {"anyOf": [{"$ref": "#/$defs/Place"}, {"type": "null"}]},
            "seats": {"type": ["integer", "null"], "maximum": 4},
            "cabin": {"oneOf": [{"const": "first"}, {"const": "coach"}]},
            "bags": {"type": "array", "items": {"type": "number"}},
            "legs": {"type": "array", "items": {"$ref": "#/$defs/Place"}},
        },
        "required": ["start", "reference"],
    },
)


def test_references_unions_and_objects_become_flat_fields():
    assert [(each.name, each.kind, each.required) for each in fields_of(TRIP)] == [
        ("start city", "text", True),
        ("start floor", "number", False),
        ("stop city", "text", False),
        ("stop floor", "number", False),
        ("seats", "number", False),
        ("cabin", "choice", False),
        ("bags", "number", False),
        ("legs", "structure", False),
        ("reference", "text", True),
    ]


def test_a_field_checks_values_against_the_schema_as_written():
    fields = {each.name: each for each in fields_of(TRIP)}
    assert [fields["seats"].accepts(value) for value in (4, 5, 1.5)] == [True, False, False]
    assert [fields["legs"].accepts([leg]) for leg in ({"city": "Oslo"}, {})] == [True, False]


def test_an_optional_object_without_its_required_member_is_left_out():
    values = {("start", "city"): "Oslo", ("stop", "floor"): 2, ("seats",): 0}
    assert assemble(TRIP, values) == {"start": {"city": "Oslo"}, "seats": 0}


def test_a_schema_that_contains_itself_is_opened_only_so_far():
    schema = {"properties": {"name": {"type": "string"}, "parent": {"$ref": "#"}}}
    (tool,) = read_tools([{"name": "f", "parameters": schema}])
    assert max(len(each.path) for each in fields_of(tool)) == 5
    assert outline(schema, schema, levels=1)["properties"]["parent"] == {"type": "object"}
