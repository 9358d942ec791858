"""What must hold after any kill. Each check reads the disk itself, and lists what is wrong."""

import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load_file


def faults(story):
    """By the name of each check."""
    found = {"half written": _half_written(story), "ran twice": story.repeats()}
    try:
        found["database"] = _damage(story.home / "sayso.db") + _damage(story.home / "index.db")
        found["answer lost"] = _lost(story)
    except sqlite3.DatabaseError as error:
        found["database"] = [str(error)]
    return {name: each for name, each in found.items() if each}


@contextmanager
def _copy_of(path):
    """Opening the file itself would recover its journal, which is for Sayso to do."""
    with tempfile.TemporaryDirectory() as folder:
        for each in path.parent.glob(f"{path.name}*"):
            shutil.copy(each, folder)
        with closing(sqlite3.connect(Path(folder, path.name))) as db:
            yield db


def _damage(path):
    with _copy_of(path) as db:
        rows = [*db.execute("PRAGMA integrity_check"), *db.execute("PRAGMA foreign_key_check")]
    return [str(row) for row in rows if row != ("ok",)]


def _lost(story):
    with _copy_of(story.home / "sayso.db") as db:
        events = [(task, json.loads(data)) for task, data in db.execute(_EVENTS)]
    kept = [{"task": task} for task, event in events if event["type"] == "request"] + [
        {"task": task, "decision": event["decision"], "option": event["option"]}
        for task, event in events
        if event["type"] == "answer"
    ]
    lost = [str(each) for each in story.acknowledged() if each not in kept]
    # An answer is as good as lost if the same thing is asked again, and nothing was done between.
    last = {}
    for task, event in events:
        if event["type"] == "paused":
            asked = event["decision"] | {"id": None}
            lost += [f"asked twice: {asked['prompt']}"] * (last.get(task) == asked)
            last[task] = asked
        elif event["type"] in ("intent", "acting"):
            last[task] = None
    return lost


_EVENTS = "SELECT task, data FROM events ORDER BY id"


def _half_written(story):
    versions, torn = story.versions(), []
    for path in story.folder.rglob("[!.]*.*"):
        if not re.fullmatch(versions.get(path.name, "(?s).*"), path.read_text()):
            torn.append(path.name)
    for path in story.home.glob("adapters/*/[!.]*"):
        try:
            load_file(path) if path.suffix == ".safetensors" else json.loads(path.read_text())
        except (SafetensorError, ValueError):
            torn.append(path.name)
    return torn
