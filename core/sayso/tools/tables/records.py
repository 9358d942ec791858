"""JSON and JSON Lines. Nested objects become columns with names like "address.town"."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from sayso.tools import limits
from sayso.tools.content import Unreadable
from sayso.tools.encoding import readable, split_lines
from sayso.tools.tables.model import Cell, Grid, NoTable, Typed, choose_sheet, shown
from sayso.tools.tables.values import meant

_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_int=Decimal, parse_constant=lambda _: None, strict=False
)


def read_records(name: str, text: str, sheet: str | None) -> Grid:
    if is_json_lines(text):
        lines = [(n, line) for n, line in enumerate(split_lines(text), 1) if line.strip()]
        limits.check_rows(len(lines), name)
        return _grid(name, [(number, load(name, line, number)) for number, line in lines])
    data: Any = load(name, text) if text.strip() else []
    sheets: tuple[str, ...] = ()
    if isinstance(data, dict):
        sheets = tuple(key for key, value in data.items() if _is_records(value))
    if sheets:
        sheet = choose_sheet(name, sheet, sheets) if sheet else sheets[0]
        items = data[sheet]
    else:
        sheet, items = None, data if isinstance(data, list) else [data]
    limits.check_rows(len(items), name)
    grid = _grid(name, list(enumerate(items, 1)))
    grid.sheet, grid.sheets = sheet, sheets
    if sheets:
        others = {key: value for key, value in data.items() if key not in sheets}
        grid.above = [f"{key}: {shown(cell)}" for key, cell in _flattened(name, others, "", 1)]
    return grid


def is_json_lines(text: str) -> bool:
    """By what the file holds, since each form is often saved under the other's suffix."""
    first, _, rest = text.strip().replace("\r", "\n").partition("\n")
    try:
        _DECODER.decode(first)
    except (ValueError, RecursionError):
        return False
    return bool(rest)


def load(name: str, text: str, line: int = 1) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line += text.rstrip().count("\n", 0, error.pos)
        raise Unreadable(
            f"{name} is damaged: line {line} is not valid JSON ({error.msg.lower()}). "
            "Mend that line. JSON allows no comments, no ```, and no comma after the last item."
        ) from None
    except RecursionError:
        limits.check_depth(limits.DEPTH + 1, name)


def _is_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _grid(name: str, items: list[tuple[int, Any]]) -> Grid:
    if items and all(isinstance(item, list) for _, item in items):
        return Grid([(n, [_cell(name, value, 2) for value in item]) for n, item in items])
    if stray := next((n for n, item in items if not isinstance(item, dict | None)), None):
        for _, item in items:
            _cell(name, item, 1)  # The limit on nesting holds here too.
        raise NoTable(f"{name} is not a table: item {stray} is not an object with named values.")
    flat = [(number, dict(_flattened(name, item, "", 1))) for number, item in items if item]
    header = list(dict.fromkeys(key for _, record in flat for key in record))
    if len(header) * len(flat) > limits.UNPACKED_BYTES // 8:
        raise NoTable(f"{name} is not a table: its records have too few names in common.")
    rows = [(number, [record.get(key, "") for key in header]) for number, record in flat]
    return Grid(rows, header)


def _flattened(
    name: str, record: dict[str, Any], prefix: str, depth: int
) -> Iterator[tuple[str, Cell]]:
    limits.check_depth(depth, name)
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from _flattened(name, value, f"{prefix}{key}.", depth + 1)
        else:
            yield _whole(prefix + key), _cell(name, value, depth)


def _cell(name: str, value: object, depth: int) -> Cell:
    limits.check_depth(depth, name)
    match value:
        case bool():
            return Typed(str(value).lower(), value)
        case Decimal():
            return Typed(str(value), meant(value)) if abs(value.adjusted()) < 300 else str(value)
        case str():
            return _whole(value).strip()
        case list():
            return ", ".join(shown(_cell(name, item, depth + 1)) for item in value)
        case dict():
            pairs = _flattened(name, value, "", depth + 1)
            return "(" + ", ".join(f"{key}: {shown(cell)}" for key, cell in pairs) + ")"
    return ""


def _whole(text: str) -> str:
    """JSON can spell half a character, which nothing downstream can store."""
    return (
        text
        if text.isascii() and text.isprintable()
        else readable(text.encode(errors="replace").decode())
    )


def check_json(name: str, text: str) -> None:
    for number, part in enumerate(split_lines(text) if is_json_lines(text) else [text], 1):
        if part.strip():
            load(name, part, number)
