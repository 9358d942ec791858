"""JSON and JSON Lines, edited as text so that spacing, order and number forms stay."""

import functools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from sayso.tools.editing.cells import Entry
from sayso.tools.encoding import Decoded, split_lines
from sayso.tools.tables import Table
from sayso.tools.tables.records import is_json_lines

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,:]*")


class _Member(NamedTuple):
    key: str
    opens: int
    """Where its key begins; in a list, where it begins itself."""
    start: int
    end: int


def set_cells(table: Table, file: Decoded, rows: Mapping[int, Sequence[Entry] | None]) -> str:
    """A row that maps to None is removed."""
    text = file.text
    is_lines = is_json_lines(text)
    for number, record in reversed(_records(table, text).items()):
        if number not in rows:
            continue
        before, edited, after = (
            text[: record.start],
            text[record.start : record.end],
            text[record.end :],
        )
        if (entries := rows[number]) is not None:
            text = before + functools.reduce(_with_value, entries, edited) + after
        elif is_lines or not before.strip():
            text = before + re.sub(r"\A[ \t]*(\r\n|\r|\n)?", "", after)
        elif after.lstrip().startswith(","):
            text = before + after.lstrip()[1:].lstrip()
        else:
            text = before.rstrip().removesuffix(",") + after
    return text


def append_row(table: Table, file: Decoded, entries: Sequence[Entry]) -> str:
    """The last record is the pattern for the new one, with every value replaced."""
    text, last = file.text, _records(table, file.text)[table.end]
    record = text[last.start : last.end]
    for _, member in reversed(list(_leaves(record, 0))):
        blank = "[]" if record[member.start] == "[" else "null"
        record = record[: member.start] + blank + record[member.end :]
    for each in entries:
        record = _with_value(record, each, text[last.start : last.end])
    before = text[: last.start].rstrip()
    if is_json_lines(text) or not before:
        is_one_object = not before and not is_json_lines(text)
        if is_one_object and table.path.suffix.lower() == ".json":
            return f"[{text[: last.end]},{file.line_end}{record}]{text[last.end :]}"
        joint = file.line_end
    else:
        joint = "," + text[len(before) : last.start]
    return text[: last.end] + joint + record + text[last.end :]


def _records(table: Table, text: str) -> dict[int, _Member]:
    if is_json_lines(text):
        found, offset = {}, 0
        for number, line in enumerate(split_lines(text), 1):
            start = offset + len(line) - len(line.lstrip())
            found[number] = _Member("", start, start, offset + len(line.rstrip()))
            offset += len(line)
        return found
    start = len(text) - len(text.lstrip())
    if table.sheet is not None:
        start = [each for each in _members(text, start) if each.key == table.sheet][-1].start
    if text[start] == "{":
        return {1: _Member("", start, start, len(text.rstrip()))}
    return dict(enumerate(_members(text, start), 1))


def _members(text: str, start: int) -> Iterator[_Member]:
    """Of the object or list that opens at `start`."""
    at = _skipped(text, start + 1)
    while text[at] not in "]}":
        key, opens = "", at
        if text[start] == "{":
            key, at = _DECODER.raw_decode(text, at)
            at = _skipped(text, at)
        end = _DECODER.raw_decode(text, at)[1]
        yield _Member(key, opens, at, end)
        at = _skipped(text, end)


def _skipped(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at


def _leaves(text: str, start: int, prefix: str = "") -> Iterator[tuple[str, _Member]]:
    for member in _members(text, start):
        if text[member.start] == "{" and any(_members(text, member.start)):
            yield from _leaves(text, member.start, f"{prefix}{member.key}.")
        else:
            yield " ".join((prefix + member.key).split()), member


def _find(record: str, entry: Entry) -> _Member | None:
    leaves = list(_leaves(record, 0))
    if record[0] == "[":
        return leaves[entry.column.position][1] if entry.column.position < len(leaves) else None
    return dict(leaves).get(entry.column.name)


def _with_value(record: str, entry: Entry, model: str | None = None) -> str:
    model = model or record
    old = _find(model, entry)
    literal = _literal(entry, model[old.start] if old else "")
    if member := _find(record, entry):
        return record[: member.start] + literal + record[member.end :]
    if record[0] == "[":
        padding = ", null" * (entry.column.position - len(list(_members(record, 0))))
        return f"{record[:-1]}{padding}, {literal}]"
    return _with_key(record, 0, entry.column.name, literal)


def _with_key(record: str, start: int, name: str, literal: str) -> str:
    members = list(_members(record, start))
    for member in members:
        if name.startswith(member.key + ".") and record[member.start] == "{":
            return _with_key(record, member.start, name[len(member.key) + 1 :], literal)
    pair = f"{_dumps(name)}: {literal}"
    if not members:
        return record[: start + 1] + pair + record[start + 1 :]
    last = members[-1]
    indent = record[len(record[: last.opens].rstrip()) : last.opens]
    return f"{record[: last.end]},{indent}{pair}{record[last.end :]}"


def _literal(entry: Entry, old_opening: str) -> str:
    """Of the JSON type that the value had: a price that was kept as a string stays one."""
    if old_opening == "[":
        return _dumps([part.strip() for part in entry.text.split(",") if part.strip()])
    if entry.value is None:
        return '""' if old_opening == '"' else "null"
    if old_opening != '"' and isinstance(entry.value, Decimal):
        return f"{entry.value:f}"
    return _dumps(
        entry.value if old_opening != '"' and isinstance(entry.value, bool) else entry.text
    )


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
