"""Labelled text, and the public sets read as such."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sayso.errors import InputError
from sayso.privacy.kinds import Span

_CAPID_KINDS = {
    "name": "person",
    "code": "number",
    "location": "place",
    "datetime": "date",
    "finance": "money",
    "occupation": "job",
    "relationship": "family",
    "demographic": "origin",
    "sexual orientation": "orientation",
}
_ASQ_KINDS = {
    "NAME": "person",
    "GEOGRAPHIC_LOCATION": "place",
    "DATE": "date",
    "PHONE_NUMBER": "phone",
    "FAX_NUMBER": "phone",
    "EMAIL_ADDRESS": "email",
}
_INSTITUTION = re.compile(
    r"\b(?:Universit|Institut|Hospital|Clinic|Medical|Cent(?:er|re)|Health|Academy|Memorial)"
    r"|\w (?:College|General|Med)\b"
)


@dataclass(frozen=True)
class Example:
    source: str
    text: str
    spans: tuple[Span, ...] = ()
    question: str | None = None
    needed: frozenset[Span] = frozenset()
    """The spans that the answer needs."""
    is_document: bool = False
    """The request is about the whole text, so it needs every word that is no identifier."""

    def with_question_inside(self, first: bool) -> "Example":
        """The same request, typed as one message."""
        if not self.question:
            return self
        if not first:
            return replace(self, text=f"{self.text} {self.question}", question=None)
        by = len(self.question) + 2
        moved = {span: Span(span.start + by, span.end + by, span.kind) for span in self.spans}
        return replace(
            self,
            text=f"{self.question}\n\n{self.text}",
            question=None,
            spans=tuple(moved.values()),
            needed=frozenset(moved[span] for span in self.needed),
        )


def rows(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as JSON Lines: {error}") from error


def capid(path: Path) -> Iterator[Example]:
    for row in rows(path):
        spans, needed = [], []
        for value, label in row["piis"].items():
            found = _mentions(row["context"], value, _CAPID_KINDS.get(label["type"], label["type"]))
            spans += found
            needed += found if label["relevance"] == "1" else []
        yield Example("capid", row["context"], tuple(spans), row["question"], frozenset(needed))


def asq_phi(path: Path) -> Iterator[Example]:
    """The even rows. The odd ones are kept for measuring."""
    for row in rows(path)[::2]:
        spans = [
            span
            for detail in row["details"]
            for span in _mentions(
                row["text"],
                re.sub(r"^(?:Dr|Mrs?|Ms)\.? ", "", detail["value"]),
                _ASQ_KINDS.get(detail["kind"], "number"),
            )
        ]
        yield Example("asq", row["text"], tuple(spans), is_document=True)


def _mentions(text: str, value: str, kind: str) -> list[Span]:
    """Where `value` stands, under the nearest of the shield's kinds."""
    if kind == "person" and not re.fullmatch(r"\S{2,}(?: \S+){0,3}", value):
        return []
    if kind == "number" and "@" in value:
        kind = "email"
    elif kind == "money" and re.search(r"\d{9}", value):
        kind = "number"
    elif kind == "place" and re.match(r"\d+ \w+ \w+", value):
        kind = "address"
    elif kind in ("place", "education") and _INSTITUTION.search(value):
        kind = "organization"
    pattern = rf"(?<!\w){re.escape(value)}(?!\w)"
    return [Span(*match.span(), kind) for match in re.finditer(pattern, text)]
