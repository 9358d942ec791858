"""XLSX, edited in its XML. A spreadsheet library would drop the charts and pictures on saving."""

import contextlib
import copy
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from lxml import etree
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils import coordinate_to_tuple

from sayso.tools.changes import CannotEdit
from sayso.tools.content import pack, unpack
from sayso.tools.editing.cells import Entry
from sayso.tools.editing.references import Shift, areas, has_hidden_inputs
from sayso.tools.editing.worksheet import X, cell_at, clear, find_cell, renumber, row_of, spell_out
from sayso.tools.markup import KEEP_SPACES, Element, parse_xml, remove, xml_bytes
from sayso.tools.tables import Table

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_BOOK = "xl/workbook.xml"
_RANGED = ("dimension", "autoFilter", "sortState", "sortCondition", "table")
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")
_FORMULAS = ("{*}f", "{*}formula", "{*}formula1", "{*}formula2", "{*}definedName", "{*}sqref")


@contextlib.contextmanager
def opened(name: str, content: bytes) -> Iterator["Book"]:
    """The reader forgives more than an edit can, such as a part or a cell in the wrong place."""
    try:
        yield Book(name, content)
    except (LookupError, ValueError, TokenizerError, TranslatorError, etree.LxmlError) as error:
        raise CannotEdit(
            f"{name} is laid out in an unusual way, so Sayso cannot edit it safely. "
            "Save it again from Excel, as an ordinary workbook."
        ) from error


