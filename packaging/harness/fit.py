"""Rebuilds a model's entry in assets/harness/weights.json.

    python packaging/harness/fit.py DATA [--model NAME] [--adapter FOLDER]

It uses the tuning half of the public rows, which the matcher was not trained on.
"""

import argparse
import dataclasses
import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from rows import Row, is_right, mistakes, read_rows

from sayso.agent.harness import Caller, Harness, Tool, Unlogged, read_tools
from sayso.agent.harness.assigning import Assignment, Options, assignments
from sayso.agent.harness.fields import assemble, fields_of
from sayso.agent.harness.filling import options_for, with_draft
from sayso.agent.harness.matcher import Match, Matcher, Pair
from sayso.agent.harness.requests import Request
from sayso.agent.harness.weights import Evidence, Weights, is_large, key_of, weigh
from sayso.assets import asset
from sayso.models.catalogue import FALLBACK
from sayso.models.encoders import Embedder
from sayso.models.loading import load_engine

PRIOR = Weights(
    drafts=False,
    arguments={
        "match": 1,
        "shared": -2,
        "swapped_number": -0.5,
        "legend": 2,
        "unformed": -2,
        "shaped": 1,
        "article": -1.5,
        "cuts_a_name": -0.5,
        "after_a_name": -1.5,
        "cuts_a_place": -1,
        "only_today": -3,
        "written_out": 5,
        "joined": 2,
        "items_unnamed": -1,
        "broken_runs": -3,
        "drafted": 1.5,
        "undrafted": 0.5,
    },
    tools={"fit": 0.5, "likeness": 0.5, "missing": -0.5, "none": 1, "rated": 0.3},
    confidence={"odds": 1},
)
"""Where fitting starts. Evidence that the rows never show keeps this weight."""
_SHARES = {"BFCL multiple": 2.0, "BFCL live simple": 1.0, "BFCL irrelevance": 0.5, "When2Call": 2.0}
"""What a row of each set counts for, so that the sets count about alike."""


@dataclass(frozen=True)
class Choice:
    """Alternatives, of which some are right."""

    evidence: Sequence[Evidence]
    right: Sequence[bool]
    share: float


class Remembering(Matcher):
    """Each row is gone through several times."""

    def __init__(self) -> None:
        super().__init__()
        self._known: dict[Pair, Match] = {}

    def match(self, pairs: Sequence[Pair]) -> list[Match]:
        new = [pair for pair in pairs if pair not in self._known]
        self._known.update(zip(new, super().match(new), strict=True))
        return [self._known[pair] for pair in pairs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=FALLBACK)
    parser.add_argument("--adapter", type=Path)
    options = parser.parse_args()

    sets = read_rows(options.data, reported=False)
    with tempfile.TemporaryDirectory() as prepared:
        engine = load_engine(options.model, Path(prepared))
        engine.use_adapter(options.adapter)
        matcher = Remembering()
        fitter = Fitter(Harness(Embedder(), matcher), matcher, Unlogged(engine))
        weights = fitter.fit(sets, replace(PRIOR, drafts=is_large(engine)))
    save(key_of(engine), weights)


def save(key: str, weights: Weights) -> None:
    file = asset("harness", "weights.json")
    fitted = json.loads(file.read_text("utf-8")) | {key: dataclasses.asdict(weights)}
    file.write_text(json.dumps(fitted, indent=1, sort_keys=True) + "\n", "utf-8")


