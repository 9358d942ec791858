"""Reads text with two frozen models, and gives the tagger and the policy a vector for each word.

The name detector is cased and was trained on news, so words are given back their likely capitals
first. MiniLM is uncased, and sees the same thing however the text was typed.
"""

import math
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import torch
from tokenizers import BertWordPieceTokenizer
from torch import Tensor

from sayso.models.encoders import FrozenBert
from sayso.privacy.public import GROUPS, public_groups
from sayso.privacy.words import Gap, Word, split_sentences, split_windows, split_words

ENTITIES = ("PER", "ORG", "LOC", "MISC")
STATES = 2 * 768 + 384
CLUES = 2 * len(ENTITIES) + 14 + len(Gap) + len(GROUPS)

_LAYERS = (4, 8)  # The top layers have kept little but the four kinds of name.
_MEANING_SCALE = 3  # Brings MiniLM's states to the size of BERT's.
_LOWER_CASE_COMMONNESS = 2 * len(ENTITIES) + 11
_POSITIONS = 510
_WINDOW = 220
_PIECES_A_WORD = 5


@dataclass(frozen=True)
class Reading:
    words: list[Word]
    states: Tensor
    """The models' hidden states, a row a word."""
    clues: Tensor
    """The detector's own verdict, then the word's shape, its gap and its group of public names."""

    @property
    def meanings(self) -> Tensor:
        """MiniLM's part of `states`."""
        return self.states[:, -384:]

    @property
    def entities(self) -> Tensor:
        """The detector's probability for each of `ENTITIES`."""
        return self.clues[:, : len(ENTITIES)]

    @property
    def is_rare(self) -> Tensor:
        """Whether each word is no everyday word in lower case."""
        return self.clues[:, _LOWER_CASE_COMMONNESS] == 0


