"""Rows and cells in the XML of one worksheet."""

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from sayso.tools.markup import Element, remove

X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def spell_out(root: Element) -> None:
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


def find_cell(row: Element, column: int) -> Element | None:
    return row.find(f"{X}c[@r='{get_column_letter(column)}{row.get('r')}']")


def cell_at(row: Element, column: int) -> Element:
    if (cell := find_cell(row, column)) is None:
        cell = etree.Element(f"{X}c", r=f"{get_column_letter(column)}{row.get('r')}")
        row.insert(
            sum(coordinate_to_tuple(c.get("r", ""))[1] < column for c in row.iter(f"{X}c")), cell
        )
        row.attrib.pop("spans", None)
    return cell


def clear(cell: Element) -> None:
    for child in list(cell):
        remove(child)
    etree.strip_attributes(cell, "t", "cm", "vm")


def renumber(row: Element, number: int) -> None:
    row.set("r", str(number))
    for cell in row.iter(f"{X}c"):
        cell.set("r", cell.get("r", "").rstrip("0123456789") + str(number))


def row_of(node: Element) -> int:
    """0 for anything that is not a cell."""
    return coordinate_to_tuple(node.get("r", ""))[0] if node.tag == f"{X}c" else 0
