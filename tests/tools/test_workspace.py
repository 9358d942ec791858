import os

import pytest

from sayso.errors import InputError
from sayso.tools import NotGranted, Workspace, limits


def test_links_and_dots_cannot_leave(ws, root, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.txt").write_text("x")
    (root / "door").symlink_to(outside)
    (root / "a.txt").symlink_to(outside / "a.txt")
    for path in ("../outside/a.txt", "door/a.txt", "a.txt", "door/new/deep.txt", outside):
        with pytest.raises(NotGranted) as refusal:
            ws.resolve(path)
        assert refusal.value.folder == outside.resolve()
    assert ws.files() == ws.subfolders() == []


def test_attachments_are_read_only(put):
    letter = put("letter.txt")
    ws = Workspace([], [letter], None)
    assert ws.resolve("letter.txt") == letter
    assert ws.files() == [letter]
    assert ws.display(letter) == "letter.txt"
    for name in ("letter.txt", "reply.txt"):
        with pytest.raises(NotGranted) as refusal:
            ws.resolve(name, writing=True)
        assert refusal.value.folder == letter.parent


def test_own_data_is_closed_but_for_folders_granted_inside_it(root, put):
    put("data/home/sayso.db")
    sample = put("data/home/Sample/a.txt")
    home = root / "data/home"
    ws = Workspace([root, home, sample.parent], [], home)
    assert ws.files() == [sample]
    with pytest.raises(InputError, match="own data"):
        ws.resolve("data/home/sayso.db")
    with pytest.raises(InputError, match="own data"):
        ws.entry("data")


def test_listing_leaves_out_hidden_files_bundles_and_pipes(ws, root, put):
    for name in (".env", ".git/config", "~$draft.docx", "Tool.app/Contents/x.txt"):
        put(name)
    os.mkfifo(root / "pipe.txt")
    seen = [put("a.txt"), put("B/c.txt")]
    assert ws.files() == seen
    assert ws.files(root / "B") == seen[1:]
    assert ws.subfolders() == [root / "B"]


def test_display_round_trips_across_folders(root, put):
    paths = [put("one/a.txt"), put("two/a.txt"), put("two/b.txt"), put("one/two/z.txt")]
    ws = Workspace([root / "one", root / "two"], [], None)
    for path in (*paths, *ws.folders, root / "two/new/x.md", root / "one/new.md"):
        assert ws.resolve(ws.display(path)) == path
    assert [ws.display(path) for path in paths[:3]] == ["a.txt", "two/a.txt", "b.txt"]


def test_names_are_found_in_any_case(ws, put):
    path = put("Notes/Cafe\u0301 list.md")
    assert ws.resolve("notes/café LIST.md") == path
    assert ws.resolve("notes/new.md") == path.parent / "new.md"


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 300])
def test_impossible_names(ws, name):
    with pytest.raises(InputError):
        ws.resolve(name)


def test_limits_are_named(ws, put, monkeypatch):
    put("a/" * 66 + "x.txt")
    with pytest.raises(limits.TooLarge, match="64 levels"):
        ws.files()
    monkeypatch.setattr(limits, "FILES", 2)
    for name in "xyz":
        put(name)
    with pytest.raises(limits.TooLarge, match="more than 2 files"):
        ws.files()
