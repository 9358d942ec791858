"""The only way in which a claim meets the world. Nothing here can write, click or send."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sayso.errors import SaysoError
from sayso.events import Finding, Verdict
from sayso.tools import disk
from sayso.tools.content import Missing, read_bytes
from sayso.tools.documents import parse_document
from sayso.tools.tables import NoTable, Table, parse_table
from sayso.tools.web.page import Page
from sayso.tools.wording import counted, quoted
from sayso.tools.workspace import Workspace

Seen = tuple[bool | None, str]
"""Whether a claim holds, or None if there is no telling, and what was seen."""


@dataclass(frozen=True)
class File:
    path: Path
    content: bytes | None = None
    """A version of it to read, in place of what is on the disk."""


class Probes:
    """Reads only where `workspace` allows, and pages only through `peek`, which sends nothing."""

    def __init__(self, workspace: Workspace, peek: Callable[[str], Page] | None = None) -> None:
        self._workspace = workspace
        self._peek = peek

    def name(self, path: Path) -> str:
        return self._workspace.display(path)

    def exists(self, path: Path) -> bool:
        return os.path.lexists(self._workspace.resolve(path.parent) / path.name)

    def is_spelt(self, path: Path) -> bool:
        """Like `exists`, minding letter case even where the disk does not."""
        return self.exists(path) and any(
            each.name == path.name for each in self.listing(path.parent)
        )

    def listing(self, folder: Path) -> list[Path]:
        return sorted(self._workspace.resolve(folder).iterdir())

    def digest(self, path: Path) -> str:
        return disk.content_digest(self._workspace.resolve(path))

    def content(self, file: File) -> bytes:
        path = self._workspace.resolve(file.path)
        return read_bytes(path) if file.content is None else file.content

    def lines(self, file: File) -> list[str]:
        text = parse_document(file.path, self.content(file)).text
        return [" ".join(line.split()) for line in text.splitlines() if line.strip()]

    def table(self, file: File) -> Table | None:
        try:
            return parse_table(file.path, self.content(file))
        except NoTable:
            return None

    def page(self, url: str) -> Page:
        if self._peek is None:
            raise SaysoError("There is no browser to load the page in.")
        page = self._peek(url)
        if page.trouble or page.status >= 400:
            cause = page.trouble.text if page.trouble else f"It answered with {page.status}."
            raise SaysoError(f"{url} could not be loaded. {cause}")
        return page


class Claim(Protocol):
    def statement(self, probes: Probes) -> str: ...

    def probe(self, probes: Probes) -> Seen: ...


def finding(claim: Claim, probes: Probes) -> Finding:
    """A file that is missing refutes a claim about it. One that cannot be read proves nothing."""
    holds: bool | None
    try:
        holds, evidence = claim.probe(probes)
    except Missing:
        holds, evidence = False, "The file is not there."
    except SaysoError as error:
        holds, evidence = None, str(error)
    except OSError as error:
        holds, evidence = None, f"{error.strerror or error}."
    return Finding(
        claim=claim.statement(probes),
        result="unchecked" if holds is None else "verified" if holds else "failed",
        evidence=evidence,
    )


def check(claims: Iterable[Claim], probes: Probes) -> Verdict:
    """Probe each claim. It needs no task, store or model."""
    return Verdict.of(finding(claim, probes) for claim in claims)


@dataclass(frozen=True)
class Unprovable:
    claim: str
    why: str

    def statement(self, probes: Probes) -> str:
        return self.claim

    def probe(self, probes: Probes) -> Seen:
        return None, self.why


def sample(lines: Iterable[str], noun: str = "line") -> str:
    """The first of some lines, with a count of the rest."""
    first, *rest = lines
    return quoted(first, 120) + (f" and {counted(len(rest), f'other {noun}')}" if rest else "")
