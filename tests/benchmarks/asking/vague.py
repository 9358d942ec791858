"""IN3: whether `sayso step` asks a question, beside a linear probe on MiniLM's embedding."""

import sys
import tempfile
from pathlib import Path
from statistics import fmean

import torch

from sayso.agent.facets import FACETS
from sayso.app import Sayso
from sayso.models.encoders import Embedder

sys.path.insert(0, str(Path(__file__).parents[3] / "packaging" / "reader"))
from in3 import read_in3
from train_vagueness import fitted


def main(options):
    tasks = read_in3(options.data, held_out=not options.tuning)
    with tempfile.TemporaryDirectory() as home, Sayso(home) as sayso:
        steps = [sayso.steps.first(task.text).wait() for task in tasks]
    training, embedder = read_in3(options.data, held_out=False), Embedder()
    x, unseen = (torch.tensor(embedder.embed([t.text for t in ts])) for ts in (training, tasks))
    y = torch.tensor([[float(task.is_vague)] for task in training])
    weight, bias = fitted(x, y, 500, balanced=True)
    ways = {
        "Sayso": [step["kind"] == "question" for step in steps],
        "Linear probe": (unseen @ weight[0] + bias > 0).tolist(),
        "Always ask": [True] * len(tasks),
        "Never ask": [False] * len(tasks),
    }
    print(f"{len(tasks)} tasks, {sum(task.is_vague for task in tasks)} of them vague")
    for name, asks in ways.items():
        vague, clear = (
            fmean(ask == truth for ask, t in zip(asks, tasks, strict=True) if t.is_vague == truth)
            for truth in (True, False)
        )
        print(f"{name:<14}{(vague + clear) / 2:.1%} (vague {vague:.1%}, clear {clear:.1%})")
    facets = {facet.question: name for name, facet in FACETS.items()}
    on_target = [
        facets[step["text"]] in task.lacks
        for step, task in zip(steps, tasks, strict=True)
        if task.is_vague and step.get("text") in facets
    ]
    print(f"The question is about a detail that IN3 lists as missing: {fmean(on_target):.0%}")
