"""Trains the tagger on the frozen models' states."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from sayso.privacy.kinds import ATTRIBUTES
from sayso.privacy.public import GROUPS
from sayso.privacy.reader import Reader, Reading
from sayso.privacy.tagger import LABELS, Tagger
from sayso.privacy.training.corpus import Corpus, ordinary_text
from sayso.privacy.training.examples import Example, asq_phi, capid
from sayso.privacy.words import split_words

_WORDS_A_BATCH = 1200
_PARTITION = 4  # The tagger's longest reach.


@dataclass(frozen=True)
class Lesson:
    states: Tensor
    clues: Tensor
    allowed: Tensor
    """For each word, the labels that would not be wrong. Public sets label only some kinds."""


def tagging_examples(data: Path) -> Iterator[Example]:
    corpus = Corpus(seed=0)
    yield from (corpus.document() for _ in range(3200))
    yield from (corpus.message() for _ in range(1500))
    yield from (corpus.post() for _ in range(1100))
    yield from asq_phi(data / "privacy" / "asq_phi.jsonl")
    yield from ordinary_text(data, 800, seed=0)
    # The other rows stay unseen, so that the policy trains on a tagger that sometimes errs.
    yield from list(capid(data / "privacy" / "capid_train.jsonl"))[:1400]


def lessons(reader: Reader, examples: Iterable[Example]) -> Iterator[Lesson]:
    for example in examples:
        words = split_words(example.text)
        for window in reader.windows(words):
            reading = reader.read(words[window.start : window.stop])
            yield Lesson(reading.states.half(), reading.clues, _allowed(example, reading))


def train_tagger(course: Sequence[Lesson], epochs: int, say: Callable[[str], None]) -> Tagger:
    torch.manual_seed(0)
    chance, tagger = random.Random(0), Tagger()
    plan = [list(_batches(chance.sample(course, len(course)))) for _ in range(epochs)]
    optimizer = torch.optim.AdamW(tagger.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 2e-3, total_steps=sum(map(len, plan)), pct_start=0.1
    )
    for epoch, batches in enumerate(plan, 1):
        total = 0.0
        for batch in batches:
            states, clues, allowed = _joined(batch, chance)
            present = allowed.any(1)
            odds = tagger(states, clues, present)[present].log_softmax(1)
            loss = -odds.masked_fill(~allowed[present], -1e4).logsumexp(1).mean()
            optimizer.zero_grad()
            (loss - 0.002 * odds.mean()).backward()  # A little doubt carries over to new text.
            torch.nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            total += loss.item()
        say(f"Tagger, epoch {epoch} of {epochs}: loss {total / len(batches):.4f}")
    return tagger.eval()


def _allowed(example: Example, reading: Reading) -> Tensor:
    allowed = torch.zeros(len(reading.words), len(LABELS), dtype=torch.bool)
    entities = reading.entities.tolist()
    for row, word in enumerate(reading.words):
        kinds = [s.kind for s in example.spans if s.start < word.end and word.start < s.end]
        kind = min(kinds, key=LABELS.index) if kinds and "public" not in kinds else "plain"
        labels: Sequence[str] = [kind]
        named = sum(entities[row][:3]) > 0.3 and not reading.clues[row, -len(GROUPS) :].any()
        if example.source == "capid" and kind == "family" and word.text.istitle() and named:
            labels = ["person"]
        elif example.source == "asq" and kind in ("place", "organization"):
            labels = ["place", "organization", "address"]
        elif example.source == "asq" and kind == "plain":
            labels = ["plain", "date"] if word.text.isdigit() and len(word.text) == 4 else labels
            labels = [*labels, *ATTRIBUTES]
        elif example.source in ("capid", "ordinary") and kind == "plain":
            labels = LABELS if named or (len(word.text) > 3 and not word.text.isalpha()) else labels
        allowed[row, [LABELS.index(label) for label in labels]] = True
    return allowed


def _batches(course: Sequence[Lesson]) -> Iterator[list[Lesson]]:
    batch: list[Lesson] = []
    for lesson in course:
        batch.append(lesson)
        if sum(len(each.allowed) for each in batch) > _WORDS_A_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _joined(batch: Sequence[Lesson], chance: random.Random) -> tuple[Tensor, ...]:
    """One run of words. Some lessons lose the list of public names, so that it is only a hint."""
    parts = []
    for lesson in batch:
        clues = lesson.clues.clone()
        clues[:, -len(GROUPS) :] *= chance.random() > 0.25
        own = (lesson.states, clues, lesson.allowed)
        parts += [own, tuple(part.new_zeros(_PARTITION, part.shape[1]) for part in own)]
    states, clues, allowed = (torch.cat(column) for column in zip(*parts, strict=True))
    return states.float(), clues, allowed
