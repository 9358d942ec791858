"""Rebuilds assets/harness/matcher.safetensors: `python packaging/harness/train.py`."""

import argparse
import itertools
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
import torch.nn.functional as F
from lessons import Answer, Lesson, Lessons
from safetensors.torch import load_file, save_file
from torch.nn.attention import SDPBackend, sdpa_kernel

from sayso.agent.harness.matcher import HEADS, MARKS, Match, Network, Row
from sayso.assets import asset
from sayso.models.catalogue import EMBEDDER, RERANKER
from sayso.models.downloads import fetch
from sayso.models.encoders import Embedder

Batch = list[tuple[Row, Lesson]]

_RANK = 16
_BATCH = 24


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--out", type=Path, default=asset("harness", "matcher.safetensors"))
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    options = parser.parse_args()

    fetch([EMBEDDER, RERANKER], lambda message, _: print(message))
    torch.manual_seed(0)
    network = Network({})
    weights = load_file(options.start) if options.start else _fresh_weights(network)
    network.tuned.update({name: each.float().requires_grad_() for name, each in weights.items()})
    lessons = Lessons(_rare_words(network), Embedder(), seed=options.steps)
    _train(network, lessons, options.steps, options.rate, options.out)


def _rare_words(network: Network) -> list[str]:
    words = network.tokenizer.get_vocab().items()
    return sorted(word for word, at in words if word.isalpha() and word.isascii() and at > 9000)


def _train(network: Network, lessons: Iterable[Lesson], steps: int, rate: float, out: Path) -> None:
    optimiser = torch.optim.AdamW(network.tuned.values(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    recent = 0.0
    for step, batch in enumerate(itertools.islice(_batches(network, iter(lessons)), steps), 1):
        halved = torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
        with halved, sdpa_kernel(SDPBackend.MATH):  # The fused kernel is slow backwards on a CPU.
            matches = network([row for row, _ in batch])
        losses = [_loss(match, lesson) for match, (_, lesson) in zip(matches, batch, strict=True)]
        loss = torch.stack(losses).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.tuned.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent += loss.item() / 50
        if step % 50 == 0 or step == steps:
            print(f"step {step}: loss {recent:.3f}, {time.process_time():.0f} s", flush=True)
            save_file({name: each.detach().half() for name, each in network.tuned.items()}, out)
            recent = 0.0


def _fresh_weights(network: Network) -> dict[str, torch.Tensor]:
    weights = {
        "marks": torch.zeros(MARKS, network.width),
        "fit": torch.tensor([0.4, 1.0]),
        "heads.weight": torch.zeros(len(HEADS), network.width),
        "heads.bias": torch.zeros(len(HEADS)),
    }
    for key, base in network.weights.items():
        if key.startswith("encoder.") and base.ndim == 2:
            name = key.removesuffix(".weight")
            weights[f"{name}.down"] = torch.randn(_RANK, base.shape[1]) / base.shape[1] ** 0.5
            weights[f"{name}.up"] = torch.zeros(base.shape[0], _RANK)
    return weights


def _batches(network: Network, lessons: Iterator[Lesson], count: int = 8) -> Iterator[Batch]:
    """Batches of like lengths, which need less padding, in a random order."""
    while True:
        drawn = [
            (network.row(each.pair), each) for each in itertools.islice(lessons, count * _BATCH)
        ]
        drawn.sort(key=lambda each: len(each[0].ids))
        yield from (drawn[at * _BATCH : (at + 1) * _BATCH] for at in torch.randperm(count).tolist())


def _loss(match: Match, lesson: Lesson) -> torch.Tensor:
    if lesson.fits is not None:
        return F.binary_cross_entropy_with_logits(
            match.fit, torch.tensor(0.02 + 0.96 * lesson.fits)
        )
    offered = match.choices if lesson.pair.choices else match.spans.flatten()
    logits = torch.cat([match.absent[None], offered])
    right = [[_index(match, answer) for answer in answers] for answers in lesson.answers]
    wrong = logits.index_fill(0, torch.tensor([at for each in right for at in each]), -torch.inf)
    # Each item of a list has only to beat what is wrong, and "absent" then marks the list's end.
    losses = [F.softplus(wrong.logsumexp(0) - logits[each].logsumexp(0)) for each in right]
    loss = torch.stack(losses).mean()
    if lesson.is_list and right != [[0]] and wrong[1:].isfinite().any():
        loss = loss + F.softplus(wrong[1:].logsumexp(0) - logits[0])
    return loss


def _index(match: Match, answer: Answer) -> int:
    if isinstance(answer, int):
        return 1 + answer
    tokens = match.tokens(answer) if answer else None
    return 1 + tokens[0] * len(match.offsets) + tokens[1] if tokens else 0


if __name__ == "__main__":
    main()
