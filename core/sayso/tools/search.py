"""Ranks passages that are at hand against a question, by their words."""

import contextlib
import re
import sqlite3
from collections.abc import Sequence

from sayso.store.index import TOKENIZER, indexable
from sayso.tools.documents import Passage

_MOST_WORDS = 64
_COMMON = frozenset(
    """a about am an and any are as at be been by can could did do does for from had has have how i
    if in is it its me much my of on or our s say says should so tell that the their there these
    this to was we were what when where which who whom whose why will with would you your
    """.split()  # noqa: SIM905
)


def rank(candidates: Sequence[Passage], query: str, limit: int) -> list[Passage]:
    """BM25 over stems. A word counts for less in the heading, and less again in the file's name."""
    if not (terms := query_words(query)):
        return []
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute(
            "CREATE VIRTUAL TABLE passages USING fts5(text, heading, name, content='', "
            f"tokenize='{TOKENIZER}')"
        )
        db.executemany(
            "INSERT INTO passages (rowid, text, heading, name) VALUES (?, ?, ?, ?)",
            (
                (number, *map(indexable, (passage.text, passage.heading, passage.path.stem)))
                for number, passage in enumerate(candidates)
            ),
        )
        rows = db.execute(
            "SELECT rowid FROM passages WHERE passages MATCH ? "
            "ORDER BY bm25(passages, 1.0, 0.6, 0.3), rowid LIMIT ?",
            (" OR ".join(f'"{term}"' for term in terms), max(limit, 0)),
        )
        return [candidates[number] for (number,) in rows]


def query_words(query: str) -> list[str]:
    words = list(dict.fromkeys(re.findall(r"[^\W_]+", indexable(query).lower())))
    return ([word for word in words if word not in _COMMON] or words)[:_MOST_WORDS]
