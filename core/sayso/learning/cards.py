"""The dataset card that goes with an export. It holds counts, and none of the rows' text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from sayso.learning.formats import model_name
from sayso.learning.rows import TEST_SHARE, Row

TITLE = "# Feedback exported from Sayso"

_COLUMNS = {
    "id": "the same in every export",
    "task, time": "the conversation, and when the feedback was given",
    "split": "`train` or `test`",
    "source": "the kind of feedback",
    "written_by": "who wrote the good answer, or the only one: `user`, `model` or `code`",
    "model, remote": "the model whose work was judged, and its provider if it had one",
    "rendered": "true where no model saw the prompt, which comes from a template",
    "reason, reason_by": "why, and whether the `user` or a `model` wrote that",
}


def card(
    format: str,
    files: Mapping[str, str],
    written: int,
    rows: Sequence[Row],
    skipped: Mapping[str, int],
    raw: bool,
) -> str:
    """`files` has each split's file. `rows` is empty for an export of events."""
    privacy = (
        "**Personal details are kept.** Passwords and keys were dropped."
        if raw
        else "Personal details were replaced with stand-ins, and passwords and keys dropped. "
        "That was done by a model, which can miss some: read the rows before you share them."
    )
    lines = [
        "---",
        "configs:",
        "- config_name: default",
        "  data_files:",
        *(f"  - split: {split}\n    path: {_quoted(file)}" for split, file in files.items()),
        "---",
        f"{TITLE}\n",
        f"Rows: {written:,}. Format: `{format}`. Exported on {date.today()}. "
        "They record one person's taste, and were not checked for truth.\n",
        f"{privacy}\n",
        f"About {TEST_SHARE:.0%} of tasks are in the test split. A task never changes its split.\n",
    ]
    if rows:
        times = sorted(row.time.date() for row in rows)
        lines.append(f"The feedback was given from {times[0]} to {times[-1]}.\n")
        lines += _table("Split", Counter("test" if row.is_test else "train" for row in rows))
        lines += _table("Source", Counter(row.source for row in rows))
        lines += _table("Answer written by", Counter(row.written_by for row in rows))
        lines += _table("Reason written by", Counter(r.reason_by for r in rows if r.reason))
        lines += _table("Model", Counter(model_name(row.model) for row in rows if row.model))
    if any(row.remote for row in rows):
        lines.append(
            "Some rows hold a remote model's text, whose terms may limit training on it.\n"
        )
    lines += _table("Skipped because", skipped)
    if rows and not format.startswith("openai"):
        lines += _table("Column", _COLUMNS, "Holds")
    return "\n".join(lines)


def _table(heading: str, cells: Mapping[str, object], second: str = "Count") -> list[str]:
    body = [f"| {name} | {value} |" for name, value in cells.items()]
    return [f"| {heading} | {second} |", "|---|---|", *body, ""] if body else []


def _quoted(text: str) -> str:
    return "'{}'".format(text.replace("'", "''"))
