"""Text that holds a table, to rows and to a workbook. No cell ever becomes a formula."""

import io
import re
from pathlib import Path
from typing import Any

from sayso.tools.content import pack, unpack
from sayso.tools.encoding import split_lines
from sayso.tools.rendering.blocks import blocks
from sayso.tools.tables.delimited import find_separator, records
from sayso.tools.tables.values import looks_like_code, parse_amount


def rows_in(path: Path, text: str) -> list[list[str]]:
    """From a Markdown table, or from separated values."""
    parsed = blocks(text) if re.search(r"^[ |:]*---.*\||^\| *:?-", text, re.MULTILINE) else []
    if any(block.kind == "table" for block in parsed):
        return [
            ["".join(run.text for run in cell) for cell in row]
            for block in parsed
            for row in block.rows or [[block.runs]]
        ]
    lines = split_lines(text)
    return [record.fields for record in records(path.name, lines, find_separator(path, lines))]


def render_workbook(rows: list[list[str]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for position, text in enumerate(row, 1):
            cell = sheet.cell(number, position)
            amount = None if looks_like_code(text) or "," in text else parse_amount(text)
            if amount and not amount.unit and "." in amount.readings:
                cell.value = amount.readings["."]
            elif text:
                cell.value, cell.data_type = text, "s"
            if number == 1:
                cell.font = Font(bold=True)
            column = sheet.column_dimensions[get_column_letter(position)]
            column.width = max(column.width, min(len(text) + 2, 50))
    return undated(book)


def undated(book: Any) -> bytes:
    """An openpyxl workbook's bytes, without the time of saving."""
    book.properties.creator = None
    saved = io.BytesIO()
    book.save(saved)
    parts = unpack(saved.getvalue())
    times = rb"<dcterms:(created|modified)\b.*?</dcterms:\1>"
    parts["docProps/core.xml"] = re.sub(times, b"", parts["docProps/core.xml"])
    return pack(parts)
