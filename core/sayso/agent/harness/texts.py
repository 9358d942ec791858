"""The runs of a request's words that could be the value of a text field."""

import json
import re
from collections.abc import Iterator
from itertools import islice

import torch

from sayso.agent.harness import dates
from sayso.agent.harness.fields import Field
from sayso.agent.harness.matcher import Match, Span
from sayso.agent.harness.requests import QUOTED, Candidate, Request, stems
from sayso.agent.wording import EMAIL

_MOST_SPANS = 6
_MORE_THAN_A_CITY = re.compile(r"(?i:state|country)|[a-z], [A-Z]")
_PLACE = re.compile(r"(?i)address|location")
_SHAPES = {
    r"\b(e ?mail( address)?$|email address)": rf"(?<![\w.+-]){EMAIL}",
    r"\b(url|uri)$": r"""\b(?:\w+://|www\.)[^\s'"<>]*[^\s'"<>.,;?!)]""",
}
"""How a field says that it wants a kind of value which code can recognise, and that kind."""
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ('"', '"'), ("“", "”"))


def texts(field: Field, request: Request, match: Match) -> Iterator[Candidate]:
    listed = {
        span: example
        for example in _examples(field)
        if (span := request.find(example.split(",")[0]))
    }
    about, seen = stems(f"{field.name} {field.description.split('.')[0].split(',')[0]}"), set()
    is_city_alone = "city" in field.name and not _MORE_THAN_A_CITY.search(field.description)
    is_place = bool(_PLACE.search(f"{field.name} {field.description}")) and not is_city_alone
    shaped = _shaped(field, request)
    moments = dates.moments_in(request.text) if dates.form_of(field) else ()
    likeliest = _likeliest_spans(request, match, bool(field.item))
    for span in (*likeliest, *request.quoted, *listed, *(shaped or ()), *moments):
        tokens, words = match.tokens(span), request.text[slice(*span)]
        if span in seen or tokens is None:
            continue
        seen.add(span)
        is_quoted = span in request.quoted
        value = dates.rewritten(field, listed.get(span, words), request.text, request.today)
        is_unformed = value is None
        if is_unformed and "format" not in field.single.schema:
            value = words
        evidence = {
            "unformed": float(is_unformed or (shaped is not None and span not in shaped)),
            "shaped": float(span in (shaped or ())),
            "article": float(words.startswith(("the ", "a ", "an ", "my ")) and not is_quoted),
            "ends_in_the_name": float(" " in words and _is_in(words.split()[-1], about)),
            "more_than_a_city": float("," in words and is_city_alone),
            "match": float(match.spans[tokens] - match.absent),
            "text": 1.0,
            "quoted": float(is_quoted),
            "example": float(span in listed),
            "only_the_name": float(_is_in(words, stems(field.name))),
            "cuts_a_name": float(_cuts_a_name(request.text, span)),
            "cuts_a_place": float(is_place and _cuts_a_place(request.text, span)),
            "only_today": float(request.dates_itself(span)),
            "after_a_name": float(words[:1].islower() and _follows_a_name(request.text, span)),
        }
        fitting = filter(field.single.accepts, _forms(field, value)) if value else ()
        yield from (Candidate(each, (span,), evidence) for each in islice(fitting, 1))


def _shaped(field: Field, request: Request) -> list[Span] | None:
    """Where the request has addresses of the kind that the field wants, if it wants one."""
    signs = field.name, field.single.schema.get("format", ""), field.description.lower()[:24]
    for sign, shape in _SHAPES.items():
        if any(re.search(sign, each) for each in signs):
            return [found.span() for found in re.finditer(shape, request.text)]
    return None


def _forms(field: Field, words: str) -> Iterator[object]:
    """The ways to hand the words over, the most faithful first."""
    if field.single.type == "any" and re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", words):
        yield json.loads(words)
    yield from (words, words.upper(), words.lower())


def _likeliest_spans(request: Request, match: Match, many: bool) -> list[Span]:
    """Whole words only, with no bracket or quotation mark left open."""
    text, offsets = request.text, match.offsets
    if not offsets:
        return []
    opens = torch.tensor([not text[max(a - 1, 0) : a + 1].isalnum() or not a for a, _ in offsets])
    closes = torch.tensor([not text[b - 1 : b + 1].isalnum() or b == len(text) for _, b in offsets])
    table = match.spans.masked_fill(~(opens[:, None] & closes), -torch.inf).flatten()
    most = _MOST_SPANS * (8 if many else 1)
    best = table.topk(min(4 * most, int(table.isfinite().sum()))).indices.tolist()
    spans = [(offsets[at // len(offsets)][0], offsets[at % len(offsets)][1]) for at in best]
    unquoted = [(a + 1, b - 1) if (a + 1, b - 1) in request.quoted else (a, b) for a, b in spans]
    return [span for span in unquoted if _is_whole(text[slice(*span)])][:most]


def _is_in(words: str, known: set[str]) -> bool:
    return bool(own := stems(words)) and own <= known


def _is_whole(words: str) -> bool:
    balanced = all(
        words.count(a) % 2 == 0 if a == b else words.count(a) == words.count(b)
        for a, b in _BRACKETS
    )
    return balanced and any(map(str.isalnum, words)) and not {words[0], words[-1]} & set(",;'")


def _cuts_a_name(text: str, span: Span) -> bool:
    """Whether the span stops inside an identifier, or inside a run of capitalised words."""
    before, words, after = text[: span[0]], text[slice(*span)], text[span[1] :]
    joined = re.search(r"\w[-_./:@]$", before[-2:]) or re.match(r"[-_./:@]\w", after)
    goes_on = words.rpartition(" ")[2][:1].isupper() and re.match(r" [A-Z]", after)
    began = words[0].isupper() and _follows_a_name(text, span)
    return bool(joined or goes_on or began)


def _cuts_a_place(text: str, span: Span) -> bool:
    """Whether the span is only some of the parts of "12 High Street, Leeds, UK"."""
    goes_on = re.match(r", [A-Z](?![ '’])", text[span[1] :])
    return bool(goes_on or re.search(r"\S [A-Z]\w+\.?, $", text[: span[0]][-40:]))


def _follows_a_name(text: str, span: Span) -> bool:
    return bool(re.search(r"[a-z\d,] [A-Z]\w+ $", text[: span[0]][-40:]))


def _examples(field: Field) -> list[str]:
    """The values that the schema itself mentions."""
    about = field.description
    named = [match[0][1:-1] for match in QUOTED.finditer(about)]
    if not named and (tail := re.search(r"(?:e\.g\.?|such as|for example)[,:]? ([^.()]+)", about)):
        is_place = re.search(r"city|location|address", f"{field.name} {about}".lower())
        named = re.split(" or " if is_place else ", (?:or |and )?| or ", tail[1])
    given = [*field.single.schema.get("examples", ()), field.schema.get("default")]
    return [each.strip() for each in (*named, *given) if isinstance(each, str)]
