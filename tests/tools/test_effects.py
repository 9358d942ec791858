import errno

import pytest

from sayso.events import Intent
from sayso.tools import (
    Effects,
    NotGranted,
    Stale,
    Workspace,
    disk,
    limits,
    plan_append,
    plan_copies,
    plan_make_folder,
    plan_moves,
    plan_trash,
    plan_write,
)

PLANS = {
    "create": lambda ws: plan_write(ws, "new/deep/n.md", "x"),
    "edit": lambda ws: plan_append(ws, "a.txt", "x"),
    "copy": lambda ws: plan_copies(ws, [("dir", "new/dir"), ("a.txt", "a.txt")]),
    "move": lambda ws: plan_moves(ws, [("a.txt", "new/a.txt"), ("dir", "new/dir")]),
    "folder": lambda ws: plan_make_folder(ws, "new/deep"),
    "trash": lambda ws: plan_trash(ws, ["a.txt", "dir", "dir/b.txt"]),
}


@pytest.fixture(autouse=True)
def files(put):
    put("a.txt", "a\n").chmod(0o600)
    put("dir/b.txt", "b\n")
    put("dir/.hidden", "c\n")


def fail_at(monkeypatch, step, error, *, after=False):
    perform, count = Effects._perform, iter(range(99))

    def failing(*arguments):
        is_due = next(count) == step
        if after or not is_due:
            perform(*arguments)
        if is_due:
            raise error

    monkeypatch.setattr(Effects, "_perform", failing)


@pytest.mark.parametrize("name", PLANS)
def test_each_change_is_undone_exactly(ws, effects, do, undo, snapshot, name):
    before = snapshot()
    change = PLANS[name](ws)
    assert (snapshot(), PLANS[name](ws).binds) == (before, change.binds)
    do(change)
    assert snapshot() != before
    assert undo().conflicts == ()
    assert snapshot() == before
    assert effects.plan_undo() is None


@pytest.mark.parametrize("name", ["edit", "copy", "move", "trash"])
def test_a_changed_target_is_stale_and_nothing_is_logged(ws, effects, store, task, put, name):
    change = PLANS[name](ws)
    put("a.txt", "edited meanwhile\n")
    assert PLANS[name](ws).binds != change.binds
    with pytest.raises(Stale):
        effects.apply(change, None)
    assert store.log.of_type(Intent, task) == []


def test_grants_are_checked_again(ws, store, task, effects, root, tmp_path):
    change = plan_write(ws, "dir/new.txt", "x")
    with pytest.raises(NotGranted):
        Effects(store, task, Workspace([], [], None)).apply(change, None)
    (root / "dir").rename(tmp_path / "elsewhere")
    (root / "dir").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(NotGranted):
        effects.apply(change, None)


def test_undo_names_a_later_edit_and_keeps_it_as_a_version(ws, store, task, put, do, undo):
    do(PLANS["edit"](ws))
    path = put("a.txt", "mine\n")
    plan = undo()
    assert "edited since" in plan.conflicts[0]
    assert path.read_text() == "a\n"
    assert store.versions.load(task, plan.change.operations[0].before) == b"mine\n"


def test_undo_replaces_no_new_file_and_keeps_a_folder_in_use(ws, root, put, do, undo):
    do(PLANS["move"](ws))
    put("a.txt", "newer")
    put("new/other.txt")
    assert [path.name for path, _ in undo().change.skipped] == ["new"]
    assert [(root / name).read_text() for name in ("a.txt", "a (2).txt")] == ["newer", "a\n"]


def test_trash_too_large_to_keep_warns_first(ws, do, undo, monkeypatch, trash):
    monkeypatch.setattr(limits, "FILE_BYTES", 1)
    assert "cannot undo" in do(plan_trash(ws, ["dir"])).warnings[0]
    assert [path.name for path in trash.iterdir()] == ["0 dir"]
    assert "system's trash" in undo().change.skipped[0][1]


def test_a_failure_part_way_is_reported_and_can_be_undone(ws, effects, undo, snapshot, monkeypatch):
    before = snapshot()
    fail_at(monkeypatch, 2, OSError(errno.ENOSPC, "No space left on device"))
    outcome = effects.apply(PLANS["move"](ws), None)
    assert outcome.completed == 2
    assert "No space left" in outcome.error
    undo()
    assert snapshot() == before


def test_a_failed_write_leaves_the_old_file_and_no_scraps(ws, effects, snapshot, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = snapshot()
    monkeypatch.setattr(disk.os, "fsync", full)
    assert effects.apply(PLANS["edit"](ws), None).completed == 0
    assert snapshot() == before


def test_a_move_to_another_disk(ws, do, undo, snapshot, monkeypatch):
    def across(source, target, rename=disk.rename):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        rename(source, target)

    before = snapshot()
    monkeypatch.setattr(disk, "rename", across)
    do(PLANS["move"](ws))
    assert set(snapshot()) == {"new", *(f"new/{name}" for name in before)}
    undo()
    assert snapshot() == before


def test_rename_refuses_a_name_that_appeared(root):
    with pytest.raises(FileExistsError):
        disk.rename(root / "a.txt", root / "dir/b.txt")


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("name", PLANS)
def test_recovery_reads_the_disk(ws, effects, store, task, monkeypatch, name, after):
    change = PLANS[name](ws)
    last = len(change.operations) - 1
    fail_at(monkeypatch, last, KeyboardInterrupt(), after=after)
    with pytest.raises(KeyboardInterrupt):
        effects.apply(change, None)
    assert effects.recover() == []
    outcome = store.log.events(task)[-1]
    assert (outcome.completed, outcome.error is None) == (last + after, after)


@pytest.mark.parametrize("happened", [False, True])
def test_recovery_asks_when_unsure(ws, effects, put, monkeypatch, happened):
    fail_at(monkeypatch, 0, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        effects.apply(PLANS["edit"](ws), None)
    put("a.txt", "neither the old nor the new")
    (intent,) = effects.recover()
    assert effects.settle(intent, happened).completed == happened
    assert effects.recover() == []
