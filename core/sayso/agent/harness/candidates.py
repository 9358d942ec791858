"""Lists the values that a field could take from a request, each with the evidence for it."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from sayso.agent.harness.fields import Field
from sayso.agent.harness.literals import literals_in
from sayso.agent.harness.matcher import MOST_CHOICES, Match
from sayso.agent.harness.numbers import runs, value_for
from sayso.agent.harness.requests import Candidate, Request, stems
from sayso.agent.harness.texts import texts

_MOST_CANDIDATES, _MOST_ITEMS = 10, 24
_JOINING = re.compile(r"""['"]?(?:,|,? and|,? or) ['"]?""")


def offered_choices(field: Field, request: Request) -> list[Any]:
    """The members that the matcher is shown: of a long enum, those most like the request."""
    choices = [choice for choice in field.single.choices if field.single.accepts(choice)]
    if len(choices) > MOST_CHOICES:
        choices.sort(key=lambda choice: -request.echo(field.single.label(choice)))
    return choices[:MOST_CHOICES]


def candidates_for(field: Field, request: Request, match: Match) -> list[Candidate]:
    """The likeliest first. Every one fits the field's schema."""
    finder = {"choice": _choices, "number": _numbers, "text": texts, "structure": _literals}
    found = _best_first(finder[field.kind](field, request, match))
    if field.item and field.kind != "structure":
        written = (each.noting(written_out=1.0) for each in _literals(field, request, match))
        return [each for each in (*_lists(found, request), *written) if field.accepts(each.value)]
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
            evidence = {"switch": 1.0, "switch_named": request.echo(field.name)}
            yield Candidate(choice, (), {"match": logit, **evidence})
            continue
        label = field.single.label(choice)
        counted = (
            n.span for n in request.numbers if str(n.value).removesuffix(".0") == str(choice)
        )
        span = request.find(label) or next(counted, None)
        echo = 1.0 if span else request.echo(label)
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
    for code, meaning in field.legend.items():
        if (echo := request.echo(meaning)) > 0.5:
            yield Candidate(code, (), {"match": 0.0, "legend": echo})


def _lists(items: Sequence[Candidate], request: Request) -> Iterator[Candidate]:
    """The likeliest item, the likeliest two and so on, and each run of numbers as it stands."""
    taken: list[Candidate] = []
    groups = []
    for item in items:
        if len(taken) < _MOST_ITEMS and not any(item.touches(other.spans) for other in taken):
            taken.append(item)
            groups.append(list(taken))
    by_span = {item.spans[0]: item for item in items if "number" in item.evidence}
    plain = [number for number in request.numbers if number.is_plain and number.span in by_span]
    whole_runs = [[by_span[number.span] for number in run] for run in runs(plain, request.text)]
    groups = [sorted(each, key=lambda item: item.spans or ((sys.maxsize, 0),)) for each in groups]
    for group in (*groups, *(run for run in whole_runs if run not in groups)):
        shares = [sum(item in group for item in run) / len(run) for run in whole_runs]
        spans = tuple(span for item in group for span in item.spans)
        gaps = [request.text[one[1] : other[0]] for one, other in pairwise(spans)]
        evidence = {
            "joined": sum(bool(_JOINING.fullmatch(gap)) for gap in gaps),
            "match": sum(item.evidence["match"] for item in group),
            "items": len(group),
            "items_quoted": sum(item.evidence.get("quoted", 0) for item in group),
            "items_unnamed": sum(1 - item.evidence.get("member_named", 1) for item in group),
            "broken_runs": sum(0 < share < 1 for share in shares),
            "whole_run": float(len(group) > 1 and group in whole_runs),
        }
        yield Candidate([item.value for item in group], spans, evidence)
