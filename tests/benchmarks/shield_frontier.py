"""Plots what is needed and sent against what is unneeded and sent, over λ, on CAPID's test set.

python -m tests.benchmarks.shield_frontier DATA [--out docs/shield-frontier.png]
"""

import argparse
from pathlib import Path
from unittest.mock import patch

import torch
from matplotlib.figure import Figure

from sayso.privacy.detector import Detector
from sayso.privacy.loading import load_reader, shipped
from sayso.privacy.policy import CAUTION, HIDE, SEND, Policy
from sayso.privacy.preferences import Preferences
from sayso.privacy.shield import Shield
from sayso.privacy.tagger import Tagger
from tests.benchmarks.shield_measures import capid, measure

LAMBDAS = (0.1, 0.4, 1.2, 4, 12, 40, 128)


class Remembering(Detector):
    """Every policy is given the same findings."""

    def __init__(self, *parts):
        super().__init__(*parts)
        self._found = {}

    def find(self, text, **options):
        if text not in self._found:
            self._found[text] = super().find(text, **options)
        return self._found[text]


def leaning(policy, action, by):
    with torch.no_grad():
        policy.actions.bias[action] += by
    return policy


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", default="docs/shield-frontier.png")
    arguments = parser.parse_args()
    rows = capid(arguments.data / "privacy" / "capid_test.jsonl")
    detector = Remembering(load_reader(), shipped(Tagger(), "tagger"))

    def point(name, policy, caution=CAUTION["balanced"]):
        shield = Shield(detector, policy)
        with patch.dict(CAUTION, balanced=caution):
            passages = [shield.passage(row.text, row.question, Preferences())[0] for row in rows]
        figures = measure(rows, [passage.outgoing for passage in passages])
        print(name, figures, flush=True)
        return figures["leak"], figures["needed sent"]

    ppo = [point(f"PPO, λ={each}", shipped(Policy(), "policy"), each) for each in LAMBDAS]
    warm = [
        point(f"Warm-up, bias {by}", leaning(shipped(Policy(), "policy-warm-up"), SEND, by))
        for by in (3, 1.5, 0, -1.5, -3)
    ]
    hidden = point("Hide everything", leaning(Policy(), HIDE, 1000))

    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*ppo, strict=True), "o-", label="Warm-up, then PPO, over λ")
    axes.plot(*zip(*warm, strict=True), "s--", label="Warm-up only, over its threshold")
    axes.plot(*hidden, "kx", label="Hide everything found")
    for each, at in zip(LAMBDAS, ppo, strict=True):
        axes.annotate(f"{each:g}", at, xytext=(-12, 6), textcoords="offset points", fontsize=8)
    axes.set(xlabel="Unneeded details sent (%)", ylabel="Needed details sent (%)", ylim=(0, 100))
    axes.set_xlim(left=0)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(arguments.out, dpi=110)


if __name__ == "__main__":
    main()
