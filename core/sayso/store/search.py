"""Search across history: a folded copy of what was said in each task, scanned for plain words.

A full-text index keeps deleted terms until its segments merge, and cannot find part of a word or
of unspaced text. A plain table can, and its rows go with their events: the database itself blanks
the copy of an event that is rewritten, and the next search fills it in again.
"""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import sqlite_utils

    from sayso.store.database import Database

_SEARCHED = ("request", "reply", "feedback", "paused", "answer", "intent", "acting")
_ACCENTS = re.compile("[\u0300-\u036f]")
_ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_WORDS_BEFORE, _LETTERS_BEFORE, _EXCERPT_LENGTH = 2, 24, 120
_AT_A_TIME = 400
_LACKING = """SELECT json_group_array(value) FROM json_each(?)
    WHERE NOT EXISTS (SELECT 1 FROM words WHERE task = value AND instr(text, ?))"""


def create_words(db: "sqlite_utils.Database") -> None:
    for statement in (
        """CREATE TABLE words (
            event INTEGER PRIMARY KEY REFERENCES events (id) ON DELETE CASCADE,
            task TEXT NOT NULL, text TEXT)""",
        "CREATE INDEX words_by_task ON words (task)",
        "CREATE INDEX words_to_fill ON words (event) WHERE text IS NULL",
        """CREATE TRIGGER blank_words AFTER UPDATE OF data ON events
            BEGIN UPDATE words SET text = NULL WHERE event = new.id; END""",
        """INSERT INTO words SELECT id, task, NULL FROM events WHERE type IN
            ('request', 'reply', 'feedback', 'paused', 'answer', 'intent', 'acting')""",
    ):
        db.execute(statement)


class Hit(NamedTuple):
    word: str
    event: int
    folded: str
    data: str


def fold(text: str) -> str:
    """Without what people leave out when they search: case, accents and curled quotes."""
    if text.isascii():
        return text.lower()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).lower()
    for curled, straight in zip("\u2018\u2019\u201c\u201d", "''\"\"", strict=True):
        plain = plain.replace(curled, straight)
    return plain.encode("utf-8", "replace").decode()


class Search:
    def __init__(self, db: "Database") -> None:
        self._db = db

    def add(self, task: str, event: int, kind: str, data: str) -> None:
        if kind in _SEARCHED and (text := _said(data)):
            self._db.execute("INSERT INTO words VALUES (?, ?, ?)", event, task, fold(text))

    def among(self, tasks: Sequence[tuple[str, str]], search: str) -> Iterator[str]:
        """Of these tasks and titles, in order, each that holds every word in its title or text."""
        self._fill()
        misses = dict.fromkeys(_words(search), 0)
        for start in range(0, len(tasks), _AT_A_TIME):
            titles = {task: fold(title) for task, title in tasks[start : start + _AT_A_TIME]}
            for word in sorted(misses, key=misses.__getitem__, reverse=True):  # The rarest first.
                if unsure := [task for task, title in titles.items() if word not in title]:
                    for task in json.loads(self._db.value(_LACKING, json.dumps(unsure), word)):
                        del titles[task]
                        misses[word] += 1
            yield from titles

    def hit(self, task: str, title: str, search: str) -> Hit | None:
        """Where the task holds a word that its title does not show."""
        word = next((word for word in _words(search) if word not in fold(title)), None)
        sql = (
            "SELECT event, text, data FROM words JOIN events ON id = event "
            "WHERE words.task = ? AND instr(text, ?) LIMIT 1"
        )
        if word is None or not (rows := self._db.rows(sql, task, word)):
            return None
        return Hit(word, *rows[0])

    def excerpt(self, task: str, title: str, search: str) -> str:
        if not (hit := self.hit(task, title, search)):
            return ""
        word, folded, said = hit.word, hit.folded, _said(hit.data)
        *earlier, begun = folded[: folded.index(word)].split(" ")
        rest = said.split(" ", max(0, len(earlier) - _WORDS_BEFORE))[-1]
        lead = sum(map(len, earlier[-_WORDS_BEFORE:])) + len(begun)
        rest = rest[max(0, lead - _LETTERS_BEFORE) :]
        return "…" * (rest != said) + rest[:_EXCERPT_LENGTH] + "…" * (len(rest) > _EXCERPT_LENGTH)

    def _fill(self) -> None:
        blank = "SELECT id, data FROM words JOIN events ON id = event WHERE text IS NULL"
        if self._db.rows(f"{blank} LIMIT 1"):
            with self._db.transaction():
                filled = [(fold(_said(data)), event) for event, data in self._db.rows(blank)]
                self._db.execute_many("UPDATE words SET text = ? WHERE event = ?", filled)


def _words(search: str) -> list[str]:
    """The longest first, as it is likely to leave the fewest tasks."""
    return sorted(dict.fromkeys(fold(search).split()), key=len, reverse=True)


def _said(data: str) -> str:
    """The text of a stored event that the conversation shows, on one line."""
    event: dict[str, Any] = json.loads(data)
    if event["type"] == "paused":
        event = event["decision"]
    elif event["type"] == "reply":
        event["text"] = _ESCAPE.sub("", event["text"])
    parts = [event.get(key) for key in ("text", "prompt", "draft", "reason", "edited", "summary")]
    parts += [PurePath(path).name for path in event.get("attachments", ())]
    return " ".join(" ".join(filter(None, parts)).split())
