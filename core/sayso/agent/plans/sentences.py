"""A document as sentences, each with what it needs to be understood alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sayso.tools.documents import Passage
from sayso.tools.documents.model import row_line

_BULLET = re.compile(
    r"\s*(?:[-*+•◦▪‣–]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)])\s++"
    r"(?!(?:(?:business|working|calendar) )?(?:hour|day|week|month|year)s\b)"  # "thirty (30) days"
)
_FIELD = r"[^\W\d][\w ./#'’()-]{0,30}: "
_END = re.compile(
    rf"(?<=[.!?])[\"'”’)]*\s+(?=[^\sa-z(])|(?<=[。！？])|\n(?={_BULLET.pattern}|{_FIELD})"
)
_NO_END = re.compile(
    r"(?:\b(?:mrs?|ms|mx|dr|prof|st|nos?|vs|approx|ref|tel|e\.g|i\.e|art|sec|(?<![.'’])[a-z]"
    r"|jan|feb|mar|apr|aug|sept?|oct|nov|dec)|^\W*[\d.]+)\.\Z",
    re.IGNORECASE,
)
_WRAPPED_AT = 55
"""A shorter line was ended by its writer, and not by the margin."""


@dataclass(frozen=True)
class Sentence:
    passage: Passage
    quote: str
    """An exact part of the passage."""
    is_item: bool = False
    """It stands in a list, or on a line of its own."""
    lead: str = ""
    """The words, ending in a colon, that introduce its list."""
    columns: tuple[str, ...] = ()
    """The header of its table, if it is a row of one in Markdown."""

    @cached_property
    def text(self) -> str:
        cells = zip(self.columns, _cells(self.quote), strict=False)
        return " ".join((row_line(cells) or self.quote).replace("**", "").split())

    @property
    def heading(self) -> str:
        return self.passage.heading


def sentences(passages: Sequence[Passage]) -> list[Sentence]:
    found: list[Sentence] = []
    lead, has_bullets, columns = "", False, tuple[str, ...]()
    for passage in passages:
        lines = [line.strip() for line in passage.text.splitlines()]
        for piece in _pieces(passage.text):
            bullet = _BULLET.match(piece)
            quote = piece[bullet.end() if bullet else 0 :].strip()
            is_item = bool(bullet) or quote in lines
            is_elsewhere = bool(found) and found[-1].heading != passage.heading
            if not is_item or is_elsewhere or (has_bullets and not bullet):
                lead = ""
            has_bullets = bool(bullet)
            if not quote.startswith("|"):
                columns = ()
            elif not columns:
                columns = _cells(quote)
                continue
            if any(map(str.isalnum, quote)):
                found.append(Sentence(passage, quote, is_item, lead, columns))
                if quote.rstrip("*").endswith(":"):
                    lead, has_bullets = found[-1].text, False
    return found


def _cells(row: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in row.strip("|").split("|"))


def tokens_in(text: str) -> int:
    """An estimate, so that a plan does not depend on the model that happens to be loaded."""
    return len(text.encode("utf-8", "replace")) // 4 + 1


def _pieces(text: str) -> Iterator[str]:
    cuts = {
        gap.end()
        for gap in _END.finditer(text)
        if not _NO_END.search(text[: gap.start()].rpartition("\n")[2])
    }
    is_wrapped = max(map(len, text.splitlines())) >= _WRAPPED_AT
    for line in re.finditer(r"^(.*)\n(?=\s*[^\sa-z(])", text, re.MULTILINE):
        # A passage may begin in the middle of a line, which then only seems short.
        is_cut = line.start() == 0 and is_wrapped and re.search(r" [a-z]+,?\s*$", line[1])
        if len(line[1]) < _WRAPPED_AT and not is_cut:
            cuts.add(line.end())
    if text.lstrip().startswith("|"):
        cuts = {line.end() for line in re.finditer("\n", text)}
    bounds = [0, *sorted(cuts), len(text)]
    return (text[start:end] for start, end in pairwise(bounds))
