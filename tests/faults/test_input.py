"""Forms of input, and ways past a limit, that once gave the wrong result."""

import re
from decimal import Decimal
from functools import partial
from pathlib import Path

import pytest

from sayso import tools
from sayso.tools import limits
from sayso.tools.documents import parse_document
from sayso.tools.rendering.sheets import render_workbook
from sayso.tools.rendering.word import render_word
from sayso.tools.servers.definitions import defined
from sayso.tools.tables import delimited, parse_table, workbook
from tests.benchmarks.limits import BODY, nested, with_part


def values(name, content, column):
    return [row.values[column] for row in parse_table(Path(name), content).rows]


def test_a_category_is_one_group_however_it_is_typed(chat, folder):
    rows = "Train,Travel,1\nTaxi,TRAVEL,2\nBus,travel.,4\nTram,Ｔｒａｖｅｌ,8\nInk,Office,16\n"
    (folder / "expenses.csv").write_text(f"What,Category,Amount\n{rows}", "utf-8")
    assert "| Travel | 15.00 |" in chat.say("total amount by category in expenses.csv").answer
    assert "**15.00**" in chat.say("What is the total amount for travel in expenses.csv?").answer


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "n,x\na,{}\nb,{}\nc,{}"), ("a.json", '[{{"x": {}}}, {{"x": {}}}, {{"x": {}}}]')],
)
def test_the_dust_of_binary_arithmetic_does_not_break_a_tie(name, text):
    content = text.format("86.40000000000001", "86.39999999999999", "3.141592653589793").encode()
    assert values(name, content, "x") == list(map(Decimal, ("86.4", "86.4", "3.141592653589793")))


@pytest.mark.parametrize("title", ["", "Guests for Friday\n\n"])
def test_a_table_of_one_column_of_words_keeps_every_row(title):
    content = f"{title}name\nAnn\nBo\n\nCy\nDi\n".encode()
    assert values("a.csv", content, "name") == ["Ann", "Bo", "Cy", "Di"]


def test_a_total_with_no_figure_is_no_row_but_in_a_plain_list():
    assert values("a.csv", b"name,price\nTea,2\nJam,3\nTotal\n", "name") == ["Tea", "Jam"]
    assert values("a.csv", b"brand\nShell\nTotal\n", "brand") == ["Shell", "Total"]


@pytest.mark.parametrize(("name", "reader"), [("a.csv", delimited), ("a.xlsx", workbook)])
def test_one_row_too_many_is_refused_before_the_rows_are_read(name, reader, monkeypatch):
    def table(count):
        rows = [["Stock"], [], ["name", "price"], *(["Tea", str(n)] for n in range(count))]
        return render_workbook(rows) if "x" in name else "\n".join(map(",".join, rows)).encode()

    monkeypatch.setattr(limits, "ROWS", 60)
    assert len(values(name, table(60), "name")) == 60
    monkeypatch.setattr(reader, "Grid", lambda *_, **__: pytest.fail("It was read."))
    with pytest.raises(limits.TooLarge, match="more than 60 rows"):
        values(name, table(61), "name")


@pytest.mark.parametrize("depth", [65, 1500])
def test_deep_nesting_is_named_as_the_limit_and_not_as_damage(depth):
    part = b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n"
    files = {
        "a.docx": with_part(render_word("Dear Ann"), BODY, partial(nested, depth)),
        "a.eml": b"".join(part % (n, n) for n in range(depth)),
    }
    for name, content in files.items():
        with pytest.raises(limits.TooLarge, match="64 levels"):
            parse_document(Path(name), content)


def test_a_workbook_that_can_be_read_but_not_edited_says_so(tmp_path):
    book = render_workbook([["name", "price"], ["Tea", "2"]])
    strange = with_part(book, "xl/workbook.xml", partial(re.sub, rb'xmlns="[^"]*"', b'xmlns="x"'))
    (tmp_path / "a.xlsx").write_bytes(strange)
    with pytest.raises(tools.CannotEdit, match="unusual way"):
        tools.plan_set_cell(tools.Workspace([tmp_path]), "a.xlsx", 2, "price", "3")


def test_a_name_that_starts_with_a_tilde_is_only_a_name(sayso):
    assert defined("a", {"command": "~nobody-at-all"}).server.command == ("~nobody-at-all",)
    assert sayso.folders.loss_from_revoking("~$drafts") == sayso.folders.loss_from_revoking("x")
