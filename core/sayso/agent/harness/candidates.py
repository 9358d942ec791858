"""Lists the values that a field could take from a request, each with the evidence for it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import islice
from typing import Any

import torch

from sayso.agent.harness import dates
from sayso.agent.harness.fields import Field
from sayso.agent.harness.literals import literals_in
from sayso.agent.harness.matcher import MOST_CHOICES, Match, Span
from sayso.agent.harness.numbers import Number, numbers_in, runs, value_for
from sayso.agent.harness.tools import spoken

_MOST_SPANS, _MOST_CANDIDATES = 6, 10
_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]+"|“[^”]+”|`[^`]+`|'.+?'|‘.+?’)(?!\w)""", re.DOTALL)
_BRACKETS = ("()", "[]", "{}", '""', "“”")
_FILLERS = frozenset("a an the of in to for and or is be by at on with".split())  # noqa: SIM905


@dataclass(frozen=True)
class Candidate:
    value: Any
    """None stands for leaving the field out."""
    spans: tuple[Span, ...] = ()
    evidence: dict[str, float] = field(default_factory=dict)
    """By name. `match` is the matcher's log-odds against leaving the field out."""

    def noting(self, **evidence: float) -> "Candidate":
        return replace(self, evidence=self.evidence | evidence)

    def touches(self, spans: Sequence[Span]) -> bool:
        return any(a < d and c < b for a, b in self.spans for c, d in spans)


@dataclass(frozen=True)
class Request:
    text: str
    today: date = field(default_factory=date.today)

    @cached_property
    def numbers(self) -> list[Number]:
        return numbers_in(self.text)

    @cached_property
    def quoted(self) -> list[Span]:
        return [(match.start() + 1, match.end() - 1) for match in _QUOTED.finditer(self.text)]

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.text)

    def find(self, words: str) -> Span | None:
        """Where the request has these words, in any case, perhaps in the plural."""
        parts = map(re.escape, re.findall(r"[^\W_]+", words) or [words])
        pattern = r"(?<![^\W_])" + r"[\W_]{0,3}".join(parts) + r"(?:e?s)?(?![^\W_])"
        found = re.search(pattern, self.text, re.IGNORECASE) if words.strip() else None
        return found.span() if found else None


def stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in spoken(text).split() if word not in _FILLERS}


def offered_choices(field: Field, request: Request) -> list[Any]:
    """The members that the matcher is shown: of a long enum, those most like the request."""
    choices = [choice for choice in field.single.choices if field.single.accepts(choice)]
    if len(choices) > MOST_CHOICES:
        choices.sort(key=lambda choice: -_echo(str(choice), request))
    return choices[:MOST_CHOICES]


def candidates_for(field: Field, request: Request, match: Match) -> list[Candidate]:
    """The likeliest first. Every one fits the field's schema."""
    finder = {"choice": _choices, "number": _numbers, "text": _texts, "structure": _literals}
    found = _best_first(finder[field.kind](field, request, match))
    if field.item and field.kind != "structure":
        found = _best_first(_lists(found, request))
    return list(islice((each for each in found if field.accepts(each.value)), _MOST_CANDIDATES))


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.evidence["match"])


def _literals(field: Field, request: Request, match: Match) -> Iterator[Candidate]:
    for span, value in literals_in(request.text):
        if tokens := match.tokens(span):
            # The matcher has seen no literal whole, so any part that it likes speaks for it.
            within = slice(tokens[0], tokens[1] + 1)
            logit = float(match.spans[within, within].max() - match.absent)
            yield Candidate(value, (span,), {"match": max(logit, 0.0) + 1})


def _choices(field: Field, request: Request, match: Match) -> Iterator[Candidate]:
    logits = (match.choices - match.absent).tolist()
    for choice, logit in zip(offered_choices(field, request), logits, strict=False):
        if isinstance(choice, bool):
            evidence = {"switch": 1.0, "switch_named": _echo(field.name, request)}
            yield Candidate(choice, (), {"match": logit, **evidence})
            continue
        counted = (n.span for n in request.numbers if f"{n.value:g}" == str(choice))
        span = request.find(spoken(str(choice))) or next(counted, None)
        echo = 1.0 if span else _echo(str(choice), request)
        evidence = {"match": logit, "member": 1.0, "member_named": echo}
        yield Candidate(choice, (span,) if span else (), evidence)


def _numbers(field: Field, request: Request, match: Match) -> Iterator[Candidate]:
    about = stems(f"{field.name} {field.description}")
    for number in request.numbers:
        tokens, value = match.tokens(number.span), value_for(field, number)
        if tokens is None or value is None:
            continue
        first, last = tokens
        around = match.spans[max(first - 1, 0) : last + 1, first : last + 2]
        before = " ".join(request.text[: number.span[0]].rsplit(maxsplit=3)[-3:])
        evidence = {
            "match": float(around.logsumexp((0, 1)) - match.absent),
            "number": 1.0,
            "number_implied": float(not number.is_plain),
            "unit_named": float(bool(stems(number.unit) & about)),
            "name_before": float(bool(stems(before) & stems(field.name))),
        }
        yield Candidate(value, (number.span,), evidence)


