"""Finds the rules that no telltale word gives away, such as "Refunds go back to the card".

A linear reading of the sentence encoder, fitted to the examples in `assets/rules`. It says that a
sentence is a rule, and of which effect. Such a rule is never compiled, only judged.
"""

from collections.abc import Sequence
from functools import cache

import torch
import torch.nn.functional as F

from sayso.assets import asset
from sayso.models.catalogue import EMBEDDER
from sayso.models.encoders import Bert
from sayso.rules.model import Effect
from sayso.rules.stance import sounds_like_a_rule

_EFFECTS: tuple[Effect, ...] = ("forbid", "ask", "allow")
_LAYERS = 4
"""The last two layers keep a sentence's topic, and lose its mood."""
_SMOOTHING = 0.5
_SURE, _LIKELY = 0.65, 0.5
_FEWEST_WORDS = 4


@torch.inference_mode()
def effects_of(sentences: Sequence[str]) -> list[Effect | None]:
    bert, weights = _fitted()
    return [
        _EFFECTS[row.argmax()] if _is_a_rule(text, float(row.sum())) else None
        for text, row in zip(sentences, _features(bert, sentences) @ weights, strict=True)
    ]


def _is_a_rule(text: str, score: float) -> bool:
    needed = _LIKELY if sounds_like_a_rule(text) else _SURE
    return score >= needed and len(text.split()) >= _FEWEST_WORDS


@cache
def _fitted() -> tuple[Bert, torch.Tensor]:
    """Ridge regression, which has a closed form and so needs no stored weights."""
    bert = Bert(EMBEDDER, max_tokens=128)
    bert.config["num_hidden_layers"] = _LAYERS
    sentences, labels = zip(*_examples(), strict=True)
    x = _features(bert, sentences)
    y = torch.tensor([[label == effect for effect in _EFFECTS] for label in labels]).float()
    return bert, x.T @ torch.linalg.solve(x @ x.T + _SMOOTHING * torch.eye(len(x)), y)


def _features(bert: Bert, sentences: Sequence[str]) -> torch.Tensor:
    """A unit vector for each sentence, and a constant."""
    features = torch.ones(len(sentences), bert.width + 1)
    for rows, states, mask in bert.read(
        [each.encode(errors="replace").decode() for each in sentences]
    ):
        features[rows, :-1] = F.normalize((states * mask[..., None]).sum(1))
    return features


def _examples() -> list[tuple[str, str]]:
    """Each sentence, with its effect or "none"."""
    found, label = [], ""
    for line in asset("rules/examples.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            found.append((line, label))
    return found
