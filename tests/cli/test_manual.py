import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from sayso_desktop.cli import build

DOCS = Path(__file__).parents[2] / "docs"


def commands(group, words=("sayso",)):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield (*words, name), command


def test_every_command_and_flag_is_in_the_manual():
    lines = (DOCS / "command-line.md").read_text("utf-8").splitlines()
    missing = []
    for words, command in commands(typer.main.get_command(build())):
        entry = " ".join(line for line in lines if re.search(rf"`{' '.join(words)}[ `]", line))
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
        missing += [(*words, flag) for flag in ["sayso", *flags] if flag not in entry]
    assert missing == []


def test_every_command_and_flag_in_the_manual_exists():
    page = (DOCS / "command-line.md").read_text("utf-8")
    known = {" ".join(words): each for words, each in commands(typer.main.get_command(build()))}
    rows = (line.split(" | ")[0] for line in page.splitlines() if line.startswith("| `sayso "))
    gone = []
    for usage in (usage for row in rows for usage in re.findall(r"`(sayso [a-z].*?)`", row)):
        command = next((known[name] for name in known if f"{usage} ".startswith(f"{name} ")), None)
        params = command.params if command else ()
        flags = {flag for each in params for flag in (*each.opts, *each.secondary_opts)}
        if command is None or not flags >= set(re.findall(r"--\w[\w-]*", usage)):
            gone.append(usage)
    assert gone == []


@pytest.mark.real_model
def test_the_python_example_runs(monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
    example = re.search(r"```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    printed = subprocess.run(
        [sys.executable, "-c", example], capture_output=True, text=True, check=True
    )
    assert printed.stdout.splitlines()[-1].endswith("Added 1 line to Shopping list.md.")
