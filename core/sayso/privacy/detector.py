"""Finds the personal details in one text."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from sayso.errors import Cancelled
from sayso.models.engine import never
from sayso.privacy.canvas import Canvas
from sayso.privacy.columns import settle_columns
from sayso.privacy.decoding import decode
from sayso.privacy.harmless import clear_harmless
from sayso.privacy.kinds import Span
from sayso.privacy.patterns import TIMESTAMP, Patterns
from sayso.privacy.reader import Reader
from sayso.privacy.tagger import Tagger
from sayso.privacy.words import Word, split_words


@dataclass(frozen=True)
class Findings:
    text: str
    words: list[Word]
    meanings: Tensor
    """MiniLM's vector for each word, for the policy."""
    spans: list[Span]

    def canvas(self) -> Canvas:
        canvas = Canvas(self.text, self.words)
        for span in self.spans:
            canvas.paint(span)
        return canvas


class Detector:
    def __init__(self, reader: Reader, tagger: Tagger) -> None:
        self.reader = reader
        self._tagger = tagger.eval()
        self._patterns = Patterns()

    @torch.no_grad()
    def find(
        self, text: str, *, wary: bool = False, cancelled: Callable[[], bool] = never
    ) -> Findings:
        words = split_words(text)
        canvas, meanings = Canvas(text, words), [torch.empty(0, 384)]
        for window in self.reader.windows(words):
            if cancelled():
                raise Cancelled
            reading = self.reader.read(words[window.start : window.stop])
            odds = self._tagger(reading.states, reading.clues).softmax(1)
            for span in decode(reading, odds, wary):
                canvas.paint(span)
            meanings.append(reading.meanings.clone())
        clear_harmless(canvas)
        for span in self._patterns.find(text):
            if not _is_part(span, canvas):
                canvas.paint(span)
        for match in TIMESTAMP.finditer(text):
            canvas.erase(Span(*match.span(), "date"))
        settle_columns(canvas)
        return Findings(text, words, torch.cat(meanings), canvas.spans())


def _is_part(span: Span, canvas: Canvas) -> bool:
    """Whether a phone number or an address is already there, with more of it: its prefix, say."""
    strokes = {canvas.stroke_at(index) for index in canvas.under(span)}
    if span.kind not in ("phone", "address") or len(strokes) != 1 or not (whole := strokes.pop()):
        return False
    rest = canvas.text[whole.start : span.start] + canvas.text[span.end : whole.end]
    return whole.kind == span.kind and sum(map(str.isdigit, rest)) < 7
