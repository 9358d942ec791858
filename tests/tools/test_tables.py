import re
from datetime import date
from decimal import Decimal

import pytest

from sayso.assets import asset
from sayso.errors import InputError
from sayso.tools import limits
from sayso.tools.rendering.sheets import render_workbook
from sayso.tools.tables import read_table

CLEAN = [["Café", Decimal("1249.5")], ["Desk", Decimal(-3)], ["Lamp", None]]
FORMS = {
    "plain.csv": "name,price\nCafé,1249.5\nDesk,-3\nLamp,\n",
    "semicolons.csv": "name;price\r\nCafé;1.249,50 €\r\nDesk;-3,00 €\r\nLamp;n/a\r\n",
    "currency.csv": 'name,price\nCafé,"$1,249.50"\nDesk,($3.00)\nLamp,-\n',
    "titled.csv": "Stock, March\n\nname,price\nCafé,1249.5\n,\nDesk,-3\nLamp\nTotal,1246.5\n",
    "details.csv": "Exported:,2026-01-02\nBy:,Ann\n\nname,price\nCafé,1249.5\nDesk,-3\nLamp,\n",
    "declared.csv": "sep=|\nname|price|\nCafé|1249.5|\nDesk|3-|\nLamp||\n",
    "units.tsv": "name\tprice\n\t(EUR)\nCafe\u0301\t1 249,5\nDesk\t−3\nLamp\t#N/A\n",
    "list.json": '{"items": [{"name": "Café", "price": 1249.5}, {"name": "Desk", "price": "-3"},'
    '{"name": "Lamp"}]}',
    "lines.jsonl": '{"name": "Café", "price": 1249.5}\n\n{"price": -3, "name": "Desk"}\n'
    '{"name": "Lamp", "price": null}',
    "book.xlsx": render_workbook(
        [
            ["Stock"],
            [],
            ["", "name", "price"],
            ["", "Café", "1249.5"],
            ["", "Desk", "-3"],
            ["", "Lamp"],
        ]
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_clean_result(put, name):
    table = read_table(put(name, FORMS[name]))
    assert [(c.name, c.kind) for c in table.columns] == [("name", "text"), ("price", "number")]
    assert [list(row.values.values()) for row in table.rows] == CLEAN


@pytest.mark.parametrize(
    ("cells", "kind", "first"),
    [
        (["1920,1080", "2560,1440", "1366,768"], "text", "1920,1080"),
        (["02134", "10001"], "text", "02134"),
        (["+447700900123", "+447700900456"], "text", "+447700900123"),
        (["27 in", "24 in"], "number", 27),
        (["12%", "7.5%"], "number", 12),
        (["1,234", "12"], "number", 1234),
        (["1,234", "12,5"], "number", Decimal("1.234")),
        (["Yes", "NO"], "boolean", True),
        (["yes", "no", "maybe"], "text", "yes"),
        (["01/02/2026", "13/02/2026"], "date", date(2026, 2, 1)),
        (["01/02/2026", "02/13/2026"], "date", date(2026, 1, 2)),
        (["3rd March 2026", "Apr 5, 2026"], "date", date(2026, 3, 3)),
    ],
)
def test_kinds(put, cells, kind, first):
    table = read_table(put("a.csv", "name,x\n" + "".join(f'n,"{cell}"\n' for cell in cells)))
    assert (table.columns[1].kind, table.rows[0].values["x"]) == (kind, first)


@pytest.mark.parametrize(
    ("text", "header", "rows"),
    [
        ("price\n12,50\n3,20\n", ["price"], 2),
        ("n,a,b\nx,1,1\ny,ask,soon\nz,2,3\n", ["n", "a", "b"], 3),
        ("n,a\nx,1\ny,2\nTotal,\n", ["n", "a"], 2),
        ("Milk,2\nTea,3\n", ["Column 1", "Column 2"], 2),
        ("name,town\nAnn,Hull\n\nBo,York\nCy,Bath\n", ["name", "town"], 3),
        ("People\nname,town\nAnn,Hull\nBo,York\n", ["name", "town"], 2),
        (",a,b\nx,y,z\np,q,r\n", ["Column 1", "a", "b"], 2),
        ("region,2024,2025\nNorth,1,2\n", ["region", "2024", "2025"], 1),
        ("a,a,b\n1,2,3\n\nPrices include tax\n", ["a", "a (2)", "b"], 1),
        ("day,shop,paid\n2026-01-02,Total,40\n2026-01-03,Aldi,9\n", ["day", "shop", "paid"], 2),
        ("name,price,note\nTea,,\nJam,2,\nOil,,\nEgg,,\nHam,,\n", ["name", "price", "note"], 5),
        ("name,town,job\nAnn,,\nBo,York,\nCy,Bath,Vet\n", ["name", "town", "job"], 3),
    ],
)
def test_where_the_table_is(put, text, header, rows):
    table = read_table(put("a.csv", text))
    assert ([column.name for column in table.columns], len(table.rows)) == (header, rows)


@pytest.mark.parametrize(
    ("cell", "cause", "answer", "value"),
    [
        ("01/02/2026", "day or the month", {"day_first": False}, date(2026, 1, 2)),
        ("1.234", "decimal mark", {"decimal_mark": ","}, 1234),
    ],
)
def test_what_is_ambiguous_is_not_guessed(put, cell, cause, answer, value):
    path = put("a.csv", f"name;x\nn;{cell}\n")
    column = read_table(path).column("x")
    assert column.kind == "text"
    assert re.search(cause, column.doubt)
    assert read_table(path, **answer).rows[0].values["x"] == value


def test_what_is_left_out_is_said(put):
    table = read_table(put("a.csv", "n,price,fee\na,1,$1\nb,ask us,€2\nc,3,$3\n"))
    assert "“ask us” in row 3" in table.notes[0]
    assert "units differ" in table.notes[1]
    ragged = read_table(put("b.csv", "n,price\na,1\nb, large,2\nc,3\n"))
    assert "Row 3 has more cells" in ragged.notes[0]


def test_days_counted_as_a_spreadsheet_does(put):
    (row,) = read_table(put("a.csv", "Due date,Sales to date\n46037,46037\n")).rows
    assert list(row.values.values()) == [date(2026, 1, 15), 46037]


def test_formulas_and_totals():
    table = read_table(asset("sample", "Work", "Expenses.xlsx"))
    assert table.column("amount").unit == "£"
    assert sum(row.values["Amount"] for row in table.rows) == Decimal("798.74")
    assert table.below == ("Total £798.74",)
    assert date(2026, 11, 4) in [row.values["Date"] for row in table.rows]


def test_the_sample_has_a_tie_and_an_empty_price_is_not_zero():
    table = read_table(asset("sample", "monitors.csv"))
    prices = {
        row.text["name"]: row.values["price"]
        for row in table.rows
        if row.values["screen_size"] == 27
    }
    lowest = min(filter(None, prices.values()))
    tied = [name for name, price in prices.items() if price == lowest]
    assert tied == ["Brightmoor Swift 27", "Corvane Desk 27"]
    assert list(prices.values()).count(None) == 1


def test_an_unknown_column_and_the_row_limit(put, monkeypatch):
    path = put("a.csv", "name,price\na,1\nb,2\nc,3\n")
    with pytest.raises(InputError, match="It has name and price"):
        read_table(path).column("cost")
    monkeypatch.setattr(limits, "ROWS", 3)
    assert len(read_table(path).rows) == 3
    monkeypatch.setattr(limits, "ROWS", 2)
    with pytest.raises(limits.TooLarge, match="more than 2 rows"):
        read_table(path)
