import json
import subprocess
import sys

import pytest

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TIMER = {
    "name": "start_timer",
    "description": "Start a countdown timer.",
    "parameters": {
        "type": "object",
        "properties": {"minutes": {"type": "integer", "description": "How long it runs."}},
        "required": ["minutes"],
    },
}


def sayso_step(*arguments, lines=()):
    done = subprocess.run(
        [sys.executable, "-c", "from sayso_desktop.cli import main; main()", "step", *arguments],
        input="".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines),
        capture_output=True,
        text=True,
    )
    return done, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.real_model
def test_each_line_gets_one_line_and_a_bad_one_stops_nothing(monkeypatch, store):
    monkeypatch.setenv("SAYSO_MODEL", SMALL)
    lines = [
        {"request": "Start a timer for 12 minutes", "tools": [TIMER]},
        "not JSON",
        {"request": "Start a timer", "tools": [TIMER | {"parameters": {"type": "dict"}}]},
        {"tools": [TIMER]},
        {"request": " "},
        {"request": "Start a timer \ud83d", "tools": [TIMER]},
        {"request": "Book me a taxi to the airport", "tools": [TIMER]},
        {"request": "Sort out my Downloads folder"},
    ]
    done, steps = sayso_step("--jsonl", lines=lines)
    kinds = [step.get("kind", "error") for step in steps]
    assert kinds == ["call", "error", "error", "error", "error", "question", "decline", "call"]
    assert (steps[0]["tool"], steps[0]["arguments"]) == ("start_timer", {"minutes": 12})
    assert "“start_timer”" in steps[2]["error"]
    assert "minutes" in steps[5]["text"]
    assert done.returncode == 2
    assert store.log.tasks() == []


def test_it_takes_a_request_or_lines():
    done, steps = sayso_step()
    assert (done.returncode, steps) == (2, [])
    assert "--jsonl" in done.stderr
