import os

import pytest

from sayso.errors import InputError
from sayso.tools import NotGranted, plan_copies, plan_moves, plan_tidy, plan_trash
from sayso.tools.tidy import SCHEMES


def test_a_move_never_replaces_a_name(ws, put, do):
    for name in ("a/x.tar.gz", "b/x.tar.gz", "to/X.tar.gz"):
        put(name, name)
    change = do(plan_moves(ws, [("a/x.tar.gz", "to/x.tar.gz"), ("b/x.tar.gz", "to/x.tar.gz")]))
    assert change.preview == "a/x.tar.gz → to/x (2).tar.gz\nb/x.tar.gz → to/x (3).tar.gz"
    assert ws.resolve("to/X.tar.gz").read_text() == "to/X.tar.gz"


def test_renaming_only_the_case(ws, put, do, root):
    do(plan_moves(ws, [(put("a.txt"), "A.txt")]))
    assert [path.name for path in root.iterdir()] == ["A.txt"]


def test_a_link_is_moved_and_not_its_target(ws, root, put, do):
    (root / "link").symlink_to(put("real.txt"))
    do(plan_moves(ws, [("link", "to/link")]))
    assert (root / "to/link").is_symlink()
    assert (root / "real.txt").exists()


def test_impossible_moves(ws, root, put):
    put("a/x")
    with pytest.raises(InputError, match="inside itself"):
        plan_moves(ws, [("a", "a/b/a")])
    with pytest.raises(InputError, match="There is no gone"):
        plan_copies(ws, [("gone", "b")])
    with pytest.raises(NotGranted):
        plan_moves(ws, [("a", "../a")])
    with pytest.raises(NotGranted):
        plan_trash(ws, [root])


@pytest.mark.parametrize("scheme", SCHEMES)
def test_tidying_twice_changes_nothing_and_undoes_in_one_step(
    ws, sample, do, undo, snapshot, scheme
):
    before = snapshot()
    do(plan_tidy(ws, "Downloads", scheme))
    assert snapshot() != before
    assert plan_tidy(ws, "Downloads", scheme).operations == ()
    undo()
    assert snapshot() == before


def test_what_tidying_leaves(ws, root, put):
    staying = [".hidden", "a.crdownload", "b.zip", "b.zip.part", "keep.pdf"]
    for name in (*staying, "repo/.git/HEAD", "Old/x.pdf", "Tool.app/x", "Images", "a.JPG"):
        put(name)
    assert ws.display(put(os.fsdecode(b"caf\xe9.pdf"))) == "caf?.pdf"
    change = plan_tidy(ws, root, "kind", keep=[root / "keep.pdf"])
    assert change.preview.splitlines() == [
        "a.JPG → Images (2)/a.JPG",
        "Images → Other/Images",
        "Tool.app → Installers/Tool.app",
    ]
    assert {path.name for path, _ in change.skipped} > {*staying, "repo"}
    with pytest.raises(InputError, match="repository"):
        plan_tidy(ws, "repo", "kind")
