"""Erasing, as the user meets it: afterwards the text is in no file under the home."""

import threading

import pytest

from sayso.app import Sayso, upkeep
from sayso.errors import InputError, SaysoError
from sayso.store.aside import asides
from sayso.store.scratch import scratch
from sayso.store.servers import Server
from tests.fakes import ScriptedEngine, scripted_sayso
from tests.store.keeping import SECRET, back_up, dump, holders, restore, talk
from tests.store.test_backups import adapter, rule


@pytest.fixture
def sayso(home):
    with Sayso(home) as sayso:
        yield sayso


def test_a_deleted_tasks_text_is_in_none_of_saysos_files(home, store, tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "list.md").write_text("- Marrowbank\n")
    (lease := tmp_path / "lease.md").write_text("The Thistledown lease ends on 3 May 2027.")
    words = (SECRET, "Marrowbank", "Thistledown", "Umberwick", "Vellacott", "Wintergast")
    with scripted_sayso(home, ScriptedEngine("Dear Umberwick", "Hello")) as sayso:
        tasks = sayso.tasks
        task = tasks.start(f"Write a greeting for {SECRET}", folder=folder)
        tasks.wait(task)
        reply = [event for event in tasks.events(task) if event.type == "reply"][-1]
        tasks.feedback(task, reply.id, "edit", "Dear Vellacott")
        tasks.say(task, f"Add {SECRET} to list.md")
        tasks.answer(tasks.wait(task).decision.id, option="approve")
        tasks.wait(task)
        tasks.say(task, "When does the lease end?", attachments=[lease])
        tasks.wait(task)
        tasks.say(task, "Remember that my name is Priya Wintergast")
        tasks.wait(task)
        tasks.wait(other := tasks.start("Write a thank-you note to my neighbour"))
        assert [each.id for each in tasks.all(SECRET)] == [task]
        with store.lock(other).acquire(timeout=10):
            pass
        restore(store, back_up(store))
        (left := home / "scratch" / "of-a-killed-backup").mkdir()
        (left / "sayso.db").write_text(SECRET)
        assert all(len(holders(home, word)) > 1 for word in words)
        assert any(name.startswith("index.db") for name in holders(home, "Thistledown"))
        assert any(event.type == "recalled" for event in tasks.events(other))

        tasks.delete(task)

        assert {word: holders(home, word) for word in words} == dict.fromkeys(words, [])  # noqa: RUF024
        assert len(asides(home)) == 1
        assert len(holders(home, "my neighbour")) > 1


def test_forgetting_and_revoking_reach_what_is_kept_aside(sayso, store, home, tmp_path):
    task = talk(store, "Call me Wintergast")
    store.memories.add(task, 1, "preference", "name", "Wintergast", {})
    store.log.record_source(task, str(tmp_path / "files"))
    store.versions.save(task, tmp_path / "files" / "a.txt", SECRET.encode())
    (home / "practice").mkdir()
    (home / "practice" / "a.txt").write_text(SECRET)
    restore(store, back_up(store))
    sayso.memory.forget(sayso.memory.all()[0].id)
    sayso.folders.revoke(tmp_path / "files")
    assert holders(home, "Wintergast") == holders(home, SECRET) == []
    assert asides(home)


def test_a_damaged_index_does_not_stand_in_the_way_of_erasing(sayso, store, home):
    sayso._store.index.enrol({f"/{SECRET}/{n}": "stamp" for n in range(200)}, lambda: None)
    sayso._store.index._db.scrub()
    sayso._store.index.close()
    whole = (home / "index.db").read_bytes()
    (home / "index.db").write_bytes(whole[:-8192] + bytes(8192))
    sayso.tasks.delete(talk(store, SECRET))
    assert holders(home, SECRET) == []


def test_a_working_folder_in_use_is_not_swept(sayso, store, home):
    with scratch(home) as folder:
        sayso.tasks.delete(talk(store, "A task"))
        assert folder.is_dir()
    assert not folder.exists()


def test_retention_spares_what_waits_or_holds_a_rule_or_a_pin(sayso, store, home):
    old = talk(store, SECRET, days_ago=31)
    kept = [talk(store, "Recent", days_ago=29), talk(store, "Ask", state="waiting", days_ago=99)]
    kept += [talk(store, "Rule", days_ago=99), talk(store, "Pin", days_ago=99)]
    rule(store, "Never delete photos", "forbid", kept[2])
    store.memories.add(kept[3], 1, "preference", "tone", "Be brief", {})
    sayso.memory.pin(sayso.memory.all()[0].id)
    assert sayso.storage.overdue(30) == [old]
    assert sayso.storage.keep_for(30) == 1
    assert {task.id for task in sayso.tasks.all()} == set(kept)
    assert holders(home, SECRET) == []
    with pytest.raises(InputError, match="from 1 to"):
        sayso.storage.keep_for(0)


def test_retention_acts_at_each_start_and_while_sayso_stays_open(store, home, monkeypatch):
    store.settings.update(keep_days=7)
    talk(store, "Old", days_ago=8)
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_ROUNDS", 0.01)
    with Sayso(home) as sayso:
        assert sayso.tasks.all() == []
        with store.db.transaction():
            talk(store, "Old too", days_ago=8)
        for _ in range(3000):
            if not sayso.tasks.all():
                break
            threading.Event().wait(0.01)
        assert sayso.tasks.all() == []


def test_erasing_everything_leaves_only_what_is_not_saysos(sayso, store, home):
    task = talk(store, SECRET, state="waiting")
    adapter(store, SECRET, task)
    rule(store, SECRET, "forbid")
    sayso.remotes.add("cloud", url=f"https://{SECRET}.invalid", model="m", key="k")
    store.servers.save(Server(name=SECRET))
    store.browsing.keep_login(SECRET, [SECRET])
    store.index.enrol({str(sayso.folders.grant_sample() / SECRET): "stamp"}, lambda: None)
    restore(store, back_up(store))
    for name in ("Sample", "practice", "mine"):
        (home / name).mkdir(exist_ok=True)
        (home / name / "a.txt").write_text(SECRET)
    with store.lock("training"), pytest.raises(SaysoError, match="training"):
        sayso.storage.erase_everything()
    assert sayso.tasks.all()
    sayso.storage.erase_everything()
    assert holders(home, SECRET) == ["mine/a.txt"]
    assert {t for t, rows in dump(store).items() if rows} == {
        "_sqlite_migrations",
        "sqlite_sequence",
    }
    assert sayso._store.keys.kept("cloud") is None


def test_a_backup_goes_neither_into_the_home_nor_over_a_file(sayso, home, tmp_path):
    (mine := tmp_path / "thesis.docx").write_text("Mine")
    for file, why in ((home / "b", "with the data itself"), (mine, "there already")):
        with pytest.raises(InputError, match=why):
            sayso.storage.back_up(file)
    assert mine.read_text() == "Mine"
