"""`Shielded`, the only value that the gate lets through, and the ways to make one."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import InitVar, dataclass, replace
from typing import TYPE_CHECKING, Any

from sayso.events import Message, Passage, ToolCall
from sayso.privacy.kinds import Text
from sayso.privacy.preferences import Preferences
from sayso.privacy.standins import StandIns
from sayso.privacy.words import DIVIDER

if TYPE_CHECKING:
    from sayso.privacy.shield import Shield

Tool = dict[str, Any]
"""A name, a description and JSON Schema parameters."""

_SEAL = object()
_DOCUMENT = "Document: "
_LABELS = {
    "system": "Instructions",
    "user": "Earlier message",
    "assistant": "Earlier reply",
    "tool": "Tool result",
}
_PROSE_IN_SCHEMA = ("description", "title", "enum", "const", "default", "examples")
_NOTE = (
    "Private details have been replaced by labels in square brackets. Use each label, exactly as "
    "written, wherever its detail belongs: the real value is put back later. Do not guess what a "
    "label stands for, and do not invent new ones."
)


@dataclass(frozen=True)
class Shielded:
    seal: InitVar[object]
    messages: tuple[Message, ...]
    tools: tuple[Tool, ...]
    passages: tuple[Passage, ...] = ()
    stand_ins: StandIns | None = None
    """None when it holds real values, which only an on-device server may see."""
    released: tuple[str, ...] = ()
    """Details that the shield would hide, and that leave only under an approved disclosure."""

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only the shield makes a Shielded value.")

    @property
    def hidden(self) -> int:
        return sum(detail.action != "send" for each in self.passages for detail in each.details)

    @property
    def preview(self) -> str:
        """All the text that would leave."""
        parts = []
        for message in self.messages:
            calls = [f"{call.name} {_json(call.arguments)}" for call in message.tool_calls]
            parts.append("\n".join(filter(None, [f"{message.role}:", message.content, *calls])))
        return "\n\n".join(parts + [f"tool: {_json(tool)}" for tool in self.tools])


def for_this_device(messages: Sequence[Message], tools: Sequence[Tool]) -> Shielded:
    return Shielded(_SEAL, tuple(messages), _definitions(tools))


def shield_conversation(
    shield: "Shield",
    messages: Sequence[Message],
    tools: Sequence[Tool],
    preferences: Preferences,
    stand_ins: StandIns,
    cancelled: Callable[[], bool],
) -> Shielded:
    """Shield every message, tool call, tool result and tool description."""
    texts, definitions = list(_texts(messages)), _definitions(tools)
    if definitions:
        texts.append(Text("Tools", _joined(_walk_schema, definitions)))
    passages = shield.passages(texts, request_of(messages), preferences, stand_ins, cancelled)
    outgoing = (passage.outgoing for passage in passages)
    safe = [_rebuilt(message, outgoing) for message in messages]
    if definitions:
        definitions = tuple(_parted(_walk_schema, definitions, next(outgoing)))
    if any(d.action in ("replace", "coarsen") for passage in passages for d in passage.details):
        own = [safe.pop(0).content] if safe[0].role == "system" else []
        safe.insert(0, Message(role="system", content="\n\n".join([*own, _NOTE])))
    shown = tuple(passage for passage in passages if passage.original)
    return Shielded(_SEAL, tuple(safe), definitions, shown, stand_ins)


def shield_call(
    shield: "Shield",
    call: ToolCall,
    request: str,
    preferences: Preferences,
    stand_ins: StandIns,
    cancelled: Callable[[], bool],
) -> Shielded:
    """Shield a tool's arguments. It cannot act on a stand-in, so details stay, as `released`.

    Those that the user has chosen to hide are still replaced.
    """
    texts = [Text(f"Call to {call.name}", _joined(_walk_value, call.arguments))]

    def details(wishes: Preferences) -> tuple[Passage, list[str]]:
        known = StandIns(stand_ins.values)
        (passage,) = shield.passages(texts, request, wishes, known, cancelled)
        hidden = (each for each in passage.details if each.action != "send")
        return passage, list(dict.fromkeys(passage.original[d.start : d.end] for d in hidden))

    passage, found = details(preferences)
    hidden = found
    kept_back = [each.casefold() for each in preferences.hide]
    if free := [each for each in found if not any(k in each.casefold() for k in kept_back)]:
        passage, hidden = details(replace(preferences, send=(*preferences.send, *free)))
    released = tuple(each for each in found if each not in hidden)
    reasoned = tuple(
        each.model_copy(update={"why": "The tool is asked to act on it."})
        if passage.original[each.start : each.end] in released
        else each
        for each in passage.details
    )
    arguments = _parted(_walk_value, call.arguments, passage.outgoing)
    message = call_message(call.model_copy(update={"arguments": arguments}))
    shown = (passage.model_copy(update={"details": reasoned}),) if passage.original else ()
    return Shielded(_SEAL, (message,), (), shown, stand_ins, released)


def call_message(call: ToolCall) -> Message:
    return Message(role="assistant", content="", tool_calls=(call,))


def request_of(messages: Sequence[Message]) -> str:
    return next((each.content for each in reversed(messages) if each.role == "user"), "")


def _texts(messages: Sequence[Message]) -> Iterator[Text]:
    last = max((at for at, each in enumerate(messages) if each.role == "user"), default=None)
    for at, message in enumerate(messages):
        label = "Your request" if at == last else _LABELS[message.role]
        if message.role == "user" and at != last and message.content.startswith(_DOCUMENT):
            label = message.content.partition("\n")[0].removeprefix(_DOCUMENT)
        yield Text(label, message.content, may_withhold=message.role == "user")
        for call in message.tool_calls:
            yield Text(f"Call to {call.name}", _joined(_walk_value, call.arguments))


def _rebuilt(message: Message, outgoing: Iterator[str]) -> Message:
    content = next(outgoing)
    calls = tuple(
        call.model_copy(update={"arguments": _parted(_walk_value, call.arguments, next(outgoing))})
        for call in message.tool_calls
    )
    return message.model_copy(update={"content": content, "tool_calls": calls})


def _definitions(tools: Sequence[Tool]) -> tuple[Tool, ...]:
    return tuple(
        {key: tool[key] for key in ("name", "description", "parameters")} for tool in tools
    )


Change = Callable[[str], str]
Walk = Callable[[Any, Change], Any]


def _joined(walk: Walk, value: Any) -> str:
    """The strings of a JSON value as one text, so that each is read beside its key."""
    leaves: list[str] = []

    def collect(leaf: str) -> str:
        leaves.append(leaf.replace(DIVIDER, "\n"))
        return leaf

    walk(value, collect)
    return DIVIDER.join(leaves)


def _parted(walk: Walk, value: Any, text: str) -> Any:
    """`value` with its strings taken from `text`, which is `_joined` after shielding."""
    leaves = iter(text.split(DIVIDER))
    return walk(value, lambda _: next(leaves))


def _walk_value(value: Any, change: Change) -> Any:
    match value:
        case str():
            return change(value)
        case bool() | None:
            return value
        case int() | float():
            changed = change(str(value))
            return value if changed == str(value) else changed
        case dict():
            return {
                change(f"{key}:").removesuffix(":"): _walk_value(item, change)
                for key, item in value.items()
            }
    return [_walk_value(item, change) for item in value]


def _walk_schema(value: Any, change: Change) -> Any:
    """Names and types are the tool's own vocabulary. What it says about them may be anyone's."""
    match value:
        case {"properties": dict(properties), **rest}:
            walked = {name: _walk_schema(item, change) for name, item in properties.items()}
            return _walk_schema(rest, change) | {"properties": walked}
        case dict():
            return {
                key: (_walk_value if key in _PROSE_IN_SCHEMA else _walk_schema)(item, change)
                for key, item in value.items()
            }
        case list() | tuple():
            return [_walk_schema(item, change) for item in value]
    return value


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
