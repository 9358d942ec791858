import io
import json
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.table import Table

from sayso.errors import InputError
from sayso.tools import (
    CannotEdit,
    plan_append,
    plan_append_row,
    plan_remove_row,
    plan_replace,
    plan_set_cell,
)
from sayso.tools.content import pack, unpack
from sayso.tools.tables import parse_table, read_table

SHEET = "xl/worksheets/sheet1.xml"


def test_csv_keeps_every_other_byte_and_follows_its_conventions(ws, put, do):
    text = (
        'Liste\r\n\r\nname;preis;tag\r\n"Café\nnoir";1,50 €;13.01.2026\r\n"Tee" ;2,00 €;14.01.2026'
    )
    path = put("a.csv", text.encode("cp1252"))
    do(plan_set_cell(ws, path, 4, "PREIS", "1.75"))
    do(plan_append_row(ws, path, {"name": "a;b", "preis": "3.5", "tag": "2026-02-01"}))
    expected = text.replace("1,50", "1,75") + '\r\n"a;b";3,5 €;01.02.2026'
    assert path.read_bytes() == expected.encode("cp1252")


@settings(
    deadline=None, max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.sampled_from(["a.csv", "a.jsonl"]), st.text("ab\"',;\t\n=@é\\{", max_size=12))
def test_any_text_comes_back_from_its_cell(ws, put, name, text):
    text = f"x{text}x"
    content = "k,v\na,b\nc,d\n" if name == "a.csv" else '{"k":"a","v":"b"}\n{"k":"c","v":"d"}\n'
    path = put(name, content)
    (edited,) = plan_set_cell(
        ws, path, read_table(path).rows[0].number, "v", text
    ).contents.values()
    first, second = parse_table(path, edited).rows
    assert (first.text["v"].split(), second.text) == (text.split(), {"k": "c", "v": "d"})


def test_json_keeps_its_spacing_and_types(ws, put, do):
    text = '{"v": 1.10, "items": [\n  {"n": "a", "at": {"p": 1.50}},'
    text += '\n  {"n": "b", "at": {"p": 2}}\n]}\n'
    path = put("a.json", text)
    do(plan_set_cell(ws, path, 2, "at.p", "2.25"))
    do(plan_append_row(ws, path, {"n": "7"}))
    assert path.read_text() == text.replace("2}}", '2.25}},\n  {"n": "7", "at": {"p": null}}')


def test_lines_and_replacements_reach_tables(ws, put, do):
    path = put("list.csv", "qty,item\n2,milk\n,eggs\n")
    do(plan_append(ws, path, "- tea, green, loose"))
    do(plan_replace(ws, path, "eggs", ""))
    do(plan_replace(ws, path, "milk", "=oat, milk"))
    assert path.read_text() == 'qty,item\n2,"\'=oat, milk"\n,"tea, green, loose"\n'


def test_a_missing_table_is_made(ws, root, do):
    do(plan_append_row(ws, "new.json", {"a": "x"}))
    do(plan_append_row(ws, "new.json", {"a": "y"}))
    assert json.loads((root / "new.json").read_text()) == [{"a": "x"}, {"a": "y"}]


def test_a_new_row_goes_above_the_total_and_into_it(ws, sample, do):
    path = sample / "Work/Expenses.xlsx"
    cells = {"Date": "2026-12-01", "Item": "=Pens", "Quantity": "2", "Unit price": "£1.50"}
    assert "+Total £801.74" in do(plan_append_row(ws, path, cells)).preview
    sheet = openpyxl.load_workbook(path).active
    assert [c.value for c in sheet[12]] == [
        datetime(2026, 12, 1),
        "=Pens",
        None,
        2,
        1.5,
        "=D12*E12",
    ]
    assert sheet["B12"].data_type == "s"
    assert sheet["E12"].number_format == sheet["E11"].number_format
    assert (sheet["F13"].value, sheet["F13"].font.b) == ("=SUM(F2:F12)", True)


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "My data"
    for row in (
        ["n", "x", "run", "tax"],
        ["a", 1, "=SUM(B$2:B2)", 0.2],
        ["b", 2, "=SUM(B$2:B3)", 0.1],
    ):
        sheet.append(row)
    sheet["D2"].number_format = sheet["D3"].number_format = "0%"
    sheet.add_table(Table(displayName="Data", ref="A1:D3"))
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 2, 2, 3))
    sheet.add_chart(chart, "F1")
    book.create_sheet("Summary")["A1"] = "=SUM('My data'!B2:B3)+B3"
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_ranges_everywhere_grow_with_a_new_row(ws, put, do, book):
    path = put("a.xlsx", saved(book))
    do(plan_append_row(ws, path, {"n": "c", "x": "4", "tax": "5%"}))
    after = openpyxl.load_workbook(path)
    sheet = after["My data"]
    assert [sheet[at].value for at in ("C3", "C4", "D4")] == ["=SUM(B$2:B3)", "=SUM(B$2:B4)", 0.05]
    assert sheet.tables["Data"].ref == "A1:D4"
    assert after["Summary"]["A1"].value == "=SUM('My data'!B2:B4)+B3"
    assert b"$B$2:$B$4" in unpack(path.read_bytes())["xl/charts/chart1.xml"]


