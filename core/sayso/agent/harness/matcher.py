"""Reads a request beside a tool or a field, and points to the words that give the field's value.

A small language model is poor at this, and slow. The matcher is the ranking model with a low-rank
adapter, trained by `packaging/harness/train.py`. It knows no tool by name: it reads descriptions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file

from sayso.agent.harness.fields import Field, fields_of
from sayso.agent.harness.tools import Tool, spoken
from sayso.assets import asset
from sayso.models.catalogue import RERANKER
from sayso.models.encoders import Bert

Span = tuple[int, int]

MARKS = 4
"""What the uncased tokens do not tell: a capital, all capitals, no space before, and an echo."""
HEADS = ("absent", "choice", "start", "end", "inside")
MOST_CHOICES = 24
_TYPES = "embeddings.token_type_embeddings.weight"
_ABOUT_TOKENS, _CHOICE_TOKENS = 56, 6
_FIRST_TOKENS, _LAST_TOKENS = 200, 80
_TOKENS_A_BATCH = 1024
_STEM = 5


@dataclass(frozen=True)
class Pair:
    about: str
    request: str
    choices: tuple[str, ...] = ()
    request_first: bool = False
    """The ranking model was trained with the thing sought first, and where to find it second."""


def tool_pair(tool: Tool, request: str) -> Pair:
    takes = ", ".join(field.name for field in fields_of(tool))
    return Pair(f"{tool.summary} ({takes})", request, request_first=True)


def field_pair(tool: Tool, field: Field, request: str, choices: Sequence[object] = ()) -> Pair:
    kind = {"integer": "number", "any": "string"}.get(field.single.type, field.single.type)
    purpose = " ".join(spoken(tool.name).split()[-4:])
    about = f"{purpose}; {field.name} ({kind}{' list' * bool(field.item)}): {field.description}"
    return Pair(about, request, tuple(map(field.single.label, choices)))


def need_pair(request: str) -> Pair:
    return Pair("needs a tool", request)


@dataclass(frozen=True)
class Token:
    id: int
    text: str
    span: Span
    marks: int = 0


@dataclass(frozen=True)
class Match:
    """Logits. `absent`, `choices` and `spans` share one scale."""

    fit: torch.Tensor
    absent: torch.Tensor
    choices: torch.Tensor
    words: torch.Tensor
    """For each token of the request: that the value starts there, ends there, and holds it."""
    offsets: Sequence[Span]

    @cached_property
    def spans(self) -> torch.Tensor:
        """By first and last token."""
        start, end, inside = self.words.unbind(1)
        total = inside.cumsum(0)
        table = (start + inside - total)[:, None] + (end + total)[None, :]
        return table.masked_fill(torch.ones_like(table, dtype=torch.bool).tril(-1), -torch.inf)

    @property
    def is_given(self) -> bool:
        return bool(self.spans.logsumexp((0, 1)) > self.absent)

    def tokens(self, span: Span) -> Span | None:
        """The first and last token that a span of characters touches."""
        touched = [at for at, (a, b) in enumerate(self.offsets) if a < span[1] and span[0] < b]
        return (touched[0], touched[-1]) if touched else None


@dataclass(frozen=True)
class Row:
    """A pair as the network takes it."""

    ids: list[int]
    types: list[int]
    choices: list[slice]
    request: slice
    offsets: list[Span]


class Network(Bert):
    def __init__(self, tuned: dict[str, torch.Tensor]) -> None:
        super().__init__(RERANKER, max_tokens=512)
        self.tokenizer.no_truncation()
        self.tuned = tuned
        self._segments = self.weights[_TYPES]
        vocabulary = self.tokenizer.get_vocab()
        self._open, self._close, self._bar = (
            Token(vocabulary[name], "", (0, 0)) for name in ("[CLS]", "[SEP]", "|")
        )

    def row(self, pair: Pair) -> Row:
        about, choices = self.tokens(pair.about)[:_ABOUT_TOKENS], []
        for choice in pair.choices:
            label = [self._bar, *self.tokens(choice)[:_CHOICE_TOKENS]]
            choices.append(slice(1 + len(about), 1 + len(about) + len(label)))
            about += label
        request = self.tokens(pair.request)
        request = request[:_FIRST_TOKENS] + request[_FIRST_TOKENS:][-_LAST_TOKENS:]
        first, second = (request, about) if pair.request_first else (about, request)
        sides = [self._open, *first, self._close], [*second, self._close]
        stems = [{token.text[:_STEM] for token in side if token.text.isalnum()} for side in sides]
        types = [
            segment + 2 * (token.marks + 8 * (token.text[:_STEM] in stems[1 - segment]))
            for segment, side in enumerate(sides)
            for token in side
        ]
        at = 1 if pair.request_first else len(sides[0])
        ids = [token.id for side in sides for token in side]
        return Row(ids, types, choices, slice(at, at + len(request)), [t.span for t in request])

    def __call__(self, rows: Sequence[Row]) -> list[Match]:
        # Each mark adds a learned vector, by way of a token type for every set of marks.
        sets = (torch.arange(2**MARKS)[:, None] >> torch.arange(MARKS)) & 1
        marked = (sets[..., None] * self.tuned["marks"]).sum(1)
        self.weights[_TYPES] = (marked[:, None] + self._segments).flatten(0, 1)
        ids, types = _padded([row.ids for row in rows]), _padded([row.types for row in rows])
        states = self.forward(ids, types, _padded([[1] * len(row.ids) for row in rows]).bool())
        with torch.autocast("cpu", enabled=False):
            states = states.float()
            fits = self.linear("classifier", self.linear("pooler.dense", states[:, 0]).tanh())
            logits = F.linear(states, self.tuned["heads.weight"], self.tuned["heads.bias"])
        return [
            Match(
                fit=fit[0] * self.tuned["fit"][0] + self.tuned["fit"][1],
                absent=own[0, 0],
                choices=torch.stack([own[at, 1].mean() for at in row.choices] or [own[0, 1]]),
                words=own[row.request, 2:],
                offsets=row.offsets,
            )
            for row, fit, own in zip(rows, fits, logits, strict=True)
        ]

    def tokens(self, text: str) -> list[Token]:
        text = text.encode("utf-8", "replace").decode()
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        tokens = []
        for id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            word, joined = text[start:end], bool(text[start - 1 : start].strip())
            marks = word[:1].isupper() + 2 * (word.isupper() and len(word) > 1) + 4 * joined
            tokens.append(Token(id, word.lower(), (start, end), marks))
        return tokens


class Matcher:
    def __init__(self, weights: Path | None = None) -> None:
        tuned = load_file(weights or asset("harness", "matcher.safetensors"))
        self._network = Network({name: each.float() for name, each in tuned.items()})

    @torch.inference_mode()
    def match(self, pairs: Sequence[Pair]) -> list[Match]:
        rows = [self._network.row(pair) for pair in pairs]
        return [match for batch in _batches(rows) for match in self._network(batch)]

    def reads_whole(self, request: str) -> bool:
        """False if the request is so long that only its start and its end are read."""
        return len(self._network.tokens(request)) <= _FIRST_TOKENS + _LAST_TOKENS


def _batches(rows: list[Row]) -> Iterator[list[Row]]:
    size = max(1, _TOKENS_A_BATCH // max((len(row.ids) for row in rows), default=1))
    return (rows[at : at + size] for at in range(0, len(rows), size))


def _padded(rows: list[list[int]]) -> torch.Tensor:
    longest = max(map(len, rows))
    return torch.tensor([row + [0] * (longest - len(row)) for row in rows])
