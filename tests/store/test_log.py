import contextlib
import os
import sqlite3
import stat
import subprocess
import sys
import threading

import pytest

from sayso.errors import InputError, SaysoError
from sayso.events import APPROVE, Answer, Decision, Intent, Paused, Reply, Request, Sent
from sayso.store import Store


def paused(store, task):
    decision = Decision(kind="approval", prompt="Go?", options=(APPROVE,))
    store.log.append(task, Paused(decision=decision))
    store.log.set_state(task, "waiting")
    return decision.id


def test_events_come_back_as_they_were_written(store):
    task = store.log.create("A task")
    written = [
        store.log.append(task, Request(text="Zoë 🎂", attachments=("/a b.pdf",))),
        store.log.append(task, Reply(text="Hello", model="m")),
    ]
    assert store.log.events(task) == written
    assert store.log.events(task, after=written[0].id) == written[1:]


def test_an_unknown_task_is_named(store):
    with pytest.raises(InputError, match="no task nope"):
        store.log.append("nope", Reply(text="x"))


def test_of_many_answers_at_once_exactly_one_counts(store, home):
    task = store.log.create("A task")
    decision, start, accepted = paused(store, task), threading.Barrier(6), []

    def answer():
        own = Store(home)
        start.wait()
        with contextlib.suppress(InputError):
            accepted.append(own.log.append(task, Answer(decision=decision, option="approve")))
        own.close()

    threads = [threading.Thread(target=answer) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(accepted) == 1
    assert [event for event in store.log.events(task) if isinstance(event, Answer)] == accepted


def test_an_approval_is_used_once(store):
    task = store.log.create("A task")
    decision = paused(store, task)
    store.log.append(task, Intent(summary="x", operations=(), decision=decision))
    before = store.log.events(task)
    with pytest.raises(SaysoError, match="used already"):
        store.log.append(
            task, Sent(destination="d", url="u", model="m", messages=(), decision=decision)
        )
    assert store.log.events(task) == before


def test_a_decision_is_withdrawn_when_its_task_moves_on(store):
    task = store.log.create("A task")
    decision = paused(store, task)
    store.log.set_state(task, "running")
    with pytest.raises(InputError, match="answered or withdrawn"):
        store.log.append(task, Answer(decision=decision, option="approve"))


def test_tasks_that_wait_come_first(store):
    waiting, newer = store.log.create("Old"), store.log.create("New")
    paused(store, waiting)
    store.log.set_state(newer, "done")
    assert [task.id for task in store.log.tasks()] == [waiting, newer]


@pytest.mark.parametrize(
    ("search", "found"),
    [("STRASSE école", True), ("100%", True), ("%", True), ("_", False), ('" OR 1', False)],
)
def test_search_takes_plain_words_in_any_case(store, search, found):
    task = store.log.create("A task")
    store.log.append(task, Request(text="Straße"))
    store.log.append(task, Reply(text="ÉCOLE 100%"))
    assert bool(store.log.tasks(search)) == found


def test_a_write_by_another_process_changes_the_revision(store, home):
    before = store.db.revision()
    code = "from sayso.store import Store; Store().log.create('From afar')"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert store.db.revision() != before
    assert [task.title for task in store.log.tasks()] == ["From afar"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_the_owner_can_read_the_data(store, home):
    store.log.create("A task")
    assert {path.name for path in home.iterdir()} >= {"sayso.db", "sayso.db-wal"}
    assert all(stat.S_IMODE(path.stat().st_mode) & 0o077 == 0 for path in [home, *home.rglob("*")])


def test_a_newer_format_is_refused_and_left_untouched(store, home):
    store.db.execute(
        "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('sayso', 'from_the_future')"
    )
    store.close()
    before = (home / "sayso.db").read_bytes()
    with pytest.raises(SaysoError, match="newer version of Sayso"):
        Store(home)
    assert (home / "sayso.db").read_bytes() == before


def test_a_damaged_database_is_named_and_left_untouched(tmp_path):
    (tmp_path / "sayso.db").write_bytes(b"not a database" * 100)
    with pytest.raises(SaysoError, match="is damaged"):
        Store(tmp_path)
    assert (tmp_path / "sayso.db").read_bytes() == b"not a database" * 100


def test_a_full_disk_is_named_and_loses_nothing(store):
    task = store.log.create("A task")
    kept = store.log.append(task, Request(text="kept"))
    store.db.execute(f"PRAGMA max_page_count = {store.db.value('PRAGMA page_count')}")
    with pytest.raises(SaysoError, match="is full"):
        store.log.append(task, Reply(text="x" * 100_000))
    assert store.log.events(task) == [kept]


def test_a_failed_transaction_leaves_nothing(store):
    def fail():
        with store.db.transaction():
            store.log.create("A task")
            store.db.execute("SELECT * FROM nowhere")

    with pytest.raises(sqlite3.OperationalError):
        fail()
    assert store.log.tasks() == []


def test_without_a_keyring_a_key_stays_in_memory(store, home, monkeypatch):
    assert store.keys.set("work", "sk-very-secret") is False
    assert store.keys.get("work") == "sk-very-secret"
    assert Store(home).keys.get("work") is None
    assert not any(
        b"sk-very-secret" in path.read_bytes() for path in home.rglob("*") if path.is_file()
    )
    monkeypatch.setenv("SAYSO_API_KEY", "from-the-environment")
    assert Store(home).keys.get("work") == "from-the-environment"
