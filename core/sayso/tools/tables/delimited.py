"""CSV and TSV, with whichever separator the file really uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sayso.tools import limits
from sayso.tools.content import Unreadable
from sayso.tools.encoding import readable, split_lines
from sayso.tools.tables.layout import Line, check_length
from sayso.tools.tables.model import Cell, Grid, Mark
from sayso.tools.tables.values import parse_amount

_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)

csv.field_size_limit(limits.FILE_BYTES)


@dataclass(frozen=True, slots=True)
class Record:
    number: int
    fields: list[str]
    lines: slice


def read_delimited(path: Path, text: str) -> Grid:
    lines = split_lines(text)
    separator = find_separator(path, lines)

    def filled() -> Iterator[Line]:
        for record in records(path.name, lines, separator):
            if any(record.fields):
                yield record.number, [_cleaned(field) for field in record.fields]

    if len(lines) > limits.ROWS:
        counted = map(any, csv.reader(lines, delimiter=separator, skipinitialspace=True))
        check_length(path.name, sum(counted) - bool(_DECLARED.fullmatch(lines[0])), filled())
    rows = list(filled())
    # Programs separate with semicolons where the comma is the decimal mark, but people vary.
    marks: tuple[Mark, ...] = (",", ".") if separator == ";" else (".",)
    return Grid(rows, usual_marks=marks, notes=_ragged(rows, separator))


def records(name: str, lines: Sequence[str], separator: str) -> Iterator[Record]:
    start = first = 1 if lines and _DECLARED.fullmatch(lines[0]) else 0
    # The line that is added ends the reading, unless a quotation mark that is open swallows it.
    reader = csv.reader([*lines[first:], "\n"], delimiter=separator, skipinitialspace=True)
    for number, fields in enumerate(reader, 1):
        end = first + reader.line_num
        if end > len(lines):
            if fields:
                raise Unreadable(
                    f"{name} is damaged: a quotation mark on line {start + 1} is never closed. "
                    "Close it or remove it."
                )
            return
        yield Record(number, fields, slice(start, end))
        start = end


def find_separator(path: Path, lines: Sequence[str]) -> str:
    if lines and (declared := _DECLARED.fullmatch(lines[0])):
        return declared[1]

    def fit(separator: str) -> tuple[int, bool]:
        reader = csv.reader(lines[:400], delimiter=separator, skipinitialspace=True)
        rows = [row for row in islice(reader, 100) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
        # One column of "12,50" under a plain name is not two columns.
        first = next((row for row in rows if len(row) == width), [])
        is_headed = not any(re.fullmatch(r"\W*\d+\W*", field) for field in first)
        is_split = count * 2 > len(rows) or (count > 0 and is_headed and len(rows) < 12)
        is_one_column = bool(rows) and len(rows[0]) == 1 and width == 2 and not is_headed
        return (count if is_split and not is_one_column else 0), is_headed

    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    # On a tie the rarer sign wins: commas turn up inside cells, and tabs hardly ever.
    best = max("\t;,|", key=fit)
    if fit(best)[0]:
        return best
    return ";" if any(re.fullmatch(r'[^"]*\d,\d[^"]*', line) for line in lines[:100]) else usual


def _cleaned(field: str) -> str:
    text = (field if field.isascii() and field.isprintable() else readable(field)).strip()
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _ragged(rows: Sequence[tuple[int, list[Cell]]], separator: str) -> list[str]:
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    usual = min(widths, key=lambda width: (-widths[width], width), default=1)
    long = next((number for number, cells in rows[1:] if any(cells[usual:])), None)
    if long is None or len(rows[0][1]) > usual:
        return []
    return [
        f"Row {long} has more cells than the others, so its values may be in the wrong columns. "
        f"Put quotation marks around any cell that holds {separator!r}."
    ]


def as_field(text: str, separator: str, *, in_quotes: bool = False) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    if text.lstrip().startswith(("=", "+", "-", "@")) and text != "-" and not parse_amount(text):
        text = "'" + text
    if in_quotes or re.search(f'["\r\n{re.escape(separator)}]|^ ', text):
        return '"' + text.replace('"', '""') + '"'
    return text
