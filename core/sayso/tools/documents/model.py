"""A document as text, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Page:
    number: int | None
    """Only a PDF has page numbers."""
    text: str
    """Paragraphs, with a blank line between them."""
    headings: frozenset[str] = frozenset()
    """The lines that the format marks as headings."""
    unread: bool = False
    """It is a picture, whose text has not been recognised yet."""
    scanned: bool = False
    """Its text was recognised in a picture, and so may hold mistakes."""


@dataclass(frozen=True)
class Document:
    path: Path
    pages: tuple[Page, ...]
    notes: tuple[str, ...] = ()
    """What the user should know about the reading, such as pages that are only pictures."""

    @property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages if page.text)


def row_line(cells: Iterable[tuple[str, str]]) -> str:
    """One row of a table, in a form that makes sense when it is quoted alone."""
    return "; ".join(
        f"{column}: {' '.join(value.split())}" if column else " ".join(value.split())
        for column, value in cells
        if value.strip()
    )


def grid_text(rows: Sequence[Sequence[str]], *, headed: bool) -> str:
    """A table inside a document. With two columns and no header it is a form: label, value."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows if any(map(str.strip, row))]
    if len(rows) > 1 and (headed or len(rows[0]) > 2) and len(set(map(len, rows))) == 1:
        return "\n".join(row_line(zip(rows[0], row, strict=True)) for row in rows[1:])
    return "\n".join(
        f"{row[0].rstrip(':')}: {row[1]}"
        if len(row) == 2 and all(row)
        else "; ".join(filter(None, row))
        for row in rows
    )
