"""Chooses the step: a call, a question, an answer, or a refusal."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sayso.agent.harness.assigning import Assignment, assignments
from sayso.agent.harness.choosing import Chooser, Contender
from sayso.agent.harness.drafts import rate_tools
from sayso.agent.harness.fields import Path, fields_of
from sayso.agent.harness.filling import finished, options_for, spelled, with_draft
from sayso.agent.harness.matcher import Matcher, need_pair, tool_pair
from sayso.agent.harness.plain import plain_values_taken, with_plain_values
from sayso.agent.harness.requests import Request
from sayso.agent.harness.suggestion import Caller, Kind, Suggestion
from sayso.agent.harness.tools import Tool, spoken
from sayso.agent.harness.weights import Evidence, Weights, chances, weigh, weights_for
from sayso.errors import InputError
from sayso.events import Message
from sayso.models.encoders import Embedder
from sayso.models.engine import Prompt, Sampling

MAX_CHARACTERS = 20_000
_PARTLY_READ = "The request is long, so I looked for values only near its start and its end."
_ANSWER = Sampling(max_tokens=256, repetition_penalty=1.1)
_LEAST_RATING = -8.0
_PER_PLAIN = 2.5


@dataclass(frozen=True)
class Verdict:
    suggestion: Suggestion
    """With the confidence that the weights give, before any calibration."""
    doubts: Evidence
    """What calibration goes by."""


class Harness:
    def __init__(self, embedder: Embedder, matcher: Matcher | None = None) -> None:
        self._matcher = matcher or Matcher()
        self._chooser = Chooser(embedder, self._matcher)

    def propose(self, caller: Caller, request: str, tools: Sequence[Tool]) -> Suggestion:
        """The first step for a request. The arguments of a call always fit the tool's schema."""
        if len(request) > MAX_CHARACTERS:
            raise InputError(f"The request is over {MAX_CHARACTERS:,} characters long. Shorten it.")
        weights = weights_for(caller.engine)
        verdict = self.judge(caller, Request(request), tools, weights)
        suggestion = verdict.suggestion
        if suggestion.kind == "answer":
            suggestion = replace(suggestion, text=_answer(caller, request))
        elif suggestion.tool and not self._matcher.reads_whole(request):
            suggestion = replace(suggestion, text=f"{suggestion.text}\n{_PARTLY_READ}".strip())
        if not weights.confidence:
            return suggestion
        confidence = chances([weigh(verdict.doubts, weights.confidence), 0])[0]
        return replace(suggestion, confidence=confidence, calibrated=True)

    def ranked(
        self, caller: Caller, request: str, tools: Sequence[Tool]
    ) -> list[tuple[Contender, float]]:
        """The best of `tools`, however poor, each with its chance against the others."""
        asked, weights = Request(request), weights_for(caller.engine)
        contenders, evidence = self.evidence(caller, asked, tools, weights)
        counts = [plain_values_taken(asked, each.options) for each in contenders]
        odds = chances(
            [
                weigh(e, weights.tools) + _PER_PLAIN * n
                for e, n in zip(evidence, counts, strict=False)
            ]
        )
        noted = [
            replace(each, evidence=each.evidence | {"plain": count})
            for each, count in zip(contenders, counts, strict=True)
        ]
        return sorted(zip(noted, odds, strict=True), key=lambda each: -each[1])

    def fit(self, request: str, tool: Tool) -> float:
        """The log-odds that a tool is for a request, going by its description alone."""
        return float(self._matcher.match([tool_pair(tool, request)])[0].fit)

    def need(self, request: str) -> float:
        """The chance that a request takes some tool, and not just an answer."""
        return chances([float(self._matcher.match([need_pair(request)])[0].fit), 0])[0]

    def values(self, caller: Caller, request: str, tool: Tool) -> dict[Path, Any]:
        """Each field, required or not, that the request gives a value for."""
        asked, weights = Request(request), weights_for(caller.engine)
        options = options_for(self._matcher, asked, tool, fields_of(tool))
        drafted = with_draft(caller, asked, tool, options, weights.drafts)
        return spelled(caller, assignments(with_plain_values(asked, drafted), weights.arguments)[0])

    def fill(
        self, caller: Caller, request: str, tool: Tool, known: Mapping[str, Any]
    ) -> dict[str, Any]:
        """The required arguments that `known` lacks, as far as the request gives them."""
        fields = [each for each in fields_of(tool) if each.required and each.path[0] not in known]
        if not fields:
            return {}
        asked, weights = Request(request), weights_for(caller.engine)
        taken = [span for each in known.values() if (span := asked.find(str(each)))]
        options = {
            field: [each for each in found if not each.touches(taken)]
            for field, found in options_for(self._matcher, asked, tool, fields).items()
        }
        drafted = with_draft(caller, asked, tool, options, weights.drafts)
        best = assignments(drafted, weights.arguments)[0]
        given = {field.path[0] for field in best.given} - {field.path[0] for field in best.missing}
        arguments = finished(caller, tool, best).arguments
        return {name: value for name, value in arguments.items() if name in given}

    def judge(
        self, caller: Caller, request: Request, tools: Sequence[Tool], weights: Weights
    ) -> Verdict:
        contenders, evidence = self.evidence(caller, request, tools, weights)
        odds = chances([weigh(each, weights.tools) for each in evidence])
        if odds[-1] >= 0.5:
            return self._without_tool(request, odds[-1])
        chance, chosen = max(zip(odds, contenders, strict=False), key=lambda each: each[0])
        tool = chosen.tool
        options = with_draft(caller, request, tool, chosen.options, weights.drafts)
        ways = assignments(options, weights.arguments)
        filled = finished(caller, tool, ways[0])
        kind: Kind = "question" if filled.lacking else "call"
        text = _question(tool, filled.lacking) if filled.lacking else ""
        suggestion = Suggestion(kind, tool.name, filled.arguments, text)
        return _verdict(suggestion, chance, _agreement(ways))

    def evidence(
        self, caller: Caller, request: Request, tools: Sequence[Tool], weights: Weights
    ) -> tuple[list[Contender], list[dict[str, float]]]:
        """The likeliest tools, and the evidence for each and, last, for none of them."""
        contenders = self._chooser.contenders(request, tools, weights.arguments) if tools else []
        # What tells one tool from another may count differently in telling the best from none.
        best = contenders[0].evidence if contenders else {}
        against = {f"none_{name}": amount for name, amount in best.items()}
        evidence = [*(each.evidence for each in contenders), {"none": 1.0, **against}]
        if contenders and weights.drafts:
            ratings = chances(rate_tools(caller, request.text, [each.tool for each in contenders]))
            evidence = [
                each | {"rated": math.log(rating + math.exp(_LEAST_RATING))}
                for each, rating in zip(evidence, ratings, strict=True)
            ]
        return contenders, evidence

    def _without_tool(self, request: Request, chance: float) -> Verdict:
        need = self.need(request.text)
        if need < 0.5:
            return _verdict(Suggestion("answer"), chance, 1 - need)
        text = "That needs a tool, and none of mine can do it."
        return _verdict(Suggestion("decline", text=text), chance, need)


