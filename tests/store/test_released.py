"""Every version must open, whole, the database of each released before it."""

import json
import shutil
from contextlib import closing

import pytest

from sayso.app import Sayso
from sayso.store import Store, tables
from sayso.store.versions import digest
from tests.store.keeping import back_up, restore
from tests.store.rich_home import RELEASED, reading
from tests.window.driver import Idle


@pytest.fixture(params=sorted(RELEASED.glob("*.db")), ids=lambda path: path.stem)
def seen(request, home):
    """What its own version read in the database that is now in the home."""
    home.mkdir()
    shutil.copyfile(request.param, home / "sayso.db")
    return json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def test_there_is_one():
    assert list(RELEASED.glob("*.db"))


def test_it_opens_whole_and_can_be_worked_on(seen, home):
    with Sayso(home, _runner=Idle) as sayso, closing(Store(home)) as store:
        tables.check(store.db)
        assert reading(sayso) == seen
        versions = store.db.rows("SELECT task, digest FROM versions")
        assert {digest(store.versions.load(*each)) for each in versions} == {v[1] for v in versions}
        waiting = sayso.tasks.all()[0]
        assert sayso.tasks.answer(waiting.decision_id, option="deny") == waiting.id


def test_it_can_be_backed_up_and_restored(seen, home):
    with closing(Store(home)) as store:
        assert restore(store, back_up(store))["tasks"] == len(seen["tasks"])
