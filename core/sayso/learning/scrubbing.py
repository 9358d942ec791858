"""Passes every text of a row, or of a task's events, through the shield in one go."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sayso.events import Event, Message
from sayso.learning.formats import Json, model_name
from sayso.learning.rows import Row

Scrub = Callable[[Sequence[str]], Sequence[str]]
"""Takes texts that belong together, and gives a detail the same stand-in in all of them."""

# Fields that hold only what Sayso's code put there. Any other is taken to be the user's text.
_STRUCTURE = frozenset(
    {"action", "after", "before", "call_id", "id", "job", "kind", "level", "option"}
    | {"preview_format", "recommended", "result", "role", "state", "time", "tool", "type", "was"}
    | {"decision", "model", "adapter", "stop_reviewing"}
)
_FREE_FORM = ("arguments", "attributes")
"""Mappings whose keys mean nothing to Sayso."""
_REVEALING = ("passages", "marks", "stand_ins", "withheld", "key", "binds")
"""Lists of what was hidden, and digests of the real text."""


def scrub_row(row: Row, scrub: Scrub) -> Row:
    example = row.example
    prompt = [message.model_dump(mode="json") for message in example.prompt]
    prompt, good, bad, reason = _scrubbed([prompt, example.good, example.bad, row.reason], scrub)
    messages = tuple(map(Message.model_validate, prompt))
    return replace(
        row, example=replace(example, prompt=messages, good=good, bad=bad), reason=reason
    )


def scrub_events(events: Sequence[Event], scrub: Scrub) -> list[Json]:
    records = [event.model_dump(mode="json") for event in events]
    for record in records:
        if record.get("model"):
            record["model"] = model_name(record["model"])
        fields = record["decision"] if record["type"] == "paused" else record
        # Even in a raw export: cut out of its sentence, a secret is no longer recognised.
        for name in _REVEALING:
            fields.pop(name, None)
    return list(_scrubbed(records, scrub))


def _scrubbed(value: Any, scrub: Scrub) -> Any:
    texts: dict[str, str] = {}
    _mapped(value, lambda text: texts.setdefault(text, text))
    scrubbed = dict(zip(texts, scrub(list(texts)), strict=True))
    return _mapped(value, scrubbed.__getitem__)


def _mapped(value: Any, change: Callable[[str], str], free_form: bool = False) -> Any:
    match value:
        case str() if value:
            return change(value)
        case int() if free_form:  # A model may write a phone or card number as a number.
            return value if (text := change(str(value))) == str(value) else text
        case list():
            return [_mapped(each, change, free_form) for each in value]
        case dict() if free_form:
            return {change(key): _mapped(each, change, True) for key, each in value.items()}
        case dict():
            return {
                key: each
                if key in _STRUCTURE and isinstance(each, str)
                else _mapped(each, change, key in _FREE_FORM)
                for key, each in value.items()
            }
    return value
