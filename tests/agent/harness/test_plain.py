import pytest

from sayso.agent.harness import Harness, Tool, Unlogged
from tests.fakes import ScriptedEngine, small_models

ZONE = "IANA timezone name"


@pytest.mark.parametrize(
    ("words", "fields", "values"),
    [
        ("Mail ida@finch.example", {"to": ""}, ["ida@finch.example"]),
        ("Status of /srv/my.site?", {"repo_path": ""}, ["/srv/my.site"]),
        ('Status of "/srv/my site"', {"repo_path": ""}, ["/srv/my site"]),
        (
            "Convert 09:05 from New York to Singapore",
            {"source_timezone": ZONE, "time": "As HH:MM", "target_timezone": ZONE},
            ["America/New_York", "09:05", "Asia/Singapore"],
        ),
    ],
)
def test_a_value_with_a_plain_form_is_taken_whole(words, fields, values):
    engine = ScriptedEngine()
    engine.parameters = 10**8
    properties = {name: {"type": "string", "description": text} for name, text in fields.items()}
    tool = Tool("act", "", {"type": "object", "properties": properties, "required": list(fields)})
    assert list(Harness(small_models()[1]).values(Unlogged(engine), words, tool).values()) == values
