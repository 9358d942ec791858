"""What a user does. Each story can be told again after a kill, and goes on from where it stands."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

from safetensors.numpy import load_file

from sayso.app import Recipe
from sayso.errors import SaysoError
from sayso.events import Answer, Intent, UndoRequest
from sayso.store import Store
from sayso.store.migrations import create_log
from sayso.store.schema import Schema
from sayso.tools.servers.pool import Pool
from tests.learning.story import teach
from tests.servers.conftest import Notes

_CUT_OFF = "stopped before it had finished"


class Story:
    """Everything is under `place`, which is put back as `prepare` left it before each telling."""

    def __init__(self, place):
        self.place, self.home, self.folder = place, place / "home", place / "files"

    def prepare(self, sayso):
        pass

    def versions(self):
        """The bytes that a visible file may hold at any moment, by its name."""
        return {}

    def repeats(self):
        """Actions that have run twice."""
        return []

    def result(self):
        """What must be the same in the end as if nothing had been killed."""
        paths = sorted(self.folder.rglob("*"))
        return {str(p.relative_to(self.folder)): p.is_dir() or p.read_text() for p in paths}

    def acknowledged(self):
        return [json.loads(line) for line in self._lines("acknowledged")]

    def asked_again(self):
        """How often Sayso said that a change was cut off, and the user asked for the rest."""
        return len(self._lines("again"))

    def _lines(self, name):
        path = self.place / name
        return path.read_text().splitlines() if path.exists() else []

    def _note(self, name, **line):
        with (self.place / name).open("a") as file:
            file.write(json.dumps(line) + "\n")

    def _put(self, files):
        for name, text in files.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def _task(self, sayso, request):
        if known := [task.id for task in sayso.tasks.all() if task.title == request]:
            sayso.tasks.resume(known[0])
            return known[0]
        task = sayso.tasks.start(request, folder=self.folder)
        self._note("acknowledged", task=task)
        return task

    def _see_through(self, sayso, task, ask_again):
        """The user goes by what Sayso says, so a false report shows in the files."""
        while True:
            status = sayso.tasks.wait(task)
            if status.state == "waiting":
                option = self._choice(status.decision)
                sayso.tasks.answer(status.decision.id, option=option)
                self._note("acknowledged", task=task, decision=status.decision.id, option=option)
            elif status.state != "done":
                raise SaysoError(f"The task is {status.state}: {status.error}")
            elif _CUT_OFF in (status.answer or ""):
                self._note("again")
                ask_again()
            else:
                return

    def _ask(self, sayso, *requests):
        tasks = {self._task(sayso, request): request for request in requests}
        for task, request in tasks.items():
            self._see_through(sayso, task, lambda t=task, r=request: sayso.tasks.say(t, r))

    def _choice(self, decision):
        return "approve" if decision.needs_approval else decision.options[0].id


class Tasks(Story):
    """Four at once: a choice and an edit, a new file, a model's reply, and a call to a server."""

    _LIST = "".join(f"- item {number}\n" for number in range(2000))
    _KETTLES = "Name,Price,Litres\nBrook,19.99,1.7\nRill,19.99,1.0\nTarn,45.00,1.7\n"

    def prepare(self, sayso):
        self._put({"kettles.csv": self._KETTLES, "shopping list.md": self._LIST})
        sayso.servers.add("house", command=Notes(self.place / "notes").command, on_device=True)
        with closing(Store()) as store, closing(Pool(store)) as pool:
            pool.reach("house", lambda: False)

    def tell(self, sayso):
        self._ask(
            sayso,
            "Put the cheapest kettle on my shopping list",
            "Create a file called hi.txt saying hello there",
            "Write a birthday message for my sister Ann, who is turning 40",
            "What's the weather in Oslo?",
        )

    def versions(self):
        added = re.escape(self._LIST) + r"(- Brook \(19.99\)\n)*"
        return {"kettles.csv": self._KETTLES, "shopping list.md": added, "hi.txt": "hello there\n"}

    def repeats(self):
        counts = {
            "the edit": self._edits() + len(self._lines("mended")),
            "the new file": len(list(self.folder.glob("hi*"))),
            "the call": len(self._lines("notes/calls")),
        }
        return [action for action, count in counts.items() if count > 1]

    def result(self):
        return super().result() | {"calls": self._lines("notes/calls")}

    def _edits(self):
        return (self.folder / "shopping list.md").read_text().count("Brook")

    def _choice(self, decision):
        if self._edits() > 1:  # Sayso's own proof is about to mend it, which would hide it.
            self._note("mended")
        if decision.prompt.startswith("Did this go through"):
            return "1" if self._lines("notes/calls") else "2"
        return super()._choice(decision)