class Book:
    def __init__(self, name: str, content: bytes) -> None:
        self._name, self._content = name, content
        self._parts = unpack(content)
        self._trees: dict[str, tuple[Element, bytes]] = {}
        links = self._links(_BOOK)
        sheets = self._tree(_BOOK).iter(f"{X}sheet")
        self._sheets = {each.get("name", ""): links[each.get(_LINK, "")] for each in sheets}
        self._touched: set[tuple[str, int, int]] = set()
        self.warnings: list[str] = []
        self.obstacle = ""
        """Why the edit should go to a copy."""

    def set_cells(self, table: Table, rows: Mapping[int, Sequence[Entry] | None]) -> None:
        sheet = self._opened(table)
        present = self._rows(sheet)
        for number, entries in rows.items():
            for each in entries or [Entry(column, "", None) for column in table.columns]:
                cell = cell_at(present[number], each.column.position + 1)
                if (formula := cell.find(f"{X}f")) is not None:
                    self.warnings.append(f"This replaces the formula ={formula.text or ''}.")
                self._write(sheet, cell, each, present.get(number - 1))

    def append_row(self, table: Table, entries: Sequence[Entry]) -> None:
        """The row above lends its look and its formulas. Whatever is below moves down."""
        sheet = self._opened(table)
        above = self._rows(sheet)[table.end]
        row = copy.deepcopy(above)
        formulas = [cell.findtext(f"{X}f") for cell in row]
        self._shift(Shift(sheet, table.end, 1))
        row.attrib.pop("hidden", None)
        row.attrib.pop("spans", None)
        for cell, formula in zip(list(row), formulas, strict=True):
            place = cell.get("r", "")
            clear(cell)
            if not table.rows:
                cell.attrib.pop("s", None)  # The header's look is not a row's.
            if formula:
                moved = Shift(sheet, table.end + 1, 1).applied(formula, sheet, grows=False)
                filled = Translator(f"={moved}", place).translate_formula(row_delta=1)
                etree.SubElement(cell, f"{X}f").text = filled[1:]
        renumber(row, table.end + 1)
        above.addnext(row)
        self._touched |= {(sheet, table.end + 1, c.position + 1) for c in table.columns}
        for each in entries:
            if each.value is not None:
                self._write(sheet, cell_at(row, each.column.position + 1), each, above)

    def remove_row(self, table: Table, number: int) -> None:
        """Raises `Dangling` if anything refers to that row alone."""
        sheet = self._opened(table)
        remove(self._rows(sheet)[number])
        self._shift(Shift(sheet, number, -1))
        # Whichever range held the row now holds one of its neighbours.
        rows = (number - 1, number)
        self._touched |= {(sheet, row, c.position + 1) for row in rows for c in table.columns}

    def saved(self) -> bytes:
        self._drop_stale_results()
        parts = dict(self._parts)
        for name, (root, original) in self._trees.items():
            if (edited := xml_bytes(root)) != original:
                parts[name] = edited
        return self._content if parts == self._parts else pack(_without_chain(parts))

    def _opened(self, table: Table) -> str:
        sheet = table.sheet or ""
        guard = self._tree(self._sheets[sheet]).find(f"{X}sheetProtection")
        if guard is not None and guard.get("sheet") in ("1", "true"):
            self.obstacle = f"The sheet “{sheet}” in {self._name} is locked against changes."
        return sheet

    def _tree(self, part: str) -> Element:
        if part not in self._trees:
            root = parse_xml(self._parts[part])
            spell_out(root)
            self._trees[part] = root, xml_bytes(root)
        return self._trees[part][0]

    def _links(self, part: str) -> dict[str, str]:
        folder, name = posixpath.split(part)
        listing = self._parts.get(f"{folder}/_rels/{name}.rels", b"<none/>")
        return {
            link.get("Id", ""): posixpath.normpath(
                posixpath.join(folder, link.get("Target", ""))
            ).lstrip("/")
            for link in parse_xml(listing)
        }

    def _rows(self, sheet: str) -> dict[int, Element]:
        return {int(r.get("r", 0)): r for r in self._tree(self._sheets[sheet]).iter(f"{X}row")}

    def _write(self, sheet: str, cell: Element, entry: Entry, above: Element | None) -> None:
        if (formula := cell.find(f"{X}f")) is not None and ":" in formula.get("ref", ""):
            raise CannotEdit(f"{cell.get('r')} in {self._name} is part of an array formula.")
        row, column = coordinate_to_tuple(cell.get("r", ""))
        self._touched.add((sheet, row, column))
        # A date is a number that only its style makes a date. Without that style, it is text.
        is_number = len(cell) and cell.get("t", "n") == "n"
        model = cell if is_number or above is None else find_cell(above, column)
        is_dated = model is not None and model.get("t", "n") == "n" and model.get("s", "0") != "0"
        clear(cell)
        value = entry.value
        if isinstance(value, date) and is_dated and model is not None:
            cell.set("s", model.get("s", "0"))
            value = Decimal((value - self._first_day()).days)
        elif isinstance(value, Decimal) and entry.column.unit == "%" and self._is_percent(cell):
            value /= 100
        if isinstance(value, bool):
            cell.set("t", "b")
            etree.SubElement(cell, f"{X}v").text = str(int(value))
        elif isinstance(value, Decimal):
            etree.SubElement(cell, f"{X}v").text = f"{value:f}"
        elif value is not None:
            cell.set("t", "inlineStr")
            holder = etree.SubElement(cell, f"{X}is")
            etree.SubElement(holder, f"{X}t", {KEEP_SPACES: "preserve"}).text = entry.text

    def _first_day(self) -> date:
        settings = self._tree(_BOOK).find(f"{X}workbookPr")
        is_1904 = settings is not None and settings.get("date1904") in ("1", "true")
        return date(1904, 1, 1) if is_1904 else date(1899, 12, 30)

    def _is_percent(self, cell: Element) -> bool:
        styles = self._tree("xl/styles.xml")
        code = styles.findall(f"{X}cellXfs/{X}xf")[int(cell.get("s", 0))].get("numFmtId")
        own = {
            each.get("numFmtId"): each.get("formatCode", "") for each in styles.iter(f"{X}numFmt")
        }
        return code in ("9", "10") or "%" in own.get(code, "")

    def _shift(self, shift: Shift) -> None:
        """Move the rows below, and all that refers to them: ranges, formulas, names, charts."""
        sheet = shift.sheet
        for number, row in self._rows(sheet).items():
            if number > shift.row:
                renumber(row, number + shift.by)
        attached = [p for p in self._links(self._sheets[sheet]).values() if p in self._parts]
        for part in [self._sheets[sheet], *(part for part in attached if "/tables/" in part)]:
            for node in self._tree(part).iter(etree.Element):
                kind = etree.QName(node).localname
                for key in {"ref", "sqref"}.intersection(
                    node.keys() if kind != "selection" else ()
                ):
                    grows = key == "sqref" or kind in _RANGED
                    node.set(key, shift.applied(node.get(key, ""), sheet, grows=grows))
        charts = [part for part in self._parts if re.fullmatch(r"xl/charts/chart\w*\.xml", part)]
        homes = {part: name for name, part in self._sheets.items()}
        for part in [*homes, _BOOK, *charts]:
            for node in self._tree(part).iter(*_FORMULAS):
                home, cell = homes.get(part, ""), node.getparent()
                # A formula inside the table, such as a running total, keeps its extent.
                is_inside = home == sheet and cell is not None and row_of(cell) == shift.row
                if node.text:
                    node.text = shift.applied(node.text, home, grows=not is_inside)
        comments = (self._tree(part) for part in attached if re.search(r"omment.*\.xml$", part))
        places = (node.get("ref") or "A1" for root in comments for node in root.iter(etree.Element))
        if any(coordinate_to_tuple(place)[0] > shift.row + min(shift.by, 0) for place in places):
            self.obstacle = f"{self._name} has comments that would not move with their rows."

    def _formula_cells(self) -> Iterator[tuple[str, Element, str]]:
        for sheet, part in self._sheets.items():
            if re.search(rb"<(\w+:)?f[ >]", self._parts[part]):
                for cell in self._tree(part).iterfind(f".//{X}c[{X}f]"):
                    yield sheet, cell, cell.findtext(f"{X}f") or ""

    def _drop_stale_results(self) -> None:
        """No reader may see a total that the edit has made wrong."""
        pending = [
            (sheet, cell, list(areas(formula, sheet)), has_hidden_inputs(formula))
            for sheet, cell, formula in self._formula_cells()
        ]
        changed, self._touched = self._touched, set()
        if pending and changed:
            self._ask_for_calculation()
        while changed:
            stale, kept = set(), []
            for item in pending:
                sheet, cell, inputs, is_hidden = item
                if is_hidden or any(
                    name == area.sheet and row in area.rows and column in area.columns
                    for area in inputs
                    for name, row, column in changed
                ):
                    etree.strip_elements(cell, f"{X}v")
                    stale.add((sheet, *coordinate_to_tuple(cell.get("r", ""))))
                else:
                    kept.append(item)
            changed, pending = stale, kept

    def _ask_for_calculation(self) -> None:
        book = self._tree(_BOOK)
        if (settings := book.find(f"{X}calcPr")) is None:
            settings = etree.Element(f"{X}calcPr")
            [n for n in book if etree.QName(n).localname in _BEFORE_CALCULATION][-1].addnext(
                settings
            )
        settings.set("fullCalcOnLoad", "1")


def _without_chain(parts: dict[str, bytes]) -> dict[str, bytes]:
    """Excel needs no list of formula cells, but calls a file with an outdated one damaged."""
    if parts.pop("xl/calcChain.xml", None):
        for listing in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
            parts[listing] = re.sub(rb"<[^<>]*calcChain[^<>]*/>", b"", parts[listing])
    return parts
