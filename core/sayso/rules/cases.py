"""An action, taken apart into the single things that it does, to each of which a rule may apply."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from sayso.errors import SaysoError
from sayso.rules.actions import Action, Deed
from sayso.rules.money import sums_in
from sayso.rules.places import short_name
from sayso.tools.documents import READABLE, read_document

ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_ADDRESSED = re.compile(r"(?im)^\W*(?:to|b?cc|(?:send|forward) to|recipients?)\b[^:\n]{0,20}:(.*)")
_OPENING = 400


@dataclass(frozen=True)
class Case:
    action: Action
    deeds: frozenset[Deed]
    path: Path | None = None
    into: Path | None = None
    recipient: str = ""
    entry: Path | None = None
    """The one of the action's paths that `path` is, or lies in."""

    @property
    def subject(self) -> Path | None:
        return self.path or self.into

    @property
    def label(self) -> str:
        """What it is about, in a few words."""
        action = self.action
        name = short_name(self.subject, 1) if self.subject else ""
        return self.recipient or name or action.site or action.destination or action.summary

    def arriving(self) -> "Case":
        """A copy or a move, seen from where it lands."""
        return replace(self, deeds=frozenset({"create"}), path=self.into)

    def evidence(self, *, opens: bool) -> str:
        """What a model is shown of it."""
        action, path = self.action, self.subject
        if path is None:
            return _gist(action)[:_OPENING]
        is_new = "create" in self.deeds and not action.into
        text = action.text if is_new else text_of(path) or "" if opens else ""
        name = re.sub(r"[/_-]+", " ", short_name(path.with_name(path.stem) if path.name else path))
        return f"{name}. {' '.join(text[:_OPENING].split())}".strip()


def cases_of(action: Action) -> list[Case]:
    written = addressees(action.text) if action.leaves and not action.to_model else []
    recipients = dict.fromkeys([*action.recipients, *written])
    deeds = set(action.does)
    if action.leaves:
        deeds |= {"send", "mail"} if recipients else {"send"}
    if action.site and not action.to_model and not action.destination:
        deeds.add("visit")
    pairs = list(zip_longest(action.paths, action.into)) or [(None, None)]
    return [
        Case(action, frozenset(deeds), path, into, recipient, entry)
        for entry, target in pairs
        for path, into in _with_contents(entry, target, deeds)
        for recipient in recipients or [""]
    ]


def addressees(text: str) -> list[str]:
    """The addresses on a message's or a form's "To" and "Cc" lines."""
    return [found for line in _ADDRESSED.findall(text) for found in ADDRESS.findall(line)]


def text_of(path: Path) -> str | None:
    """What a file says: nothing if it is no document, and None if it is one that will not open."""
    try:
        status = path.stat()
    except OSError:
        return ""
    is_document = path.suffix.lower() in READABLE and path.is_file()
    return _text(path, status.st_mtime_ns, status.st_size) if is_document else ""


@lru_cache(maxsize=256)
def _text(path: Path, *_stamp: int) -> str | None:
    try:
        return read_document(path).text
    except SaysoError:
        return None


def _gist(action: Action) -> str:
    """Without the words that every action of its kind has, which would make them all alike."""
    if action.does == ("visit",):
        return re.sub(r"^\w+://(?:www\.)?|\?.*", "", action.site)
    lines = action.text.splitlines()
    if action.destination and not action.to_model:
        return " ".join([action.tool.replace("_", " "), *lines])
    goods = [line for line in lines if line.startswith("Item: ") or sums_in(line)]
    return " ".join(goods if "buy" in action.does and goods else lines) or action.summary


def _with_contents(
    path: Path | None, into: Path | None, deeds: set[Deed]
) -> Iterator[tuple[Path | None, Path | None]]:
    """What happens to a folder happens to all that it holds."""
    yield path, into
    if path and deeds & {"delete", "move", "rename", "copy"} and not path.is_symlink():
        for folder, subfolders, files in os.walk(path):
            for each in (Path(folder, name) for name in (*subfolders, *files)):
                yield each, into / each.relative_to(path) if into else None
