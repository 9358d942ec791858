"""Reads a table by its columns: one that mostly holds an identifier holds it throughout."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from sayso.privacy.canvas import Canvas
from sayso.privacy.kinds import CIRCUMSTANCES, IDENTIFIERS, Span

_CELLS = {
    between: re.compile(rf'(?:^|{re.escape(between)}) *(?:"([^"]*)"|([^{re.escape(between)}]*))')
    for between in "\t|;,"
}
_HEADINGS = {
    "person": r"(?:(?:full|first|last|given|family|patient|client|customer|employee|student) ?)name"
    r"|surname|patient|tenant",
    "phone": r"(?:phone|mobile|tel|telephone|cell|fax)(?: n\w+)?",
    "address": r"(?:home |street )?address|street|zip(?: code)?|post(?:al )?code",
    "number": r"ssn|mrn|iban|passport|(?:account|acct|card|policy|nhs|member) (?:no|number|id)",
    "date": r"dob|date of birth|birth ?da(?:te|y)",
    "secret": r"password|pin",
    "handle": r"user ?name|login",
}
_GOODS = re.compile(r"name|title|(?:product|item|model)(?: name)?")
_FEWEST_ROWS = 3

Table = list[list[Span]]


def settle_columns(canvas: Canvas) -> None:
    """Paint the cells that were missed or found in part, and clear the names of goods."""
    for table in _tables(canvas):
        is_priced = any("price" in _title(canvas, heading) for heading in table[0])
        for heading, *cells in zip(*table, strict=True):
            if is_priced and _GOODS.fullmatch(_title(canvas, heading)):
                _clear_goods(canvas, cells)
            for span in list(_column(canvas, heading, cells)):
                canvas.paint(span)


def _tables(canvas: Canvas) -> Iterator[Table]:
    lines = list(re.finditer(r"[^\r\n]+", canvas.text))
    for cell in _CELLS.values():
        rows = [[_cell(line, match) for match in cell.finditer(line[0])] for line in lines]
        for width, group in groupby(rows, len):
            table = list(group)
            if width > 1 and len(table) >= _FEWEST_ROWS and _is_terse(canvas, table):
                yield table


def _title(canvas: Canvas, heading: Span) -> str:
    return heading.of(canvas.text).lower().replace("_", " ").strip(" .")


def _clear_goods(canvas: Canvas, cells: list[Span]) -> None:
    """A brand reads like a firm or a town. A price list may also be of clients, or of houses."""
    kinds = [{canvas.kind_at(index) for index in canvas.under(cell)} for cell in cells]
    if sum("person" in own for own in kinds) < len(cells) / 3:
        for cell, own in zip(cells, kinds, strict=True):
            is_brand = own <= {None, "place", "organization", "address"}
            if is_brand and not cell.of(canvas.text)[:1].isdigit():
                canvas.erase(cell)


def _cell(line: re.Match[str], match: re.Match[str]) -> Span:
    group = match.lastindex or 0
    start = line.start() + match.start(group)
    return Span(start, start + len(match[group].rstrip()), "")


def _is_terse(canvas: Canvas, table: Table) -> bool:
    """Prose and code also have lines with the same number of commas, but no row of headings."""
    return all(re.fullmatch(r"[\w #./()%-]{0,30}", cell.of(canvas.text)) for cell in table[0])


def _column(canvas: Canvas, heading: Span, cells: list[Span]) -> Iterator[Span]:
    filled = [cell for cell in cells if any(map(str.isalnum, cell.of(canvas.text)))]
    title = _title(canvas, heading)
    kind = next((kind for kind, names in _HEADINGS.items() if re.fullmatch(names, title)), None)
    if kind is None and len(filled) >= _FEWEST_ROWS:
        ends = [(words[0], words[-1]) for cell in filled if (words := canvas.under(cell))]
        votes = Counter(canvas.kind_at(index) for pair in ends for index in pair)
        likeliest, count = votes.most_common(1)[0]
        if likeliest in IDENTIFIERS + CIRCUMSTANCES and count > 1.2 * len(filled):
            kind = likeliest
    if kind is not None:
        yield from (Span(cell.start, cell.end, kind) for cell in filled)
