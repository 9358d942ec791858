import json
import random
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from sayso.app import Sayso
from sayso.errors import InputError, SaysoError
from sayso.events import Answer, Granted, Paused, Request, Sent
from sayso.privacy.gate import binding, needs_review
from sayso.rules.book import Rulebook
from sayso.rules.model import Rule, Source
from sayso.store import Store, backups, erasing
from sayso.store.adapters import Adapter
from sayso.store.aside import asides
from sayso.store.servers import Server, ServerTool
from sayso.store.settings import Remote
from tests.learning.story import approval
from tests.store.keeping import SECRET, back_up, dump, holders, restore, talk


@pytest.fixture
def sayso(home):
    with Sayso(home) as sayso:
        yield sayso


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Store(tmp_path / "elsewhere")) as store:
        yield store


def adapter(store, name, *tasks):
    store.adapters.folder(name).mkdir()
    (store.adapters.folder(name) / "adapter_model.safetensors").write_text(f"weights of {name}")
    store.adapters.save(Adapter(id=name, base_model="m", method="sft"), tasks)


def rule(store, text, effect, task=None):
    book = Rulebook(store)
    stated = Rule(text=text, effect=effect, proviso=text, sources=(Source(quote=text),))
    book.accept(numbers := book.propose([stated], task))
    return numbers


def repacked(file, change=None, **members):
    """The same backup with its database changed by SQL, or with other members."""
    with zipfile.ZipFile(file) as archive:
        content = {name: archive.read(name) for name in archive.namelist()}
    if change:
        (db := file.with_name("changed.db")).write_bytes(content["sayso.db"])
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(change)
        content["sayso.db"] = db.read_bytes()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (content | members).items():
            archive.writestr(name, data)
    return file


def refused(store, file, why, passphrase=None):
    before = dump(store)
    with pytest.raises(InputError, match=why):
        restore(store, file, passphrase)
    assert dump(store) == before
    assert not asides(store.home)
    assert not list(store.home.glob("scratch/*"))


def test_a_backup_carries_everything_to_another_computer(store, elsewhere):
    task = talk(store, "Plan the trip")
    store.versions.save(task, Path("/work/a.txt"), b"\0\xff")
    store.memories.add(task, 1, "preference", "tone", "Be brief", {})
    rule(store, "Never delete photos", "forbid", task)
    adapter(store, "a1", task)
    store.settings.update(adapter="a1", theme="dark", level="strict", always_hide=["Ames"])
    assert restore(elsewhere, back_up(store, "é horse"), "e\u0301 horse")["notes"] == []
    ours, theirs = dump(store), dump(elsewhere)
    differing = {table for table in ours if ours[table] != theirs[table]}
    assert differing <= {"settings", "_sqlite_migrations", "sqlite_sequence"}
    assert elsewhere.settings.get() == store.settings.get()
    assert holders(elsewhere.home, "weights of a1") == ["adapters/a1/adapter_model.safetensors"]
    assert [each.id for each in elsewhere.log.tasks("trip")] == [task]


def test_a_backup_holds_no_credential_private_task_or_practice(store, tmp_path):
    server = Server(name="notes", command=("notes", "--pin", SECRET))
    sent = Sent(destination="notes", url=server.address, model="find", messages=())
    asked = Paused(decision=approval(why=f"The values go to {server.address}."))
    task = talk(store, "Shop", asked, sent, state="waiting")
    store.servers.save(server)
    store.browsing.keep_session(task, SECRET, signed_in=True)
    store.browsing.keep_login("shop.example", [f"id={SECRET}"])
    talk(store, SECRET, private=True)
    (store.home / "practice").mkdir()
    (store.home / "practice" / "copy.txt").write_text(SECRET)
    with zipfile.ZipFile(back_up(store)) as archive:
        archive.extractall(tmp_path / "unpacked")
    assert holders(tmp_path / "unpacked", "Shop") == ["sayso.db"]
    assert holders(tmp_path / "unpacked", SECRET) == []
    assert store.browsing.logins()


def test_the_present_data_is_kept_aside_and_can_be_gone_back_to(store, home):
    old = talk(store, "Old", state="running")
    file = back_up(store)
    new = talk(store, "New")
    adapter(store, "a2", new)
    with closing(Store(home)) as other_front_end:
        aside = restore(store, file)["aside"]
        assert [(t.id, t.state) for t in other_front_end.log.tasks()] == [(old, "stopped")]
    assert not store.adapters.folder("a2").exists()
    restore(store, aside)
    assert {task.id for task in store.log.tasks()} == {old, new}
    assert store.adapters.trained_on(new) == ["a2"]
    assert store.adapters.folder("a2").is_dir()


