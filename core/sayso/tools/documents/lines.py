"""Lines with their places on a page, joined again into paragraphs."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sayso.tools.documents.model import Page

_LIST_ITEM = re.compile(r"([•◦▪‣·*–\-☐☑]|\(?\d{1,2}[.)]|\d+(\.\d+)+\.?|\(?[a-z]\)|\([ivx]+\))\s")
_LABEL = re.compile(r"[A-Z][\w ]{1,24}:\s")


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    """Measured upwards."""
    size: float
    bold: bool = False


def pages_of(lines: Mapping[int | None, Sequence[Line]]) -> list[Page]:
    """Given each page's number and its lines, in the order of reading."""
    sizes: Counter[float] = Counter()
    words: set[str] = set()
    for line in (line for page in lines.values() for line in page):
        sizes[line.size] += len(line.text)
        words.update(re.findall(r"\w+(?:-\w+)*(?=[^\w-]|$)", line.text.lower()))
    body_size = max(sizes, key=lambda size: sizes[size], default=0.0)
    return [_page(number, page, body_size, words) for number, page in lines.items()]


def _page(number: int | None, lines: Sequence[Line], body_size: float, words: set[str]) -> Page:
    paragraphs: list[str] = []
    headings: set[str] = set()
    for block in _blocks(lines):
        margin = _right_margin(block, lines)
        text = block[0].text
        for above, line in pairwise(block):
            text = (
                _joined(text, line.text, words)
                if _wraps(above, line, margin)
                else f"{text}\n{line.text}"
            )
        paragraphs.append(text)
        stands_out = block[0].bold or block[0].size > body_size * 1.12
        if stands_out and "\n" not in text and len(text.split()) <= 12 and text[-1] not in ".,":
            headings.add(text)
    return Page(number, "\n\n".join(paragraphs), frozenset(headings))


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Runs of lines in one type, with no more than the page's usual space between them."""
    steps = [(above.baseline - line.baseline) / line.size for above, line in pairwise(lines)]
    inside_sentences = [
        step for step, line in zip(steps, lines[1:], strict=True) if line.text[0].islower()
    ]
    usual = statistics.median([step for step in inside_sentences if 0.9 < step < 2.6] or [1.35])
    block = list(lines[:1])
    for step, (above, line) in zip(steps, pairwise(lines), strict=True):
        changes_type = abs(above.size - line.size) > 0.6 or above.bold != line.bold
        if not -0.5 < step < usual * 1.2 or (changes_type and not line.text[0].islower()):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _right_margin(block: Sequence[Line], lines: Sequence[Line]) -> float:
    """The page's margin, unless the block is running text in a narrower column."""
    is_prose = sum(line.text[0].islower() for line in block[1:]) * 2 >= len(block) > 2
    return max(line.right for line in (block if is_prose else lines))


def _wraps(above: Line, line: Line, margin: float) -> bool:
    """Whether `line` begins where it does only because there was no room above."""
    if _LIST_ITEM.match(line.text) or (_LABEL.match(line.text) and _LABEL.match(above.text)):
        return False
    if len(above.text) < (25 if line.text[0].islower() else 45):
        return False
    letter = (above.right - above.left) / len(above.text)
    slack = 12 if line.text[0].islower() and "@" not in line.text.split()[0] else 4
    return above.right + letter * (len(line.text.split()[0]) + slack) > margin


def _joined(text: str, following: str, words: set[str]) -> str:
    broken = re.search(r"(\w+)-$", text[-40:])
    if not broken:
        return f"{text} {following}"
    head, tail = broken[1].lower(), re.split(r"\W", following)[0]
    is_compound = head in words or head in ("self", "non", "well") or f"{head}-{tail}" in words
    is_split_word = head + tail in words or (head.isalpha() and tail.islower() and not is_compound)
    return (text[:-1] if is_split_word else text) + following
