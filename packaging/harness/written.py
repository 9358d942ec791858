"""Reads the model-written files in written/.

In tools-*.txt, `== tools` opens a family of tools, and `== sums` one whose requests a model might
also answer unaided. A tool is `name: description`, then its parameters and `>` requests. A `!`
line is a request near the family that none of its tools can serve.

A parameter is `name <values> description`. Its values are a pool from values.txt, `a;b`, a range
`1-9`, `$`, `%`, `year`, `date`, `time`, an enum `member=wording,wording;…` or a switch
`+wording;-wording`. A leading `*` makes a list. In a request, `{name}` is a value, `(a|b)` a choice
of wording and `[…]` a part that may be left out.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent / "written"


@dataclass(frozen=True)
class Parameter:
    name: str
    values: str
    description: str


@dataclass(eq=False)
class WrittenTool:
    name: str
    description: str
    needs_tool: bool
    parameters: list[Parameter] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)


def lines(name: str) -> list[str]:
    text = (FOLDER / name).read_text("utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def pools() -> dict[str, list[str]]:
    named = (line.split(": ", 1) for line in lines("values.txt"))
    return {name: values.split(";") for name, values in named}


def tools(pattern: str) -> tuple[list[WrittenTool], list[str]]:
    """The tools in the files that match, and the requests that none of them serves."""
    found: list[WrittenTool] = []
    unserved, needs_tool = [], True
    for line in (line for file in sorted(FOLDER.glob(pattern)) for line in lines(file.name)):
        if line.startswith("== "):
            needs_tool = line == "== tools"
        elif line.startswith("! "):
            unserved.append(line[2:])
        elif line.startswith("  > "):
            found[-1].requests.append(line[4:])
        elif parameter := re.fullmatch(r"  (\w+) <(.+?)> (.+)", line):
            found[-1].parameters.append(Parameter(*parameter.groups()))
        else:
            name, description = line.split(": ", 1)
            found.append(WrittenTool(name, description, needs_tool))
    return found, unserved
