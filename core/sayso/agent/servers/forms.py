"""Asks the user for the values that a JSON Schema wants, one question for each."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from sayso.agent.harness import Tool
from sayso.agent.harness.fields import Field, Path, assemble, fields_of
from sayso.agent.harness.filling import wanted
from sayso.agent.harness.spelling import respelled
from sayso.agent.pauses import numbered, respond
from sayso.agent.work import Work
from sayso.events import CANCEL, SKIP, Decision
from sayso.tools.wording import quoted

_MOST_OPTIONS = 12
_A_FOLDER = re.compile(r"\b(?:repo\w*|folder|dir\w*|root|cwd)\b")
_A_CREDENTIAL = re.compile(
    r"\b(?:pass(?:word|phrase|code)|secret|(?:api|access|private|auth) (?:key|token)|pin|otp|cv[vc]"
    r"|card number|(?:one time|verification|security) code)\b|^token\b"
)


def asks_for_a_credential(form: Tool) -> bool:
    about = (f"{each.name} {each.schema.get('title', '')}".lower() for each in fields_of(form))
    return any(map(_A_CREDENTIAL.search, about))


def completed(
    work: Work,
    form: Tool,
    known: Mapping[Path, Any],
    opening: str,
    why: str,
    *,
    every_field: bool = False,
    binds: str = "",
) -> dict[str, Any]:
    """`known`, with each required value that it lacks. `every_field` offers the others too."""
    values = dict(known)
    for field in fields_of(form):
        if field.path in values or not (field.required or every_field):
            continue
        offers = _offers(work, field)
        question = Decision(
            kind="question",
            prompt=f"{opening} {wanted(field)}",
            why=why,
            options=(*numbered(list(offers)), *([] if field.required else [SKIP]), CANCEL),
            binds=binds,
        )
        values |= _answer(work, question, field, offers)
    return assemble(form, values)


def _answer(
    work: Work, question: Decision, field: Field, offers: Mapping[str, Any]
) -> dict[Path, Any]:
    while (response := respond(work, question)).option != SKIP:
        typed = response.answer.text
        # "2" typed for a number is that number, and not the second suggestion.
        if response.option and not (typed and not field.choices):
            return {field.path: offers[response.option.label]}
        for value in _readings(work, field, (typed or "").strip()):
            if field.accepts(value):
                return {field.path: value}
        why = f"{quoted(typed or '')} does not fit. It takes {_kind(field)}."
        question = question.model_copy(update={"why": why})
    return {}


def _offers(work: Work, field: Field) -> dict[str, Any]:
    """The values to pick from, by their labels."""
    if choices := field.choices:
        labels = [field.label(each) if isinstance(each, bool) else str(each) for each in choices]
        return dict(zip(labels[:_MOST_OPTIONS], choices, strict=False))
    offers = [field.schema["default"]] if field.schema.get("default") not in (None, "") else []
    if _A_FOLDER.search(field.name):
        work.note_sources(folders := work.workspace.folders[:_MOST_OPTIONS])
        offers += map(str, folders)
    return {str(each): each for each in offers if field.accepts(each)}


def _readings(work: Work, field: Field, words: str) -> Iterator[Any]:
    """What the words could mean, the most faithful first."""
    yield from (each for each in field.choices if str(each).casefold() == words.casefold())
    if field.type == "string":
        yield respelled(work.step, field, words)
    with contextlib.suppress(ValueError, RecursionError):
        number = re.fullmatch(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?", words)
        yield json.loads(words.replace(",", "") if number else words, parse_constant=str)
    if item := field.item:
        parts = [part for part in re.split(r"\s*(?:[,;\n]|\band\b)\s*", words) if part]
        yield [next(filter(item.accepts, _readings(work, item, part)), part) for part in parts]
    yield words


def _kind(field: Field) -> str:
    if field.single.choices:
        return "one of: " + ", ".join(map(field.single.label, field.single.choices[:40]))
    kinds = {"integer": "a whole number", "number": "a number", "array": "a list, with commas"}
    limits = ("minimum", "maximum", "minLength", "maxLength", "pattern")
    said = [f"{name} {field.schema[name]}" for name in limits if name in field.schema]
    kind = kinds.get(field.type, "JSON" if field.type == "object" else "text")
    return f"{kind} ({', '.join(said)})" if said else kind
