"""How much each kind of evidence counts, as fitted by `packaging/harness/fit.py`."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from sayso.assets import asset
from sayso.models.catalogue import FALLBACK
from sayso.models.engine import Engine

Evidence = Mapping[str, float]

_LARGE = 1e9


@dataclass(frozen=True)
class Weights:
    drafts: bool
    """Whether the model is good enough that its own draft of the call counts as evidence."""
    arguments: Evidence
    tools: Evidence
    confidence: Evidence
    """Empty where confidence has not been fitted to this model and adapter."""


def weights_for(engine: Engine) -> Weights:
    """This model's own weights, or else the smallest model's, without their calibration."""
    if own := _fitted().get(key_of(engine)):
        return own
    return replace(_fitted()[FALLBACK], drafts=is_large(engine), confidence={})


def key_of(engine: Engine) -> str:
    return f"{engine.name}+{engine.adapter.name}" if engine.adapter else engine.name


def is_large(engine: Engine) -> bool:
    """A server does not tell its model's size, but few would run one for a tiny model."""
    return not 0 < engine.parameters < _LARGE


def weigh(evidence: Evidence, weights: Evidence) -> float:
    return sum(weights.get(name, 0.0) * amount for name, amount in evidence.items())


def chances(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    raised = [math.exp(score - top) for score in scores]
    total = sum(raised)
    return [each / total for each in raised]


@cache
def _fitted() -> dict[str, Weights]:
    listed = json.loads(asset("harness", "weights.json").read_text("utf-8"))
    return {key: Weights(**each) for key, each in listed.items()}
