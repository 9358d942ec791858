"""Probes as plain functions, with no task, store or model."""

import pytest

from sayso.agent.proof import Absent, File, HasRow, IsBest, Lists, Present, Probes, Says, check
from sayso.agent.proof.places import NoneLeft
from sayso.agent.proof.rows import rows_meant
from sayso.tools.tables import read_table
from sayso.tools.web.page import Control, Page, Trouble
from sayso.tools.workspace import Workspace


def state(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}


def test_claims_are_told_true_from_false_and_nothing_changes(folder):
    monitors, lease = File(folder / "monitors.csv"), File(folder / "Home/lease.md")
    downloads = folder / "Downloads"
    pairs = [
        (Says(lease, "No pets"), Says(lease, "No parties")),
        (Says(lease, "£1,150"), Says(File(folder / "nowhere.md"), "£1,150")),
        (
            HasRow(monitors, {"name": "fir 32", "price": "279.00"}),
            HasRow(monitors, {"name": "Fir 32", "price": "99"}),
        ),
        (
            IsBest(monitors, "Cedar 27", "cheapest 27 inch"),
            IsBest(monitors, "Damson 27", "cheapest 27 inch"),
        ),
        (Present([downloads]), Present([folder / "Uploads"])),
        (Absent([folder / "Uploads"]), Absent([downloads])),
        (NoneLeft(downloads, "video", [".mp4"]), NoneLeft(downloads, "PDF", [".pdf"])),
    ]
    probes, before = Probes(Workspace([folder])), state(folder)
    for true, false in pairs:
        assert (check([true], probes).reward, check([true, false], probes).reward) == (1, -1), true
    assert state(folder) == before


def test_what_cannot_be_read_proves_nothing(folder):
    (folder / "book.xlsx").write_bytes(b"damaged")
    probes = Probes(Workspace([folder / "Home"]))
    outside = check([Says(File(folder / "shopping list.md"), "bread")], probes)
    assert (outside.result, "bread" in outside.gist) == ("unchecked", False)
    assert check([HasRow(File(folder / "book.xlsx"), {})], Probes(Workspace([folder]))).reward == 0
    assert check([], probes).result == "unchecked"


@pytest.mark.parametrize(
    ("words", "rows"),
    [("the Cedar's price", [4]), ("B3", [3]), ("row 7", [7]), ("Elm 27", [6]), ("it", [])],
)
def test_the_row_is_found_from_the_words_alone(folder, words, rows):
    assert [row.number for row in rows_meant(read_table(folder / "monitors.csv"), words)] == rows


LOG_IN = Control(ref="1", role="textbox", label="Password", secret="login")


@pytest.mark.parametrize(
    ("page", "result"),
    [
        (Page(text="Order 1001: Oat Milk"), "verified"),
        (Page(text="Order 1001: Rye Bread"), "failed"),
        (Page(text="Welcome", controls=(LOG_IN,)), "unchecked"),
        (Page(trouble=Trouble(kind="hung", text="It hangs.")), "unchecked"),
    ],
)
def test_a_page_that_does_not_show_its_list_is_no_failure(page, result):
    probes = Probes(Workspace([]), lambda _: page)
    assert check([Lists("https://shop.invalid/orders", ["Oat Milk"])], probes).result == result
