"""Makes a home with some of everything, and keeps its database for later versions to open.

Run `python -m tests.store.rich_home` before a release. It writes `released/VERSION.db`, and beside
it what this version reads there. Never remake that of a version that has been released.

The agent does the jobs on the sample folder, with a scripted model. Events that need a browser, a
provider or a tool server are written here, as they would write them.
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from sayso.app import Sayso
from sayso.assets import asset
from sayso.events import Event, Message, Notice, Reply, Sent
from sayso.events.forks import Change, Fork, Forked, Move, Went
from sayso.events.outside import Acted, Acting
from sayso.events.proof import Looked
from sayso.events.servers import ServerAsked
from sayso.events.web import Browsed
from sayso.store import Store, tables
from sayso.store.adapters import Adapter
from sayso.store.log import type_name
from sayso.store.servers import Server, ServerTool
from tests.fakes import ScriptedEngine, scripted_sayso
from tests.learning.story import Story, approval
from tests.window.driver import disclosure

RELEASED = Path(__file__).with_name("released")
_PLACE = "/home/ada"


class Obliging(ScriptedEngine):
    def stream(self, *arguments, **options):
        self.replies = [f"Dear Sam,\n\nThank you for the plant, take {len(self.prompts)}."]
        return super().stream(*arguments, **options)

    def score(self, prompt, options, cancelled=None):
        return [-10.0] * len(options)


def reading(sayso: Sayso) -> dict:
    """What a user sees of a home. A later version must see the same."""

    def task(row):
        status, events = sayso.tasks.status(row.id), sayso.tasks.events(row.id)
        asked = status.decision and status.decision.prompt
        return [row.title, status.state, status.answer, asked, len(events)]

    settings = sayso.settings
    return {
        "tasks": {row.id: task(row) for row in sayso.tasks.all()},
        "found": sorted(row.id for row in sayso.tasks.all("monitor")),
        "memory": sorted([m.kind, m.text] for m in sayso.memory.all() if m.kind != "taste"),
        "rules": [[each.rule.text, each.rule.state] for each in sayso.rules.all()],
        "sent": sorted(each.task for each in sayso.privacy.sent()),
        "feedback": len(sayso.learning.entries()),
        "adapters": [each.id for each in sayso.learning.adapters.all()],
        "servers": {s.name: [tool.leave for tool in s.tools] for s in sayso.servers.all()},
        "providers": {each.name: each.reviewed for each in sayso.remotes.all()},
        "logins": sayso.web.logins(),
        "settings": [*settings.folders, *settings.always_hide, settings.level, settings.theme],
    }


def _do_the_jobs(sayso: Sayso, place: Path) -> None:
    tasks, files = sayso.tasks, place / "Files"
    shutil.copytree(asset("sample"), files)
    (files / "Policy.md").write_text("Never rename files. Ask before you copy any PDF file.")

    def job(request, *, agree=True, **options):
        task = tasks.start(request, **options)
        for _ in range(5):
            if not (agree and (asked := tasks.wait(task).decision)):
                break
            option = "approve" if asked.needs_approval else asked.recommended or asked.options[0].id
            tasks.answer(asked.id, option=option, always=bool(asked.offer))
        tasks.wait(task)
        return task

    (old := place / "Old").mkdir()
    (old / "rent.txt").write_text("The rent is 900 a month.")
    job("What is the rent?", folder=old)
    sayso.folders.revoke(old)
    sayso.folders.grant(files)
    job("Remember that my name is Ada Byrne")
    note = job("Write a thank-you note to my neighbour")
    reply = [event for event in tasks.events(note) if isinstance(event, Reply)][-1]
    tasks.feedback(note, reply.id, "edit", "Thanks for the plant, Sam! Zoë loves it 🌱")
    tasks.redo(note, reply.id)
    tasks.wait(note)
    sayso.learning.correct(sayso.learning.entries()[0], reason="Warmer")
    job("Add the cheapest 27 inch monitor to my shopping list")
    tasks.undo(added := job("Add oat milk to my shopping list"))
    tasks.wait(added)
    job("Sort out my Downloads folder")
    job("When does my lease end?", folder=files / "Home")
    listing = job("List all the dates in the files in Home", review=True, agree=False)
    sayso.plans.drop(listing, "1.2")
    tasks.answer(tasks.wait(listing).decision.id, option="approve")
    tasks.wait(listing)
    sums = job("What is 6 times 7, then what is 12 times 12", review=True, agree=False)
    sayso.plans.drop(sums, "2")
    tasks.wait(sums)
    tasks.stop(sums)
    job("Never delete anything in Work")
    job("Follow these rules", attachments=[files / "Policy.md"])
    job("Delete Meeting notes.md")
    job("Add lentils to my shopping list", agree=False)
    job("Sum this up", attachments=[_torn(place)])


def _torn(place: Path) -> Path:
    (file := place / "torn.pdf").write_bytes(b"%PDF-1.4 torn")
    return file


def _add_the_outside(sayso: Sayso, store: Store) -> None:
    shop, request = "https://shop.example/basket", "Reply to Rosa Quill"
    sayso.remotes.add("cloud", url="https://provider.example/v1", model="large")
    sayso.privacy.always_hide("Project Heron")
    sayso.privacy.set_level("strict")
    sayso.set_theme("dark")
    sayso.finish_welcome()
    draft = Story(store, request)
    asked = disclosure("Rosa Quill asks about the rent.", hidden=["Rosa Quill"], sent=["rent"])
    left = (Message(role="user", content=asked.preview),)
    to = {"destination": "cloud", "url": "https://provider.example/v1", "model": "large"}
    draft.add(Sent(**to, messages=left, decision=draft.decide(asked, option="approve"), hidden=1))
    draft.feedback(draft.reply("Dear Rosa Quill, it is paid.", remote="cloud"), "up")

    order = Story(store, "Order sparkling water from shop.example")
    sending = Change(kind="send", target="/order")
    fork = Fork(kind="page", goal=order.request, moves=(Move(verb="click", words="Order"),))
    order.add(Browsed(action="arrive", url=shop))
    order.add(Forked(fork=fork, chosen=0, by="code", url=shop))
    agreed = order.decide(approval(), option="approve")
    acting = order.add(Acting(summary="Order", destination=shop, key="k", decision=agreed)).id
    order.add(ServerAsked(acting=acting, number=0, message="Which day?", form={"type": "object"}))
    order.add(Acted(acting=acting, result="done"))
    order.add(Went(change=sending))
    order.add(Looked(url=shop, lines=("Thank you for your order",)))
    order.add(Notice(text="The order is placed."))
    for story in (draft, order):
        store.log.set_state(story.task, "done")
    store.browsing.keep_session(order.task, "{}", signed_in=False)
    store.browsing.keep_login("shop.example", ["visit=1; domain=shop.example"])
    tools = (ServerTool(name="find", leave="allow"), ServerTool(name="send"))
    store.servers.save(Server(name="notes", command=("notes-server",), tools=tools))
    store.adapters.save(Adapter(id="a0000001", base_model="scripted", method="sft"), [draft.task])


def _move(db: sqlite3.Connection, store: Store, place: Path) -> None:
    """Leave no path of the machine that made it."""
    for table, columns in tables.columns_by_table(store.db).items():
        for column in columns:
            db.execute(
                f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) "
                f"WHERE typeof({column}) = 'text' AND instr({column}, ?1)",
                (str(place), _PLACE),
            )
    db.execute("VACUUM")


def main() -> None:
    out = RELEASED / f"{version('sayso')}.db"
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch).resolve()
        with scripted_sayso(place / "home", Obliging()) as sayso:
            _do_the_jobs(sayso, place)
        with Sayso(place / "home") as sayso, closing(Store(sayso.home)) as store:
            _add_the_outside(sayso, store)
            with closing(sqlite3.connect(store.db.path, isolation_level=None)) as db:
                _move(db, store, place)
            seen = reading(sayso)
            held = {kind for (kind,) in store.db.rows("SELECT DISTINCT type FROM events")}
            lacking = set(map(type_name, get_args(get_args(Event)[0]))) - held
            lacking |= {
                table
                for table in tables.columns_by_table(store.db)
                if table != "live" and not store.db.rows(f"SELECT 1 FROM {table} LIMIT 1")
            }
            store.db.scrub()
        content = (place / "home" / "sayso.db").read_bytes()
    for path in (place.name, str(Path(__file__).parents[2])):
        if path.lower().encode() in content.lower():
            sys.exit(f"The database still holds {path}, and was not written.")
    out.write_bytes(content)
    out.with_suffix(".json").write_text(json.dumps(seen, indent=1, ensure_ascii=False), "utf-8")
    print(f"{out.name}: {len(seen['tasks'])} tasks, {len(content) // 1024} KB.")
    if lacking:
        print(f"It has no example of: {', '.join(sorted(lacking))}. Add one here.")


if __name__ == "__main__":
    main()