def test_no_revoked_permission_is_revived(sayso, store, tmp_path):
    kept, revoked, own = (tmp_path / name for name in ("kept", "revoked", "own"))
    for folder in (kept, revoked):
        folder.mkdir()
        sayso.folders.grant(folder)
    for name, on_device in (("cloud", False), ("local", True), ("removed", True)):
        sayso.remotes.add(name, url=f"https://{name}.invalid", model="m", on_device=on_device)
        sayso.remotes.set_reviewed(name, False)
    sayso.models.use_server("local")
    sayso.privacy.never_hide("Ames")
    sayso.privacy.set_level("open")
    tool = ServerTool(name="send", leave="allow")
    store.servers.save(Server(name="mail", command=("mail",), on_device=True, tools=(tool,)))
    asked = approval("disclosure", binds=binding(sayso.settings.remotes["cloud"]))
    waiver = Answer(decision=asked.id, option="approve", stop_reviewing="task")
    attaching = Request(text="See this", attachments=(str(own / "a.txt"),))
    task = talk(store, "Work", Granted(folder=str(own)), attaching, Paused(decision=asked), waiver)
    staying = talk(store, "More", Granted(folder=str(tmp_path / "still")))
    for topic in ("write:kept", "write:revoked"):
        store.memories.add(staying, 1, "permission", topic, topic, {})
    allowing = rule(store, "You may delete drafts", "allow")
    file = back_up(store)

    sayso.folders.revoke(revoked)
    sayso.tasks.delete(task)
    sayso.remotes.set_reviewed("cloud", True)
    sayso.remotes.add("local", url="https://local.invalid", model="m")
    sayso.remotes.remove("removed")
    sayso.privacy.unlist("Ames")
    sayso.privacy.set_level("balanced")
    sayso.servers.set_leave("mail", "send", "off")
    sayso.servers.set_on_device("mail", False)
    sayso.memory.forget(str(store.memories.find("permission", "write:revoked")[0].id))
    Rulebook(store).remove(allowing)
    rule(store, "Never touch Health", "forbid", talk(store, "A rule"))
    before, servers = sayso.settings, store.servers.all()
    notes = restore(store, file)["notes"]

    back = Remote(name="removed", url="https://removed.invalid", model="m")
    assert sayso.settings == before.model_copy(
        update={"remotes": before.remotes | {"removed": back}}
    )
    assert store.servers.all() == servers
    assert erasing.places_granted(store) == [(staying, str(tmp_path / "still"))]
    assert needs_review(sayso.settings.remotes["cloud"], store.log.events(task))
    assert [item.topic for item in store.memories.find("permission")] == ["write:kept"]
    assert [each.text for each in Rulebook(store).in_force()] == ["Never touch Health"]
    assert len(notes) == 5


def test_a_restored_policy_holds_but_its_document_is_not_read_again(store, elsewhere, tmp_path):
    (policy := tmp_path / "policy.txt").write_text("Never delete any PDF files.")
    Rulebook(store).accept(Rulebook(store).read(policy))
    restore(elsewhere, back_up(store))
    policy.write_text("Never delete anything.")
    assert Rulebook(store).changed() == [policy]
    assert Rulebook(elsewhere).changed() == []
    assert len(Rulebook(elsewhere).in_force()) == 1


def test_an_approval_that_the_backup_holds_unused_is_not_used_again(store):
    asked = approval()
    answer = Answer(decision=asked.id, option="approve")
    talk(store, "Pay", Paused(decision=asked), answer, state="stopped")
    restore(store, back_up(store))
    assert store.log.is_spent(asked.id)


def test_a_key_is_never_paired_with_an_address_from_a_backup(store, elsewhere):
    remotes = {name: Remote(name=name, url="https://a.invalid", model="m") for name in "xy"}
    elsewhere.settings.update(remotes=remotes)
    store.settings.update(remotes={"x": Remote(name="x", url="https://b.invalid", model="m")})
    store.keys.in_memory |= {"x": "mine", "y": "left over"}
    restore(store, back_up(elsewhere))
    assert store.settings.get().remotes["x"].url == "https://b.invalid"
    assert store.keys.in_memory == {"x": "mine"}