class Moves(Story):
    """Tidy 40 files, copy one and trash one, and then undo the tidying."""

    def prepare(self, sayso):
        self._put({f"Downloads/{name}": text for name, text in self._files().items()})
        self._put({"Old/letter.txt": "Dear Ann", "Old/draft.txt": "Dear", "Kept/a.txt": "A"})

    def tell(self, sayso):
        self._ask(sayso, "Copy letter.txt to Kept", "Delete draft.txt")
        task = self._task(sayso, request := "Sort my Downloads folder by kind")

        def count(kind, test=lambda _: True):
            return sum(isinstance(e, kind) and test(e) for e in sayso.tasks.events(task))

        if not count(UndoRequest):
            self._see_through(sayso, task, lambda: sayso.tasks.say(task, request))
            assert not list(self.folder.glob("Downloads/*.*")), "The tidying is not complete."
        for _ in range(count(Intent, lambda intent: intent.undoes is None) + 1):
            self._see_through(sayso, task, lambda: sayso.tasks.undo(task))
            if not any(path.is_dir() for path in self.folder.glob("Downloads/*")):
                break
            sayso.tasks.undo(task)

    def versions(self):
        return self._files() | {"letter.txt": "Dear Ann", "draft.txt": "Dear", "a.txt": "A"}

    def repeats(self):
        names = [path.name for path in self.folder.glob("Downloads/**/*.*")]
        copies = list(self.folder.glob("Kept/letter*"))
        return ["a move"] * (sorted(names) != sorted(self._files())) + ["the copy"] * len(
            copies[1:]
        )

    def _files(self):
        kinds = ("jpg", "pdf", "zip", "mp3")
        return {f"file{n}.{kinds[n % 4]}": f"bytes of {n}" for n in range(40)}


class Migrations(Story):
    """Open a database of the oldest schema, which holds answers."""

    def prepare(self, sayso):
        with closing(Store()) as store:
            for story in teach(store, 30, "Hello"):
                self._note("acknowledged", task=story.task)
                story.review("approve")
            for task, answer in store.log.of_type(Answer):
                self._note("acknowledged", task=task, decision=answer.decision, option="approve")
        sayso.close()
        newest = shutil.move(self.home / "sayso.db", self.place / "newest.db")
        oldest = Schema("sayso")
        oldest()(create_log)
        with closing(sqlite3.connect(self.home / "sayso.db")) as old:
            oldest.apply(old)
            old.execute("ATTACH ? AS newest", (str(newest),))
            for table in ("tasks", "events", "decisions"):
                names = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
                old.execute(f"INSERT INTO main.{table} SELECT {names} FROM newest.{table}")
            old.commit()

    def tell(self, sayso):
        assert len(sayso.tasks.all("guest")) == 30

    def result(self):
        with closing(sqlite3.connect(self.home / "sayso.db")) as db:
            tables = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
            return {
                name: (sql, db.execute(f"SELECT count(*) FROM {name}").fetchone())
                for name, sql in tables.fetchall()
            }


class Training(Story):
    """Train on the feedback, saving the run's place after every step."""

    def prepare(self, sayso):
        with closing(Store()) as store:
            teach(store, 4, "Good day")

    def tell(self, sayso):
        learning = sayso.learning
        for _ in range(2):
            try:
                if learning.paused():
                    learning.resume().wait()
                elif not learning.adapters.all():
                    recipe = Recipe(epochs=3, batch_size=2, learning_rate=0.01)
                    learning.train(recipe, raw=True, trial=False).wait()
            except SaysoError as error:
                if "was killed" not in str(error):
                    raise
        (adapter,) = learning.adapters.all()
        assert not adapter.unfinished

    def repeats(self):
        return ["the training"] * len(list(self.home.glob("adapters/*"))[1:])

    def result(self):
        files = {path.name: path for path in self.home.glob("adapters/*/*")}
        weights = load_file(files["adapter_model.safetensors"])
        return dict.fromkeys(files) | {name: each.tolist() for name, each in weights.items()}
