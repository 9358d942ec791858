"""What a step is about to do, in the terms that rules are checked against."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Deed = Literal[
    "read", "create", "change", "copy", "move", "rename", "delete",
    "visit", "type", "submit", "buy", "download", "send", "mail", "call", "write",
]  # fmt: skip


@dataclass(frozen=True)
class Action:
    """Filled in by code from what will really happen, never from a model's account of it."""

    tool: str
    """A built-in tool's name, or a server's own name for its tool."""
    does: tuple[Deed, ...]
    summary: str
    """In a line, as the user would be told."""
    paths: tuple[Path, ...] = ()
    """The files and folders that it reads, changes, takes away, or sends the contents of."""
    into: tuple[Path, ...] = ()
    """Where copied, moved and downloaded files land, in the order of `paths`."""
    site: str = ""
    """The address of the page or the server."""
    destination: str = ""
    """The name of the remote model or the tool server."""
    amounts: tuple[str, ...] = ()
    """What it would spend, as written: "£42.50". The largest counts."""
    recipients: tuple[str, ...] = ()
    """Addresses that it writes to. Those in a form's "To" or "Cc" count without being here."""
    text: str = ""
    """What it writes, types or sends. A form's values come one a line, as "Label: value"."""
    leaves: bool = False
    """Whether `text` goes off this machine."""
    details: frozenset[str] | None = None
    """The shield's kinds of detail that `text` holds, where it has been through the shield."""
    to_model: bool = False
    """Whether `destination` is a remote model."""