def _agreement(ways: Sequence[Assignment]) -> float:
    """The share of belief in the ways that come to the same step as the best."""

    def outcome(way: Assignment) -> object:
        return bool(way.missing) or {field: each.value for field, each in way.given.items()}

    odds = chances([way.score for way in ways])
    return sum(p for p, way in zip(odds, ways, strict=True) if outcome(way) == outcome(ways[0]))


def _verdict(suggestion: Suggestion, choice: float, detail: float) -> Verdict:
    confidence = min(choice * detail, 1.0)
    odds = math.log((confidence + 0.01) / (1.01 - confidence))
    doubts = {"odds": odds, suggestion.kind: 1.0, "arguments": len(suggestion.arguments) / 4}
    return Verdict(replace(suggestion, confidence=confidence), doubts)


def _question(tool: Tool, lacking: Sequence[str]) -> str:
    if len(lacking) == 1:
        return (
            f"To use “{spoken(tool.name)}”, I need this from you: {lacking[0]}. What should it be?"
        )
    listed = "".join(f"\n- {each}" for each in lacking)
    return f"To use “{spoken(tool.name)}”, I need these from you. What should they be?{listed}"


def _answer(caller: Caller, request: str) -> str:
    call = caller.generate("answer", Prompt((Message(role="user", content=request),)), _ANSWER)
    return call.output.strip() + ("" if call.complete else " … (cut short)")
