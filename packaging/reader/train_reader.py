"""Rebuilds assets/reader.safetensors: `python packaging/reader/train_reader.py`."""

import argparse
import json
from pathlib import Path

import torch
import torch.nn.functional as F
from phrasing import Example, Phrasing
from safetensors.torch import save_file
from torch.nn.attention import SDPBackend, sdpa_kernel

from sayso.agent.reader import SLOTS, Network
from sayso.assets import asset
from sayso.models.catalogue import EMBEDDER
from sayso.models.downloads import fetch

_RANK = 32
_BATCH = 32
_IGNORED = -100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3200)
    parser.add_argument("--out", type=Path, default=asset("reader.safetensors"))
    options = parser.parse_args()

    fetch([EMBEDDER], lambda message, _: print(message))
    torch.manual_seed(0)
    network = Network({})
    numbered = network.tokenizer.get_vocab().items()
    words = sorted(w for w, at in numbered if w.isalpha() and w.isascii() and 2400 < at < 16000)
    phrasing = Phrasing(words, seed=0)
    network.tuned.update(_fresh_weights(network, len(phrasing.tools)))

    adapter = [each for name, each in network.tuned.items() if name.startswith("encoder.")]
    heads = [each for name, each in network.tuned.items() if not name.startswith("encoder.")]
    optimiser = torch.optim.AdamW([{"params": adapter}, {"params": heads}], weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [6e-4, 3e-3], options.steps, pct_start=0.08
    )
    batches: list[list[Example]] = []
    losses = []
    for step in range(1, options.steps + 1):
        batches = batches or _batches(phrasing)
        loss = _loss(network, batches.pop(), phrasing.tools)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.tuned.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            print(f"step {step}: loss {sum(losses[-50:]) / 50:.3f}", flush=True)
    _calibrate(network, phrasing.tools, Phrasing(words, 0, "calibration"))
    _report(network, phrasing.tools, Phrasing(words, 0, "test"))
    weights = {name: each.detach().half() for name, each in network.tuned.items()}
    save_file(weights, options.out, {"tools": json.dumps(phrasing.tools)})


@torch.no_grad()
def _calibrate(network: Network, tools: list[str], unseen: Phrasing) -> None:
    """Scale the tool head so that its probabilities hold on phrasings that it has not met."""
    logits, truth = _predict(network, tools, unseen)
    scale = min(
        torch.linspace(0.5, 1.5, 41), key=lambda s: F.cross_entropy(logits * s, truth).item()
    )
    network.tuned["tool.weight"] *= scale
    network.tuned["tool.bias"] *= scale


@torch.no_grad()
def _report(network: Network, tools: list[str], unseen: Phrasing) -> None:
    logits, truth = _predict(network, tools, unseen)
    confidence, guess = logits.softmax(1).max(1)
    right = (guess == truth).float()
    gaps = torch.zeros(11).index_add(0, (confidence * 10).long(), confidence - right)
    error = gaps.abs().sum() / len(right)
    print(f"Unseen phrasings: {right.mean():.1%} right, expected calibration error {error:.3f}")


def _predict(
    network: Network, tools: list[str], source: Phrasing
) -> tuple[torch.Tensor, torch.Tensor]:
    batches = _batches(source, count=20)
    logits = torch.cat([network([each.words for each in batch])[0] for batch in batches])
    return logits, torch.tensor([tools.index(e.tool or "") for batch in batches for e in batch])


def _fresh_weights(network: Network, tools: int) -> dict[str, torch.Tensor]:
    weights = {}
    for key, base in network.weights.items():
        if key.startswith("encoder.") and base.ndim == 2:
            name = key.removesuffix(".weight")
            weights[f"{name}.down"] = torch.randn(_RANK, base.shape[1]) / base.shape[1] ** 0.5
            weights[f"{name}.up"] = torch.zeros(base.shape[0], _RANK)
    for head, size in {"tool": tools, "slot": len(SLOTS) + 1, "clause": 1}.items():
        weights[f"{head}.weight"] = torch.zeros(size, network.width)
        weights[f"{head}.bias"] = torch.zeros(size)
    return {name: each.requires_grad_() for name, each in weights.items()}


def _batches(phrasing: Phrasing, count: int = 6) -> list[list[Example]]:
    """A few batches of like lengths, which need less padding, in a random order."""
    drawn = (phrasing.draw() for _ in range(count * _BATCH))
    examples = sorted((each for each in drawn if each.words), key=lambda each: len(each.words))
    return [examples[at * _BATCH : (at + 1) * _BATCH] for at in torch.randperm(count).tolist()]


def _loss(network: Network, batch: list[Example], tools: list[str]) -> torch.Tensor:
    half = torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
    with half, sdpa_kernel(SDPBackend.MATH):  # The fused kernel's backward pass is slow in bf16.
        tool_logits, slot_logits, clause_logits = (
            x.float() for x in network([e.words for e in batch])
        )
    tool = torch.tensor([tools.index(each.tool) if each.tool else _IGNORED for each in batch])
    slot = torch.full(clause_logits.shape, _IGNORED)
    starts, is_word = torch.zeros_like(clause_logits), torch.zeros_like(clause_logits)
    for row, each in enumerate(batch):
        is_word[row, : len(each.words)] = 1
        starts[row, list(each.starts)] = 1
        if each.tool:
            labels = [SLOTS.index(name) + 1 if name else 0 for name in each.slots]
            slot[row, : len(labels)] = torch.tensor(labels)
    total = (
        F.cross_entropy(tool_logits, tool, label_smoothing=0.05, reduction="sum")
        + 0.5 * F.cross_entropy(slot_logits.transpose(1, 2), slot, reduction="sum")
        + F.binary_cross_entropy_with_logits(clause_logits, starts, is_word, reduction="sum")
    )
    return total / len(batch)


if __name__ == "__main__":
    main()
