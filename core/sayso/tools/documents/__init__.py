"""Reads any supported file as text. Each format's library is imported on first need."""

from pathlib import Path

from sayso.tools.content import Unreadable, read_bytes
from sayso.tools.documents.model import Document, Page, row_line
from sayso.tools.documents.pieces import Passage, passages
from sayso.tools.encoding import decode, readable
from sayso.tools.tables import TABLES, NoTable, Table, parse_table

__all__ = ["READABLE", "Document", "Page", "Passage", "passages", "read_document"]

TEXT = frozenset({".txt", ".text", ".md", ".markdown", ".rst", ".log"})
HTML = frozenset({".html", ".htm"})
READABLE = TEXT | HTML | TABLES | {".pdf", ".docx", ".eml"}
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
}


def read_document(path: Path) -> Document:
    """A file with an unknown suffix is read if it turns out to be text."""
    if better := _SAVE_AS.get(path.suffix.lower()):
        raise Unreadable(f"Sayso cannot read {path.name}. Save it as {better}, and use that.")
    return parse_document(path, read_bytes(path))


def parse_document(path: Path, content: bytes) -> Document:
    suffix = path.suffix.lower()
    if not content:
        return Document(path, (Page(None, ""),), (f"{path.name} is empty.",))
    if suffix == ".pdf":
        from sayso.tools.documents.pdf import read_pdf

        return read_pdf(path, content)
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
        raise Unreadable(
            f"Sayso cannot read {path.name}. It reads text, Markdown, PDF, DOCX, HTML, EML, "
            "CSV, TSV, XLSX and JSON."
        ) from None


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
