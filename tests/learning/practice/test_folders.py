import os
from pathlib import Path

import pytest

from sayso.errors import InputError
from sayso.learning.practice import folders
from sayso.learning.practice.course import Course
from sayso.learning.practice.folders import copy_of, folder_changes, lay_out, snapshot

BEFORE = {"Work": None, "Work/a.txt": b"one\ntwo\n", "list.md": b"- eggs\n- rye bread\n"}


def filled(root, content):
    lay_out(root, content, {})
    return root


def without(*paths):
    return {path: content for path, content in BEFORE.items() if path not in paths}


@pytest.mark.parametrize(
    ("after", "changes"),
    [
        (BEFORE, []),
        (BEFORE | {"New": None}, [("create", "New", "")]),
        (BEFORE | {"b.txt": b"hello\n"}, [("create", "b.txt", "hello")]),
        (BEFORE | {"a.txt": BEFORE["Work/a.txt"]}, [("create", "a.txt", "")]),
        (without("list.md") | {"Work/x.md": BEFORE["list.md"]}, [("move", "list.md", "Work/x.md")]),
        (
            BEFORE | {"list.md": b"- eggs\n- rye bread\n- oat milk\n"},
            [("edit", "list.md", "oat milk")],
        ),
        (BEFORE | {"list.md": b"- jam\n- rye bread\n"}, [("edit", "list.md", "jam")]),
        (BEFORE | {"list.md": b"- eggs\n"}, [("edit", "list.md", "rye bread")]),
        (without("Work", "Work/a.txt"), [("remove", "Work", "")]),
    ],
)
def test_changes_are_named_and_then_taken_back(tmp_path, after, changes):
    root = filled(tmp_path / "stage", after)
    found = folder_changes(BEFORE, snapshot(root))
    assert [(each.kind, each.target, each.value) for each in found] == changes
    assert snapshot(filled(root, BEFORE)) == BEFORE


def test_restoring_leaves_unchanged_files_alone(tmp_path):
    root = filled(tmp_path / "stage", BEFORE | {"list.md": None, "list.md/inner": b""})
    os.utime(root / "Work/a.txt", ns=(5, 5))
    assert snapshot(filled(root, BEFORE)) == BEFORE
    assert (root / "Work/a.txt").stat().st_mtime_ns == 5


@pytest.mark.skipif(os.name == "nt", reason="links and pipes")
def test_a_copy_leaves_out_links_homes_and_what_it_cannot_read(tmp_path, monkeypatch):
    outside = filled(tmp_path / "outside", {"secret.txt": b"secret"})
    private = {"data": None, "data/sayso.db": b"db", ".hidden": b"x", "locked.txt": b"x"}
    root = filled(tmp_path / "mine", BEFORE | private)
    (root / "link.txt").symlink_to(outside / "secret.txt")
    (root / "linked").symlink_to(outside)
    os.mkfifo(root / "pipe.txt")
    real_open = os.open

    def guarded(name, *rest, **named):
        if Path(name).name == "locked.txt":
            raise PermissionError
        return real_open(name, *rest, **named)

    monkeypatch.setattr(os, "open", guarded)
    assert copy_of(root, "folder").content == BEFORE


def test_a_copy_is_bounded(tmp_path, monkeypatch):
    root = filled(
        tmp_path / "mine", {f"{n:02}.txt": b"x" * 10 for n in range(30)} | {"0": b"x" * 99}
    )
    monkeypatch.setattr(folders, "LARGEST_FILE", 50)
    monkeypatch.setattr(folders, "MOST_FILES", 8)
    assert copy_of(root, "folder").files == [f"{n:02}.txt" for n in range(8)]
    monkeypatch.setattr(folders, "MOST_BYTES", 35)
    assert len(copy_of(root, "folder").files) == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "There is no folder"),
        ("file.txt", "is a file"),
        ("bare", "no file to practise on"),
        ("data", "Sayso's own data"),
    ],
)
def test_an_unusable_folder_is_named(tmp_path, name, cause):
    content = {"file.txt": b"x", "bare": None, "bare/.git": b"", "data": None, "data/sayso.db": b""}
    root = filled(tmp_path / "mine", content)
    with pytest.raises(InputError, match=cause):
        Course(tmp_path / "scratch", [root / name])
    assert not (tmp_path / "scratch").exists()


def test_a_killed_runs_copies_go_and_a_live_ones_stay(tmp_path):
    live = Course(tmp_path / "scratch")
    left = filled(tmp_path / "scratch/course-killed", BEFORE)
    Course(tmp_path / "scratch").close()
    assert live.scratch.is_dir()
    assert not left.exists()
    live.close()
    assert not live.scratch.exists()
