"""Reads any supported file as text. Each format's library is imported on first need."""

import mimetypes
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from sayso.tools.content import Unreadable, read_bytes
from sayso.tools.documents.model import Document, Page, row_line
from sayso.tools.documents.pieces import Passage, passages
from sayso.tools.encoding import decode, readable
from sayso.tools.tables import TABLES, NoTable, Table, parse_table
from sayso.tools.wording import listed

__all__ = [
    "DOCUMENTS",
    "PICTURES",
    "READABLE",
    "Document",
    "Page",
    "Passage",
    "document_bytes",
    "is_never_text",
    "parse_document",
    "passages",
    "read_document",
    "recognise_next",
]

TEXT = frozenset({".txt", ".text", ".md", ".markdown", ".rst", ".log"})
HTML = frozenset({".html", ".htm"})
READABLE = TEXT | HTML | TABLES | {".pdf", ".docx", ".eml"}
PICTURES = frozenset({".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp"})
_NEVER_TEXT = re.compile(r"audio/|video/(?!mp2t)|image/(?!svg)|font/|application/(?:zip|x-tar)")
_SAVE_AS = {
    ".doc": "DOCX",
    ".odt": "DOCX",
    ".rtf": "DOCX",
    ".pages": "DOCX",
    ".xls": "XLSX",
    ".ods": "XLSX",
    ".numbers": "XLSX",
    ".ppt": "PDF",
    ".pptx": "PDF",
    ".msg": "EML",
    ".heic": "JPEG",
    ".heif": "JPEG",
}
DOCUMENTS = READABLE | _SAVE_AS.keys() - {".heic", ".heif"}
"""What people write in, whether or not Sayso reads it."""


def read_document(path: Path, watch: Callable[[float], None] = lambda _: None) -> Document:
    """All of a file's text. `watch` is told the share done before each picture, and may raise."""
    content = document_bytes(path)
    document = parse_document(path, content)
    total = sum(page.unread for page in document.pages)
    for done in range(total):
        watch(done / total)
        document = recognise_next(document, content)
    if content and not document.text and path.suffix.lower() in {".pdf", *PICTURES}:
        raise Unreadable(f"Sayso found no text in {path.name}.")
    return document


def document_bytes(path: Path) -> bytes:
    if better := _SAVE_AS.get(path.suffix.lower()):
        raise Unreadable(f"Sayso cannot read {path.name}. Save it as {better}, and use that.")
    if is_never_text(path) and path.suffix.lower() not in PICTURES:
        raise _not_read(path)  # At once, however large it is.
    return read_bytes(path)


def is_never_text(path: Path) -> bool:
    return bool(_NEVER_TEXT.match(mimetypes.guess_type(path.name)[0] or ""))


def recognise_next(document: Document, content: bytes) -> Document:
    """The document with its first unread page read by OCR, which takes some seconds."""
    from sayso.tools.documents.ocr import read_picture

    pages, name = list(document.pages), document.path.name
    at = next((index for index, page in enumerate(pages) if page.unread), None)
    if at is None:
        return document
    found = read_picture(document.path, content, pages[at].number)
    pages[at] = found if len(found.text) > len(pages[at].text) else replace(pages[at], unread=False)
    scanned = [str(page.number) for page in pages if page.scanned]
    where = name if len(scanned) == len(pages) else f"Page {listed(scanned)} of {name}"
    note = f"{where} was read by text recognition (OCR), which can misread a letter or a figure."
    return Document(document.path, tuple(pages), (note,) if scanned else ())


def parse_document(path: Path, content: bytes) -> Document:
    """Leaves pictures unread. A file with an unknown suffix is read if it turns out to be text."""
    suffix = path.suffix.lower()
    if not content:
        return Document(path, (Page(None, ""),), (f"{path.name} is empty.",))
    if suffix == ".pdf":
        from sayso.tools.documents.pdf import read_pdf

        return read_pdf(path, content)
    if suffix in PICTURES:
        from sayso.tools.documents.ocr import picture_pages

        return Document(path, picture_pages(path.name, content))
    if suffix in TABLES:
        return _tables(path, content)
    return Document(path, (_single_page(path, content),))


def _single_page(path: Path, content: bytes) -> Page:
    suffix = path.suffix.lower()
    if suffix == ".docx":
        from sayso.tools.documents.word import read_word

        return read_word(path.name, content)
    if suffix == ".eml":
        from sayso.tools.documents.mail import read_mail

        return read_mail(path.name, content)
    if suffix in HTML:
        from sayso.tools.documents.web import decode_html, read_html

        return read_html(path.name, decode_html(path.name, content).text)
    try:
        return Page(None, readable(decode(path.name, content).text).strip("\n"))
    except Unreadable:
        if suffix in READABLE:
            raise
        raise _not_read(path) from None


def _not_read(path: Path) -> Unreadable:
    return Unreadable(
        f"Sayso cannot read {path.name}. It reads text, Markdown, PDF, DOCX, HTML, EML, "
        "CSV, TSV, XLSX, JSON, JPEG, PNG and TIFF."
    )


def _tables(path: Path, content: bytes) -> Document:
    try:
        first = parse_table(path, content)
    except NoTable:
        text = "" if path.suffix.lower() == ".xlsx" else _single_page(path, content).text
        return Document(path, (Page(None, text),))
    tables = [
        first if sheet == first.sheet else parse_table(path, content, sheet)
        for sheet in first.sheets
    ] or [first]
    pages = tuple(_table_page(table, named=len(tables) > 1) for table in tables)
    return Document(path, pages)


def _table_page(table: Table, *, named: bool) -> Page:
    name = table.sheet if named and table.sheet else ""
    rows = "\n".join(row_line(row.text.items()) for row in table.rows)
    header = "; ".join(column.name for column in table.columns)
    parts = (name, "\n".join(table.above), rows or header, "\n".join(table.below))
    return Page(None, "\n\n".join(filter(None, parts)), frozenset({name} if name else ()))
