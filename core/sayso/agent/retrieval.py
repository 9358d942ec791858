"""The passages that may answer a question, out of a whole shelf: by words, and by meaning."""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import regex
from numpy.typing import NDArray

from sayso.agent.shelf import Shelf
from sayso.agent.wording import is_form_among, terms
from sayso.store.index import file_of, key_of
from sayso.tools import indexing
from sayso.tools.documents import Passage
from sayso.tools.documents.pieces import is_row
from sayso.tools.search import query_words

_POOL = 150
_OPENING = 6
_NAME = regex.compile(r"\p{Lu}[\w'’-]+(?: (?:& )?\p{Lu}[\w'’-]+){1,4}")
_WORDS, _MEANING, _FILE = 0.3, 1.0, 0.5
_LIKELY_FILES = 4
_SECONDS_FOR_LIKELY_FILES = 1.0
_FEW_PASSAGES = 600


@dataclass(frozen=True)
class Hit:
    passage: Passage
    file: int
    opening: tuple[Passage, ...]
    """The first few of its file."""
    lead: str
    """What to read ahead of the passage, so that it makes sense alone."""


class Query:
    def __init__(self, shelf: Shelf, text: str) -> None:
        self._shelf = shelf
        self._terms = terms(text)
        files = shelf.entries.keys()
        self.holders = {word: shelf.index.holding(word) & files for word in query_words(text)}
        """For each of its words, the files that have it."""
        self.fit: dict[int, float] = {}
        """How much of the question a file has, anywhere in it. A rare word counts for more."""
        weights = {
            word: math.log(1 + len(files) / len(own)) for word, own in self.holders.items() if own
        }
        total = sum(weights.values())
        for word, weight in weights.items():
            for file in self.holders[word]:
                self.fit[file] = self.fit.get(file, 0) + weight / total

    def embed_likeliest(self, seconds: float | None = None) -> None:
        """With no time given: a few passages in all, or else the few files that fit best."""
        shelf = self._shelf
        waiting = [each for each in shelf.entries.values() if each.need == "vectors"]
        waiting.sort(key=lambda each: -self.fit.get(each.id, 0))
        if seconds is None and sum(e.passages - e.embedded for e in waiting) > _FEW_PASSAGES:
            best = heapq.nlargest(_LIKELY_FILES, self.fit, self.fit.__getitem__)
            waiting = [each for each in waiting if each.id in best]
            seconds = _SECONDS_FOR_LIKELY_FILES
        shelf.catch_up("vectors", waiting, seconds)

    def hits(self, vector: NDArray[np.float32], most: int) -> list[Hit]:
        """The best first. A name in a letterhead counts for a figure further down its file."""
        index, files = self._shelf.index, self._shelf.entries.keys()
        likeliest = heapq.nlargest(_LIKELY_FILES, self.fit, self.fit.__getitem__)
        by_words = index.matching(self.holders, files, _POOL)
        by_words |= index.matching(self.holders, likeliest, _POOL)
        by_meaning = self._by_meaning(vector, by_words)
        top = max(by_words.values(), default=0) or 1
        # A passage that has no vector yet is taken to be as like as the others that match.
        usual = float(np.median([by_meaning[k] for k in by_words if k in by_meaning] or [0]))
        scores = {
            key: _WORDS * by_words.get(key, 0) / top
            + _MEANING * by_meaning.get(key, usual)
            + _FILE * self.fit.get(file_of(key), 0)
            for key in by_words | by_meaning
        }
        best = heapq.nlargest(most, scores, scores.__getitem__)
        hits = (self._hit(key) for key in best)
        return [hit for hit in hits if hit]

    def _by_meaning(
        self, vector: NDArray[np.float32], also: Mapping[int, float]
    ) -> dict[int, float]:
        """The likeness of the nearest passages, alone and with their file's fit, and of `also`."""
        runs = list(self._shelf.index.vectors(self._shelf.entries.keys()))
        if not runs:
            return {}
        firsts = np.array([first for first, _ in runs])
        counts = np.array([len(data) // len(vector) for _, data in runs])
        keys = np.repeat(firsts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        matrix = np.frombuffer(b"".join(data for _, data in runs), np.int8).reshape(len(keys), -1)
        likeness = np.einsum("ij,j->i", matrix, vector / indexing.VECTOR_SCALE)
        fits = np.repeat([self.fit.get(file_of(first), 0) for first, _ in runs], counts)
        kept = np.isin(keys, list(also))
        kept[np.argsort(-(_MEANING * likeness + _FILE * fits))[:_POOL]] = True
        return dict(zip(keys[kept].tolist(), likeness[kept].tolist(), strict=True))

    def _hit(self, key: int) -> Hit | None:
        index, entry = self._shelf.index, self._shelf.entries[file_of(key)]
        opening = indexing.stored_passages(index, entry, 0, _OPENING)
        found = indexing.stored_passages(index, entry, key - key_of(entry.id, 0), 1)
        if not (found and opening):  # It has just been erased.
            return None
        return Hit(found[0], entry.id, tuple(opening), self._lead(found[0], opening))

    def _lead(self, passage: Passage, opening: Sequence[Passage]) -> str:
        """Its title and heading, and any name in the letterhead that the question refers to."""
        title = indexing.title_of(opening[0])
        earlier = [each.text for each in takewhile(lambda each: each != passage, opening)]
        names = [name for text in earlier if not is_row(text) for name in _NAME.findall(text)]
        known, added = terms(indexing.in_context(title, passage)), []
        for name in (passage.path.parent.name, *names):
            wanted = [word for word in self._terms if not is_form_among(word, known)]
            if any(is_form_among(word, terms(name)) for word in wanted):
                known += terms(name)
                added.append(name)
        whole = indexing.in_context(". ".join([title, *added]), passage)
        return whole.removesuffix(passage.text)
