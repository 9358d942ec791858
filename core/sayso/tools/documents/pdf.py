"""PDF: its lines of text with their places, and its pages as pictures."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sayso.tools.content import parsing, password_locked
from sayso.tools.documents.lines import Line, pages_of
from sayso.tools.documents.model import Document
from sayso.tools.encoding import readable

if TYPE_CHECKING:
    from PIL.Image import Image

_STAMP_CHARACTERS = 120
_MOST_ZOOM = 3
_LINE = re.compile(r"\S(?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?[\x02\ufffe]?")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def read_pdf(path: Path, content: bytes) -> Document:
    """A page that is a picture is marked as such, and is left to `photograph`."""
    with parsing(path.name, "a PDF"), _open(path.name, content) as pdf:
        pdf.init_forms()
        lines = [_page_lines(pdf, index) for index in range(len(pdf))]
        pictures = [_is_picture(pdf, index, own) for index, own in enumerate(lines)]
    pages = pages_of(dict(enumerate(lines, 1)))
    marked = (replace(page, unread=it_is) for page, it_is in zip(pages, pictures, strict=True))
    return Document(path, tuple(marked))


def photograph(name: str, content: bytes, number: int, longest_side: int) -> "Image":
    with parsing(name, "a PDF"), _open(name, content) as pdf:
        page = pdf[number - 1]
        image: Image = page.render(
            scale=min(longest_side / max(page.get_size()), _MOST_ZOOM)
        ).to_pil()
        return image.convert("RGB")


def _is_picture(pdf: pdfium.PdfDocument, index: int, lines: Sequence[Line]) -> bool:
    """A scanner may stamp a few words of real text on its pages, and a printer may draw letters."""
    if sum(len(line.text) for line in lines) > _STAMP_CHARACTERS:
        return False
    page = pdf[index]
    if not lines:
        return bool(raw.FPDFPage_CountObjects(page))
    width, height = page.get_size()
    boxes = (each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((r - x) * (top - y) for x, y, r, top in boxes) > width * height / 4)


def _open(name: str, content: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise password_locked(name) from None
        raise


def _page_lines(pdf: pdfium.PdfDocument, index: int) -> list[Line]:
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


def _measure(characters: pdfium.PdfTextPage, found: re.Match[str]) -> Line:
    first, last = found.start(), found.end() - 1
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(characters, last, x, y)
    raw.FPDFText_GetMatrix(characters, last, matrix)
    size = raw.FPDFText_GetFontSize(characters, last) * math.hypot(matrix.c, matrix.d)
    return Line(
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
