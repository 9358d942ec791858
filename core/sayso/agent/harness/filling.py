"""Fills one tool's arguments from a request. Whatever it gives fits the tool's schema."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from jsonschema import ValidationError

from sayso.agent.harness.assigning import Assignment, Options, left_out
from sayso.agent.harness.candidates import candidates_for, offered_choices
from sayso.agent.harness.drafts import draft
from sayso.agent.harness.fields import Field, Path, assemble
from sayso.agent.harness.matcher import Matcher, field_pair
from sayso.agent.harness.requests import Candidate, Request
from sayso.agent.harness.spelling import respelled
from sayso.agent.harness.suggestion import Caller
from sayso.agent.harness.tools import Tool, spoken


@dataclass(frozen=True)
class Filled:
    arguments: dict[str, Any]
    lacking: list[str]
    """In plain words, each thing that the user has yet to give. With none, the call is valid."""


def options_for(matcher: Matcher, request: Request, tool: Tool, fields: Sequence[Field]) -> Options:
    """What each field could be, as far as code and the matcher can tell."""
    pairs = [
        field_pair(tool, each, request.text, offered_choices(each, request)) for each in fields
    ]
    options = {}
    for field, match in zip(fields, matcher.match(pairs), strict=True):
        found = candidates_for(field, request, match)
        if field.kind == "structure" and not found and (field.required or match.is_given):
            found = [_UNWRITTEN]
        found = [each.noting(optional=not field.required) for each in found]
        options[field] = [*found, left_out(field)]
    return options


def with_draft(
    caller: Caller, request: Request, tool: Tool, options: Options, whole: bool
) -> Options:
    """Add what the model writes: for the `whole` call, or only for what code cannot build."""
    unwritten = dict.fromkeys(field.path[0] for field in options if _is_unwritten(options[field]))
    written = draft(caller, request.text, tool) if whole and options else {}
    for name in unwritten:
        written |= {} if name in written else draft(caller, request.text, tool, only=name)
    return {
        field: list(_joined(field, options[field], _grounded(field, written, request), whole))
        for field in options
    }


def spelled(caller: Caller, assignment: Assignment) -> dict[Path, Any]:
    return {field.path: _spelled(caller, field, c) for field, c in assignment.given.items()}


def finished(caller: Caller, tool: Tool, assignment: Assignment) -> Filled:
    arguments = assemble(tool, spelled(caller, assignment))
    lacking = [wanted(field) for field in assignment.missing]
    if lacking or tool.validator.is_valid(arguments):
        return Filled(arguments, lacking)
    # Each value fits its own field, so a rule about several of them is broken.
    errors = list(tool.validator.iter_errors(arguments))
    return Filled(arguments, list(dict.fromkeys(_unmet(error) for error in errors)))


_UNWRITTEN = Candidate(..., evidence={"match": 1.0})
"""Holds the place of a structure until the model is asked to write it."""


def _is_unwritten(candidates: Sequence[Candidate]) -> bool:
    return candidates[0].value is ...


def _joined(
    field: Field, found: Sequence[Candidate], written: Any, whole: bool
) -> Iterator[Candidate]:
    """The candidates, with the one that the model also wrote marked."""
    matches = [_same(each.value, written) for each in found]
    for each, is_written in zip(found, matches, strict=True):
        if each.value is not ...:
            mark = "drafted" if written is not None else "undrafted"
            yield each.noting(**{mark: 1.0}) if is_written and whole else each
    if written is not None and not any(matches):
        evidence = {"match": 1.0} if field.kind == "structure" else {"only_drafted": 1.0}
        yield Candidate(written, evidence=evidence)


def _same(one: Any, other: Any) -> bool:
    return one is not ... and (one == other or json.dumps(one).lower() == json.dumps(other).lower())


def _grounded(field: Field, written: Any, request: Request) -> Any:
    """The model's value for a field, without whatever the request does not say."""
    for name in field.path:
        written = written.get(name) if isinstance(written, dict) else None
    # The user may put a member of an enum in any words, so the matcher is left to judge it.
    value = written if field.kind == "choice" else _pruned(written, request)
    return value if value is not None and field.accepts(value) else None


def _pruned(value: Any, request: Request) -> Any:
    if isinstance(value, dict):
        kept = {name: _pruned(each, request) for name, each in value.items()}
        return {name: each for name, each in kept.items() if each is not None} or None
    if isinstance(value, list):
        items = [_pruned(each, request) for each in value]
        return [each for each in items if each is not None] or None
    if isinstance(value, str):
        return value if request.find(value) or request.find(spoken(value)) else None
    if isinstance(value, bool):
        return value
    said = (n.value * scale for n in request.numbers for scale in (1, 0.01 if n.unit == "%" else 1))
    return value if value is not None and any(abs(value - each) < 1e-9 for each in said) else None


def _spelled(caller: Caller, field: Field, candidate: Candidate) -> Any:
    if field.kind != "text" or not candidate.spans:
        return candidate.value
    items = candidate.value if field.item else [candidate.value]
    items = [respelled(caller, field, each) if isinstance(each, str) else each for each in items]
    value = items if field.item else items[0]
    return value if field.accepts(value) else candidate.value


def wanted(field: Field) -> str:
    meaning = re.split(r"(?<!e\.g)(?<!i\.e)\. ", field.description)[0].rstrip(". ")
    choices = ", ".join(map(str, field.single.choices)) if len(field.single.choices) < 9 else ""
    notes = [note for note in (meaning, choices and f"one of: {choices}") if note]
    return f"{field.name} ({'; '.join(notes)})" if notes else field.name


def _unmet(error: ValidationError) -> str:
    reasons = [each.message for each in error.context or ()] or [error.message]
    where = " ".join(spoken(str(part)) for part in error.absolute_path) or "more detail"
    return f"{where} ({', or '.join(dict.fromkeys(reasons))})"
