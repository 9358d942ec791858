"""Rebuilds assets/vagueness.safetensors: `python packaging/reader/train_vagueness.py DATA`."""

import argparse
import re
from pathlib import Path

import torch
import torch.nn.functional as F
from in3 import Task, read_in3
from phrasing import Phrasing, sections
from safetensors.torch import save_file

from sayso.agent.facets import FACETS
from sayso.agent.vagueness import Layers
from sayso.assets import asset
from sayso.models.catalogue import EMBEDDER
from sayso.models.downloads import fetch

_ERRANDS = 2000
_OPEN = re.compile(r"\b(?:plan|suggest|recommend|ideas?|advice|tips|should i|routine)", re.I)
_WORTH = {1: 0.25, 2: 0.6, 3: 1.0}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asking/in3_train.jsonl")
    data = parser.parse_args().data
    fetch([EMBEDDER], lambda message, _: print(message))
    layers = Layers()
    written = sections(Path(__file__).with_name("open-requests.txt"))
    plain = written.pop("plain")
    tasks = read_in3(data, held_out=False) + [
        Task(text, facet != "clear", {facet: 3} if facet in FACETS else {})
        for facet, texts in written.items()
        for text in texts
    ]
    vague = torch.tensor([task.is_vague for task in tasks])
    states = torch.stack([layers(task.text) for task in tasks])
    errands = torch.stack([layers(text) for text in [*_errands(layers), *plain * 5]])

    is_open = torch.cat([torch.ones(int(vague.sum())), torch.zeros(len(errands))])
    lacks = torch.tensor([[_WORTH.get(t.lacks.get(f, 0), 0) for f in FACETS] for t in tasks])
    middle = states * (torch.arange(states.shape[1]) < layers.width)
    heads = [
        fitted(torch.cat([states[vague], errands]), is_open[:, None], 100, balanced=True),
        fitted(middle, vague[:, None].float(), 190, balanced=True),
        fitted(states[vague], lacks[vague], 60, balanced=False),
    ]
    weight, bias = (torch.cat(parts).contiguous() for parts in zip(*heads, strict=True))
    save_file({"weight": weight, "bias": bias}, asset("vagueness.safetensors"))


def _errands(layers: Layers) -> list[str]:
    """The reader's phrasings: small talk, questions of fact, and work on files."""
    numbered = layers.tokenizer.get_vocab().items()
    words = sorted(w for w, at in numbered if w.isalpha() and w.isascii() and 2400 < at < 16000)
    phrasing = Phrasing(words, seed=0)
    drawn = (phrasing.draw() for _ in range(_ERRANDS))
    found = ((" ".join(each.words), each.tool) for each in drawn)
    return [text for text, tool in found if not (tool in ("talk", "write") and _OPEN.search(text))]


def fitted(
    x: torch.Tensor, y: torch.Tensor, penalty: float, *, balanced: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    """Ridge logistic regression on standardised features, with that folded into the result."""
    mean, spread = x.mean(0), x.std(0).clamp_min(1e-3)
    z = (x - mean) / spread
    share = y.mean(0)
    counts = torch.where(y > 0, 0.5 / share, 0.5 / (1 - share)) if balanced else None
    weight = torch.zeros(y.shape[1], x.shape[1], requires_grad=True)
    bias = torch.zeros(y.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weight, bias], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        fit = F.binary_cross_entropy_with_logits(z @ weight.T + bias, y, counts, reduction="sum")
        (total := fit + penalty / 2 * weight.square().sum()).backward()
        return total

    optimiser.step(loss)
    folded = weight.detach() / spread
    return folded, bias.detach() - folded @ mean


if __name__ == "__main__":
    main()
