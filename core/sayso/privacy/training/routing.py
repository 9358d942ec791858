"""Trains the policy: a warm-up on labels, then PPO on task gain - λ·leak²."""

import copy
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from sayso.privacy.chunks import SENTENCE, Chunks, Request, asking_part, chunks_of
from sayso.privacy.detector import Detector
from sayso.privacy.kinds import ATTRIBUTES, KINDS, ROUTED, Span
from sayso.privacy.policy import CAUTION, HIDE, SEND, Policy
from sayso.privacy.training.corpus import Corpus, ordinary_text
from sayso.privacy.training.examples import Example, asq_phi, capid

_HELD_OUT = 300  # Rows of CAPID's training set, on which each level's λ was chosen.
_BATCH = 48
_ROLLOUTS = 16
_CLIP = 0.2
_LAMBDAS = (0.25, 64.0)
_GAIN = torch.tensor([1.0, 0.55, 0.0])
_LEAK = torch.tensor([1.0, 0.25, 0.1])
"""What is left of a detail's use, and of its harm, once it is sent, made coarser or replaced.

The words around a stand-in still say something about it, unless its sentence is withheld.
"""
_WORTH_OF_WORDS = 0.3
"""In a post, the share of the gain that lies in its words other than the needed details."""
_KEPT_IN_ANY_DOCUMENT = ("health", "money", "job", "education", "family", "appearance")


@dataclass(frozen=True)
class Episode:
    chunks: Chunks
    gain: Tensor
    """What each chunk adds to the task if it is sent. For a sentence: what no detail covers."""
    leak: Tensor
    free: Tensor
    """The chunks whose fate the policy decides."""


def routing_examples(data: Path) -> Iterator[Example]:
    """The documents and posts are the tagger's own, made again from the same seed."""
    corpus = Corpus(seed=0)
    yield from [corpus.document() for _ in range(3200)][:1300]
    yield from [corpus.message() for _ in range(1500)][:200]
    yield from (corpus.post() for _ in range(1100))
    yield from asq_phi(data / "privacy" / "asq_phi.jsonl")
    yield from list(ordinary_text(data, 800, seed=0))[::3]
    for row, post in enumerate(list(capid(data / "privacy" / "capid_train.jsonl"))[:-_HELD_OUT]):
        yield post.with_question_inside(first=False) if row > 1400 and row % 4 == 0 else post


def episodes(detector: Detector, examples: Iterable[Example]) -> Iterator[Episode]:
    for example in examples:
        request = Request.read(detector.reader, asking_part(example.question or example.text))
        for chunks in chunks_of(detector.find(example.text), request):
            if (episode := _episode(example, chunks)).free.any():
                yield episode


def warm_up(course: Sequence[Episode], epochs: int) -> Policy:
    """Learn to send what is needed and hide the rest."""
    torch.manual_seed(0)
    policy, plan = Policy(), list(_batches(course, epochs))
    torch.nn.init.zeros_(policy.caution.weight)
    torch.nn.init.zeros_(policy.caution.bias)
    optimizer = torch.optim.AdamW(policy.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=len(plan))
    for batch in plan:
        gain, leak, free, homes, can_coarsen = _padded(batch)
        caution = torch.full((len(batch),), CAUTION["balanced"])
        logits = policy(policy.traits([each.chunks for each in batch]), can_coarsen, caution)
        is_sentence = homes == torch.arange(homes.shape[1])
        # A sentence whose details give away more than it adds may go either way: PPO decides.
        gains, leaks = (torch.zeros_like(gain).scatter_add(1, homes, each) for each in (gain, leak))
        send = torch.where(is_sentence, 1 - 0.4 * (leaks > gains * 2), (gain > leak).float())
        wanted = torch.stack([send, torch.zeros_like(send), 1 - send], -1)
        loss = cross_entropy(logits[free], wanted[free])
        loss = loss - 0.06 * logits.log_softmax(-1)[free & can_coarsen].mean()  # For PPO to try.
        _descend(optimizer, policy, loss)
        schedule.step()
    return policy.eval()


