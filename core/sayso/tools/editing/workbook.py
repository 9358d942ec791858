"""XLSX, edited in its XML. A spreadsheet library would drop the charts and pictures on saving."""

import copy
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from sayso.tools.changes import CannotEdit
from sayso.tools.content import pack, unpack
from sayso.tools.editing.cells import Entry
from sayso.tools.editing.references import areas, has_hidden_inputs, with_row_added
from sayso.tools.markup import KEEP_SPACES, Element, parse_xml, remove, xml_bytes
from sayso.tools.tables import Table

X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_BOOK = "xl/workbook.xml"
_RANGED = ("dimension", "autoFilter", "sortState", "sortCondition", "table")
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")
_FORMULAS = ("{*}f", "{*}formula", "{*}formula1", "{*}formula2", "{*}definedName", "{*}sqref")


class Book:
    def __init__(self, name: str, content: bytes) -> None:
        self._name, self._content = name, content
        self._parts = unpack(content)
        if _BOOK not in self._parts:
            raise CannotEdit(f"{name} is laid out in an unusual way. Save it again from Excel.")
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
                cell = _cell(present[number], each.column.position + 1)
                if (formula := cell.find(f"{X}f")) is not None:
                    self.warnings.append(f"This replaces the formula ={formula.text or ''}.")
                self._write(sheet, cell, each, present.get(number - 1))

    def append_row(self, table: Table, entries: Sequence[Entry]) -> None:
        """The row above lends its look and its formulas. Whatever is below moves down."""
        sheet = self._opened(table)
        above = self._rows(sheet)[table.end]
        row = copy.deepcopy(above)
        formulas = [cell.findtext(f"{X}f") for cell in row]
        self._make_room(sheet, table.end)
        row.attrib.pop("hidden", None)
        row.attrib.pop("spans", None)
        for cell, formula in zip(list(row), formulas, strict=True):
            place = cell.get("r", "")
            _clear(cell)
            if not table.rows:
                cell.attrib.pop("s", None)  # The header's look is not a row's.
            if formula:
                moved = with_row_added(formula, sheet, sheet, table.end + 1, grows=False)
                filled = Translator(f"={moved}", place).translate_formula(row_delta=1)
                etree.SubElement(cell, f"{X}f").text = filled[1:]
        _renumber(row, table.end + 1)
        above.addnext(row)
        self._touched |= {(sheet, table.end + 1, c.position + 1) for c in table.columns}
        for each in entries:
            if each.value is not None:
                self._write(sheet, _cell(row, each.column.position + 1), each, above)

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
            _spell_out(root)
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
        model = cell if is_number or above is None else _find(above, column)
        is_dated = model is not None and model.get("t", "n") == "n" and model.get("s", "0") != "0"
        _clear(cell)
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

    def _make_room(self, sheet: str, after: int) -> None:
        for number, row in self._rows(sheet).items():
            if number > after:
                _renumber(row, number + 1)
        attached = [p for p in self._links(self._sheets[sheet]).values() if p in self._parts]
        tables = [part for part in attached if "/tables/" in part]
        for part in [self._sheets[sheet], *tables]:
            for node in self._tree(part).iter(etree.Element):
                grows = etree.QName(node).localname in _RANGED
                for key in {"ref", "sqref"}.intersection(node.keys()):
                    text = node.get(key, "")
                    node.set(
                        key, with_row_added(text, sheet, sheet, after, grows=grows or key != "ref")
                    )
        charts = [part for part in self._parts if re.fullmatch(r"xl/charts/chart\w*\.xml", part)]
        homes = {part: name for name, part in self._sheets.items()}
        for part in [*homes, _BOOK, *charts]:
            for node in self._tree(part).iter(*_FORMULAS):
                home, cell = homes.get(part, ""), node.getparent()
                # A formula inside the table, such as a running total, keeps its extent.
                place = "" if cell is None or cell.tag != f"{X}c" else cell.get("r", "")
                is_inside = home == sheet and bool(place) and coordinate_to_tuple(place)[0] == after
                if node.text:
                    node.text = with_row_added(node.text, home, sheet, after, grows=not is_inside)
        notes = (
            n
            for p in attached
            if "omment" in p and p.endswith(".xml")
            for n in self._tree(p).iter()
        )
        if any(coordinate_to_tuple(n.get("ref") or "A1")[0] > after for n in notes):
            self.obstacle = f"{self._name} has comments below the rows, which would not move down."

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


def _spell_out(root: Element) -> None:
    """Give each row and cell its address, and each cell its own copy of a shared formula."""
    shared: dict[str | None, Translator] = {}
    number = 0
    for row in root.iterfind(f"{X}sheetData/{X}row"):
        number, column = int(row.get("r", number + 1)), 0
        row.set("r", str(number))
        for cell in row.iterfind(f"{X}c"):
            place = cell.get("r") or f"{get_column_letter(column + 1)}{number}"
            cell.set("r", place)
            column = coordinate_to_tuple(place)[1]
            if (formula := cell.find(f"{X}f")) is not None and formula.get("t") == "shared":
                if formula.text:
                    shared[formula.get("si")] = Translator(f"={formula.text}", place)
                formula.text = shared[formula.get("si")].translate_formula(place)[1:]
                etree.strip_attributes(formula, "t", "si", "ref")


def _find(row: Element, column: int) -> Element | None:
    return row.find(f"{X}c[@r='{get_column_letter(column)}{row.get('r')}']")


def _cell(row: Element, column: int) -> Element:
    if (cell := _find(row, column)) is None:
        cell = etree.Element(f"{X}c", r=f"{get_column_letter(column)}{row.get('r')}")
        row.insert(
            sum(coordinate_to_tuple(c.get("r", ""))[1] < column for c in row.iter(f"{X}c")), cell
        )
        row.attrib.pop("spans", None)
    return cell


def _clear(cell: Element) -> None:
    for child in list(cell):
        remove(child)
    etree.strip_attributes(cell, "t", "cm", "vm")


def _renumber(row: Element, number: int) -> None:
    row.set("r", str(number))
    for cell in row.iter(f"{X}c"):
        cell.set("r", cell.get("r", "").rstrip("0123456789") + str(number))


def _without_chain(parts: dict[str, bytes]) -> dict[str, bytes]:
    """Excel needs no list of formula cells, but calls a file with an outdated one damaged."""
    if parts.pop("xl/calcChain.xml", None):
        for listing in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
            parts[listing] = re.sub(rb"<[^<>]*calcChain[^<>]*/>", b"", parts[listing])
    return parts
