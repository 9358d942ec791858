"""Has the model write a call itself, by its own tool template, under the schema's grammar."""

import json
from collections.abc import Sequence
from typing import Any

from sayso.agent.harness.fields import outline
from sayso.agent.harness.suggestion import Caller
from sayso.agent.harness.tools import Schema, Tool
from sayso.events import Message
from sayso.models.engine import Grammar, Prompt, Sampling

_SYSTEM = (
    "Call the tool that does what the user asks, as JSON. Use only values that the user gave, "
    'and leave out the rest. If no tool does it, use the name "none".'
)
_COMPACT = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
_OPENING = '{"name": '


def rate_tools(caller: Caller, request: str, tools: Sequence[Tool]) -> list[float]:
    """The model's log-probability for each tool and, last, for none."""
    names = [*(tool.name for tool in tools), "none"]
    options = [f"{_json(name)}," for name in names]
    return caller.score("choose tool", _prompt(request, tools, _OPENING), options)


def draft(caller: Caller, request: str, tool: Tool, only: str | None = None) -> dict[str, Any]:
    """The arguments as the model writes them, or `only` one. They are not yet to be trusted."""
    shape = outline(tool.parameters, tool.parameters)
    opening = f'{_OPENING}{_json(tool.name)}, "arguments": '
    if only is not None:
        shape, opening = shape["properties"][only], f"{opening}{{{_json(only)}: "
    elif not shape.get("properties"):
        return {}
    room = Sampling(max_tokens=96 + min(len(request), 2048))
    call = caller.generate("write arguments", _prompt(request, [tool], opening), room, _as(shape))
    try:
        value = json.loads(call.output)
    except ValueError:  # It ran out of room.
        return {}
    written = value if only is None else {only: value}
    return written if isinstance(written, dict) else {}


def _prompt(request: str, tools: Sequence[Tool], opening: str) -> Prompt:
    messages = Message(role="system", content=_SYSTEM), Message(role="user", content=request)
    return Prompt(messages, opening, tuple(tool.spec() for tool in tools))


def _as(shape: Schema) -> Grammar:
    return Grammar(f"start: %json {json.dumps(shape | {'x-guidance': _COMPACT})}")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
