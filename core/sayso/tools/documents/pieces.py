"""Cuts a document into passages that are short enough to rank and to quote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.tools.documents.model import Document, Page

WORDS = 60
# Chinese and Japanese have no spaces, so two of their characters count as a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]{1,40}")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_BREAK = re.compile(r"(?<=[.!?])[\"'”’)]*\s+(?=[^\sa-z])|(?<=[。！？])|\n(?![^\S\n]*[a-z])")
_NO_SENTENCE_END = re.compile(
    r"(?:\b(?:mrs?|ms|mx|dr|prof|st|no|vs|rd|ave|ltd|inc|co|approx|ref|tel|e\.g|i\.e|[a-z]"
    r"|jan|feb|apr|aug|sept?|oct|nov|dec)|(?:^|\n)\s*[\d.]+)\.\Z",
    re.IGNORECASE,
)
_MARKED_HEADING = re.compile(r"#{1,6}\s+(.+?)[\s#]*")
_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)]|[\w ]+:) |[A-Z].*[.!?]\s*$")
_LEAD_IN = re.compile(r"[^\n]{1,120}[?:]")
_FIGURE = re.compile(r"\s\S*\d{3}")
_TABLE_ROW = re.compile(r"[^:;\n]{1,60}: [^\n]*?; [^:;\n]{1,60}: ")

Span = tuple[int, int]


@dataclass(frozen=True)
class Passage:
    path: Path
    page: int | None
    text: str
    """An exact part of its page's text."""
    heading: str = ""
    scanned: bool = False


def passages(document: Document) -> list[Passage]:
    found: list[Passage] = []
    heading = ""
    unused: Passage | None = None  # A heading with nothing under it is a passage itself.
    guess = not any(page.headings for page in document.pages)
    for page in document.pages:
        place = Passage(document.path, page.number, "", scanned=page.scanned)
        lead_in = ""  # A question or a label, which the next paragraph completes.
        for block, title in _blocks(page, guess):
            if title:
                found.extend([unused] if unused else [])
                heading, lead_in, unused = title, "", replace(place, text=block, heading=title)
                continue
            found.extend([unused] if unused and _FIGURE.search(heading) else [])
            under = ". ".join(filter(None, [heading, lead_in]))
            found.extend(replace(place, text=piece, heading=under) for piece in _pieces(block))
            lead_in, unused = block if _LEAD_IN.fullmatch(block) else "", None
    return [*found, unused] if unused else found


def is_row(text: str) -> bool:
    return bool(_TABLE_ROW.match(text))


def item_at(text: str, start: int, end: int) -> str:
    """Of a list, or of sentences that stand one to a line, the line that holds a span."""
    lines = text.split("\n")
    if len(lines) < 3 or not all(map(_ITEM.match, lines)) or "\n" in text[start:end].strip():
        return text
    return lines[text.count("\n", 0, start)].strip()


def _blocks(page: Page, guess: bool) -> Iterator[tuple[str, str]]:
    """Paragraphs, table rows and headings. With a heading comes its title."""
    for paragraph in _PARAGRAPH.findall(page.text):
        lines = paragraph.split("\n")
        held: list[str] = []
        for line in lines:
            title = _title(line.strip(), page, guess and len(lines) == 1)
            if title or is_row(line):
                if held:
                    yield "\n".join(held), ""
                    held = []
                yield line.strip(), title
            else:
                held.append(line)
        if held:
            yield "\n".join(held), ""


def _title(line: str, page: Page, guess: bool) -> str:
    if line in page.headings:
        return line
    if marked := _MARKED_HEADING.fullmatch(line[:300]):
        return marked[1]
    # Only a guess, so it must not swallow a line that states a fact.
    words = re.sub(r"^\d+(\.\d+)*[.)]?\s+", "", line)
    is_bare = re.fullmatch(r"[^\W\d_]+(?:[ &'’/-]+[^\W\d_]+){0,4}:?", words[:80])
    looks_set_off = words != line or words.isupper() or words.endswith(":")
    return line.rstrip(":") if guess and is_bare and looks_set_off else ""


def _pieces(block: str) -> Iterator[str]:
    start, end, words = 0, 0, 0
    for first, last in sentences(block):
        count = len(_WORD.findall(block, first, last))
        if words and words + count > WORDS:
            yield block[start:end].strip()
            start, words = first, 0
        end, words = last, words + count
    if words:
        yield block[start:end].strip()


def sentences(block: str) -> Iterator[Span]:
    start = 0
    for gap in _BREAK.finditer(block):
        if not _NO_SENTENCE_END.search(block, max(0, gap.start() - 12), gap.start()):
            yield from _shortened(block, start, gap.end())
            start = gap.end()
    yield from _shortened(block, start, len(block))


def _shortened(block: str, start: int, end: int) -> Iterator[Span]:
    """A sentence, cut after a clause where it is far too long to be one passage."""
    ends = [word.end() for word in _WORD.finditer(block, start, end)]
    done = 0
    while len(ends) - done > WORDS * 4 // 3:
        latest_first = range(done + WORDS - 1, done + WORDS // 3, -1)
        cut = next((i for i in latest_first if block[ends[i] - 1] in ",;:"), latest_first[0])
        yield start, ends[cut]
        start, done = ends[cut], cut + 1
    yield start, end