def improve(
    start: Policy, course: Sequence[Episode], epochs: int, say: Callable[[str], None]
) -> Policy:
    """PPO. λ is drawn for each episode and given to the policy, so one policy serves all levels."""
    torch.manual_seed(0)
    policy, plan = copy.deepcopy(start).train(), list(_batches(course, epochs))
    heads = [*policy.actions.parameters(), *policy.caution.parameters()]
    body = [each for each in policy.parameters() if not any(each is head for head in heads)]
    optimizer = torch.optim.AdamW([{"params": body, "lr": 5e-5}, {"params": heads, "lr": 1e-3}])
    for step, batch in enumerate(plan, 1):
        gain, leak, free, homes, can_coarsen = _padded(batch)
        caution = torch.empty(len(batch)).uniform_(*map(math.log, _LAMBDAS)).exp()
        old = None
        for _ in range(2):
            torch.manual_seed(step)  # The same dropout, or the ratio would measure noise.
            traits = policy.traits([each.chunks for each in batch])
            odds = torch.distributions.Categorical(logits=policy(traits, can_coarsen, caution))
            if old is None:
                actions = odds.sample((_ROLLOUTS,))
                reward = rewards(actions, gain, leak, free, homes, caution)
                advantage = ((reward - reward.mean(0)) / caution.sqrt())[..., None]
                old = odds.log_prob(actions).detach()
            ratio = (odds.log_prob(actions) - old).exp()
            clipped = torch.minimum(
                ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage
            )
            _descend(optimizer, policy, -(clipped.mean(0) + 0.01 * odds.entropy())[free].mean())
        if step % 100 == 0:
            say(f"Policy, step {step} of {len(plan)}: reward {reward.mean():.3f}")
    return policy.eval()


def rewards(
    actions: Tensor, gain: Tensor, leak: Tensor, free: Tensor, homes: Tensor, caution: Tensor
) -> Tensor:
    """Task gain - λ·leak², for each rollout of each episode."""
    is_sentence = homes == torch.arange(homes.shape[1])
    actions = torch.where(free, actions, torch.where(is_sentence, SEND, HIDE))
    leaves = actions.gather(-1, homes.expand_as(actions)) != HIDE
    gained = (_GAIN[actions] * gain * leaves).sum(-1)
    return gained - caution * (_LEAK[actions] * leak * leaves).sum(-1).square()


def _episode(example: Example, chunks: Chunks) -> Episode:
    spans = chunks.spans
    gain, leak = torch.zeros(len(spans)), torch.zeros(len(spans))
    labelled = [span for span in example.spans if span.kind in KINDS]
    if example.source in ("asq", "ordinary"):  # Their attributes have no labels.
        labelled += [s for s in spans if s.kind in ATTRIBUTES and not _touched(s, example.spans)]
    for label in labelled:
        # A detail that was missed goes, or stays, with its sentence.
        rows = [r for r, s in enumerate(spans) if s.kind != SENTENCE and _touched(s, [label])]
        rows = rows or [r for r, s in enumerate(spans) if _touched(s, [label])]
        (gain if _is_needed(label, example) else leak)[rows] += 1 / max(len(rows), 1)
    gain, leak = gain / gain.sum().clamp_min(2), leak / leak.sum().clamp_min(2)
    if example.is_document:
        gain = gain.masked_fill(gain > 0, 0.5)  # A document is spoiled by any gap in it.
    sizes = torch.tensor([span.end - span.start for span in spans]) / len(example.text)
    gain += sizes * (leak == 0) * (6 if example.is_document else _WORTH_OF_WORDS)
    is_sentence = torch.tensor([span.kind == SENTENCE for span in spans])
    gain += sizes * (leak > 0) * is_sentence * (6 if example.is_document else _WORTH_OF_WORDS)
    free = [
        chunks.homes.count(row) > 1 if span.kind == SENTENCE else span.kind in ROUTED
        for row, span in enumerate(spans)
    ]
    return Episode(chunks, gain, leak, torch.tensor(free))


def _is_needed(span: Span, example: Example) -> bool:
    if not example.is_document:
        return span in example.needed
    if example.source in ("asq", "clinical", "ordinary"):
        return span.kind in ATTRIBUTES
    return span.kind in _KEPT_IN_ANY_DOCUMENT


def _touched(span: Span, others: Iterable[Span]) -> bool:
    return any(other.start < span.end and span.start < other.end for other in others)


def _batches(course: Sequence[Episode], epochs: int) -> Iterator[list[Episode]]:
    """Episodes of like length go together."""
    chance = random.Random(0)
    for _ in range(epochs):
        ordered = sorted(course, key=lambda each: len(each.free) * chance.uniform(0.7, 1.3))
        batches = [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
        yield from chance.sample(batches, len(batches))


def _padded(batch: Sequence[Episode]) -> list[Tensor]:
    rows = [
        (e.gain, e.leak, e.free, torch.tensor(e.chunks.homes), e.chunks.can_coarsen) for e in batch
    ]
    return [pad_sequence(list(column), batch_first=True) for column in zip(*rows, strict=True)]


def _descend(optimizer: torch.optim.Optimizer, policy: Policy, loss: Tensor) -> None:
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
    optimizer.step()
