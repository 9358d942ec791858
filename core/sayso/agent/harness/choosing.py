"""Gathers the evidence for each tool that might serve a request."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sayso.agent.harness.assigning import Options, assignments
from sayso.agent.harness.fields import fields_of
from sayso.agent.harness.filling import options_for
from sayso.agent.harness.matcher import Matcher, tool_pair
from sayso.agent.harness.requests import Request
from sayso.agent.harness.tools import Tool
from sayso.agent.harness.weights import Evidence
from sayso.models.encoders import Embedder

SHORTLIST, FINALISTS = 5, 2
_MOST_REMEMBERED = 20_000
_FAR_BEHIND = 4.0


@dataclass(frozen=True)
class Contender:
    tool: Tool
    options: Options
    evidence: dict[str, float]


class Chooser:
    def __init__(self, embedder: Embedder, matcher: Matcher) -> None:
        self._embedder, self._matcher = embedder, matcher
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def contenders(
        self, request: Request, tools: Sequence[Tool], weights: Evidence
    ) -> list[Contender]:
        """The one or two likeliest tools. However many there are, the matcher reads only a few."""
        listed = self._shortlist(request.text, tools)
        matches = self._matcher.match([tool_pair(tool, request.text) for tool, _ in listed])
        found = [
            (tool, {"fit": float(match.fit), "likeness": 10 * likeness})
            for (tool, likeness), match in zip(listed, matches, strict=True)
        ]
        found.sort(key=lambda each: -sum(each[1].values()))
        return [
            self._contender(request, tool, evidence, weights)
            for tool, evidence in found[:FINALISTS]
            if sum(evidence.values()) > sum(found[0][1].values()) - _FAR_BEHIND
        ]

    def _shortlist(self, request: str, tools: Sequence[Tool]) -> list[tuple[Tool, float]]:
        if len(self._vectors) > _MOST_REMEMBERED:
            self._vectors.clear()
        new = sorted({tool.summary for tool in tools} - self._vectors.keys())
        asked, *vectors = self._embedder.embed([request, *new])
        self._vectors.update(zip(new, vectors, strict=True))
        likeness = [(tool, float(self._vectors[tool.summary] @ asked)) for tool in tools]
        return sorted(likeness, key=lambda each: -each[1])[:SHORTLIST]

    def _contender(
        self, request: Request, tool: Tool, evidence: dict[str, float], weights: Evidence
    ) -> Contender:
        """A tool is likelier if the request gives what it needs, and it takes what is given."""
        fields = fields_of(tool)
        options = options_for(self._matcher, request, tool, fields)
        best = assignments(options, weights)[0]
        spans = [span for each in best.given.values() for span in each.spans]
        numbers = [number.span for number in request.numbers if number.is_plain]
        unused = [n for n in numbers if not any(a < n[1] and n[0] < b for a, b in spans)]
        more = {
            "name_echo": request.echo(tool.name),
            "given": min(len(best.given), 3),
            "missing": min(len(best.missing), 3),
            "all_missing": float(bool(best.missing) and not best.given),
            "unused_numbers": min(len(unused), 2),
        }
        return Contender(tool, options, evidence | more)
