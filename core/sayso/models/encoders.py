"""BERT models: three that find and read passages, and any whose every layer is wanted.

They run on torch alone, because importing transformers would add seconds to every command.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Encoding, Tokenizer
from tokenizers.models import BPE
from tokenizers.pre_tokenizers import ByteLevel
from tokenizers.processors import RobertaProcessing

from sayso.models.backends import int8
from sayso.models.catalogue import EMBEDDER, EXTRACTOR, RERANKER
from sayso.models.downloads import require_folder
from sayso.models.files import WEIGHTS, read_json

_TOKENS_A_BATCH = 1024
_LONGEST_ANSWER = 40
_HOPELESS = 30.0
_WORDS = "embeddings.word_embeddings.weight"
_POSITIONS = "embeddings.position_embeddings.weight"


class Embedder:
    def __init__(self, name: str = EMBEDDER) -> None:
        self._bert = Bert(name, max_tokens=256)

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self.vectors(texts).numpy()

    def vectors(self, texts: Sequence[str]) -> torch.Tensor:
        """One unit vector a text, from its first 256 tokens."""
        vectors = torch.empty(len(texts), self._bert.width)
        for rows, states, mask in self._bert.read([_encodable(text) for text in texts]):
            vectors[rows] = F.normalize((states * mask[..., None]).sum(1))
        return vectors

    def tuned(self, lora: dict[str, torch.Tensor]) -> Self:
        """Another embedder, which shares this one's weights."""
        other = copy(self)
        other._bert = copy(self._bert)
        other._bert.tuned = lora
        return other

    def blank_lora(self, rank: int) -> dict[str, torch.Tensor]:
        return self._bert.blank_lora(rank)

    @torch.inference_mode()
    def embed_words(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Rougher unit vectors, in a space of their own, at the cost of looking them up."""
        table = self._bert.weights[_WORDS]
        vectors = torch.zeros(len(words), self._bert.width)
        for row, word in enumerate(words):
            if ids := self._bert.tokenizer.encode(_encodable(word), add_special_tokens=False).ids:
                vectors[row] = table[ids].mean(0) - self._mean_word
        return F.normalize(vectors).numpy()

    @cached_property
    def _mean_word(self) -> torch.Tensor:
        return self._bert.weights[_WORDS].mean(0)


class Reranker:
    def __init__(self, name: str = RERANKER) -> None:
        self._pairs = _Pairs(name, max_tokens=512)

    @torch.inference_mode()
    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the query, as a logit, from the pair's first 512 tokens."""
        bert, scores = self._pairs, []
        with between_passes():
            for passage in passages:
                pooled = bert.linear("pooler.dense", bert.read(query, passage)[1][0]).tanh()
                scores.append(float(bert.linear("classifier", pooled)))
        return scores


class Span(NamedTuple):
    start: int
    end: int
    margin: float
    """The log-odds that these characters answer, against there being no answer."""


class Extractor:
    """Points at the words that answer a question. It has also learnt that there may be none."""

    def __init__(self, name: str = EXTRACTOR) -> None:
        self._pairs = _Pairs(name, max_tokens=384)

    @torch.inference_mode()
    def find(self, question: str, text: str, lead: str = "") -> Span:
        """`lead` is read ahead of the text, such as its title, but is never the answer."""
        with between_passes():
            encoding, states = self._pairs.read(question, lead + text)
            logits = self._pairs.linear("qa_outputs", states)
        places = enumerate(zip(encoding.sequence_ids, encoding.offsets, strict=True))
        own = {at: span for at, (side, span) in places if side == 1 and span[0] >= len(lead)}
        if not own:
            return Span(0, 0, -_HOPELESS)
        tokens, spans = list(own), list(own.values())
        sums = logits[tokens, 0, None] + logits[tokens, 1]
        is_span = torch.ones_like(sums).bool().triu().tril(_LONGEST_ANSWER)
        first, last = divmod(int(sums.where(is_span, -torch.inf).argmax()), len(tokens))
        margin = float(sums[first, last] - logits[0].sum())
        return Span(spans[first][0] - len(lead), spans[last][1] - len(lead), margin)


class _Layers:
    def __init__(self, folder: Path) -> None:
        self.config = read_json(folder / "config.json")
        self.width: int = self.config["hidden_size"]
        weights = load_file(folder / WEIGHTS)
        family = self.config["model_type"]
        self.weights = {k.removeprefix(f"{family}."): each.float() for k, each in weights.items()}
        if family == "roberta":  # It numbers its positions from 2.
            self.weights[_POSITIONS] = self.weights[_POSITIONS][2:]

    def linear(self, name: str, x: torch.Tensor) -> torch.Tensor:
        return F.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def forward(self, ids: torch.Tensor, types: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return deque(self._layers(self._embedded(ids, types), mask), 1).pop()

    def _embedded(self, ids: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        return (
            self.weights[_WORDS][ids]
            + self.weights["embeddings.token_type_embeddings.weight"][types]
            + self.weights[_POSITIONS][: ids.shape[-1]]
        )

    def _layers(self, x: torch.Tensor, mask: torch.Tensor) -> Iterator[torch.Tensor]:
        x = self._norm("embeddings", x)
        heads = self.config["num_attention_heads"]
        for index in range(self.config["num_hidden_layers"]):
            at = f"encoder.layer.{index}"
            q, k, v = (
                self.linear(f"{at}.attention.self.{part}", x).unflatten(2, (heads, -1))
                for part in ("query", "key", "value")
            )
            mixed = F.scaled_dot_product_attention(
                q.transpose(1, 2), k.transpose(1, 2), v.transpose(1, 2), mask[:, None, None]
            )
            x = self._add(f"{at}.attention.output", x, mixed.transpose(1, 2).flatten(2))
            x = self._add(f"{at}.output", x, F.gelu(self.linear(f"{at}.intermediate.dense", x)))
            yield x

    def _add(self, name: str, residual: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
        return self._norm(name, self.linear(f"{name}.dense", x).add_(residual))

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return F.layer_norm(x, (self.width,), weight, bias, self.config["layer_norm_eps"])


@contextmanager
def between_passes() -> Iterator[None]:
    """For work that is mostly `FrozenBert`'s passes, with small torch operations between them."""
    if not int8.is_supported():
        yield
        return
    from sayso.models.backends.int8 import team

    with team.without_torch_threads():
        yield


class FrozenBert(_Layers):
    """Reads one text at a time, in 8 bits where the processor allows."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._int8 = None
        if int8.is_supported():
            from sayso.models.backends.int8.encoder import Int8Encoder

            sizes = ("num_hidden_layers", "num_attention_heads", "layer_norm_eps")
            self._int8 = Int8Encoder(self.weights, *(self.config[size] for size in sizes))
            # Copies, so that the mapped file is let go.
            self.weights = {k: v.clone() for k, v in self.weights.items() if "encoder." not in k}

    def states(self, ids: Sequence[int], types: Sequence[int] = ()) -> torch.Tensor:
        """By layer and token."""
        tokens = torch.tensor(ids)
        embedded = self._embedded(
            tokens, torch.tensor(types) if types else torch.zeros_like(tokens)
        )
        if self._int8:
            return self._int8(embedded)
        return torch.cat(list(self._layers(embedded[None], torch.ones(1, len(ids)).bool())))


class _Pairs(FrozenBert):
    def __init__(self, name: str, max_tokens: int) -> None:
        folder = require_folder(name)
        super().__init__(folder)
        self._tokenizer = _tokenizer(folder, max_tokens)

    def read(self, first: str, second: str) -> tuple[Encoding, torch.Tensor]:
        encoding = self._tokenizer.encode(_encodable(first), _encodable(second))
        return encoding, self.states(encoding.ids, encoding.type_ids)[-1]


class Bert(_Layers):
    def __init__(self, name: str, max_tokens: int) -> None:
        folder = require_folder(name)
        super().__init__(folder)
        self.tokenizer = _tokenizer(folder, max_tokens)
        self.tuned: dict[str, torch.Tensor] = {}
        """A LoRA: "NAME.down" and "NAME.up" for any of the linear layers."""

    def linear(self, name: str, x: torch.Tensor) -> torch.Tensor:
        if (down := self.tuned.get(f"{name}.down")) is None:
            return super().linear(name, x)
        return super().linear(name, x) + F.linear(F.linear(x, down), self.tuned[f"{name}.up"])

    def blank_lora(self, rank: int) -> dict[str, torch.Tensor]:
        """For every layer. It changes nothing until it is trained."""
        lora = {}
        for key, weight in self.weights.items():
            if key.startswith("encoder.") and weight.dim() == 2:
                name, (outputs, inputs) = key.removesuffix(".weight"), weight.shape
                lora[f"{name}.down"] = torch.randn(rank, inputs) / inputs**0.5
                lora[f"{name}.up"] = torch.zeros(outputs, rank)
        return lora

    def read(
        self, inputs: list[str] | list[tuple[str, str]]
    ) -> Iterator[tuple[list[int], torch.Tensor, torch.Tensor]]:
        """Yield the rows, last states and mask of each batch. Like lengths go together."""
        encodings: list[Encoding] = self.tokenizer.encode_batch(inputs)
        for rows in _batches([len(each) for each in encodings]):
            batch = [encodings[row] for row in rows]
            longest = len(batch[0])
            for each in batch:
                each.pad(longest)
            mask = torch.tensor([each.attention_mask for each in batch], dtype=torch.bool)
            ids = torch.tensor([each.ids for each in batch])
            types = torch.tensor([each.type_ids for each in batch])
            yield rows, self.forward(ids, types, mask), mask


def _tokenizer(folder: Path, max_tokens: int) -> Tokenizer:
    if (folder / "tokenizer.json").exists():
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    else:  # RoBERTa's is published in an older form.
        tokenizer = Tokenizer(BPE.from_file(str(folder / "vocab.json"), str(folder / "merges.txt")))
        tokenizer.pre_tokenizer = ByteLevel(add_prefix_space=False)
        tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0), True, False)
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    tokenizer.encode_special_tokens = True
    return tokenizer


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Rows from longest to shortest, in groups that need little padding."""
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        longest = lengths[batch[0]] if batch else 0
        if longest * (len(batch) + 1) > _TOKENS_A_BATCH or lengths[row] < 0.75 * longest - 4:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch


def _encodable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()
