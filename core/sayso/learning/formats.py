"""Rows as TRL, mlx-lm and OpenAI read them."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sayso.events import Message
from sayso.learning.rows import Example, Kind, Row

Json = dict[str, Any]


@dataclass(frozen=True)
class Format:
    kind: Kind
    shape: Callable[[Example], Json]
    for_openai: bool = False
    """OpenAI takes no further columns, and wants a tool call's arguments as a string."""

    def record(self, row: Row) -> Json:
        shaped = self.shape(row.example)
        return with_arguments_as_text(shaped) if self.for_openai else shaped | _metadata(row)


def _sft(example: Example) -> Json:
    return {"prompt": _prompt(example), "completion": _turn(example.good)}


def _dpo(example: Example) -> Json:
    return {
        "prompt": _prompt(example),
        "chosen": _turn(example.good),
        "rejected": _turn(example.bad),
    }


def _kto(example: Example) -> Json:
    return {
        "prompt": _prompt(example),
        "completion": _turn(example.good or example.bad),
        "label": example.good is not None,
    }


def _conversation(example: Example) -> Json:
    return {"messages": _prompt(example) + _turn(example.good)}


def _openai_dpo(example: Example) -> Json:
    return {
        "input": {"messages": _prompt(example)},
        "preferred_output": _turn(example.good),
        "non_preferred_output": _turn(example.bad),
    }


ROW_FORMATS = {
    "sft": Format("demonstration", _sft),
    "dpo": Format("pair", _dpo),
    "kto": Format("label", _kto),
    "mlx": Format("demonstration", _conversation),
    "openai-sft": Format("demonstration", _conversation, for_openai=True),
    "openai-dpo": Format("pair", _openai_dpo, for_openai=True),
}
EVENTS = "events"
FORMATS = (*ROW_FORMATS, EVENTS)


def model_name(name: str) -> str:
    """Of a model in a folder, only the folder's name: its path may hold the user's."""
    return Path(name).name if Path(name).is_absolute() else name


def with_arguments_as_text(record: Json) -> Json:
    def flattened(fields: Json) -> Json:
        if "arguments" in fields:
            return fields | {"arguments": json.dumps(fields["arguments"], ensure_ascii=False)}
        return fields

    return dict(json.loads(json.dumps(record), object_hook=flattened))


def _metadata(row: Row) -> Json:
    # Never null: `datasets` types a column by its first block, and refuses text that comes later.
    return {
        "id": row.id,
        "task": row.task,
        "time": row.time.isoformat(),
        "split": "test" if row.is_test else "train",
        "source": row.source,
        "written_by": row.written_by,
        "model": model_name(row.model),
        "remote": row.remote,
        "rendered": row.rendered,
        "reward": row.reward,
        "reason": row.reason,
        "reason_by": row.reason and row.reason_by,
    }


def _prompt(example: Example) -> list[Json]:
    return [_message(message) for message in example.prompt]


def _message(message: Message) -> Json:
    fields: Json = {"role": message.role, "content": message.content}
    if message.call_id:
        fields["tool_call_id"] = message.call_id
    if message.tool_calls:
        fields["tool_calls"] = [
            {"id": call.id, "type": "function", "function": call.model_dump(exclude={"id"})}
            for call in message.tool_calls
        ]
    return fields


def _turn(text: str | None) -> list[Json]:
    return [{"role": "assistant", "content": text}]
