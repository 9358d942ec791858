"""XLSX: cells as a spreadsheet program would show them."""

import contextlib
import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import islice
from typing import Any

import openpyxl

from sayso.tools.content import check_package, parsing, unpack
from sayso.tools.encoding import readable
from sayso.tools.tables.formulas import Formulas
from sayso.tools.tables.layout import Line, check_length
from sayso.tools.tables.model import Cell, Grid, Typed, choose_sheet
from sayso.tools.tables.values import CURRENCY
from sayso.tools.wording import listed

_UNCALCULATED = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f [^>]*/>)(?!\s*<(?:\w+:)?v>[^<])")
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_VALUE_END = re.compile(rb"</(?<!></)(?:\w+:)?[vt]>")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def read_workbook(name: str, content: bytes, sheet: str | None) -> Grid:
    with parsing(name, "an Excel workbook"):
        check_package(name, content)
        with _opened(content, formulas=False) as book:
            starts = {each.title: list(islice(_lines(each), 30)) for each in book.worksheets}
            sheets = tuple(title for title, lines in starts.items() if lines)
            if not sheets:
                return Grid([])
            visible = [title for title in sheets if book[title].sheet_state == "visible"]
            sheet = (
                choose_sheet(name, sheet, sheets)
                if sheet
                else next((t for t in visible if _is_table(starts[t])), (visible or sheets)[0])
            )
            markup = unpack(content)[book[sheet]._worksheet_path]
            check_length(name, _filled_rows(markup), starts[sheet])
            grid = Grid(list(_lines(book[sheet])), sheet=sheet, sheets=sheets)
        if _UNCALCULATED.search(markup):
            _calculate(grid, content, sheet)
        return grid


@contextlib.contextmanager
def _opened(content: bytes, *, formulas: bool) -> Iterator[Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About features that would be lost if it were saved.
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
        with contextlib.closing(book):
            yield book


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs record the wrong size.
    return enumerate(sheet.iter_rows(), 1)


def _lines(sheet: Any) -> Iterator[Line]:
    for number, row in _rows(sheet):
        cells = ["" if c.value is None else _cell(c.value, c.number_format) for c in row]
        if any(cells):
            yield number, cells


def _filled_rows(markup: bytes) -> int:
    """Counted without parsing, which takes many times as long."""
    return sum(map(bool, map(_VALUE_END.search, _ROW_END.split(markup)[:-1])))


def _is_table(lines: list[Line]) -> bool:
    """As against a cover sheet, with a title and a few remarks."""
    return sum(sum(map(bool, cells)) > 1 for _, cells in lines) * 2 > max(len(lines), 2)


def _calculate(grid: Grid, content: bytes, sheet: str) -> None:
    """Fill in the formulas whose results were not saved with the file."""
    rows = dict(grid.rows)
    saved = {
        (number, column): cell.value if isinstance(cell, Typed) else cell
        for number, cells in grid.rows
        for column, cell in enumerate(cells, 1)
        if cell
    }
    with _opened(content, formulas=True) as book:
        pending = {
            (number, cell.column): cell
            for number, row in _rows(book[sheet])
            for cell in row
            if cell.data_type == "f" and (number, cell.column) not in saved
        }
        formulas = Formulas(saved, {place: str(cell.value) for place, cell in pending.items()})
        unknown = []
        for (number, column), cell in pending.items():
            if (result := formulas.result((number, column))) is None:
                unknown.append(cell.coordinate)
            else:
                cells = rows.setdefault(number, [])
                cells.extend([""] * (column - len(cells)))
                cells[column - 1] = _cell(result, cell.number_format)
    grid.rows = sorted(rows.items())
    if unknown:
        grid.notes.append(
            f"No result is saved for the formula in {listed(unknown, 3)}, so it counts as empty. "
            "Open the file in a spreadsheet program and save it."
        )


def _cell(value: object, style: str | None) -> Cell:
    match value:
        case bool():
            return Typed(str(value).upper(), value)
        case int() | float() | Decimal():
            return _number(Decimal(f"{value:.15g}" if isinstance(value, float) else value), style)
        case datetime() if value.time() != time():
            return Typed(value.isoformat(" ", "minutes"), value.date())
        case date():
            day = date(value.year, value.month, value.day)
            return Typed(day.isoformat(), day)
    return readable(str(value)).strip()


def _number(value: Decimal, style: str | None) -> Cell:
    style = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", (style or "").split(";")[0])
    style = re.sub(r'\[[^\]]*\]|[_*].|["\\]', "", style)
    digits = re.search(r"[#,]*0[#0,]*(?:\.(0*)(#*))?(?![#0]*E)", style)
    if not digits or "E+" in style:
        return Typed(f"{value:f}", value)
    if re.fullmatch("00+", style):
        return f"{value:f}".zfill(len(style))  # A code, such as a postcode.
    before, after = style[: digits.start()].lstrip(), style[digits.end() :].rstrip()
    if "%" in after:
        value = (value * 100).normalize() + 0
    places = len(digits[1] or "") + len(digits[2] or "")
    rounded = _ROUNDING.quantize(abs(value), Decimal(1).scaleb(-places))
    text = format(rounded, ",f" if "," in digits[0] else "f")
    currency = CURRENCY.search(before + after)
    unit = currency[0] if currency else after.strip()
    return Typed(f"{'-' if value < 0 else ''}{before}{text}{after}", value, unit)