class Encoder:
    """One BERT model, fed word by word so that its states line up with the words."""

    def __init__(self, folder: Path, *, lowercase: bool) -> None:
        self.model = FrozenBert(folder)
        tokenizer = BertWordPieceTokenizer(str(folder / "vocab.txt"), lowercase=lowercase)
        self.vocabulary: dict[str, int] = tokenizer.get_vocab()

        def pieces(word: str) -> list[int]:
            word = word[:40].encode("utf-8", "replace").decode()
            ids: list[int] = tokenizer.encode(word, add_special_tokens=False).ids
            return ids[:_PIECES_A_WORD] or [self.vocabulary["[UNK]"]]

        self.pieces: Callable[[str], list[int]] = lru_cache(50_000)(pieces)

    def run(self, words: Sequence[Word], spellings: Sequence[str]) -> tuple[Tensor, Tensor, Tensor]:
        """Each layer's states, each word's first piece, and weights that average its pieces."""
        ids, bounds = [self.vocabulary["[CLS]"]], []
        spelled = [self.pieces(spelling) for spelling in spellings]
        if sum(map(len, spelled)) + len(words) > _POSITIONS:  # As with Korean, letter by letter.
            spelled = [pieces[: _POSITIONS // len(words) - 1] for pieces in spelled]
        for index, (word, pieces) in enumerate(zip(words, spelled, strict=True)):
            # BERT cannot see a line end, and would run a signature's lines into one name.
            if index and word.gap >= Gap.LINE and not words[index - 1].is_mark:
                ids.append(self.vocabulary[";"])
            bounds.append((len(ids), len(ids) + len(pieces)))
            ids += pieces
        ids.append(self.vocabulary["[SEP]"])
        starts, ends = torch.tensor(bounds).T[..., None]
        places = torch.arange(len(ids))
        averages = ((places >= starts) & (places < ends)) / (ends - starts)
        return self.model.states(ids), starts[:, 0], averages


class Reader:
    def __init__(self, detector: Path, embedder: Path) -> None:
        self._names = Encoder(detector, lowercase=False)
        self._meanings = Encoder(embedder, lowercase=True)
        labels = self._names.model.config["id2label"]
        self._to_entities = torch.tensor(
            [[float(labels[key][2:] == e) for e in ENTITIES] for key in sorted(labels, key=int)]
        )

    def windows(self, words: Sequence[Word]) -> list[range]:
        sizes = [len(self._names.pieces(word.text)) + (word.gap >= Gap.LINE) for word in words]
        return list(split_windows(split_sentences(words), sizes, _WINDOW))

    @torch.no_grad()
    def read(self, words: Sequence[Word]) -> Reading:
        """Read one of `windows`."""
        plain = [_plain(word) for word in words]
        named, firsts, averages = self._names.run(words, self._recased(words, plain))
        states = [averages @ named[layer] for layer in _LAYERS]
        entities = self._names.model.linear("classifier", named[-1]).softmax(-1) @ self._to_entities
        meant, _, spread = self._meanings.run(words, plain)
        states.append(spread @ meant[-1] * _MEANING_SCALE)
        shapes = [
            [*self._shape(spelling), *(word.gap == gap for gap in Gap)]
            + [group == each for each in GROUPS]
            for word, spelling, group in zip(words, plain, public_groups(words), strict=True)
        ]
        clues = [entities[firsts], averages @ entities, torch.tensor(shapes, dtype=torch.float)]
        return Reading(list(words), torch.cat(states, 1), torch.cat(clues, 1))

    @torch.no_grad()
    def embed(self, text: str) -> Tensor:
        """MiniLM's vector for each word of a short text, read by itself."""
        words = split_words(text)[: _WINDOW // 3] or split_words(".")
        meant, _, averages = self._meanings.run(words, [_plain(word) for word in words])
        return averages @ meant[-1]

    def is_common(self, word: str) -> bool:
        """Whether `word` is an everyday one, as "will" and "brown" are."""
        return word in self._names.vocabulary

    def _recased(self, words: Sequence[Word], plain: Sequence[str]) -> list[str]:
        spellings = []
        for sentence in split_sentences(words):
            own = plain[sentence.start : sentence.stop]
            caseless = not any(word.istitle() and len(word) > 1 for word in own[1:])
            shouted = not any(word.islower() for word in own)
            careless = caseless and (shouted or not own[0].istitle())
            spellings += [self._likely_case(word, careless) for word in own]
        return spellings

    def _likely_case(self, word: str, careless: bool) -> str:
        """The vocabulary is in order of frequency, so it says how a word is usually written."""
        vocabulary = self._names.vocabulary
        if not word.isalpha() or not (word.islower() or word.isupper()):
            return word
        if not careless and (word in vocabulary or (word.isupper() and len(word) < 4)):
            return word
        forms = [form for form in (word.lower(), word.title(), word.upper()) if form in vocabulary]
        if forms:
            return min(forms, key=vocabulary.__getitem__) if len(word) > 1 else word
        return word.title() if careless or word.isupper() else word

    def _shape(self, word: str) -> list[float]:
        cased, digits = self._names.vocabulary, sum(map(str.isdigit, word))
        return [
            word.islower(),
            word.istitle(),
            word.isupper(),
            word.isalpha(),
            word.isdigit(),
            0 < digits < len(word),
            word.isascii(),
            len(word) == 1,
            min(digits, 8) / 4,
            math.log(len(word)) / 2,
            len(self._meanings.pieces(word)) / 3,
            _commonness(cased.get(word.lower())),
            _commonness(cased.get(word.title())),
            _commonness(self._meanings.vocabulary.get(word.lower())),
        ]


def _plain(word: Word) -> str:
    if word.is_mark:
        return unicodedata.normalize("NFKC", word.text[0]).replace("’", "'")
    return unicodedata.normalize("NFKC", word.text)


def _commonness(rank: int | None) -> float:
    return 0.0 if rank is None else min(math.log(60_000 / (rank + 1)), 4) / 2