def test_a_cell_edit_keeps_charts_and_leaves_no_stale_result(ws, put, do, book):
    before = unpack(saved(book))
    for formula, result in ((b"B2)</f>", b"<v>1</v>"), (b"B3)</f>", b"<v>3</v>")):
        for empty in (b"<v></v>", b"<v/>", b"<v />"):
            before[SHEET] = before[SHEET].replace(formula + empty, formula + result)
    path = put("a.xlsx", pack(before))
    do(plan_set_cell(ws, path, 3, "x", "10"))
    after = unpack(path.read_bytes())
    assert after["xl/charts/chart1.xml"] == before["xl/charts/chart1.xml"]
    assert b"B2)</f><v>1</v>" in after[SHEET]
    assert [row.values["run"] for row in read_table(path).rows] == [1, Decimal(11)]
    assert "replaces the formula" in plan_set_cell(ws, path, 2, "run", "5").warnings[0]


def test_a_protected_sheet_is_offered_as_a_copy(ws, put, book):
    book.active.protection.sheet = True
    with pytest.raises(CannotEdit, match="locked") as refusal:
        plan_set_cell(ws, put("a.xlsx", saved(book)), 2, "x", "5")
    assert refusal.value.copy.summary == "Save an edited copy as a (edited).xlsx"


def test_bad_targets_and_odd_values(ws, put):
    path = put("a.csv", "n,x\na,$1\n")
    with pytest.raises(InputError, match="no row 1"):
        plan_set_cell(ws, path, 1, "x", "2")
    with pytest.raises(InputError, match="no column"):
        plan_append_row(ws, path, {"y": "2"})
    assert "is in $, not €" in plan_set_cell(ws, path, 2, "x", "€2").warnings[0]
    assert plan_set_cell(ws, path, 2, "x", "1").operations == ()


@pytest.mark.parametrize(
    ("name", "before", "number", "after"),
    [
        ("a.csv", 'n,x\r\n"a\nb",1\r\nc,2\r\n', 2, "n,x\r\nc,2\r\n"),
        ("a.json", '[\n {"n": 1},\n {"n": 2}\n]', 1, '[\n {"n": 2}\n]'),
        ("a.json", '[\n {"n": 1},\n {"n": 2}\n]', 2, '[\n {"n": 1}\n]'),
        ("a.json", '{"k": [{"n": 1}]}', 1, '{"k": []}'),
        ("a.jsonl", '{"n": 1}\r\n{"n": 2}\r\n', 1, '{"n": 2}\r\n'),
    ],
)
def test_a_row_is_removed(ws, put, do, name, before, number, after):
    path = put(name, before)
    do(plan_remove_row(ws, path, number))
    assert path.read_bytes() == after.encode()


@pytest.mark.parametrize(("number", "total"), [(2, "£712.34"), (5, "£558.74"), (11, "£788.69")])
def test_a_removed_row_leaves_the_total_right(ws, sample, do, number, total):
    path = sample / "Work/Expenses.xlsx"
    do(plan_remove_row(ws, path, number))
    assert read_table(path).below == (f"Total {total}",)
    assert openpyxl.load_workbook(path).active["F11"].value == "=SUM(F2:F10)"


def test_a_row_that_a_formula_needs_stays(ws, put, book):
    book["Summary"]["A2"] = "='My data'!B3"
    with pytest.raises(CannotEdit, match="refers to 'My data'!B3") as refusal:
        plan_remove_row(ws, put("a.xlsx", saved(book)), 3)
    assert refusal.value.copy.operations