@dataclass(frozen=True)
class Fitter:
    harness: Harness
    matcher: Matcher
    caller: Caller

    def fit(self, sets: dict[str, list[Row]], prior: Weights) -> Weights:
        rows = [(row, _SHARES[name]) for name, own in sets.items() for row in own]
        weights = prior
        fillings = [(row, share, *got) for row, share in rows for got in self._options(row, prior)]
        for _ in range(2):  # The first weights bring better ways into the beam.
            ways = [_ways(*each, weights.arguments) for each in fillings]
            weights = replace(weights, arguments=_fitted(ways, prior.arguments))
        tools = [self._tools(row, share, weights) for row, share in rows]
        tools += [self._tools(row, 1.0, weights) for row in _unrelated(sets)]
        weights = replace(weights, tools=_fitted(tools, prior.tools))
        outcomes = [self._outcome(row, weights) for row, _ in rows]
        return replace(weights, confidence=_fitted(outcomes, PRIOR.confidence))

    def _options(self, row: Row, weights: Weights) -> Iterator[tuple[Tool, Options]]:
        request, tools = Request(row["request"]), read_tools(row["tools"])
        if "accepted" in row:
            tool = next(each for each in tools if each.name in row["accepted"])
        elif row.get("kind") in ("call", "question"):
            found, _ = self.harness.evidence(self.caller, request, tools, PRIOR)
            tool = max(found, key=lambda each: weigh(each.evidence, PRIOR.tools)).tool
        else:
            return
        options = options_for(self.matcher, request, tool, fields_of(tool))
        yield tool, with_draft(self.caller, request, tool, options, weights.drafts)

    def _tools(self, row: Row, share: float, weights: Weights) -> Choice:
        request, tools = Request(row["request"]), read_tools(row["tools"])
        found, evidence = self.harness.evidence(self.caller, request, tools, weights)
        none = is_right(row, "decline")
        right = [
            not none and each.tool.name in row.get("accepted", [each.tool.name]) for each in found
        ]
        return Choice(evidence, [*right, none], share)

    def _outcome(self, row: Row, weights: Weights) -> Choice:
        request, tools = Request(row["request"]), read_tools(row["tools"])
        verdict = self.harness.judge(self.caller, request, tools, weights)
        step = verdict.suggestion
        right = is_right(row, step.kind, step.tool, step.arguments)
        return Choice([verdict.doubts, {}], [right, not right], 1.0)


def _unrelated(sets: dict[str, list[Row]]) -> Iterator[Row]:
    """Requests with another set's tool, which requires nothing.

    In the public rows a wrong tool is nearly always on topic and lacks a value. From those alone,
    the weights would take any tool that lacks nothing for a right one.
    """
    requests = sets["BFCL multiple"] + sets["When2Call"][::3]
    for row, other in zip(requests, reversed(sets["BFCL irrelevance"]), strict=False):
        tool = other["tools"][0]
        lenient = tool | {"parameters": tool["parameters"] | {"required": []}}
        yield {"request": row["request"], "tools": [lenient]}


def _ways(row: Row, share: float, tool: Tool, options: Options, weights: Evidence) -> Choice:
    def faults(way: Assignment) -> int:
        if "kind" in row:
            return int(bool(way.missing) != (row["kind"] == "question"))
        arguments = assemble(tool, {field.path: each.value for field, each in way.given.items()})
        return mistakes(arguments, row["accepted"][tool.name])

    ways = assignments(options, weights)
    counts = [faults(way) for way in ways]
    return Choice([way.evidence for way in ways], [n == min(counts) for n in counts], share)


def _fitted(choices: Sequence[Choice], prior: Evidence, pull: float = 0.5) -> dict[str, float]:
    """The weights under which the right alternatives are likeliest, drawn towards `prior`."""
    choices = [each for each in choices if any(each.right)]
    names = sorted({name for c in choices for each in c.evidence for name in each} | set(prior))
    width = max(len(each.right) for each in choices)
    table = torch.zeros(len(choices), width, len(names))
    offered, right = torch.full((2, len(choices), width), -torch.inf)
    for at, choice in enumerate(choices):
        count = len(choice.right)
        table[at, :count] = torch.tensor([[e.get(n, 0.0) for n in names] for e in choice.evidence])
        offered[at, :count], right[at, :count] = 0, torch.tensor(choice.right).log()
    shares = torch.tensor([each.share for each in choices])
    start = torch.tensor([float(prior.get(name, 0)) for name in names])
    weights = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = table @ weights
        surprise = (scores + offered).logsumexp(1) - (scores + right).logsumexp(1)
        total: torch.Tensor = surprise @ shares + pull * (weights - start).square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {name: round(each, 3) for name, each in zip(names, weights.tolist(), strict=True)}


if __name__ == "__main__":
    main()
