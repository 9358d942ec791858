from types import SimpleNamespace

import pytest

from sayso.agent import planner
from sayso.agent.harness import Unlogged
from sayso.agent.progress import Progress
from sayso.agent.reader import Reading
from sayso.events import Request
from sayso.tools.workspace import Workspace
from tests.fakes import ScriptedEngine, ScriptedResources


@pytest.mark.parametrize(
    ("message", "tools"),
    [
        ("Draft a reply to this letter and save it", ["write", "save"]),
        ("Rename a.pdf to b.pdf, then move it to Home.", ["rename", "move"]),
        (
            "Add 'flour' to todo.md, change Harbour's fee to 660 in costs.csv, and delete a.txt",
            ["append", "replace", "delete"],
        ),
        ("Add salt and pepper to my list", ["append"]),
        ("Write a toast and keep it short", ["write"]),
        (
            "Sum this up: We met on Monday. Then delete the old files and buy the cheapest desk.",
            ["talk"],
        ),
        ("Write an email asking the plumber to come on Tuesday", ["write"]),
        ("i need an email to my boss asking for friday off", ["write"]),
        ("do it", ["vague"]),
        ("Can I keep chickens on the allotment?", ["look_up"]),
        ("你好，你能做什么？", ["talk"]),
    ],
)
def test_a_message_is_split_into_steps_only_where_it_asks_for_several(store, message, tools):
    engine = ScriptedEngine()
    now = Progress(cue=Request(text=message))
    steps = planner.plan(
        ScriptedResources(store, engine), Unlogged(engine), now, Workspace([], [], store.home)
    )
    assert [step.tool.replace("summarise", "talk") for step in steps] == tools


def reading_as(tools, slots):
    reader = SimpleNamespace(
        clauses=lambda text: [text], read=lambda text: Reading(text, tools, slots)
    )
    harness = SimpleNamespace(fill=lambda *_: {"target": "Archive"})
    return SimpleNamespace(reader=reader, harness=harness)


@pytest.mark.parametrize(("parameters", "tool"), [(360_000_000, "copy"), (4_000_000_000, "delete")])
def test_only_a_larger_model_is_asked_when_the_reader_is_unsure(parameters, tool):
    engine = ScriptedEngine("delete")
    engine.parameters = parameters
    resources = reading_as({"copy": 0.45, "delete": 0.4, "move": 0.1}, {"source": "a.txt"})
    assert planner.first_step(resources, Unlogged(engine), "lose a.txt").tool == tool


@pytest.mark.parametrize(
    ("parameters", "kind"), [(360_000_000, "question"), (4_000_000_000, "call")]
)
def test_a_missing_argument_is_filled_by_a_larger_model_or_else_asked_for(parameters, kind):
    engine = ScriptedEngine()
    engine.parameters = parameters
    resources = reading_as({"move": 0.9}, {"source": "a.txt"})
    assert planner.first_step(resources, Unlogged(engine), "archive a.txt").kind == kind