def test_a_retention_period_does_not_undo_a_restore(store):
    task = talk(store, "Old", days_ago=90)
    file = back_up(store)
    store.settings.update(keep_days=30)
    assert "retention period is off" in restore(store, file)["notes"][0]
    erasing.expire(store)
    assert store.log.task(task)


@pytest.mark.parametrize("held", ["task", "training"])
def test_a_restore_waits_for_workers(store, held):
    file = back_up(store)
    task = talk(store, "Busy", state="running")
    with store.lock(task if held == "task" else held), pytest.raises(SaysoError, match="Stop"):
        restore(store, file)
    assert store.log.task(task).state == "running"


def test_a_restore_that_is_cut_off_changes_nothing(store, monkeypatch):
    file = back_up(store)
    talk(store, "New")
    before = dump(store)
    monkeypatch.setattr(backups.Grants, "impose", lambda _: (_ for _ in ()).throw(SystemExit))
    with pytest.raises(SystemExit):
        restore(store, file)
    assert dump(store) == before
    assert not asides(store.home)


def test_a_sealed_backup_opens_only_whole_and_with_its_passphrase(store):
    talk(store, "A task")
    file = back_up(store, "right")
    assert b"sayso.db" not in file.read_bytes()
    refused(store, file, "has a passphrase")
    refused(store, file, "passphrase does not open", "wrong")
    file.write_bytes(file.read_bytes()[:-1])
    refused(store, file, "damaged or cut short", "right")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('sayso', 'next')", "newer"),
        ("UPDATE events SET data = '{}'", "damaged"),
        ("UPDATE events SET task = 'nobody'", "damaged"),
        ("INSERT INTO settings VALUES ('level', '7')", "damaged"),
        ("INSERT INTO rules VALUES (1, 1, NULL, NULL, 'on', '{}')", "damaged"),
        (
            """INSERT INTO adapters VALUES ('..', '{"id":"..","base_model":"","method":""}')""",
            "damaged",
        ),
        ("DROP TABLE lessons", "not a backup"),
        ("DROP TABLE events", "not a backup"),
    ],
)
def test_a_database_that_sayso_did_not_write_is_refused(store, change, why):
    talk(store, "A task")
    refused(store, repacked(back_up(store), change), why)


def test_a_foreign_file_is_refused(store, tmp_path):
    (text := tmp_path / "notes.txt").write_text("Hello")
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    (tmp_path / "empty").touch()
    for file in (text, tmp_path / "empty.zip", tmp_path / "empty", tmp_path):
        refused(store, file, "not a backup")
    for manifest, why in (
        ({"format": 1, "files": ["sayso.db", "../outside"]}, "not a backup"),
        ({"format": 2}, "newer version"),
        ([], "damaged"),
    ):
        members = {"sayso-backup.json": json.dumps(manifest), "../outside": "x"}
        refused(store, repacked(back_up(store), **members), why)
    assert not list(tmp_path.rglob("outside"))


def test_a_backup_brings_no_trigger_and_no_server(store):
    talk(store, "A task")
    change = """CREATE TRIGGER t AFTER INSERT ON events BEGIN DELETE FROM rules; END;
        INSERT INTO servers VALUES ('s', '{"name": "s", "command": ["x"]}')"""
    restore(store, repacked(back_up(store), change))
    assert not store.db.rows("SELECT * FROM sqlite_master WHERE name = 't'")
    assert store.servers.all() == []


def test_any_damage_to_a_backup_is_refused_or_harmless(store):
    task = talk(store, "A task")
    adapter(store, "a1")
    file = back_up(store)
    whole, events, dice = file.read_bytes(), store.log.events(task), random.Random(0)
    for _ in range(150):
        broken = bytearray(whole[: dice.choice([None, None, dice.randrange(9, len(whole))])])
        near_an_end = dice.randrange(-min(350, len(broken)), min(200, len(broken)))
        broken[near_an_end] ^= dice.randrange(1, 256)
        file.write_bytes(broken)
        try:
            with backups.opened(store, file) as copy:
                assert copy.log.events(task) == events
                assert holders(copy.adapters.root, "weights of a1")
        except SaysoError as error:
            assert file.name in str(error)  # noqa: PT017
