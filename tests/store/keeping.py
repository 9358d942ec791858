"""What the tests of storage share."""

from datetime import UTC, datetime, timedelta

from sayso.events import Reply, Request
from sayso.workers import storage

SECRET = "Quillfeather"


def holders(home, text):
    """The files that hold `text`, in any case, as UTF-8 or UTF-16."""
    forms = [text.lower().encode(each) for each in ("utf-8", "utf-16-le")]
    files = [path for path in home.rglob("*") if path.is_file()]
    return [
        path.relative_to(home).as_posix()
        for path in files
        if any(form in path.read_bytes().lower() for form in forms)
    ]


def talk(store, text, *events, state="done", days_ago=0, **options):
    task = store.log.create(text, **options)
    for event in (Request(text=text), *events, Reply(text=f"About {text}")):
        store.log.append(task, event)
    store.log.set_state(task, state)
    then = datetime.now(UTC) - timedelta(days_ago)
    store.db.execute("UPDATE tasks SET updated = ? WHERE id = ?", then.isoformat(), task)
    return task


def back_up(store, passphrase=None):
    file = store.home.parent / "kept.sayso-backup"
    storage.run(store, lambda _: None, "back_up", str(file), passphrase)
    return file


def restore(store, file, passphrase=None):
    return storage.run(store, lambda _: None, "restore", str(file), passphrase)


def dump(store):
    tables = store.db.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: store.db.rows(f"SELECT * FROM {name}") for (name,) in tables}
