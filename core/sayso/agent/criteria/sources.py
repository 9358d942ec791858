"""Which of the user's tables a request is about."""

import contextlib
import re
from functools import lru_cache
from pathlib import Path

from sayso.agent.criteria.lexicon import measuring, name_column
from sayso.agent.criteria.model import Criteria
from sayso.agent.criteria.reading import read_criteria
from sayso.agent.criteria.times import with_times
from sayso.agent.locating import NotFound, need_folder, one_file
from sayso.agent.matching import telling
from sayso.agent.pauses import insist, numbered
from sayso.agent.wording import is_among, terms
from sayso.agent.work import Work
from sayso.errors import InputError
from sayso.events import Decision
from sayso.tools.content import read_bytes
from sayso.tools.tables import TABLES, Table, parse_table

_MOST_TO_OPEN = 20
_RELATED = 0.5
_MONEY = re.compile(r"\b(?:spen[dt]|paid|pay|costs?|earn|money)", re.IGNORECASE)


def table_for(work: Work, text: str) -> Table | None:
    """None when no table has anything to do with `text`."""
    paths, is_certain = _candidates(work, text)
    tables: list[Table] = []
    for path in paths:
        # A broken table is passed over, unless it is plainly the one that is meant.
        is_meant = is_certain or is_named_in(path, text)
        with contextlib.nullcontext() if is_meant else contextlib.suppress(InputError):
            tables.append(first := _parsed(path, content := read_bytes(path)))
            for sheet in first.sheets:
                with contextlib.suppress(InputError):
                    tables += [_parsed(path, content, sheet)] if sheet != first.sheet else []
    fits = [_fit(work, table, text, read_criteria(text, table)) for table in tables]
    best = [table for table, fit in zip(tables, fits, strict=True) if fit == max(fits)]
    if not best or not (is_certain or max(fits)[0]):
        return None
    work.note_sources(table.path for table in best)
    if len(best) == 1:
        return best[0]
    labels = [work.name(t.path) + (f", sheet {t.sheet}" if len(t.sheets) > 1 else "") for t in best]
    question = Decision(
        kind="choice", prompt="Which table?", why="They fit equally well.", options=numbered(labels)
    )
    return best[int(insist(work, question).id) - 1]


@lru_cache(8)
def _parsed(path: Path, content: bytes, sheet: str | None = None) -> Table:
    """A step reads its table again after every answer."""
    return with_times(parse_table(path, content, sheet))


def _candidates(work: Work, text: str) -> tuple[list[Path], bool]:
    if attached := [path for path in work.attachments if path.suffix.lower() in TABLES]:
        return attached, True
    need_folder(work)
    if telling(phrase := work.argument("source")):
        with contextlib.nullcontext() if "." in phrase else contextlib.suppress(NotFound):
            return [one_file(work, phrase, suffixes=TABLES, guess=True)], True
    paths = [path for path in work.workspace.files() if path.suffix.lower() in TABLES]
    return sorted(paths, key=lambda path: not is_named_in(path, text))[:_MOST_TO_OPEN], False


def is_named_in(path: Path, text: str) -> bool:
    return any(is_among(word, terms(text)) for word in telling(path.stem) if word.isalpha())


def _fit(work: Work, table: Table, text: str, criteria: Criteria) -> tuple[bool, int, int, bool]:
    """Whether the table bears on the request at all, and then how well."""
    is_named = is_named_in(table.path, text) or is_among(
        (table.sheet or "").lower(), text.lower().split()
    )
    if not is_named and criteria.unused:
        vectors = work.resources.embedder.embed(
            [" ".join(terms(table.path.stem)), *criteria.unused]
        )
        is_named = bool((vectors[1:] @ vectors[0]).max() > _RELATED)
    # Among thousands of names, nearly any word can be found.
    telling_filters = [each for each in criteria.filters if each.column != name_column(table)]
    explained = len(telling_filters) + len(criteria.goals) + bool(criteria.mentioned)
    explained += len(telling_filters) < len(criteria.filters)
    explained += bool(_MONEY.search(text) and measuring("money", table.columns))
    # "The cheapest laptop" is not about a table of monitors, though that has prices too.
    bears = is_named or (
        len(criteria.filters) >= len(criteria.unused) and (explained > 0 or bool(table.rows))
    )
    return bears, 2 * is_named + explained, -len(criteria.unused), table.path in work.focus
