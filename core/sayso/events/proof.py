"""What was found by looking at the real state once the work was thought done."""

from collections.abc import Iterable
from typing import Literal, Self

from sayso.events.base import BaseEvent, Record

Truth = Literal["verified", "failed", "unchecked"]

REWARDS: dict[Truth, float] = {"verified": 1.0, "failed": -1.0, "unchecked": 0.0}
_HEADINGS: dict[Truth, str] = {
    "verified": "Verified",
    "failed": "Failed its check",
    "unchecked": "Could not check",
}
_MARKS: dict[Truth, str] = {"verified": "✓", "failed": "✗", "unchecked": "?"}


class Finding(Record):
    claim: str
    """What would be true if the request had been met."""
    result: Truth
    evidence: str
    """What the probe saw."""
    step: int = 0
    """The step whose work it judges."""


class Verdict(BaseEvent):
    type: Literal["verdict"] = "verdict"
    result: Truth
    reward: float
    findings: tuple[Finding, ...] = ()

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> Self:
        """One failure fails it. It is verified only if there are findings, and every one holds."""
        found = tuple(findings)
        results = {each.result for each in found}
        result: Truth = "verified" if results == {"verified"} else "unchecked"
        if "failed" in results:
            result = "failed"
        return cls(result=result, reward=REWARDS[result], findings=found)

    @property
    def heading(self) -> str:
        return _HEADINGS[self.result]

    @property
    def gist(self) -> str:
        """What was seen, for the finding that decided it."""
        return next((each.evidence for each in self.findings if each.result == self.result), "")

    @property
    def report(self) -> str:
        return "\n".join(f"{_MARKS[f.result]} {f.claim}\n   {f.evidence}" for f in self.findings)


def standing_verdict(events: Iterable[BaseEvent], *, is_done: bool) -> Verdict | None:
    """The last verdict among these. Work that is done with none had nothing that can be checked."""
    verdicts = [event for event in events if isinstance(event, Verdict)]
    return verdicts[-1] if verdicts else Verdict.of(()) if is_done else None


class Looked(BaseEvent):
    """A page that lists past orders, before a submit, so that none of them passes for the new."""

    type: Literal["looked"] = "looked"
    url: str
    lines: tuple[str, ...]
    """A digest of each line."""
