"""Turns whatever a tool returns into a short text."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mcp.types import CallToolResult, ContentBlock

MOST_CHARACTERS = 4000
_DEEPEST = 8


@dataclass(frozen=True)
class Returned:
    text: str
    is_error: bool = False


def returned(result: "CallToolResult") -> Returned:
    parts = [_text(block) for block in result.content]
    if not parts and result.structured_content is not None:
        parts = [json.dumps(result.structured_content)]
    whole = "\n".join(parts).strip()
    text = "\n".join(map(_readable, parts)).strip()
    if len(text) > MOST_CHARACTERS:
        text = (
            f"{text[:MOST_CHARACTERS]}…\n(Cut short: it returned {len(whole):,} characters. "
            "Ask for less to see the rest.)"
        )
    return Returned(text.encode("utf-8", "replace").decode(), result.is_error)


def in_lines(value: Any) -> str:
    """JSON as people read it: a line for each value, after its name."""
    return "\n".join(_lines(value, 0))


def _text(block: "ContentBlock") -> str:
    match block.type:
        case "text":
            return block.text
        case "resource_link":
            return f"{block.name}: {block.uri}"
        case "resource":
            return str(
                getattr(block.resource, "text", f"(A file, not shown: {block.resource.uri})")
            )
    return f"(Some {block.mime_type} data, not shown.)"


def _readable(text: str) -> str:
    try:
        value = json.loads(text) if len(text) < 50 * MOST_CHARACTERS else None
    except (ValueError, RecursionError):
        return text
    return in_lines(value) if value and isinstance(value, dict | list) else text


def _lines(value: Any, depth: int) -> Iterator[str]:
    indent = "  " * depth
    is_list = isinstance(value, list)
    for name, each in enumerate(value, 1) if is_list else value.items():
        label = f"{indent}{name}{'.' if is_list else ':'}"
        if each and isinstance(each, dict | list) and depth < _DEEPEST:
            yield label
            yield from _lines(each, depth + 1)
        else:
            text = each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)
            # Indented, so that no value can pass for a line of its own.
            yield f"{label} " + f"\n{indent}  ".join(text.splitlines())
