"""Reads examples from a file of exported rows, naming each bad row."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sayso.errors import InputError
from sayso.events import Message
from sayso.learning.rows import Example, Kind
from sayso.learning.tuning.recipe import Method
from sayso.learning.writing import is_parquet

_MAX_BYTES = 100 * 10**6
_MAX_ROWS = 500_000
_FAULTS_SHOWN = 5
_PAIRS = (("chosen", "rejected"), ("preferred_output", "non_preferred_output"))
_TAKES: dict[Method, tuple[Kind, ...]] = {
    "kto": ("label", "pair"),
    "dpo": ("pair",),
    "sft": ("demonstration",),
}


def read_examples(path: Path, method: Method | None = None) -> tuple[dict[str, Example], Method]:
    """Each example under its place in the file, such as "line 3", and a method that uses all."""
    examples, faults, kinds = {}, {}, set()
    advice = f"`sayso export --format {method or 'sft'}` writes rows of the right shape."
    for count, (place, row) in enumerate(_rows(path)):
        if count == _MAX_ROWS:
            raise InputError(f"{path} has more than the limit of {_MAX_ROWS:,} rows. Split it.")
        try:
            kind, examples[place] = _example(_parsed(row))
        except ValueError as fault:
            faults[place] = str(fault)
            continue
        kinds.add(kind)
        if method and kind not in _TAKES[method]:
            faults[place] = f"it is a {kind}, and {method.upper()} trains on {_TAKES[method][0]}s"
    if faults:
        raise bad_rows(path, faults, f"Mend or remove what is named. {advice}")
    if not examples:
        raise InputError(f"{path} has no rows, so there is nothing to train on. {advice}")
    return examples, method or next(each for each in _TAKES if _TAKES[each][0] in kinds)


def bad_rows(path: Path, faults: dict[str, str], advice: str) -> InputError:
    lines = [f"{path.name}, {place}: {fault}." for place, fault in faults.items()]
    if len(lines) > _FAULTS_SHOWN:
        lines[_FAULTS_SHOWN:] = [f"Bad rows besides these: {len(lines) - _FAULTS_SHOWN}."]
    return InputError("\n".join([*lines, f"Nothing was trained. {advice}"]))


def _rows(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check its name.") from error
    if len(content) > _MAX_BYTES:
        raise InputError(f"{path} is over the limit of {_MAX_BYTES // 10**6} MB. Split it.")
    if is_parquet(path) or (listed := _one_array(content)):
        rows = _parquet(path, content) if is_parquet(path) else listed
        yield from ((f"row {n}", row) for n, row in enumerate(rows, 1))
        return
    # Not `splitlines`, which also splits on characters that JSON allows inside a string.
    lines = _decoded(path, content).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    yield from ((f"line {n}", line) for n, line in enumerate(lines, 1) if line.strip())


def _one_array(content: bytes) -> list[str]:
    """The rows of a file that is JSON, and not JSON Lines."""
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(whole := json.loads(content), list):
            return list(map(json.dumps, whole))
    return []


def _decoded(path: Path, content: bytes) -> str:
    for encoding in (json.detect_encoding(content), "cp1252"):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError(f"{path} is not text. Give JSON Lines, or a file whose name ends in .parquet.")


def _parquet(path: Path, content: bytes) -> list[dict[str, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        return list(pyarrow.parquet.ParquetFile(pyarrow.BufferReader(content)).read().to_pylist())
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{path} is damaged, or is not Parquet. Export it again.") from error


def _parsed(row: str | dict[str, Any]) -> dict[str, Any]:
    try:
        value = json.loads(row) if isinstance(row, str) else row
    except (ValueError, RecursionError):
        raise ValueError("it is not valid JSON") from None
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return {key: each for key, each in value.items() if each is not None}


def _example(row: dict[str, Any]) -> tuple[Kind, Example]:
    reason = row.get("reason", "")
    if not isinstance(reason, str):
        raise ValueError("“reason” must be text")
    if isinstance(row.get("input"), dict):
        row = row | {"prompt": row["input"].get("messages")}
    for better, worse in _PAIRS:
        if row.keys() & {better, worse}:
            if not row.keys() >= {better, worse}:
                raise ValueError(f"a pair needs both “{better}” and “{worse}”")
            (prompt, good), (other_prompt, bad) = _exchange(row, better), _exchange(row, worse)
            if prompt != other_prompt:
                raise ValueError("its two answers follow different prompts")
            if good == bad:
                raise ValueError("its two answers are the same")
            return "pair", Example(prompt, good, bad, reason)
    if not (row.keys() >= {"prompt", "completion"} or "messages" in row):
        raise ValueError(
            "it needs “prompt” and “completion”, “chosen” and “rejected”, or “messages”"
        )
    prompt, answer = _exchange(row, "completion" if "completion" in row else "messages")
    if "label" not in row:
        return "demonstration", Example(prompt, answer, reason=reason)
    if row["label"] not in (True, False):
        raise ValueError("“label” must be true or false")
    if row["label"]:
        return "label", Example(prompt, good=answer, reason=reason)
    return "label", Example(prompt, bad=answer, reason=reason)


def _exchange(row: dict[str, Any], key: str) -> tuple[tuple[Message, ...], str]:
    """A prompt and its answer. The column `key` may hold all of both."""
    opening = _messages(row, "prompt", "user") if "prompt" in row and key != "messages" else []
    rest = _messages(row, key, "assistant")
    *prompt, answer = rest if rest[: len(opening)] == opening else opening + rest
    if answer.role != "assistant":
        raise ValueError("its last message is not the assistant's")
    if not answer.content.strip():
        raise ValueError("its answer is empty")
    if not any(message.content.strip() for message in prompt):
        raise ValueError("its prompt is empty")
    return tuple(prompt), answer.content


def _messages(row: dict[str, Any], key: str, role_of_plain_text: str) -> list[Message]:
    value = row[key]
    listed = [{"role": role_of_plain_text, "content": value}] if isinstance(value, str) else value
    try:
        messages = [
            Message(role=each["role"].strip().lower(), content=each["content"]) for each in listed
        ]
    except (AttributeError, TypeError, KeyError, ValueError):
        messages = []
    if not messages:
        raise ValueError(
            f"“{key}” must be a list of messages, each with a role (system, user, assistant or "
            "tool) and text as its content"
        )
    return messages
