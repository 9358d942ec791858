"""Rows as TRL, mlx-lm and OpenAI read them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sayso.learning.rows import Example, Kind, Row

Json = dict[str, Any]


@dataclass(frozen=True)
class Format:
    kind: Kind
    shape: Callable[[Example], Json]
    takes_metadata: bool = True

    def record(self, row: Row) -> Json:
        return self.shape(row.example) | (_metadata(row) if self.takes_metadata else {})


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
    "openai-sft": Format("demonstration", _conversation, takes_metadata=False),
    "openai-dpo": Format("pair", _openai_dpo, takes_metadata=False),
}
EVENTS = "events"
FORMATS = (*ROW_FORMATS, EVENTS)


def _metadata(row: Row) -> Json:
    # Never null: `datasets` types a column by its first block, and refuses text that comes later.
    return {
        "id": row.id,
        "task": row.task,
        "time": row.time.isoformat(),
        "source": row.source,
        "model": row.model,
        "remote": row.remote,
        "rendered": row.rendered,
        "reason": row.reason,
    }


def _prompt(example: Example) -> list[Json]:
    return [message.model_dump() for message in example.prompt]


def _turn(text: str | None) -> list[Json]:
    return [{"role": "assistant", "content": text}]