def _texts(field: Field, request: Request, match: Match) -> Iterator[Candidate]:
    listed = {
        span: example
        for example in _examples(field)
        if (span := request.find(example.split(",")[0]))
    }
    seen = set()
    for span in (*_likeliest_spans(request, match, bool(field.item)), *request.quoted, *listed):
        tokens, words = match.tokens(span), request.text[slice(*span)]
        if span in seen or tokens is None:
            continue
        seen.add(span)
        value = dates.rewritten(field, listed.get(span, words), request.text, request.today)
        if value is None and "format" not in field.single.schema:
            value = words
        evidence = {
            "match": float(match.spans[tokens] - match.absent),
            "text": 1.0,
            "quoted": float(span in request.quoted),
            "example": float(span in listed),
            "only_the_name": float(stems(words) <= stems(field.name)),
            "cuts_a_name": float(_cuts_a_name(request.text, span)),
        }
        for each in (value, str(value).upper(), str(value).lower()) if value else ():
            if field.single.accepts(each):
                yield Candidate(each, (span,), evidence)
                break


def _likeliest_spans(request: Request, match: Match, many: bool) -> list[Span]:
    """Whole words only, with no bracket or quotation mark left open."""
    text, offsets = request.text, match.offsets
    opens = torch.tensor([not text[max(a - 1, 0) : a + 1].isalnum() or not a for a, _ in offsets])
    closes = torch.tensor([not text[b - 1 : b + 1].isalnum() or b == len(text) for _, b in offsets])
    table = match.spans.masked_fill(~(opens[:, None] & closes).bool(), -torch.inf).flatten()
    most = _MOST_SPANS * (8 if many else 1)
    best = table.topk(min(4 * most, int(table.isfinite().sum()))).indices.tolist()
    spans = [(offsets[at // len(offsets)][0], offsets[at % len(offsets)][1]) for at in best]
    unquoted = [(a + 1, b - 1) if (a + 1, b - 1) in request.quoted else (a, b) for a, b in spans]
    return [span for span in unquoted if _is_whole(text[slice(*span)])][:most]


def _is_whole(words: str) -> bool:
    balanced = all(
        words.count(a) % 2 == 0 if a == b else words.count(a) == words.count(b)
        for a, b in _BRACKETS  # type: ignore[misc]
    )
    return balanced and any(map(str.isalnum, words)) and not {words[0], words[-1]} & set(",;'")


def _cuts_a_name(text: str, span: Span) -> bool:
    """Whether the span stops inside an identifier, or inside a run of capitalised words."""
    before, words, after = text[: span[0]], text[slice(*span)], text[span[1] :]
    joined = re.search(r"\w[-_./:@]$", before[-2:]) or re.match(r"[-_./:@]\w", after)
    goes_on = words.split()[-1][0].isupper() and re.match(r" [A-Z]", after)
    began = words[0].isupper() and re.search(r"[a-z,] [A-Z]\w* $", before[-40:])
    return bool(joined or goes_on or began)


def _examples(field: Field) -> list[str]:
    """The values that the schema itself mentions."""
    about = field.description
    named = [match[0][1:-1] for match in _QUOTED.finditer(about)]
    if not named and (tail := re.search(r"(?:e\.g\.?|such as|for example)[,:]? ([^.()]+)", about)):
        is_place = re.search(r"city|location|address", f"{field.name} {about}".lower())
        named = re.split(" or " if is_place else ", (?:or |and )?| or ", tail[1])
    given = [*field.single.schema.get("examples", ()), field.schema.get("default")]
    return [each.strip() for each in (*named, *given) if isinstance(each, str)]


def _lists(items: Sequence[Candidate], request: Request) -> Iterator[Candidate]:
    """The likeliest item, the likeliest two and so on, and each run of numbers as it stands."""
    taken: list[Candidate] = []
    groups = []
    for item in items:
        if not any(item.touches(other.spans) for other in taken):
            taken.append(item)
            groups.append(list(taken))
    by_span = {item.spans[0]: item for item in items if "number" in item.evidence}
    plain = [number for number in request.numbers if number.is_plain and number.span in by_span]
    whole_runs = [[by_span[number.span] for number in run] for run in runs(plain, request.text)]
    for group in (*groups, *whole_runs):
        group = sorted(group, key=lambda item: item.spans or ((len(request.text), 0),))
        evidence = {
            "match": sum(item.evidence["match"] for item in group),
            "items": len(group),
            "items_named": sum(item.evidence.get("member_named", 0) for item in group),
            "whole_run": float(len(group) > 1 and group in whole_runs),
        }
        spans = tuple(span for item in group for span in item.spans)
        yield Candidate([item.value for item in group], spans, evidence)


def _echo(words: str, request: Request) -> float:
    """The share of the words that the request has too."""
    own = stems(words)
    return len(own & request.stems) / len(own) if own else 0.0
