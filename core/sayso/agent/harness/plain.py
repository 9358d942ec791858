"""Values that code can tell by their form, for the fields that programs' own tools often have."""

import re
from collections.abc import Sequence

from sayso.agent.harness.assigning import Options
from sayso.agent.harness.fields import Field
from sayso.agent.harness.requests import Candidate, Request
from sayso.agent.harness.spelling import wants_a_zone, zones_in
from sayso.agent.wording import EMAIL

Span = tuple[int, int]

_WANTS_A_PATH = re.compile(r"\b(?:path|dir|directory|folder|cwd)$")
_PATH = re.compile(r"""(?<![^\s"'“(])(?:~?/|\.\.?/|[A-Za-z]:\\)[^\s"'”]*[^\s"'”.,;:?!)]""")
_CLOCK = re.compile(r"(?i)\b(?:[01]\d|2[0-3]):[0-5]\d\b(?!:| ?[ap]\.?m)")
_WANTS_A_REVISION = re.compile(r"\b(?:revision|sha|hash|commit(?: id)?)$")
_REVISION = re.compile(r"\b(?:(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b|HEAD(?:[~^]\d*)?)")
_WANTS_AN_ADDRESS = re.compile(r"^(?:to|cc|bcc)$|\b(?:recipient|e ?mail)(?: address)?$")
_ADDRESS = re.compile(rf"(?<![\w.+-]){EMAIL}")
_SURE = 6.0


def with_plain_values(request: Request, options: Options) -> Options:
    """A path, a time zone or the like goes to a field that wants one, and to no other."""
    own = {field: _spans_for(field, request) for field in options}
    taken = [span for spans in own.values() for span in spans]
    result = {}
    for field, found in options.items():
        plain = [_favoured(request, span, found) for span in own[field]]
        others = [each for each in found if not each.touches(taken)]
        result[field] = [*(each for each in plain if field.accepts(each.value)), *others]
    return result


def plain_values_taken(request: Request, options: Options) -> int:
    """How many of the request's plain values a tool has a field for."""
    own = [spans for field in options if (spans := _spans_for(field, request))]
    return min(len(own), len({span for spans in own for span in spans}))


def _spans_for(field: Field, request: Request) -> list[Span]:
    text = request.text
    if field.kind != "text" or field.item:
        return []
    if wants_a_zone(field):
        return zones_in(text)
    if "HH:MM" in field.description and "YY" not in field.description:
        return [found.span() for found in _CLOCK.finditer(text)]
    if _WANTS_AN_ADDRESS.search(field.name):
        return [found.span() for found in _ADDRESS.finditer(text)]
    if _WANTS_A_REVISION.search(field.name):
        return [found.span() for found in _REVISION.finditer(text)]
    if not _WANTS_A_PATH.search(field.name):
        return []
    quoted = [span for span in request.quoted if _PATH.match(text, span[0])]
    bare = (found.span() for found in _PATH.finditer(text))
    return [*quoted, *(span for span in bare if not any(a <= span[0] < b for a, b in quoted))]


def _favoured(request: Request, span: Span, found: Sequence[Candidate]) -> Candidate:
    """The matcher's opinion still counts a little, to tell a source from a target."""
    known = next((each for each in found if each.spans == (span,)), None)
    opinion = max(known.evidence.get("match", 0.0), -_SURE) if known else -_SURE
    evidence = {"match": _SURE + opinion / 2, "shaped": 1.0, "text": 1.0}
    return Candidate(request.text[slice(*span)], (span,), evidence)
