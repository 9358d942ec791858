import os
import shutil

import pytest
import send2trash

from sayso.assets import asset
from sayso.tools import Effects, Workspace


@pytest.fixture(autouse=True)
def trash(tmp_path, monkeypatch):
    """Stands in for the system's trash, which the tests must not fill."""
    folder = tmp_path / "trash"
    folder.mkdir()

    def send(path):
        shutil.move(path, folder / f"{len(os.listdir(folder))} {path.name}")  # noqa: PTH208

    monkeypatch.setattr(send2trash, "send2trash", send)
    return folder


@pytest.fixture
def root(tmp_path):
    (tmp_path / "files").mkdir()
    return (tmp_path / "files").resolve()


@pytest.fixture
def ws(root, home):
    return Workspace([root], [], home)


@pytest.fixture
def put(root):
    def put(name, content=""):
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return put


@pytest.fixture
def sample(root):
    return shutil.copytree(asset("sample"), root, dirs_exist_ok=True)


@pytest.fixture
def task(store):
    return store.log.create("Files")


@pytest.fixture
def effects(store, task, ws):
    return Effects(store, task, ws)


@pytest.fixture
def do(effects):
    def do(change):
        outcome = effects.apply(change, None)
        assert outcome.error is None
        return change

    return do


@pytest.fixture
def undo(effects):
    def undo():
        plan = effects.plan_undo()
        assert effects.apply(plan.change, None, plan.intent).error is None
        return plan

    return undo


@pytest.fixture
def snapshot(root):
    def snapshot():
        return {
            str(path.relative_to(root)): (
                path.lstat().st_mode,
                path.is_file() and path.read_bytes(),
            )
            for path in root.rglob("*")
        }

    return snapshot
