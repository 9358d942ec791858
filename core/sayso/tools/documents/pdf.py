"""PDF: lines with their places on the page, joined again into paragraphs."""

import ctypes
import math
import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sayso.tools.content import Unreadable, parsing, password_locked
from sayso.tools.documents.model import Document, Page
from sayso.tools.encoding import readable
from sayso.tools.wording import listed

_LINE = re.compile(r"\S(?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?[\x02\ufffe]?")
_LIST_ITEM = re.compile(r"([•◦▪‣·*–\-☐☑]|\(?\d{1,2}[.)]|\d+(\.\d+)+\.?|\(?[a-z]\)|\([ivx]+\))\s")
_LABEL = re.compile(r"[A-Z][\w ]{1,24}:\s")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


@dataclass(frozen=True)
class _Line:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


def read_pdf(path: Path, content: bytes) -> Document:
    with parsing(path.name, "a PDF"):
        pdf = _open(path.name, content)
        try:
            pdf.init_forms()
            lines = [_page_lines(pdf, index) for index in range(len(pdf))]
        finally:
            pdf.close()
    if not any(lines):
        raise Unreadable(
            f"{path.name} has no text layer: it is probably a scan. "
            "Run text recognition (OCR) on it first."
        )
    sizes: Counter[float] = Counter()
    words: set[str] = set()
    for line in (line for page in lines for line in page):
        sizes[line.size] += len(line.text)
        words.update(re.findall(r"\w+(?:-\w+)*(?=[^\w-]|$)", line.text.lower()))
    body_size = sizes.most_common(1)[0][0]
    pages = tuple(_page(number, page, body_size, words) for number, page in enumerate(lines, 1))
    blank = [str(page.number) for page in pages if not page.text]
    note = f"{path.name} has no text layer on page {listed(blank)}, so that was not read."
    return Document(path, pages, (note,) if blank else ())


def _open(name: str, content: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise password_locked(name) from None
        raise


def _page_lines(pdf: pdfium.PdfDocument, index: int) -> list[_Line]:
    page = pdf[index]
    if pdf.formenv:  # What was typed into a form is no part of the page until it is flattened.
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()
        page = pdf[index]
    characters = page.get_textpage()
    codes = (raw.FPDFText_GetUnicode(characters, i) for i in range(characters.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    lines = [_measure(characters, found) for found in _LINE.finditer(text)]
    page.close()
    return [line for line in lines if line.text]


def _measure(characters: pdfium.PdfTextPage, found: re.Match[str]) -> _Line:
    first, last = found.start(), found.end() - 1
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(characters, last, x, y)
    raw.FPDFText_GetMatrix(characters, last, matrix)
    size = raw.FPDFText_GetFontSize(characters, last) * math.hypot(matrix.c, matrix.d)
    return _Line(
        text=_cleaned(found[0]),
        left=characters.get_charbox(first)[0],
        right=characters.get_charbox(last)[2],
        baseline=y.value,
        size=round(size, 1) or 1.0,
        bold=all(_is_bold(characters, index) for index in (first, last)),
    )


def _is_bold(characters: pdfium.PdfTextPage, index: int) -> bool:
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters, index, font, len(font), None)
    return bool(re.search(rb"bold|black|heavy|demi|cmbx", font.value, re.IGNORECASE))


def _cleaned(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub("[\x02\ufffe]$", "-", text)  # PDFium's mark for a hyphen that ends a line.
    text = re.sub("^[\x7f\uf0a7\uf0b7]", "•", text)  # Bullets from symbol fonts.
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(readable(text).split())


def _page(number: int, lines: Sequence[_Line], body_size: float, words: set[str]) -> Page:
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


def _blocks(lines: Sequence[_Line]) -> Iterator[list[_Line]]:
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


def _right_margin(block: Sequence[_Line], lines: Sequence[_Line]) -> float:
    """The page's margin, unless the block is running text in a narrower column."""
    is_prose = sum(line.text[0].islower() for line in block[1:]) * 2 >= len(block) > 2
    return max(line.right for line in (block if is_prose else lines))


def _wraps(above: _Line, line: _Line, margin: float) -> bool:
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
