import random
import shutil
from contextlib import closing

import pytest

from sayso.app import Sayso
from sayso.app.storage import recover
from sayso.errors import DamagedData, InputError, SaysoError
from sayso.events import Erased, Reply
from sayso.store import Store, erasing, tables
from sayso.store.aside import asides
from tests.store.keeping import SECRET, holders, talk

PAGE = 4096


@pytest.fixture
def history(store):
    """Each task's events, in a database that nothing has open."""
    store.settings.update(theme="dark")
    with store.db.transaction():
        tasks = [talk(store, f"{SECRET} {n}", Reply(text=f"<{n}> " * 200)) for n in range(30)]
    events = {task: store.log.events(task) for task in tasks}
    store.close()
    return events


def overwrite(home, at, data):
    with (home / "sayso.db").open("r+b") as file:
        file.seek(at)
        file.write(data)


def test_a_lost_header_costs_nothing_and_the_file_is_kept_as_it_was(home, history):
    overwrite(home, 0, b"\xaa" * 100)
    damaged = (home / "sayso.db").read_bytes()
    with pytest.raises(DamagedData, match="sayso storage recover"):
        Sayso(home)
    recovery = recover(home)
    assert (recovery.aside / "sayso.db").read_bytes() == damaged
    assert (recovery.tasks, recovery.cut_short, recovery.incomplete) == (30, 0, ())
    with Sayso(home) as sayso:
        assert {task: sayso.tasks.events(task) for task in history} == history
        assert sayso.settings.theme == "dark"


def test_each_damaged_file_gets_a_place_of_its_own(home, store):
    store.close()
    for junk in (b"one" * 999, b"two" * 999):
        (home / "sayso.db").write_bytes(junk)
        assert recover(home).tasks == 0
    assert [(each.path / "sayso.db").read_bytes()[:3] for each in asides(home)] == [b"two", b"one"]


def test_damage_that_is_met_in_use_is_offered_a_way_out_at_the_next_start(home, history):
    at = (home / "sayso.db").read_bytes().index(b'"text":"<15> <15>')
    overwrite(home, at - at % PAGE, bytes(PAGE))
    with Sayso(home) as sayso:
        with pytest.raises(DamagedData):
            list(map(sayso.tasks.events, history))
        with pytest.raises(SaysoError, match="open elsewhere"):
            recover(home)
    with pytest.raises(DamagedData):
        Sayso(home)
    recovery = recover(home)
    assert recovery.tasks == 30
    assert 1 <= recovery.cut_short <= 5
    Sayso(home).close()


def test_a_sound_database_is_left_alone(home, history):
    with pytest.raises(InputError, match="sound"):
        recover(home)


def test_whatever_the_damage_the_rescue_is_sound_and_invents_nothing(home, history, tmp_path):
    whole, dice, rescued = (home / "sayso.db").read_bytes(), random.Random(0), 0
    for _ in range(20):
        shutil.rmtree(home)
        home.mkdir()
        (home / "sayso.db").write_bytes(whole)
        at = dice.randrange(len(whole) // PAGE) * PAGE
        if dice.random() < 0.2:
            (home / "sayso.db").write_bytes(whole[: at + 1000])
        else:
            overwrite(home, at, dice.randbytes(PAGE))
        rescued += recover(home).tasks
        with closing(Store(home)) as store:
            tables.check(store.db)
            for task in store.log.tasks():
                events = store.log.events(task.id)
                cut = next((n for n, e in enumerate(events) if isinstance(e, Erased)), None)
                assert events[:cut] == history[task.id][:cut]
    assert rescued > 20 * 30 / 2


def test_a_damaged_copy_goes_only_with_a_task_that_it_may_hold_and_is_named_first(home, history):
    overwrite(home, 0, bytes(100))
    recover(home)
    with closing(Store(home)) as store:
        later = talk(store, "Later")
        assert not erasing.loss_from_task(store, later).damaged
        erasing.erase_task(store, later)
        assert asides(home)
        task = list(history)[-1]
        assert erasing.loss_from_task(store, task).damaged
        erasing.erase_task(store, task)
        assert holders(home, f"{SECRET} 29") == []
