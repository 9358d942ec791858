"""Gives each field one of its candidates, weighing the call as a whole."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sayso.agent.harness.fields import Field
from sayso.agent.harness.requests import Candidate
from sayso.agent.harness.weights import Evidence, weigh

Options = Mapping[Field, Sequence[Candidate]]

_BEAM = 48


@dataclass(frozen=True)
class Assignment:
    given: dict[Field, Candidate] = field(default_factory=dict)
    missing: tuple[Field, ...] = ()
    """The required fields that the request does not give."""
    evidence: Evidence = field(default_factory=dict)
    score: float = 0.0


def assignments(options: Options, weights: Evidence) -> list[Assignment]:
    """The best ways to fill the fields, best first."""
    beam = [Assignment()]
    for each, candidates in options.items():
        steps = [
            (so_far.score + weigh(evidence, weights), so_far, candidate, evidence)
            for so_far in beam
            for candidate in candidates
            if not _is_taken(so_far, each, candidate)
            for evidence in [_in_context(so_far, each, candidate)]
        ]
        steps.sort(key=lambda step: -step[0])
        beam = [_extended(each, *step) for step in steps[:_BEAM]]
    return beam


def left_out(field: Field) -> Candidate:
    """What stands when the request gives no value: a required field's default, or nothing."""
    default = field.schema.get("default")
    if field.required and default is not None and field.accepts(default):
        return Candidate(default)
    if not field.required:
        return Candidate(None)
    return Candidate(None, evidence={"missing": 1.0, f"missing_{field.kind}": 1.0})


def _is_taken(so_far: Assignment, field: Field, candidate: Candidate) -> bool:
    """To use the same words for two values is to invent one. An enum may echo them, though."""
    return field.kind != "choice" and any(
        at.kind != "choice" and candidate.touches(other.spans) for at, other in so_far.given.items()
    )


def _in_context(so_far: Assignment, field: Field, candidate: Candidate) -> Evidence:
    if candidate.value is None and field.required and not so_far.missing:
        return candidate.evidence | {"first_missing": 1.0}
    if not candidate.spans:
        return candidate.evidence
    shared = sum(candidate.touches(other.spans) for other in so_far.given.values())
    # People tend to give values in the order in which a tool lists them.
    alike = [other for at, other in so_far.given.items() if at.kind == field.kind and other.spans]
    swapped = sum(other.spans[0] > candidate.spans[0] for other in alike)
    return candidate.evidence | {"shared": shared, f"swapped_{field.kind}": swapped}


def _extended(
    field: Field, score: float, so_far: Assignment, candidate: Candidate, evidence: Evidence
) -> Assignment:
    total = Counter(so_far.evidence)
    total.update(evidence)
    if candidate.value is not None:
        return Assignment(so_far.given | {field: candidate}, so_far.missing, total, score)
    return Assignment(so_far.given, so_far.missing + (field,) * field.required, total, score)
