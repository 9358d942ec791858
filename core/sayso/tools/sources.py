"""A citation in its place: the text around the quote, as the file has it now."""

from dataclasses import dataclass
from pathlib import Path

from sayso.events import Citation
from sayso.store.index import Index
from sayso.tools.documents import document_bytes, parse_document
from sayso.tools.indexing import stored_document

_CHARACTERS_AROUND = 20_000


@dataclass(frozen=True)
class Source:
    before: str
    quote: str
    """Empty if the file no longer has it."""
    after: str
    page: int | None


def source_of(index: Index, citation: Citation) -> Source:
    """It runs no OCR: a scan is shown as the index has it."""
    path = Path(citation.path)
    content, entry = document_bytes(path), index.entry(path)
    document = (entry and stored_document(index, entry, content)) or parse_document(path, content)
    pages = sorted(document.pages, key=lambda page: page.number != citation.page)
    for page in pages:
        before, quote, after = page.text.partition(citation.quote)
        if quote:
            return Source(_end_of(before), quote, _start_of(after), page.number)
    return Source("", "", _start_of(pages[0].text), pages[0].number)


def _start_of(text: str) -> str:
    return text if len(text) <= _CHARACTERS_AROUND else f"{text[:_CHARACTERS_AROUND]}…"


def _end_of(text: str) -> str:
    return text if len(text) <= _CHARACTERS_AROUND else f"…{text[-_CHARACTERS_AROUND:]}"
