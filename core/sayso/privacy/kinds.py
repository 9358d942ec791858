"""The kinds of personal detail, and what may happen to each."""

from dataclasses import dataclass

IDENTIFIERS = ("person", "email", "phone", "address", "url", "handle", "number", "secret")
"""Never sent unless the user says so."""

CIRCUMSTANCES = ("place", "organization", "date")
"""They narrow down who is meant, but a question can turn on them."""

ATTRIBUTES = (
    "age",
    "health",
    "money",
    "job",
    "education",
    "family",
    "origin",
    "belief",
    "orientation",
    "appearance",
)

ROUTED = CIRCUMSTANCES + ATTRIBUTES
"""The kinds whose fate the policy decides."""

MARKED = "private"
"""Text that the user chose to hide."""

KINDS = (*IDENTIFIERS, *ROUTED, MARKED)


@dataclass(frozen=True, order=True)
class Span:
    """A detail that was found, in code points."""

    start: int
    end: int
    kind: str

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True)
class Text:
    label: str
    content: str
    may_withhold: bool = False
    """Whether whole sentences of it may stay on the device."""
